"""Everything that can be done to a battle. Armies and sides are named by their keys."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rulesets.core.play import End, Tagged
from rulesets.core.sides import Side
from rulesets.kingdom.battle.state import Force, Fortification, HeroesResult, Phase, Ruling, Status
from rulesets.kingdom.catalogue.entries import Entry
from rulesets.kingdom.options import Options


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    target: str | None = None
    tactic: str | None = None
    strategy: str | None = None
    action: str | None = None
    withdraw_to: Literal["leave", "range"] | None = None
    use: tuple[str, ...] = ()
    """The powers to use, each as `name` or `name:choice`."""
    let_go: bool = False


class Deploy(Tagged, frozen=True, tag="deploy"):
    """The tactical phase."""

    orders: dict[str, Order] = {}


class Fight(Tagged, frozen=True, tag="fight"):
    """A round, up to its losses. It goes on to the round's end if no army's nerve is tested."""

    orders: dict[str, Order] = {}


class CheckNerve(Tagged, frozen=True, tag="check-nerve"):
    """Fear, routs and parting shots."""


class SetPhase(Tagged, frozen=True, tag="set-phase"):
    phase: Phase


class Adjust(Tagged, frozen=True, tag="adjust"):
    army: str
    hp: int | UnsetType = UNSET
    morale: int | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    tactic: str | UnsetType = UNSET
    strategy: str | UnsetType = UNSET
    tactics: tuple[str, ...] | UnsetType = UNSET
    resources: tuple[str, ...] | UnsetType = UNSET
    abilities: tuple[str, ...] | UnsetType = UNSET
    boons: tuple[str, ...] | UnsetType = UNSET
    conditions: tuple[str, ...] | UnsetType = UNSET
    exempt: tuple[str, ...] | UnsetType = UNSET
    fortification: str | UnsetType = UNSET
    trapped: bool | UnsetType = UNSET
    struck_by: tuple[str, ...] | UnsetType | None = UNSET
    overcome_by: dict[str, bool] | UnsetType = UNSET


class SetField(Tagged, frozen=True, tag="set-field"):
    conditions: tuple[str, ...] | UnsetType = UNSET
    terrain: str | UnsetType = UNSET
    fortifications: tuple[Fortification, ...] | UnsetType = UNSET
    options: Options | UnsetType = UNSET


class AddModifier(Tagged, frozen=True, tag="add-modifier"):
    modifier: Ruling


class RemoveModifier(Tagged, frozen=True, tag="remove-modifier"):
    number: int
    """The modifier's place among those in force, from 0."""


class Reinforce(Tagged, frozen=True, tag="reinforce"):
    force: Force
    side: Side
    entries: tuple[Entry, ...] = ()
    """Homebrew that was made after the battle began, and that the new army may hold."""


class Heroics(Tagged, frozen=True, tag="heroics"):
    """What the heroes' own fight does for these armies. With no armies, the GM has declined to count the fight."""

    armies: tuple[str, ...] = ()
    amount: int = 0
    fight: str = ""
    """The key of the heroes' fight. What was taken from that fight before is replaced."""
    result: HeroesResult = "unknown"
    """How that fight stood, so that a later change to it can be noticed."""


StakeKind = Literal[
    "om",
    "dv",
    "om-dv",
    "damage",
    "morale-checks",
    "heroics",
    "loses",
    "hp",
    "morale",
    "absent",
    "captured",
    "killed",
    "defense",
    "stores",
    "ambush",
    "arrives",
    "never",
]


class Stake(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One thing that a mission's result does, to an army, to a side's armies, or to the town."""

    kind: StakeKind
    army: str = ""
    side: str = ""
    amount: int = 0
    """A modifier, a change, or the round of an arrival."""
    entry: str = ""
    """The resource or the ability that is lost, as `resource:slug` or `ability:slug`."""


class SettleMission(Tagged, frozen=True, tag="mission"):
    name: str
    won: bool
    stakes: tuple[Stake, ...] = ()
    side: str = ""
    """The side that attempted it. With none, everybody is told of it."""


class Stalemate(Tagged, frozen=True, tag="stalemate"):
    pass


Override = SetPhase | Adjust | SetField | AddModifier | RemoveModifier | Reinforce | Heroics | SettleMission | End
Command = Deploy | Fight | CheckNerve | Stalemate | Override
