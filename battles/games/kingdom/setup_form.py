from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from armies.models import Army
from battles.engine import serialization
from battles.forms.setup import BattleForm
from battles.games.kingdom.setup import Placement, initial_state, setup_of
from campaigns.i18n import choices, translate_lazily
from campaigns.models import Campaign, Faction, Settlement
from catalogue.models import catalogue_of
from catalogue.picker import EntriesField
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.state import Ruling, Work
from rulesets.kingdom.catalogue.catalogue import HIGHEST_VALUE, Catalogue
from rulesets.kingdom.glossary import FIGURES
from rulesets.kingdom.tables import TERRAINS, WORKS

SPARE_MODIFIERS = 3
MOST_MODIFIERS = 20


def field_fields(catalogue: Catalogue, conditions: Iterable[str], terrain: str) -> dict[str, forms.Field]:
    return {
        "terrain": forms.ChoiceField(label=_("Terrain"), choices=choices(TERRAINS), initial=terrain),
        "conditions": EntriesField(catalogue, "field", label=_("Light and weather"), initial=list(conditions)),
    }


def defense_field(label: Any, initial: int | None) -> forms.Field:
    return forms.IntegerField(label=label, min_value=0, max_value=HIGHEST_VALUE, required=False, initial=initial)


def fortification_fields(
    campaign: Campaign, settlement: str = "", works: Iterable[Work] = ()
) -> dict[str, forms.Field]:
    listed = [
        (each.key, _("%(name)s (Defense %(defense)s)") % {"name": each, "defense": each.defense})
        for each in Settlement.current(campaign).prefetch_related("faction")
    ]
    typed = {work.kind: work.defense for work in works}
    return {
        "settlement": forms.ChoiceField(
            label=_("Settlement"), choices=[("", "—"), *listed], initial=settlement, required=False
        ),
        **{f"work_{kind}": defense_field(translate_lazily(name), typed.get(kind)) for kind, name in WORKS.items()},
    }


def typed_works(cleaned: dict[str, Any]) -> tuple[Work, ...]:
    return tuple(Work(kind, defense) for kind in WORKS if (defense := cleaned[f"work_{kind}"]))


def modifier_fields(ruling: Ruling | None) -> dict[str, forms.Field]:
    """Make the fields of a modifier for a whole side. It counts once it has an amount."""
    ruling = ruling or Ruling("", "om-dv", 0)
    return {
        "amount": forms.IntegerField(
            label=_("Amount"),
            min_value=-99,
            max_value=99,
            required=False,
            initial=ruling.amount or None,
            widget=forms.NumberInput({"placeholder": "0"}),
        ),
        "figure": forms.ChoiceField(label=_("Stat"), choices=choices(FIGURES), required=False, initial=ruling.figure),
        "name": forms.CharField(label=_("Reason"), max_length=60, required=False, initial=ruling.name),
    }


def typed_modifier(cleaned: dict[str, Any], prefix: str, side: str) -> Ruling | None:
    name, figure, amount = (cleaned[f"{prefix}-{part}"] for part in ("name", "figure", "amount"))
    return Ruling(name or gettext("Circumstances"), figure or "om-dv", amount, side=side) if amount else None


def position_fields(
    catalogue: Catalogue, conditions: Iterable[str], exempt: Iterable[str], *, fortified: bool, trapped: bool
) -> dict[str, forms.Field]:
    return {
        "fortified": forms.BooleanField(label=_("Behind the shared fortification"), required=False, initial=fortified),
        "trapped": forms.BooleanField(
            label=_("Trapped: it surrenders instead of fleeing"), required=False, initial=trapped
        ),
        "conditions": EntriesField(catalogue, "position", label=_("Its conditions"), initial=list(conditions)),
        "exempt": EntriesField(catalogue, "field", with_values=False, label=_("Ignores"), initial=list(exempt)),
    }


@dataclass(frozen=True)
class ArmyRow:
    army: Army
    acr: str
    fields: dict[str, forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields.values())


class SetupForm(BattleForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        setup = setup_of(self.instance)
        catalogue = catalogue_of(self.campaign)
        self.fields["armies"] = forms.Field(required=False)
        self.fields.update(field_fields(catalogue, setup.conditions, setup.terrain))
        self.fields.update(fortification_fields(self.campaign, setup.settlement, setup.works))
        sides = [(faction.key, faction.name) for faction in Faction.current(self.campaign)]
        self.modifier_count = min(MOST_MODIFIERS, len(setup.modifiers) + SPARE_MODIFIERS)
        for number, ruling in zip_longest(range(self.modifier_count), setup.modifiers[:MOST_MODIFIERS]):
            whose = forms.ChoiceField(label=_("For"), choices=sides, required=False, initial=ruling and ruling.side)
            fields = modifier_fields(ruling) | {"side": whose}
            self.fields.update({f"modifier{number}-{name}": field for name, field in fields.items()})
        placed = self.placed = {each.army: each for each in setup.placements}
        self.armies = self.shortlisted(Army.standing(self.campaign).order_by("faction_id", "name__natural"), placed)
        for army in self.armies:
            was = placed.get(army.key, Placement(army.key, army.faction.key))
            fields = {
                "fights": forms.BooleanField(label=army.name, required=False, initial=army.key in placed),
                "side": forms.ChoiceField(label=_("Fights for"), choices=sides, initial=was.side, required=False),
                **position_fields(catalogue, was.conditions, was.exempt, fortified=was.fortified, trapped=was.trapped),
            }
            self.fields.update({f"{army.key}-{name}": field for name, field in fields.items()})

    @property
    def army_rows(self) -> list[ArmyRow]:
        parts = ("fights", "side", "fortified", "trapped", "conditions", "exempt")
        return [
            ArmyRow(army, sheet.acr(army.in_rules), {part: self[f"{army.key}-{part}"] for part in parts})
            for army in self.armies
        ]

    @property
    def work_rows(self) -> list[forms.BoundField]:
        return [self[f"work_{kind}"] for kind in WORKS]

    @property
    def modifier_rows(self) -> list[list[forms.BoundField]]:
        parts = ("amount", "figure", "side", "name")
        return [[self[f"modifier{number}-{part}"] for part in parts] for number in range(self.modifier_count)]

    def _modifiers(self) -> tuple[Ruling, ...]:
        prefixes = (f"modifier{number}" for number in range(self.modifier_count))
        typed = (typed_modifier(self.cleaned_data, each, self.cleaned_data[f"{each}-side"]) for each in prefixes)
        return tuple(filter(None, typed))

    def _placement(self, army: Army) -> Placement:
        def typed(part: str) -> Any:
            return self.cleaned_data[f"{army.key}-{part}"]

        return replace(
            self.placed.get(army.key, Placement(army.key, "")),
            side=typed("side") or army.faction.key,
            conditions=tuple(typed("conditions")),
            exempt=tuple(typed("exempt")),
            fortified=typed("fortified"),
            trapped=typed("trapped"),
        )

    def complete(self) -> None:
        cleaned = self.cleaned_data
        placements = tuple(self._placement(army) for army in self.armies if cleaned[f"{army.key}-fights"])
        setup = replace(
            setup_of(self.instance),
            placements=placements,
            conditions=tuple(cleaned["conditions"]),
            terrain=cleaned["terrain"],
            settlement=cleaned["settlement"],
            works=typed_works(cleaned),
            modifiers=self._modifiers(),
        )
        for each in setup.modifiers:
            if all(placement.side != each.side for placement in placements):
                raise Refusal(phrase("“{name}” is for a side that has nobody in this battle.", name=each.name))
        fortified = bool(setup.settlement or setup.works)
        self.instance.setup = serialization.as_json(setup)
        initial_state(self.instance)
        if fortified != any(each.fortified for each in placements):
            if fortified:
                raise Refusal(
                    phrase("Nobody is behind this fortification. Tick it for each of its defenders, above."),
                    "settlement",
                )
            raise Refusal(
                phrase("An army is behind a fortification, but there is none. Pick a settlement, or type its Defense."),
                "settlement",
            )
