from django import forms
from django.utils.translation import gettext_lazy as _

from armies import mustering, paymaster
from armies.actions.base import ArmyAction
from armies.forms.troops import CommanderField
from armies.models import Army
from campaigns.i18n import say
from campaigns.models import Settlement
from campaigns.web.forms import ExplainedRadios
from catalogue.models import catalogue_of
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.catalogue.entries import Behavior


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
                (slug, ExplainedRadios.label(say(each.name), say(each.about)))
                for slug, each in tactics.items()
                if slug not in known
            ],
        )
        self.about = say(
            phrase(
                "Tactics known: {known}. At this ACR, an army earns at most {cap}.",
                known=len(sheet.learned_tactics(army)),
                cap=sheet.tactic_cap(army),
            )
        )

    def perform(self, version: int) -> None:
        mustering.train(seat=self.seat, army=self.subject, version=version, **self.cleaned_data)


class Assign(ArmyAction):
    title = _("Assign a commander")

    def prepare(self) -> None:
        self.fields["commander"] = CommanderField(self.subject)

    def perform(self, version: int) -> None:
        self.subject.commander = self.cleaned_data["commander"]
        mustering.save_army(seat=self.seat, record=self.subject, version=version, deed=mustering.ASSIGNED)


class Promote(ArmyAction):
    title = _("Promote a soldier")
    about = _("The new commander has Charisma +0, no ranks, and a Leadership equal to the soldier’s hit dice.")

    name = forms.CharField(label=_("Name"), max_length=80)
    hit_dice = forms.IntegerField(
        label=_("Hit dice of one soldier"), min_value=validation.LEVELS[0], max_value=validation.LEVELS[1], initial=1
    )

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and not subject.commander

    def perform(self, version: int) -> None:
        mustering.promote(seat=self.seat, army=self.subject, version=version, **self.cleaned_data)


class StandingOrders(ArmyAction):
    title = _("Pay and rest")
    about = _("These hold until you change them.")

    pay_withheld = forms.BooleanField(label=_("Withhold its pay"), required=False)
    pays_twice = forms.BooleanField(
        label=_("Pay it twice when it lacks a commander"),
        required=False,
        help_text=_("It then loses no Morale for that."),
    )
    forages = forms.BooleanField(
        label=_("Live off the land"), required=False, help_text=_("Halves its Consumption and speed.")
    )
    unreplaced = forms.BooleanField(
        label=_("No replacements"), required=False, help_text=_("It heals only up to half its hp.")
    )
    religious = forms.BooleanField(
        label=_("Religious troops"), required=False, help_text=_("A temple or a cathedral can keep it in reserve.")
    )

    def prepare(self) -> None:
        army = self.subject
        if not (army.forages or sheet.always(army.as_raised, catalogue_of(army.campaign), Behavior.FORAGES)):
            del self.fields["forages"]
        self.initial = {name: getattr(army, name) for name in self.fields}

    def perform(self, version: int) -> None:
        for name, value in self.cleaned_data.items():
            setattr(self.subject, name, value)
        mustering.save_army(seat=self.seat, record=self.subject, version=version)


class Station(ArmyAction):
    title = _("Put in reserve")
    about = _(
        "In reserve, it is paid once a turn instead of once a week. Each building houses one army: a watchtower up "
        "to small, a barracks medium, a castle large, a garrison huge."
    )

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.is_standing and not subject.reserve

    def prepare(self) -> None:
        settlements = Settlement.current(self.seat.campaign).filter(faction=self.subject.faction)
        if not settlements:
            raise Refusal(
                phrase(
                    "A reserve needs a settlement. Add one on the page of {faction}.", faction=self.subject.faction.name
                )
            )
        roomy = next((each.key for each in settlements if self.subject.fits_in(each)), None)
        self.fields["settlement"] = forms.ModelChoiceField(
            settlements, label=_("Settlement"), to_field_name="key", empty_label=None, initial=roomy
        )

    def perform(self, version: int) -> None:
        paymaster.station(
            seat=self.seat, army=self.subject, version=version, settlement=self.cleaned_data["settlement"]
        )


class CallUp(ArmyAction):
    title = _("Call up from reserve")
    about = _("It is paid every week again.")

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.reserve is not None

    def perform(self, version: int) -> None:
        paymaster.station(seat=self.seat, army=self.subject, version=version, settlement=None)
