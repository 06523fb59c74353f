from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from battles.engine import serialization
from campaigns.i18n import choices, translate
from campaigns.models import Faction
from campaigns.web.forms import RecordForm
from catalogue.models import catalogue_of
from kingdoms.missions.scene import Scene
from kingdoms.models import Mission
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.commands import Stake
from rulesets.kingdom.battle.steps.missions import MOST_AMOUNT, MOST_STAKES, OF_THE_TOWN
from rulesets.kingdom.war import missions as rules

SPARE_ROWS = 4
PARTS = ("kind", "whom", "amount", "entry")
RESULTS = {"won": _("If it is won"), "lost": _("If it is lost")}


class MissionForm(RecordForm[Mission]):
    """A mission's name and its stakes, a row each. A row with no kind is left out."""

    class Meta:
        model = Mission
        fields = ["name", "faction"]

    def __init__(self, *args: Any, scene: Scene, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.scene = scene
        self.fields["faction"].queryset = Faction.objects.filter(pk__in=[each.pk for each in scene.sides])  # type: ignore[attr-defined]
        stakes = {result: self.instance.stakes(won=result == "won") for result in RESULTS}
        self.counts = {result: min(MOST_STAKES, len(each) + SPARE_ROWS) for result, each in stakes.items()}
        every = [*stakes["won"], *stakes["lost"]]
        targets, entries = self._targets(every), self._entries(every)
        for result, count in self.counts.items():
            for number in range(count):
                stake = stakes[result][number] if number < len(stakes[result]) else None
                fields = self._row(stake, targets, entries)
                self.fields.update({f"{result}{number}-{part}": field for part, field in fields.items()})

    def _targets(self, stakes: list[Stake]) -> list[Any]:
        """List whom a stake can fall on. An army that a stake names stays listed when it has left."""
        names = Mission.glossary(self.campaign).armies
        armies = self.scene.armies | {each.army: names.get(each.army, "?") for each in stakes if each.army}
        return [
            (_("A whole side"), [(f"side:{side.key}", side.name) for side in self.scene.sides]),
            (_("One army"), [(f"army:{key}", name) for key, name in armies.items()]),
        ]

    def _entries(self, stakes: list[Stake]) -> list[tuple[str, str]]:
        """List the resources and the abilities that the scene's armies could lose."""
        catalogue = catalogue_of(self.campaign)
        keys = {each.entry for each in stakes}
        for army in Army.roster(self.campaign).filter(key__in=self.scene.armies):
            keys |= {held.entry.key for held in sheet.equipment(army.in_rules, catalogue)}
        return sorted(
            ((key, translate(catalogue.by_key[key].name)) for key in keys if key in catalogue.by_key),
            key=lambda each: each[1],
        )

    def _row(self, stake: Stake | None, targets: list[Any], entries: list[tuple[str, str]]) -> dict[str, forms.Field]:
        kinds = {kind: name for kind, name in rules.STAKES.items() if kind != "stores" or self.scene.settlement}
        whom = stake and (f"army:{stake.army}" if stake.army else f"side:{stake.side}")
        return {
            "kind": forms.ChoiceField(
                label=_("Stake"), choices=[("", "—"), *choices(kinds)], required=False, initial=stake and stake.kind
            ),
            "whom": forms.ChoiceField(label=_("For"), choices=targets, required=False, initial=whom),
            "amount": forms.IntegerField(
                label=_("Amount, or round"),
                min_value=-MOST_AMOUNT,
                max_value=MOST_AMOUNT,
                required=False,
                initial=(stake and stake.amount) or None,
            ),
            "entry": forms.ChoiceField(
                label=_("What is lost"), choices=entries, required=False, initial=stake and stake.entry
            ),
        }

    @property
    def sections(self) -> list[tuple[Any, list[list[forms.BoundField]]]]:
        return [
            (title, [[self[f"{result}{number}-{part}"] for part in PARTS] for number in range(self.counts[result])])
            for result, title in RESULTS.items()
        ]

    def _stake(self, prefix: str) -> Stake | None:
        kind, whom, amount, entry = (self.cleaned_data[f"{prefix}-{part}"] for part in PARTS)
        if not kind:
            return None
        if kind not in rules.WITHOUT_AMOUNT and not amount:
            raise Refusal(phrase("Type a number other than 0."), f"{prefix}-amount")
        if kind == "arrives" and amount < 1:
            raise Refusal(phrase("Rounds are counted from 1."), f"{prefix}-amount")
        if kind == "loses" and not entry:
            raise Refusal(phrase("These armies have nothing to lose."), f"{prefix}-kind")
        if kind not in OF_THE_TOWN and not whom:
            raise Refusal(phrase("Choose whom it falls on."), f"{prefix}-whom")
        noun, _colon, key = whom.partition(":")
        target = {} if kind in OF_THE_TOWN else {noun: key}
        amount = 0 if kind in rules.WITHOUT_AMOUNT else amount
        return Stake(kind, amount=amount, entry=entry if kind == "loses" else "", **target)

    def complete(self) -> None:
        if self.instance.result or not self.scene.is_open:
            raise Refusal(phrase("It is too late to change this mission."))
        for result, count in self.counts.items():
            stakes = [stake for number in range(count) if (stake := self._stake(f"{result}{number}"))]
            setattr(self.instance, f"if_{result}", serialization.as_json(stakes))
