from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from battles.engine.aftermath import Amendments
from battles.games.kingdom.aftermath import armies_of, is_mourned
from battles.models import Battle
from campaigns.i18n import choices, translate
from campaigns.models.faction import SCORES
from rulesets.core.text import Refusal, Text
from rulesets.core.visibility import Viewer
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.battle import state
from rulesets.kingdom.battle.aftermath import Aftermath, ForceResult
from rulesets.kingdom.battle.aftermath_view import describe_result
from rulesets.kingdom.battle.amending import amend
from rulesets.kingdom.glossary import FATES, STATUSES
from rulesets.kingdom.tables import HIGHEST_MORALE, LOWEST_MORALE

SCORE_LABELS = {"economy": _("Economy"), "loyalty": _("Loyalty"), "stability": _("Stability")}


@dataclass(frozen=True)
class ResultRow:
    result: ForceResult
    lines: list[Text]
    fields: list[forms.BoundField]
    url: str

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class AftermathForm(Amendments):
    xp = forms.IntegerField(label=_("XP award"), min_value=0, max_value=10**12)
    counts_withdrawn = forms.BooleanField(required=False)

    def __init__(self, data: Any, battle: Battle, viewer: Viewer, fought: state.Battle, proposal: Aftermath) -> None:
        self.proposal = proposal
        self.viewer = viewer
        self.fought = fought
        self.war = battle.campaign.war_rules
        super().__init__(data, initial={"xp": self.proposal.xp, "counts_withdrawn": self.proposal.counts_withdrawn})
        self.armies = armies_of(battle, self.fought)
        self.fields["counts_withdrawn"].label = _("Add %(xp)s XP for enemies that withdrew") % {
            "xp": self.proposal.xp_for_withdrawn
        }
        if self.fought.winner is None:
            del self.fields["xp"]
        self.parts: list[list[str]] = []
        for number, (force, result) in enumerate(zip(self.fought.forces, self.proposal.results, strict=True)):
            fields = self._result_fields(force) if force.key in self.armies else {}
            self.parts.append(list(fields))
            for name, field in fields.items():
                field.initial = getattr(result, name)
                self.fields[f"result{number}-{name}"] = field

    def _has_kingdom(self, key: str) -> bool:
        return key in self.armies and is_mourned(self.armies[key])

    def _result_fields(self, force: state.Force) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            "status": forms.ChoiceField(label=_("Status"), choices=choices(STATUSES)),
            "hp": forms.IntegerField(label=_("Current hp"), min_value=0, max_value=sheet.hp_max(force.army)),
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
    def rows(self) -> dict[str, ResultRow]:
        return {
            result.army: ResultRow(
                result,
                describe_result(self.fought, result, self.viewer, self.war),
                [self[f"result{number}-{name}"] for name in self.parts[number]],
                self.armies[result.army].get_absolute_url()
                if result.army in self.armies and self.armies[result.army].key == result.army
                else "",
            )
            for number, result in enumerate(self.proposal.results)
        }

    def _changes(self, number: int) -> dict[str, Any]:
        """Return the fields of one result that were changed on the page."""
        names = (name for name in self.parts[number] if f"result{number}-{name}" in self.changed_data)
        return {name: self.cleaned_data[f"result{number}-{name}"] for name in names}

    @property
    def needs_another_look(self) -> bool:
        return any("status" in self._changes(number) for number in range(len(self.parts)))

    def clean(self) -> None:
        if self.errors:
            return
        for number, force in enumerate(self.fought.forces):
            status, hp, fate, captor = (
                self.cleaned_data.get(f"result{number}-{name}") for name in ("status", "hp", "fate", "captor")
            )
            if fate == "captured" and not captor:
                self.add_error(f"result{number}-captor", _("Say who holds the captive."))
            try:
                if hp is not None and f"result{number}-hp" in self.changed_data:
                    validation.check_hp(force.army, hp, is_defeated=status == "defeated")
            except Refusal as refusal:
                self.add_error(f"result{number}-hp", translate(refusal.reason))

    def amended(self) -> Aftermath:
        aftermath = replace(self.proposal, counts_withdrawn=self.cleaned_data["counts_withdrawn"])
        if "xp" in self.changed_data:
            aftermath = replace(aftermath, xp=self.cleaned_data["xp"], xp_amended=True)
        changes = {number: changed for number in range(len(self.parts)) if (changed := self._changes(number))}
        return amend(self.fought, aftermath, changes, set(filter(self._has_kingdom, self.armies)))
