"""A battle in three sectors at one moment."""

from copy import deepcopy
from typing import Literal

from msgspec import Struct

from rulesets.core.sides import Side
from rulesets.divisions.tables import Numbers
from rulesets.divisions.troops import USUAL_STRATEGY, Troops

SECTORS = {1: ("center",), 2: ("left", "right"), 3: ("left", "center", "right")}
"""The names of the sectors, by how many there are. Both sides name them as the map is drawn."""
FRONT, RESERVE = "front", "reserve"
# The places of a division that has no sector and rank.
COMING = "coming"
ARRIVING = "arriving"
ROUTED = "routed"
Stage = Literal["deploy", "moves", "clash", "pursuit", "over"]


class Division(Troops, omit_defaults=True):
    place: str = COMING
    heading: str = ""
    """Where drafted orders would take the division. It is set only in a rehearsal."""
    arrives: int = 0
    """The round in which the division reaches the field, if it is not there from the start."""
    origin: str = ""
    has_fought: bool = False
    morale_lost: int = 0
    lost: int = 0
    """The men or guns lost in the fighting, which are counted at the end."""
    captured: int = 0
    """The men or guns taken in the pursuit, which are counted at the end."""
    on_the_road: int = 0
    """The rest of a column that was attacked on the march. They are not among `men`, and take no part."""

    @property
    def sector(self) -> str:
        return self.place.partition("-")[0]


class General(Struct, omit_defaults=True):
    name: str
    bonus: int = 0
    sector: str = ""
    heading: str = ""


class Army(Struct, omit_defaults=True):
    strategy: int = USUAL_STRATEGY
    """The strategic value of the commander-in-chief."""
    generals: list[General] = []
    lost: list[str] = []
    """The sectors that the army has lost."""
    ideas: dict[str, int] = {}
    """The dice given for ideas in this round, by sector."""


class Battle(Struct, omit_defaults=True):
    sides: tuple[Side, ...]
    armies: dict[str, Army]
    """Each side's army, by the side's key."""
    divisions: list[Division]
    sectors: tuple[str, ...]
    catalogue: Numbers = Numbers()
    defender: str = ""
    ground: dict[str, str] = {}
    """The defender's ground, by sector."""
    rain: bool = False
    rounds: int = 8

    stage: Stage = "deploy"
    round: int = 0
    fought: int = 0
    """The rounds fought. It is one fewer than `round` if a side left before the last was rolled."""
    winner: str | None = None

    def division(self, key: str) -> Division:
        return next(each for each in self.divisions if each.key == key)

    def enemy_of(self, side: str) -> str:
        return next(each.key for each in self.sides if each.key != side)

    def of_side(self, side: str) -> list[Division]:
        """List a side's divisions that have reached the field, routed or not."""
        return [each for each in self.divisions if each.side == side and each.place != COMING]

    def line(self, side: str, sector: str, rank: str) -> list[Division]:
        return [each for each in self.divisions if each.side == side and each.place == f"{sector}-{rank}"]

    @property
    def contested(self) -> list[str]:
        """List the sectors that neither side has lost."""
        return [sector for sector in self.sectors if not any(sector in army.lost for army in self.armies.values())]

    def is_broken(self, division: Division) -> bool:
        return division.place == ROUTED or division.is_shaken(self.catalogue)

    def status(self, division: Division) -> str:
        if division.place in (COMING, ROUTED):
            return division.place
        return "shaken" if division.is_shaken(self.catalogue) else "steady"

    def fork(self) -> "Battle":
        return deepcopy(self)
