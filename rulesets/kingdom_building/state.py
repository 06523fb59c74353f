"""A kingdom at one moment. Its containers are replaced, never changed in place, so copies can share them."""

from collections.abc import Callable
from copy import copy
from typing import Literal, TypeVar, cast

from msgspec import Struct

from rulesets.core.hex_map import HexMap
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.war.settings import NO_WAR, WarRules
from rulesets.kingdom_building.entries import Catalogue

Result = TypeVar("Result")
Status = Literal["unexplored", "explored", "cleared", "claimed"]
Phase = Literal["", "upkeep", "edicts", "income", "event"]
Border = Literal["n", "e", "s", "w"]
BORDERS: tuple[Border, ...] = ("n", "e", "s", "w")


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The base of what a kingdom is made of."""


class Options(Value, frozen=True):
    district_consumption: bool = True
    discounts: Literal["one", "each-type"] = "one"
    failed_taxes: Literal["none", "paid"] = "none"
    event_effects: Literal["turn", "lasting"] = "turn"
    settlement_fame: bool = False
    unsponsored: bool = False
    granaries: bool = True


class Leader(Value, frozen=True):
    """Someone who holds a role, or could."""

    key: str
    name: str = ""
    role: str = ""
    abilities: dict[str, int] = {}
    leadership_feat: bool = False
    scores: tuple[str, ...] = ()
    absent: bool = False
    """Whether the GM says that they gave under 7 days this month."""
    away: bool = False
    """Whether the campaign has them away or captive."""
    player_character: bool = False
    level: int = 1
    dead: bool = False


class Hex(Value, frozen=True):
    name: str
    terrain: str = "plains"
    status: Status = "claimed"
    river: bool = False
    features: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()
    """Features that nobody has found yet. They do not count."""
    improvements: tuple[str, ...] = ()
    title: str = ""
    notes: str = ""
    site_ready: int = 0
    """The turn from which a settlement can be founded here, or 0 if no site is being prepared."""
    has_leader: bool = False
    turns_apart: int = 0


class Item(Value, frozen=True):
    grade: str
    slot: str = ""
    """The grade of the slot that it fills. An unexpected find has none."""
    name: str = ""
    price: int = 0


class Building(Value, frozen=True):
    id: int
    slug: str
    district: int = 0
    lots: tuple[int, ...] = ()
    """Its lots, numbered row by row from 0. A building that is only listed has none."""
    border: Border | None = None
    damaged: bool = False
    discounted: tuple[str, ...] = ()
    """The buildings whose cost it has halved."""
    items: tuple[Item, ...] = ()
    creature_cr: int = 0
    exhibits: int = 0


class Rubble(Value, frozen=True):
    """Where a building was destroyed."""

    slug: str
    district: int
    lots: tuple[int, ...]
    rebate: int


class District(Value, frozen=True):
    water: tuple[Border, ...] = ()
    squatted: tuple[int, ...] = ()


class Town(Value, frozen=True):
    key: str
    name: str
    hex: str = ""
    districts: tuple[District, ...] = (District(),)
    buildings: tuple[Building, ...] = ()
    """In the order in which they were built."""
    rubble: tuple[Rubble, ...] = ()
    finds: tuple[Item, ...] = ()
    is_free: bool = False
    """Whether it is a free city, outside the kingdom."""
    last_id: int = 0

    def building(self, number: int) -> Building:
        if found := next((each for each in self.buildings if each.id == number), None):
            return found
        raise Refusal(phrase("That building is no longer in {town}.", town=self.name))

    @property
    def working(self) -> list[Building]:
        return [each for each in self.buildings if not each.damaged]

    def count(self, *slugs: str) -> int:
        """Count the undamaged buildings of these types."""
        return sum(each.slug in slugs and not each.damaged for each in self.buildings)


class Effect(Value, frozen=True):
    """A named modifier, from the GM or from an event."""

    source: str
    gives: dict[str, int]
    town: str = ""
    """The one settlement whose own modifiers it changes. With none, it changes every settlement's."""
    turns: int = 0
    """How many more Event phases it takes to end, or 0 if it stays."""


class Ongoing(Value, frozen=True):
    """An event, with where it fell and what it needs to remember until the next Event phase."""

    slug: str
    town: str = ""
    hexes: tuple[str, ...] = ()
    stage: Literal["new", "continuing", "awaiting"] = "new"
    """An event that is awaiting has ended, but something is still expected of the kingdom."""
    subject: str = ""
    count: int = 0
    wants_more: bool = True


class Turn(Value, frozen=True):
    number: int = 0
    phase: Phase = ""
    """The phase that is due, or "" between turns."""
    opening_size: int = 0
    edict_size: int = 0
    used: dict[str, int] = {}
    """How many of each limited thing have been done in this turn."""


class Milestones(Value, frozen=True):
    size: int = 0
    lots: int = 0
    capital: bool = False


class TurnRecord(Value, frozen=True):
    """The kingdom as a turn ended, for its chart."""

    turn: int
    economy: int
    loyalty: int
    stability: int
    control_dc: int
    unrest: int
    treasury: int
    size: int


class Kingdom(Struct, omit_defaults=True, dict=True):
    catalogue: Catalogue
    key: str = ""
    name: str = ""
    alignment: str = "neutral"
    options: Options = Options()
    treasury: int = 0
    unrest: int = 0
    fame: int = 0
    infamy: int = 0
    xp: int = 0
    leaders: tuple[Leader, ...] = ()
    edicts: dict[str, str] = {}
    hexes: tuple[Hex, ...] = ()
    towns: tuple[Town, ...] = ()
    capital: str = ""
    effects: tuple[Effect, ...] = ()
    losses: tuple[Effect, ...] = ()
    """What the campaign's wars cost the kingdom. No rule here changes it."""
    ongoing: tuple[Ongoing, ...] = ()
    unsettled: dict[str, int] = {}
    """Roles that count as vacant, with the number of the last turn in which they do."""
    next_consumption: int = 100
    """The percentage of its Consumption that the next Upkeep pays."""
    blighted: dict[str, int] = {}
    """What the farm in each of these hexes saves at the next Upkeep."""
    stored_food: int = 0
    had_event: bool = True
    enforces: bool = False
    renown: Literal["fame", "infamy"] = "fame"
    """What the next milestone of Size adds to."""
    rollers: dict[str, str] = {}
    milestones: Milestones = Milestones()
    has_ended: bool = False
    turn: Turn = Turn()
    history: tuple[TurnRecord, ...] = ()
    map: HexMap | None = None
    """With a map, a hex's name is its label there, and hexes have neighbors."""
    foreign: frozenset[str] = frozenset()
    """The hexes that other kingdoms have claimed."""
    war: WarRules = NO_WAR
    manpower_used: int = 0
    besieged: tuple[str, ...] = ()
    """The keys of its settlements that are under siege."""

    def fork(self) -> "Kingdom":
        """Return a copy that a step can change freely. It starts with what has been worked out for this one."""
        forked = copy(self)
        vars(forked).update(vars(self))
        return forked

    def cached(self, name: str, inputs: tuple[object, ...], work: Callable[["Kingdom"], Result]) -> Result:
        """Return `work(self)`, working it out again only if one of `inputs` has been replaced since."""
        known = vars(self).get(name)
        if not known or any(old is not new for old, new in zip(known[0], inputs, strict=True)):
            known = vars(self)[name] = (inputs, work(self))
        return cast("Result", known[1])

    @property
    def own_towns(self) -> list[Town]:
        return [town for town in self.towns if not town.is_free]

    def town(self, key: str) -> Town:
        if found := next((town for town in self.towns if town.key == key and not town.is_free), None):
            return found
        raise Refusal(phrase("The kingdom has no settlement “{name}”.", name=key))

    def town_in(self, place: str) -> Town | None:
        return next((town for town in self.towns if town.hex == place), None)

    def leader(self, key: str) -> Leader:
        if found := next((each for each in self.leaders if each.key == key and not each.dead), None):
            return found
        raise Refusal(phrase("That person no longer serves the kingdom."))

    def put_town(self, town: Town) -> None:
        """Replace the settlement of this key, or add it."""
        others = tuple(town if each.key == town.key else each for each in self.towns)
        self.towns = others if town in others else (*others, town)

    def put_hex(self, place: Hex) -> None:
        """Replace the hex of this name, or add it."""
        others = tuple(place if each.name == place.name else each for each in self.hexes)
        self.hexes = others if place in others else (*others, place)

    def put_leader(self, leader: Leader) -> None:
        self.leaders = tuple(leader if each.key == leader.key else each for each in self.leaders)
