"""What the GM can do to an entry of the chronicle."""

from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from campaigns.history import chronicle
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Faction, Penalty
from campaigns.models.faction import SCORES
from campaigns.web.actions import Action, Actions
from rulesets.core.text import signed
from theater.chronicle import corrections
from theater.faction_actions import LARGEST_SUM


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
        labels = (_("Bring back these armies"), _("Bring back these commanders"), _("Remove these penalties"))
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
            armies, label=_("An army to correct"), to_field_name="key", required=False, empty_label="—"
        )
        names = Army.distinct_names(campaign)
        self.fields["army"].label_from_instance = lambda army: names[army.key]  # type: ignore[attr-defined]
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
            restored=corrections.Restorable(*ticked),
            money=[(faction, amount) for faction in self.payers if (amount := cleaned[f"money-{faction.key}"])],
            mended=(cleaned["army"], cleaned["hp"] or 0, cleaned["morale"] or 0) if cleaned["army"] else None,
        )

    def back(self) -> str:
        return reverse("chronicle", args=[self.seat.campaign.key])

    @property
    def subject_name(self) -> str:
        return translate(chronicle.headline(self.subject))


ENTRY_ACTIONS: Actions = {"correct": Correct}
