"""A battle of knights at one moment."""

from collections.abc import Callable
from copy import deepcopy
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rulesets.core.sides import Side
from rulesets.knights.sheets import KnightSheet
from rulesets.knights.tables import DEFAULTS, TABLES

# The forces that roll an army's dice, where no player's knight commands.
OWN = "own"
ENEMY = "enemy"
BATTALIONS = 3
Stage = Literal["tactics", "charge", "event", "battle", "choice", "duel", "fate", "outcome", "over"]
Status = Literal["fighting", "unconscious", "dying", "dead", "ransomed", "prisoner", "mad", "gone"]
Freedom = Literal["critical", "success", "failure", "fumble", "rout", "pursuit", "chase"]
"""What a band may do this round: by its Battle roll, or because a battalion has broken."""
Homeland = Literal["", "own", "enemy"]
Order = Literal["steady", "retreated", "routed"]


class Catalogue(Struct, frozen=True, omit_defaults=True):
    tables: dict[str, int] = {}
    """The numbers that the GM has changed."""
    foes: dict[str, KnightSheet] = {}


class Fighter(Struct, omit_defaults=True):
    key: str
    sheet: KnightSheet
    hp: int
    armor: str | int
    mounted: bool
    has_lance: bool
    weapon: Literal["", "dropped", "broken"] = ""
    """What has become of his weapon, or "" if he still holds it."""
    fallen: bool = False
    status: Status = "fighting"
    chirurgery: bool = False
    daunted: bool = False
    """Whether a major wound has taken the fight out of him."""
    untreated: int = 0
    """The number of wounds that have had no First Aid."""
    mood: Literal["", "exalted", "inspired", "disheartened", "mad"] = ""
    inspired_in: str = ""

    @property
    def can_fight(self) -> bool:
        return self.status == "fighting" and not self.daunted


class Knight(Fighter, omit_defaults=True):
    origin: str = ""
    """The key under which the campaign knows him, if that is not `key`."""
    band: str = ""
    home: str = ""
    """The unit that he left, while he is alone."""
    at_rear: bool = False
    engaged: bool = False
    got_away: bool = False
    foes: list[Fighter] = []
    """The foes still to beat, in a fight that goes on."""
    prize: str = ""
    result: str = ""
    results: list[str] = []
    """The result of each round that counts for Glory."""
    feats: int = 0
    """Glory for foes beaten and for a stand."""
    pounds: int = 0
    passion: str = ""
    """The passion that he has called on."""
    glory: int = 0
    """The Glory earned in this battle, which is set at the end."""

    @property
    def name(self) -> str:
        return self.sheet.name


class Officer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str = ""
    battle: int = 18
    knight: str = ""
    """A player's knight, whose own skill then counts while he can fight."""


class Army(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    fighters: int
    commander: Officer = Officer()
    battalions: tuple[Officer, Officer, Officer] = (Officer(), Officer(), Officer())

    def led_by(self, change: Callable[[Officer], Officer]) -> "Army":
        """Return this army with `change` applied to each of its officers."""
        first, second, third = map(change, self.battalions)
        return Army(self.fighters, change(self.commander), (first, second, third))


class Losses(Struct, frozen=True, omit_defaults=True):
    killed: int = 0
    wounded: int = 0
    captured: int = 0
    captives: int = 0


class Band(Struct, omit_defaults=True):
    """A unit, or a knight who is alone. Each rolls its own event and its own Battle."""

    key: str
    leader: Officer
    followers: int = 0
    battalion: int = 0
    lone: bool = False
    losses: Losses = Losses()
    joining: int = 0
    joins_in: int = 0
    """The round in which those who were rallied arrive."""
    cut_off: Order = "steady"
    next_event: int = 0
    event: str = ""
    event_roll: int = 0
    freedom: Freedom = "failure"
    fielded: bool = False
    retreats: bool = False
    helped: bool = False


class Opposition(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Whom the knights may meet, by their keys among the foes."""

    ranks: str = "ordinary-knight"
    champion: str = "famous-knight"
    commander: str = "notable-knight"
    guard: str = "ordinary-knight"
    guards: int = 2


class Battle(Struct, omit_defaults=True):
    sides: tuple[Side, ...]
    """The knights' side, then the enemy's. `armies` is in the same order."""
    armies: tuple[Army, Army]
    knights: list[Knight]
    bands: list[Band]
    catalogue: Catalogue = Catalogue()
    opposition: Opposition = Opposition()
    homeland: Homeland = ""
    rounds: int = 8

    stage: Stage = "tactics"
    round: int = 0
    tactics: dict[str, int] = {}
    """What each army's commander has rolled."""
    own_order: list[Order] = field(default_factory=lambda: ["steady"] * BATTALIONS)
    """The state of each of the knights' battalions."""
    enemy_order: list[Order] = field(default_factory=lambda: ["steady"] * BATTALIONS)
    """The state of the enemy battalion that faces each of the knights' battalions."""
    rolled: dict[str, int] = {}
    """How many dice of each name this round has used."""
    verdict: Literal["", "victory", "undecided", "defeat"] = ""
    losses: Losses = Losses()
    winner: str | None = None

    def number(self, name: str) -> int:
        """Return a number of the tables by its `table.row.column` name, with the GM's changes."""
        return self.catalogue.tables.get(name, DEFAULTS[name])

    def row_up_to(self, table: str, value: int) -> str:
        """Return the first row of a table whose upper limit the value does not pass, or else the last row."""
        rows = list(TABLES[table].rows)
        return next((row for row in rows if value <= self.number(f"{table}.{row}.to")), rows[-1])

    @property
    def size(self) -> str:
        return self.row_up_to("size", sum(army.fighters for army in self.armies))

    @property
    def is_skirmish(self) -> bool:
        return self.size == "skirmish"

    def knight(self, key: str) -> Knight:
        return next(knight for knight in self.knights if knight.key == key)

    def band_of(self, knight: Knight) -> Band:
        return next(band for band in self.bands if band.key == knight.band)

    @property
    def present(self) -> list[Knight]:
        """List the knights who are awake, and still on the field or at its rear."""
        return [knight for knight in self.knights if knight.status == "fighting"]

    def in_the_field(self, band: Band) -> list[Knight]:
        return [knight for knight in self.present if knight.band == band.key and not knight.at_rear]

    @property
    def bands_in_the_field(self) -> list[Band]:
        """List the bands that have a knight in the field, lone knights first."""
        return sorted(filter(self.in_the_field, self.bands), key=lambda band: not band.lone)

    def officer(self, officer: Officer) -> Knight | None:
        """Return the player's knight who holds this post, if he is present."""
        return next((knight for knight in self.present if knight.key == officer.knight), None)

    def leader(self, band: Band) -> Knight | None:
        """Return the player's knight who leads this band, if he is in the field."""
        return next((knight for knight in self.in_the_field(band) if knight.key == band.leader.knight), None)

    def fork(self) -> "Battle":
        return replace(deepcopy(replace(self, catalogue=Catalogue())), catalogue=self.catalogue)


def mustered(key: str, sheet: KnightSheet) -> Fighter:
    """Make an unhurt, fully armed fighter from a sheet."""
    return Fighter(key, sheet, sheet.hp_max, sheet.armor, bool(sheet.horse), bool(sheet.horse and sheet.lance))
