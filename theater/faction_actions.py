"""What the GM can do to a kingdom's books."""

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.payroll import services as payroll
from campaigns.i18n import translate
from campaigns.models import Faction
from campaigns.web.actions import Action, Actions
from kingdoms import treasury
from kingdoms.founding.forms import BuildKingdom
from kingdoms.sides.forms import KINGDOM_FIELDS

LARGEST_SUM = 10**8


class ReportFigures(Action[Faction]):
    title = _("This turn’s kingdom stats")
    about = _(
        "Type what your kingdom sheet says now, without the penalties for lost armies, which are added for you. "
        "The difference in the treasury is recorded as taxes and building."
    )

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.is_kingdom and not subject.is_built

    def prepare(self) -> None:
        self.fields.update(forms.fields_for_model(Faction, ["treasury", *KINGDOM_FIELDS]))
        for name, field in self.fields.items():
            field.initial = getattr(self.subject, name)
            # Only a ModelForm applies the model's limits by itself.
            field.validators = [*Faction._meta.get_field(name).validators]  # type: ignore[union-attr]

    def perform(self, version: int) -> None:
        treasury.report(seat=self.seat, faction=self.subject, version=version, figures=self.cleaned_data)

    def back(self) -> str:
        return self.seat.campaign.get_absolute_url()


class AdjustTreasury(Action[Faction]):
    title = _("Adjust the treasury")

    amount = forms.IntegerField(
        label=_("Amount"), min_value=-LARGEST_SUM, max_value=LARGEST_SUM, help_text=_("Negative for an expense.")
    )
    reason = forms.CharField(label=_("Reason"), max_length=200)

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.keeps_books

    def prepare(self) -> None:
        self.about = _("The treasury holds %(money)s.") % {
            "money": translate(self.subject.money(self.subject.treasury))
        }

    def perform(self, version: int) -> None:
        treasury.adjust(seat=self.seat, faction=self.subject, version=version, **self.cleaned_data)


class OrderPay(Action[Faction]):
    title = _("Pay priority")
    about = _("When the treasury runs short, the lowest numbers are paid first.")

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.keeps_books

    def prepare(self) -> None:
        for place, army in enumerate(payroll.in_pay_order(self.subject), 1):
            self.fields[army.key] = forms.IntegerField(label=army.name, initial=place, min_value=-9999, max_value=9999)

    def perform(self, version: int) -> None:
        payroll.order_pay(seat=self.seat, faction=self.subject, places=self.cleaned_data)


FACTION_ACTIONS: Actions = {
    "build": BuildKingdom,
    "report": ReportFigures,
    "adjust": AdjustTreasury,
    "pay-order": OrderPay,
}
