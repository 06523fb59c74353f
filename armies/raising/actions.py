from django import forms
from django.utils.translation import gettext_lazy as _

from armies.actions import ArmyAction
from armies.change_types import ASSIGNED
from armies.forms import CommanderField
from armies.models import Army
from armies.raising import services as raising
from campaigns.i18n import translate
from campaigns.web.forms import ExplainedRadios
from catalogue.models import catalogue_of
from rulesets.core.text import phrase
from rulesets.kingdom.army import sheet, validation


class Train(ArmyAction):
    title = _("Teach a tactic")

    tactic = forms.ChoiceField(label=_("Tactic"), widget=ExplainedRadios)
    days = forms.IntegerField(
        label=_("Days of training"),
        min_value=0,
        max_value=9999,
        initial=7,
        help_text=_("With 0, it is learned at once."),
    )
    price = forms.IntegerField(label=_("Price (BP)"), min_value=0, max_value=10**6, initial=0)

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and not subject.training

    def prepare(self) -> None:
        army = self.subject.in_rules
        known = (*sheet.BASIC_TACTICS, *army.tactics)
        tactics = catalogue_of(self.seat.campaign).of_kind("tactic")
        self.choose(
            "tactic",
            [
                (slug, ExplainedRadios.label(translate(each.name), translate(each.about)))
                for slug, each in tactics.items()
                if slug not in known
            ],
        )
        self.about = translate(
            phrase(
                "Tactics known: {known}. At this ACR, an army earns at most {cap}.",
                known=len(sheet.learned_tactics(army)),
                cap=sheet.tactic_cap(army),
            )
        )

    def perform(self, version: int) -> None:
        raising.train(seat=self.seat, army=self.subject, version=version, **self.cleaned_data)


class Assign(ArmyAction):
    title = _("Assign a commander")

    def prepare(self) -> None:
        self.fields["commander"] = CommanderField(self.subject)

    def perform(self, version: int) -> None:
        self.subject.commander = self.cleaned_data["commander"]
        raising.save_army(seat=self.seat, record=self.subject, version=version, change_type=ASSIGNED)


class Promote(ArmyAction):
    title = _("New NPC commander")
    about = _("The new commander has Charisma +0, no ranks, and a Leadership equal to the soldier’s hit dice.")

    name = forms.CharField(label=_("Name"), max_length=80)
    hit_dice = forms.IntegerField(
        label=_("Hit dice of one soldier"), min_value=validation.LEVELS[0], max_value=validation.LEVELS[1], initial=1
    )

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and not subject.commander

    def perform(self, version: int) -> None:
        raising.promote(seat=self.seat, army=self.subject, version=version, **self.cleaned_data)
