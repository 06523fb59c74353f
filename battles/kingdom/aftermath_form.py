from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from battles.aftermath import Amendments
from battles.kingdom.aftermath import armies_of
from battles.models import Battle
from campaigns.models.faction import SCORES
from campaigns.speech import choices
from rulesets.kingdom import sheet, state
from rulesets.kingdom.aftermath import Aftermath, Lot, with_status
from rulesets.kingdom.aftermath_view import describe_lot
from rulesets.kingdom.glossary import FATES, STATUSES
from rulesets.kingdom.tables import HIGHEST_MORALE, LOWEST_MORALE
from rulesets.secrets import Reader
from rulesets.words import Text

SCORE_LABELS = {"economy": _("Economy"), "loyalty": _("Loyalty"), "stability": _("Stability")}


@dataclass(frozen=True)
class LotRow:
    lot: Lot
    lines: list[Text]
    fields: list[forms.BoundField]
    url: str

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class AftermathForm(Amendments):
    xp = forms.IntegerField(label=_("XP for the winner"), min_value=0, max_value=10**12)
    counts_withdrawn = forms.BooleanField(required=False)

    def __init__(self, data: Any, battle: Battle, reader: Reader, fought: state.Battle, proposal: Aftermath) -> None:
        self.proposal, self.reader, self.fought = proposal, reader, fought
        super().__init__(data, initial={"xp": self.proposal.xp, "counts_withdrawn": self.proposal.counts_withdrawn})
        self.armies = armies_of(battle, self.fought)
        self.fields["counts_withdrawn"].label = _("Add %(xp)s XP for enemies that withdrew") % {
            "xp": self.proposal.xp_for_withdrawn
        }
        self.fields["xp"].required = self.fought.winner is not None
        self.parts: list[list[str]] = []
        for number, (force, lot) in enumerate(zip(self.fought.forces, self.proposal.lots, strict=True)):
            fields = self._lot_fields(force) if force.key in self.armies else {}
            self.parts.append(list(fields))
            for name, field in fields.items():
                field.initial = getattr(lot, name)
                self.fields[f"lot{number}-{name}"] = field

    def _has_kingdom(self, key: str) -> bool:
        return key in self.armies and self.armies[key].faction.is_kingdom

    def _lot_fields(self, force: state.Force) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            "status": forms.ChoiceField(label=_("Status"), choices=choices(STATUSES)),
            "hp": forms.IntegerField(label=_("Present hp"), min_value=0, max_value=sheet.hp_max(force.army)),
            "morale": forms.IntegerField(label=_("Morale"), min_value=LOWEST_MORALE - 1, max_value=HIGHEST_MORALE),
        }
        if self._has_kingdom(force.key):
            fields |= {
                score: forms.IntegerField(label=SCORE_LABELS[score], min_value=-99, max_value=0) for score in SCORES
            }
        if force.army.commander:
            captors = [("", "—"), *((side.key, side.name) for side in self.fought.sides if side.key != force.side)]
            fields["fate"] = forms.ChoiceField(
                label=_("Commander’s fate"), choices=[("", "—"), *choices(FATES)], required=False
            )
            fields["captor"] = forms.ChoiceField(label=_("Captor"), choices=captors, required=False)
            fields["boon_owed"] = forms.BooleanField(label=_("The commander earns a boon"), required=False)
        fields["tactic_owed"] = forms.BooleanField(label=_("Earns a tactic"), required=False)
        if force.infected:
            fields["infected"] = forms.BooleanField(label=_("Infected"), required=False)
        return fields

    @property
    def rows(self) -> dict[str, LotRow]:
        return {
            lot.army: LotRow(
                lot,
                describe_lot(self.fought, lot, self.reader),
                [self[f"lot{number}-{name}"] for name in self.parts[number]],
                self.armies[lot.army].get_absolute_url()
                if lot.army in self.armies and self.armies[lot.army].key == lot.army
                else "",
            )
            for number, lot in enumerate(self.proposal.lots)
        }

    @property
    def restated(self) -> list[int]:
        """The places of the armies whose status has been changed, which resets their other fields."""
        return [number for number in range(len(self.parts)) if f"lot{number}-status" in self.changed_data]

    @property
    def needs_another_look(self) -> bool:
        return bool(self.restated)

    def clean(self) -> None:
        for number in set(range(len(self.parts))) - set(self.restated):
            status, hp, fate, captor = (
                self.cleaned_data.get(f"lot{number}-{name}") for name in ("status", "hp", "fate", "captor")
            )
            if hp == 0 and status != "defeated":
                self.add_error(f"lot{number}-hp", _("An army that is not defeated needs at least 1 hp."))
            if fate == "captured" and not captor:
                self.add_error(f"lot{number}-captor", _("Say who holds the captive."))

    def _lot(self, number: int, lot: Lot) -> Lot:
        typed = replace(lot, **{name: self.cleaned_data[f"lot{number}-{name}"] for name in self.parts[number]})
        return replace(typed, amended=lot.amended or typed != lot)

    def amended(self) -> Aftermath:
        former, xp = self.proposal, self.cleaned_data["xp"] or 0
        aftermath = replace(
            former,
            lots=[self._lot(number, lot) for number, lot in enumerate(former.lots)],
            xp=xp,
            xp_amended=former.xp_amended or xp != former.xp,
            counts_withdrawn=self.cleaned_data["counts_withdrawn"],
        )
        for place in self.restated:
            lot = aftermath.lots[place]
            aftermath = with_status(self.fought, aftermath, place, lot.status, has_kingdom=self._has_kingdom(lot.army))
        return aftermath
