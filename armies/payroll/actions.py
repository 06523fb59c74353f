"""The GM's actions on an army's pay and reserve."""

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.actions import ArmyAction
from armies.models import Army
from armies.payroll import services as payroll
from armies.raising import services as raising
from campaigns.models import Settlement
from catalogue.models import catalogue_of
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.catalogue.entries import Behavior


class StandingOrders(ArmyAction):
    title = _("Pay and supplies")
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
    is_foreign = forms.BooleanField(
        label=_("Uses no manpower"), required=False, help_text=_("For an ally’s troops, monsters or the undead.")
    )

    def prepare(self) -> None:
        army = self.subject
        if army.mercenary or not army.campaign.war_rules.recruiting:
            del self.fields["is_foreign"]
        if not (army.forages or sheet.constant_sources(army.as_raised, catalogue_of(army.campaign), Behavior.FORAGES)):
            del self.fields["forages"]
        self.initial = {name: getattr(army, name) for name in self.fields}

    def perform(self, version: int) -> None:
        for name, value in self.cleaned_data.items():
            setattr(self.subject, name, value)
        raising.save_army(seat=self.seat, record=self.subject, version=version)


class PayTwice(ArmyAction):
    title = _("Pay twice")
    about = _("While it lacks a commander, it is paid twice its Consumption, and loses no Morale.")

    def perform(self, version: int) -> None:
        self.subject.pays_twice = True
        raising.save_army(seat=self.seat, record=self.subject, version=version)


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
        payroll.station(seat=self.seat, army=self.subject, version=version, settlement=self.cleaned_data["settlement"])


class CallUp(ArmyAction):
    title = _("Call up from reserve")
    about = _("It is paid every week again.")

    @classmethod
    def is_offered(cls, subject: Army) -> bool:
        return subject.reserve is not None

    def perform(self, version: int) -> None:
        payroll.station(seat=self.seat, army=self.subject, version=version, settlement=None)
