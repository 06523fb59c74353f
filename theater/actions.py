"""What the GM can do to a kingdom's books, and to an entry of the chronicle."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from armies.payroll import services as payroll
from campaigns.history import chronicle
from campaigns.i18n import say
from campaigns.models import ChronicleEntry, Faction, Penalty
from campaigns.models.faction import SCORES
from campaigns.web.actions import Action, Actions
from kingdoms import treasury
from kingdoms.forms import KINGDOM_FIELDS
from rulesets.core.text import signed
from theater import corrections

LARGEST_SUM = 10**8


class Report(Action[Faction]):
    title = _("This turn’s figures")
    about = _(
        "Type what your kingdom sheet says now, without the penalties for lost armies, which are added for you. "
        "The difference in the treasury is booked as taxes and building."
    )

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.is_kingdom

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


class Adjust(Action[Faction]):
    title = _("Adjust the treasury")

    amount = forms.IntegerField(
        label=_("Amount"), min_value=-LARGEST_SUM, max_value=LARGEST_SUM, help_text=_("Negative for an expense.")
    )
    reason = forms.CharField(label=_("Reason"), max_length=200)

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.keeps_books

    def prepare(self) -> None:
        self.about = _("The treasury holds %(money)s.") % {"money": say(self.subject.money(self.subject.treasury))}

    def perform(self, version: int) -> None:
        treasury.adjust(seat=self.seat, faction=self.subject, version=version, **self.cleaned_data)


class OrderPay(Action[Faction]):
    title = _("Order of pay")
    about = _("When the treasury runs short, the lowest numbers are paid first.")

    @classmethod
    def is_offered(cls, subject: Faction) -> bool:
        return subject.keeps_books

    def prepare(self) -> None:
        for place, army in enumerate(payroll.in_pay_order(self.subject), 1):
            self.fields[army.key] = forms.IntegerField(label=army.name, initial=place, min_value=-9999, max_value=9999)

    def perform(self, version: int) -> None:
        payroll.order_pay(seat=self.seat, faction=self.subject, places=self.cleaned_data)


def _label(record: object) -> str:
    if isinstance(record, Penalty):
        return f"{record} ({', '.join(signed(getattr(record, score)) for score in SCORES)})"
    return str(record)


class Correct(Action[ChronicleEntry]):
    title = _("Correct")

    reason = forms.CharField(label=_("What was wrong"), max_length=200)

    def prepare(self) -> None:
        campaign = self.seat.campaign
        self.about = _(
            "The correction is dated today, and linked to the entry. What has happened since stays as it is."
        )
        self.losses = corrections.losses(self.subject)
        labels = (_("Bring back these armies"), _("Bring back these commanders"), _("Lift these penalties"))
        for label, (name, lost) in zip(labels, self.losses._asdict().items(), strict=True):
            if lost:
                listed = [(record.key, _label(record)) for record in lost]
                self.fields[name] = forms.MultipleChoiceField(
                    label=label, choices=listed, required=False, widget=forms.CheckboxSelectMultiple
                )
        if self.losses.armies:
            self.fields["armies"].help_text = _(
                "It returns with the hp, Morale and arrears that it had before this entry."
            )
        self.payers = [faction for faction in Faction.current(campaign) if faction.keeps_books]
        for faction in self.payers:
            self.fields[f"money-{faction.key}"] = self._amount(
                _("Add to the treasury of %(faction)s") % {"faction": faction}, LARGEST_SUM
            )
        armies = Army.available(campaign)
        self.fields["army"] = forms.ModelChoiceField(
            armies, label=_("An army to mend"), to_field_name="key", required=False, empty_label="—"
        )
        self.fields.update(hp=self._amount(_("Add to its hp"), 9999), morale=self._amount(_("Add to its Morale"), 9))

    def _amount(self, label: Any, largest: int) -> forms.Field:
        return forms.IntegerField(label=label, min_value=-largest, max_value=largest, required=False)

    def clean(self) -> None:
        if (self.cleaned_data.get("hp") or self.cleaned_data.get("morale")) and not self.cleaned_data.get("army"):
            self.add_error("army", _("Choose the army that this is for."))

    def perform(self, version: int) -> None:
        cleaned = self.cleaned_data
        ticked: list[Any] = [
            [record for record in lost if record.key in cleaned.get(name, ())]
            for name, lost in self.losses._asdict().items()
        ]
        corrections.correct(
            seat=self.seat,
            entry=self.subject,
            version=version,
            reason=cleaned["reason"],
            restored=corrections.Losses(*ticked),
            money=[(faction, amount) for faction in self.payers if (amount := cleaned[f"money-{faction.key}"])],
            mended=(cleaned["army"], cleaned["hp"] or 0, cleaned["morale"] or 0) if cleaned["army"] else None,
        )

    def back(self) -> str:
        return reverse("chronicle", args=[self.seat.campaign.key])

    @property
    def subject_name(self) -> str:
        return say(chronicle.headline(self.subject))


FACTION_ACTIONS: Actions = {"report": Report, "adjust": Adjust, "pay-order": OrderPay}
ENTRY_ACTIONS: Actions = {"correct": Correct}
