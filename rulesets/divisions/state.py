"""A battle in three sectors at one moment."""

from copy import deepcopy
from typing import Literal

from msgspec import Struct

from rulesets.core.sides import Side
from rulesets.divisions.tables import Numbers
from rulesets.divisions.troops import USUAL_STRATEGY, Troops

SECTORS = {1: ("center",), 2: ("left", "right"), 3: ("left", "center", "right")}
"""By how many there are. Both sides name them as the map is drawn."""
FRONT, RESERVE = "front", "reserve"
COMING, ARRIVING, ROUTED = "coming", "arriving", "routed"
"""In place of a sector and a rank."""
Stage = Literal["deploy", "moves", "clash", "pursuit", "over"]


class Division(Troops, omit_defaults=True):
    place: str = COMING
    heading: str = ""
    """Where drafted orders would take it. Only a rehearsal has one."""
    arrives: int = 0
    """The round in which it reaches the field, if it is not there from the start."""
    origin: str = ""
    has_fought: bool = False
    morale_lost: int = 0
    lost: int = 0
    captured: int = 0
    """Both are counted at the end, in men or guns."""
    on_the_road: int = 0
    """The rest of a column that was attacked on the march. They are not among its `men`, and take no part."""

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
    """Its commander-in-chief's strategic value."""
    generals: list[General] = []
    lost: list[str] = []
    """Sectors."""
    ideas: dict[str, int] = {}
    """By sector, for this round."""


class Battle(Struct, omit_defaults=True):
    sides: tuple[Side, ...]
    armies: dict[str, Army]
    """By side."""
    divisions: list[Division]
    sectors: tuple[str, ...]
    catalogue: Numbers = Numbers()
    defender: str = ""
    ground: dict[str, str] = {}
    """The defender's, by sector."""
    rain: bool = False
    rounds: int = 8

    stage: Stage = "deploy"
    round: int = 0
    fought: int = 0
    """Rounds, which is one fewer if a side left before the last was rolled."""
    winner: str | None = None

    def division(self, key: str) -> Division:
        return next(each for each in self.divisions if each.key == key)

    def enemy_of(self, side: str) -> str:
        return next(each.key for each in self.sides if each.key != side)

    def of_side(self, side: str) -> list[Division]:
        """Those that have come, routed or not."""
        return [each for each in self.divisions if each.side == side and each.place != COMING]

    def line(self, side: str, sector: str, rank: str) -> list[Division]:
        return [each for each in self.divisions if each.side == side and each.place == f"{sector}-{rank}"]

    @property
    def contested(self) -> list[str]:
        return [sector for sector in self.sectors if not any(sector in army.lost for army in self.armies.values())]

    def is_broken(self, division: Division) -> bool:
        return division.place == ROUTED or division.is_shaken(self.catalogue)

    def status(self, division: Division) -> str:
        if division.place in (COMING, ROUTED):
            return division.place
        return "shaken" if division.is_shaken(self.catalogue) else "steady"

    def fork(self) -> "Battle":
        return deepcopy(self)
