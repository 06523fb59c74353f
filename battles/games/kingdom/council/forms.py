"""The forms of the sandbox and of the search for a fair fight. Both are read from the URL, and save nothing."""

from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from armies.forms import size_choices
from armies.models import Army, UnitType
from battles.games.kingdom.setup_form import field_fields
from campaigns.i18n import choices, translate
from campaigns.models import Campaign, Faction
from campaigns.names import natural
from campaigns.web.forms import Checkboxes, refuse
from campaigns.web.listing import NamedRecord, Shortlist
from catalogue.models import catalogue_of
from catalogue.picker import EntriesField
from rulesets.core.sides import Side
from rulesets.core.text import Refusal
from rulesets.kingdom.battle import state
from rulesets.kingdom.odds import matchups
from rulesets.kingdom.odds.matchups import MOST_ALIKE, Contingent
from rulesets.kingdom.tables import STRATEGIES

OURS = "a"
THEIRS = "b"
FEWEST_ROWS = 2
MOST_ROWS = 12
PARTS = ("who", "size", "number", "tactic", "strategy")


def _number(label: str) -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=1, max_value=MOST_ALIKE, required=False, widget=forms.NumberInput({"placeholder": 1})
    )


def _size(label: str) -> forms.Field:
    return forms.ChoiceField(label=label, choices=[("", _("As it is")), *size_choices()], required=False)


class MatchupForm(forms.Form):
    def __init__(self, data: QueryDict, campaign: Campaign, names: tuple[str, str]) -> None:
        super().__init__(data or None)
        self.campaign = campaign
        self.catalogue = catalogue_of(campaign)
        self.shortlist = Shortlist(data.get("q", ""))
        self.sides = (Side(OURS, names[0], "azure", "cross"), Side(THEIRS, names[1], "gules", "saltire"))
        standing = Army.standing(campaign).order_by("faction_id", "name__natural")
        self.armies = {army.key: army for army in standing}
        self.unit_types = {
            each.key: each for each in sorted(UnitType.current(campaign), key=lambda each: natural(str(each)))
        }
        self.fields.update(field_fields(self.catalogue, (), "plains"))
        self.fields["terrain"].required = False

    def contingent(self, side: str, key: str, **given: Any) -> Contingent:
        if army := self.armies.get(key):
            return Contingent(side, army.in_rules, army.hp)._replace(**{name: it for name, it in given.items() if it})
        unit_type = self.unit_types[key]
        raised = replace(unit_type.in_rules, name=unit_type.army_name)
        return Contingent(side, raised)._replace(**{name: it for name, it in given.items() if it})

    def field(self) -> state.Battle:
        conditions = tuple(self.cleaned_data["conditions"])
        terrain = self.cleaned_data["terrain"] or "plains"
        return state.Battle(self.sides, [], self.catalogue, self.campaign.house_rules, conditions, terrain)

    def build_battles(self) -> None:
        """Build the hypothetical battles that the form describes, or raise a Refusal."""
        raise NotImplementedError

    def clean(self) -> None:
        try:
            if not self.errors:
                self.build_battles()
        except Refusal as refusal:
            refuse(self, Refusal(refusal.reason))


class SideFields(NamedTuple):
    side: Side
    rows: list[list[forms.BoundField]]
    position: forms.BoundField


class SandboxForm(MatchupForm):
    battle: state.Battle

    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data, campaign, (_("First side"), _("Second side")))
        armies = [NamedRecord(key, army.name, army.faction.name) for key, army in self.armies.items()]
        listed = [
            ("", "—"),
            (_("Armies"), self.shortlist.of(armies, set(data.values()).__contains__)),
            (_("Army templates"), [(key, str(each)) for key, each in self.unit_types.items()]),
        ]
        tactics = sorted(
            ((slug, translate(entry.name)) for slug, entry in self.catalogue.of_kind("tactic").items()),
            key=lambda each: (each[0] != "standard", natural(each[1])),
        )
        strategies = sorted(
            choices({slug: each.name for slug, each in STRATEGIES.items()}), key=lambda each: each[0] != "standard"
        )
        for side in (OURS, THEIRS):
            self.fields[f"{side}-position"] = EntriesField(self.catalogue, "position", label=_("This side’s position"))
            for row in self._rows(side):
                fields = (
                    forms.ChoiceField(label=_("Army or template"), choices=listed, required=False),
                    _size(_("Size")),
                    _number(_("Number")),
                    forms.ChoiceField(label=_("Tactic"), choices=tactics, required=False),
                    forms.ChoiceField(label=_("Strategy"), choices=strategies, required=False),
                )
                self.fields.update({f"{row}-{part}": field for part, field in zip(PARTS, fields, strict=True)})

    def _rows(self, side: str) -> list[str]:
        """List the prefixes of a side's rows of fields, with a blank row at the end while there is room."""
        used = max((number for number in range(1, MOST_ROWS + 1) if self.data.get(f"{side}{number}-who")), default=0)
        return [f"{side}{number}" for number in range(1, min(MOST_ROWS, max(FEWEST_ROWS, used + 1)) + 1)]

    @cached_property
    def side_fields(self) -> list[SideFields]:
        return [
            SideFields(
                side,
                [[self[f"{row}-{part}"] for part in PARTS] for row in self._rows(side.key)],
                self[f"{side.key}-position"],
            )
            for side in self.sides
        ]

    def build_battles(self) -> None:
        typed = self.cleaned_data
        contingents = [
            self.contingent(
                side,
                typed[f"{row}-who"],
                conditions=tuple(typed[f"{side}-position"]),
                **{part: typed[f"{row}-{part}"] for part in PARTS[1:]},
            )
            for side in (OURS, THEIRS)
            for row in self._rows(side)
            if typed[f"{row}-who"]
        ]
        self.battle = matchups.build_battle(self.field(), contingents)


class BalanceForm(MatchupForm):
    ladder: dict[Contingent, state.Battle]

    def __init__(self, data: QueryDict, campaign: Campaign) -> None:
        super().__init__(data, campaign, (_("The party"), _("The enemy")))
        every = [
            NamedRecord(key, f"{army.name} ({army.faction})", army.faction.name) for key, army in self.armies.items()
        ]
        self.fields |= {
            "party": forms.MultipleChoiceField(
                label=_("The party’s armies"),
                choices=self.shortlist.of(every, data.getlist("party").__contains__),
                widget=Checkboxes,
                error_messages={"required": _("Tick at least one army.")},
            ),
            "enemy": forms.ChoiceField(
                label=_("The enemy’s army template"),
                choices=[("", "—"), *((key, str(each)) for key, each in self.unit_types.items())],
            ),
            "find": forms.ChoiceField(
                label=_("Find"), choices=[("size", _("its size")), ("number", _("how many armies"))]
            ),
            "size": _size(_("Each of this size")),
            "number": _number(_("For this many armies")),
        }

    def build_battles(self) -> None:
        typed = self.cleaned_data
        party = [self.contingent(OURS, key) for key in typed["party"]]
        enemy = self.contingent(THEIRS, typed["enemy"], size=typed["size"], number=typed["number"])
        self.ladder = matchups.ladder(self.field(), party, enemy, by_size=typed["find"] == "size")

    @property
    def enemy_side(self) -> str:
        """Return the key of the first side that has no army in the party, or an empty string."""
        ours = {self.armies[key].faction_id for key in self.cleaned_data["party"]}
        return Faction.current(self.campaign).exclude(pk__in=ours).values_list("key", flat=True).first() or ""

    def sandbox_query(self, enemy: Contingent) -> str:
        """Return the query string that opens the party's fight with this enemy in the sandbox."""
        query = QueryDict(mutable=True)
        for name in self.data:
            if name.startswith(("conditions", "terrain")):
                query.setlist(name, self.data.getlist(name))  # type: ignore[attr-defined]
        query.update({f"{OURS}{row}-who": key for row, key in enumerate(self.cleaned_data["party"], 1)})
        chosen = {"who": self.cleaned_data["enemy"], "size": enemy.size, "number": str(enemy.number)}
        query.update({f"{THEIRS}1-{part}": value for part, value in chosen.items()})
        return query.urlencode()
