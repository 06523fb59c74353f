"""A battle for three zones, at one moment."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.sides import Side

Zone = Literal["left", "center", "right"]
ZONES: tuple[Zone, ...] = get_args(Zone)
RANKS = ("front", "reserve")
PLACES = tuple(f"{zone}-{rank}" for rank in RANKS for zone in ZONES)
BARRACKS = "barracks"
Status = Literal["fighting", "routed", "fled", "benched"]
Verdict = Literal["victorious", "routed", "withdrawn", "defeated"]
HIGHEST = 50
"""The highest that Force and Morale can be."""


class Unit(Struct, omit_defaults=True):
    key: str
    name: str
    side: str
    force: int
    morale: int
    place: str = BARRACKS
    """Where the unit stands. Until its side has deployed, this is only a proposal."""
    status: Status = "fighting"
    mustered_morale: int = 0
    origin: str = ""
    """The key under which the campaign knows the unit, if that is not `key`."""
    is_army: bool = False
    verdict: Verdict | None = None
    """What the GM confirms for a kingdom army."""

    @property
    def zone(self) -> str:
        return self.place.partition("-")[0]


class Spell(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = ""
    """The slug of a stock spell, or the GM's own name for another."""
    force: int = 0
    morale: int = 0
    test: bool = False


STOCK_SPELLS = {
    spell.name: spell for spell in (Spell("dread", morale=-1), Spell("enfeeble", force=-1), Spell("panic", test=True))
}


class Caster(Struct, omit_defaults=True):
    key: str
    name: str
    side: str
    spells: tuple[Spell, ...]
    """The spells that are left."""
    origin: str = ""


class Battle(Struct, omit_defaults=True):
    sides: tuple[Side, ...]
    """The enemy, then the party."""
    units: list[Unit]
    casters: list[Caster] = []
    stage: Literal["deploy", "fight", "verdicts", "over"] = "deploy"
    deployed: int = 0
    """How many sides have deployed."""
    round: int = 1
    zones_fought: int = 0
    """How many zones this round has been through. It is above 0 once the spells are cast."""
    winner: str | None = None

    def unit(self, key: str) -> Unit | None:
        return next((unit for unit in self.units if unit.key == key), None)

    def of_side(self, side: Side) -> list[Unit]:
        return [unit for unit in self.units if unit.side == side.key]

    @property
    def on_the_field(self) -> list[Unit]:
        return [unit for unit in self.units if unit.status == "fighting" and unit.place != BARRACKS]

    def line(self, side: Side, zone: str) -> list[Unit]:
        """List a side's units in a zone: the front unit, then the reserve."""
        standing = (unit for unit in self.on_the_field if unit.side == side.key and unit.zone == zone)
        return sorted(standing, key=lambda unit: unit.place)

    def is_contested(self, zone: str) -> bool:
        return all(self.line(side, zone) for side in self.sides)

    def holder(self, zone: str) -> Side | None:
        """Return the side that stands alone in a zone, if there is one."""
        present = [side for side in self.sides if self.line(side, zone)]
        return present[0] if len(present) == 1 else None

    @property
    def zones_to_fight(self) -> list[Zone]:
        return [zone for zone in ZONES[self.zones_fought :] if self.is_contested(zone)]

    @property
    def armies(self) -> list[Unit]:
        """List the kingdom armies that took the field."""
        return [unit for unit in self.units if unit.is_army and unit.status != "benched"]

    def fork(self) -> "Battle":
        return replace(self, units=list(map(replace, self.units)), casters=list(map(replace, self.casters)))
