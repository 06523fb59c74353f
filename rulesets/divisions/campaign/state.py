"""What the passing of an hour reads and changes. Hexes are stored by their labels, and times in minutes."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from rulesets.core import hexes
from rulesets.core.calendar import HOUR, MINUTES_A_DAY, clock
from rulesets.core.events import Event, Fact, Named, Value
from rulesets.core.hex_map import HexMap, Interruption
from rulesets.core.hexes import Hex
from rulesets.core.visibility import ORDERS, SecretTag
from rulesets.divisions.tables import Numbers
from rulesets.divisions.troops import Troops

Source = Literal["troops", "patrol", "force", "screen", "battle"]


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of what the campaign stores as JSON."""


class Order(Stored):
    deed: Literal["march", "halt", "patrol", "screen", "unscreen"]
    stops: list[str] = []
    """The hexes to pass through. The last is the destination."""
    hours: int = 8
    """The hours of marching in a day."""
    by_night: bool = False
    assemble: bool = True
    company: list[str] = []
    """The other divisions that march in the same column."""
    riders: int = 0


class Report(Stored):
    """What a side is told. It names no enemy."""

    news: Literal["sighting", "screen", "patrol", "nothing", "disobeyed"]
    place: str
    minute: int
    source: Source = "troops"
    kind: str = ""
    men: int = 0
    is_marching: bool = False
    is_renewal: bool = False
    """Whether the enemy was already known to be there."""


class Patrol(Stored):
    riders: int
    route: list[str]
    """The way out, starting with the hex from which the patrol was sent."""
    left_at: int
    goal: str
    step: int = 0
    progress: float = 0
    is_returning: bool = False
    seen: dict[str, Report] = {}
    """The latest report of each thing that the patrol has seen."""


class Column(Stored):
    route: list[str] = []
    """The hexes that are still to be entered."""
    progress: float = 0
    """The km covered toward the next hex."""
    toward: str = ""
    """The next hex, if the column has halted on the way there."""
    interruption: Interruption | None = None
    trail: list[str] = []
    """The hexes behind the column's head, nearest first."""
    tail: float = 0
    """The share of the column that is still along the road. It can attack at 0."""
    hours: int = 8
    by_night: bool = False
    assemble: bool = True
    company: str = ""
    """A name shared by the divisions that march as one column."""
    marched: float = 0
    """The minutes marched since the column last slept."""
    idle: float = MINUTES_A_DAY
    """The minutes since the column last marched or fought."""
    owed_sleep: bool = False
    busy_until: int = 0
    """The minute at which the battle that the column has been through ends."""
    screens: bool = False
    patrols: list[Patrol] = []
    watching: dict[str, Report | str] = {}
    """The side's last report of each enemy that the column can see. The first release stored only the hex."""
    facing: dict[str, int] = {}
    """For each enemy in contact, how many of the two were assembled at the umpire's last chance of a battle."""

    @property
    def next_hex(self) -> str:
        return self.route[0] if self.route else self.toward

    def halt(self, *, assemble: bool = True) -> None:
        """Drop the route, and keep the distance covered toward the next hex."""
        self.toward = self.next_hex if self.progress else ""
        self.route = []
        self.assemble = assemble
        self.interruption = None


class Formation(Troops):
    """A division on the map."""

    camp: str
    """The division's alliance. Divisions of different camps are enemies."""
    speed: float
    place: Hex
    column: Column
    engaged: bool = False


def count_present(men: int, column: Column, numbers: Numbers) -> int:
    """Count those of a column's men, or guns, that are not along the road. Its head is always there."""
    share = min(1, max(1 - column.tail, numbers("share.head.percent") / 100))
    return max(1, round(men * share))


class Letter(Struct):
    """An order on its way to a division, or a report on its way from one."""

    key: str
    """The key of the stored letter, which is blank until it has been stored."""
    side: str
    division: str
    sent: int
    due: int
    origin: str
    aimed: str
    """The hex where the courier expects to find the recipient."""
    order: Order | None = None
    report: Report | None = None
    delivered: bool = False


@dataclass
class Theater:
    hex_map: HexMap
    numbers: Numbers
    minute: int
    formations: list[Formation]
    rain: bool = False
    chiefs: dict[str, str] = field(default_factory=dict)
    """The division with which each side's commander-in-chief rides."""
    with_cavalry: frozenset[str] = frozenset()
    """The sides that have cavalry in their order of battle."""
    mail: list[Letter] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)

    @property
    def is_night(self) -> bool:
        hour = self.minute % MINUTES_A_DAY // HOUR
        return not self.numbers("day.dawn.hours") <= hour < self.numbers("day.dusk.hours")

    def formation(self, key: str) -> Formation | None:
        return next((each for each in self.formations if each.key == key), None)

    def headquarters(self, side: str) -> Formation | None:
        """Return the division with which a side's commander-in-chief rides, or else the side's first division."""
        first = next((each for each in self.formations if each.side == side), None)
        return self.formation(self.chiefs.get(side, "")) or first

    def company_of(self, formation: Formation) -> list[Formation]:
        """List the divisions that march in one column with this one, including itself."""
        name = formation.column.company
        together = (each for each in self.formations if each.column.company == name and each.place == formation.place)
        return list(together) if name else [formation]

    def enemies_within(self, camp: str, place: Hex, reach: int) -> list[Formation]:
        return [each for each in self.formations if each.camp != camp and each.place.distance(place) <= reach]

    def reach(self, row: str) -> int:
        """Return a distance from the table of counts, in hexes. It always reaches at least the next hex."""
        return max(1, self.numbers.whole(f"count.{row}.number") // self.hex_map.km)

    def tell(self, kind: str, formation: Formation, **facts: Value) -> None:
        """Log an event for the umpire alone. A side learns only what its couriers bring."""
        given = {"time": clock(self.minute), "place": formation.place.label, **facts}
        named = {"army": Fact(Named(f"army:{formation.key}"))} | {name: Fact(value) for name, value in given.items()}
        self.events.append(Event(kind, SecretTag(formation.key, ORDERS), named))


def hex_at(label: str) -> Hex:
    place = hexes.labelled(label)
    assert place, label
    return place
