"""Buildings, improvements and events are data, so that a GM or an admin can write their own."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from rulesets.core.text import Bilingual, Refusal, Text, phrase, require_between, require_one_of
from rulesets.kingdom_building.tables import GRADES, SCORES, TERRAINS, TOWN_MODIFIERS, Score

BUILDING_STATS = (*SCORES, "fame", "defense", "base_value", *TOWN_MODIFIERS)
IMPROVEMENT_STATS = (*SCORES, "consumption", "income", "defense")
CHECK_BONUSES = (*(f"{score}_checks" for score in SCORES), "continuing_checks")
LASTING_STATS = (*SCORES, "control_dc", "consumption", "income", *TOWN_MODIFIERS, "defense", *CHECK_BONUSES)
"""What a modifier can change, for as long as it lasts."""
EVENT_STATS = (*LASTING_STATS, "bp", "unrest", "fame", "infamy", "next_consumption")
"""What an event can change, in the order in which its amounts are rolled."""
TABLES = ("A", "B", "C", "D")
AMOUNT = re.compile(r"(?P<sign>[-+]?)(?:(?P<dice>[1-9]?)d(?P<sides>[2-9]|[1-9]\d)(?P<explodes>!?)|(?P<fixed>\d{1,4}))")
"""A change made by an event: 2, -1d4, or d6!, which rolls again on each 6 and adds."""


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind"):
    slug: str
    name: Bilingual
    about: Bilingual = Bilingual("")


class BuildingType(Data, frozen=True, tag="building"):
    cost: int = 1
    lots: int = 1
    gives: dict[str, int] = {}
    unrest: int = 0
    """The change in Unrest when it is built."""
    discounts: tuple[str, ...] = ()
    upgrade_of: str = ""
    needs_homes: int = 0
    homes: tuple[str, ...] = ()
    not_beside: tuple[str, ...] = ()
    needs_water: bool = False
    one_per: Literal["", "settlement", "district"] = ""
    item_slots: dict[str, int] = {}
    sits: Literal["lot", "shared", "border", "district"] = "lot"
    """Where it goes: on lots of its own, on another building's, on a border, or nowhere in particular."""
    hosts: tuple[str, ...] = ()
    """The buildings whose lot or border it must share. With none, any will do."""
    needs_one_of: tuple[str, ...] = ()
    icon: str = ""


class ImprovementType(Data, frozen=True, tag="improvement"):
    costs: dict[str, int] = {}
    """The cost on each terrain that can take it."""
    gives: dict[str, int] = {}
    unrest: int = 0
    group: str = ""
    """A hex takes only one improvement of a group."""
    replaces: str = ""
    """The improvement whose place it can take, for the difference in cost."""
    least_size: int = 0


class Outcome(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    changes: dict[str, str] = {}
    brief: dict[str, str] = {}
    """Changes that last a turn, even in a good event."""
    goes_on: bool = False


class EventType(Data, frozen=True, tag="event"):
    rolls: dict[str, tuple[int, int]] = {}
    """The first and the last roll that bring it, on each table that has it."""
    always: Outcome = Outcome()
    checks: tuple[Score, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    """What follows the checks, by the number that failed."""
    check_bonuses: dict[str, int] = {}
    """The bonus to its checks for each building or improvement of a kind that is there."""
    needs_one_of: tuple[str, ...] = ()
    """The buildings of which its settlement needs one."""

    @property
    def is_good(self) -> bool:
        return self.rolls.keys() <= {"A", "C"}


Entry = BuildingType | ImprovementType | EventType


class Catalogue(NamedTuple):
    buildings: dict[str, BuildingType]
    improvements: dict[str, ImprovementType]
    events: dict[str, EventType]

    def merged(self, entries: Iterable[Entry]) -> "Catalogue":
        """Return a catalogue in which these entries are added, or replace those of the same slug."""
        merged = Catalogue(dict(self.buildings), dict(self.improvements), dict(self.events))
        for entry in entries:
            match entry:
                case BuildingType():
                    merged.buildings[entry.slug] = entry
                case ImprovementType():
                    merged.improvements[entry.slug] = entry
                case EventType():
                    merged.events[entry.slug] = entry
        return merged

    @property
    def entries(self) -> list[Entry]:
        return [*self.buildings.values(), *self.improvements.values(), *self.events.values()]

    def building(self, slug: str) -> BuildingType:
        require_one_of(slug, self.buildings, phrase("building"))
        return self.buildings[slug]

    def improvement(self, slug: str) -> ImprovementType:
        require_one_of(slug, self.improvements, phrase("improvement"))
        return self.improvements[slug]

    def event(self, slug: str) -> EventType:
        require_one_of(slug, self.events, phrase("event"))
        return self.events[slug]


def kind_of(entry: Entry) -> str:
    return str(entry.__struct_config__.tag)


def check_numbers(numbers: dict[str, int], names: Iterable[str], what: Text, lowest: int = -99_999) -> None:
    for name, number in numbers.items():
        require_one_of(name, names, what)
        require_between(number, lowest, 99_999, name)


def _check_building(entry: BuildingType, catalogue: Catalogue) -> None:
    require_between(entry.cost, 0, 9999, phrase("Cost (BP)"), "cost")
    require_one_of(entry.lots, (1, 2, 4) if entry.sits == "lot" else (0, 1), phrase("number of lots"), "lots")
    require_between(entry.needs_homes, 0, 4, phrase("Homes beside it"), "needs_homes")
    check_numbers(entry.gives, BUILDING_STATS, phrase("stat"))
    check_numbers(entry.item_slots, GRADES, phrase("grade of item"), lowest=0)
    named = (*entry.discounts, *entry.homes, *entry.not_beside, *entry.hosts, *entry.needs_one_of)
    for slug in (*named, *filter(None, [entry.upgrade_of])):
        catalogue.building(slug)


def _check_event(entry: EventType) -> None:
    for table, (first, last) in entry.rolls.items():
        require_one_of(table, TABLES, phrase("table"))
        require_between(last - first + 1, 1, 100, phrase("Chances in 100"))
    require_between(len(entry.checks), 0, 2, phrase("The number of checks"))
    if len(entry.outcomes) not in (0, len(entry.checks) + 1):
        raise Refusal(phrase("An event needs an outcome for each number of failed checks, from none to all."))
    for outcome in (entry.always, *entry.outcomes):
        for stat, amount in (*outcome.changes.items(), *outcome.brief.items()):
            require_one_of(stat, EVENT_STATS, phrase("stat"))
            if not AMOUNT.fullmatch(amount):
                raise Refusal(phrase("“{value}” is not an amount. Write 2, -1d4 or d6!.", value=amount[:20]))


def check_entry(entry: Entry, catalogue: Catalogue) -> None:
    """Refuse an entry that the rules could not play."""
    if not entry.name.en.strip():
        raise Refusal(phrase("An entry needs a name."))
    match entry:
        case BuildingType():
            _check_building(entry, catalogue)
        case ImprovementType():
            check_numbers(entry.gives, IMPROVEMENT_STATS, phrase("stat"))
            check_numbers(entry.costs, TERRAINS, phrase("terrain"), lowest=0)
            if not entry.costs:
                raise Refusal(phrase("Give it a cost on at least one terrain."))
        case EventType():
            _check_event(entry)
