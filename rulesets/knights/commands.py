"""Everything that can be done in a battle of knights."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rulesets.core.play import End, Tagged
from rulesets.knights.state import Status


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    deed: str = ""
    """The deed chosen, such as `engage`, or `aid:` and a knight's key."""
    passion: str = ""
    inspires: str = "weapon"


class Act(Tagged, frozen=True, tag="act"):
    """The playing of whichever step is next. A knight with no order takes the first deed that is open to him."""

    orders: dict[str, Order] = {}
    foe: str = ""
    """The key of the foe that makes up the enemy's rank and file from now on."""
    verdict: Literal["", "victory", "undecided", "defeat"] = ""
    """The battle's outcome, where the story decides it and the dice do not."""


class Adjust(Tagged, frozen=True, tag="adjust"):
    knight: str
    hp: int | UnsetType = UNSET
    status: Status | UnsetType = UNSET
    mounted: bool | UnsetType = UNSET
    has_lance: bool | UnsetType = UNSET
    chirurgery: bool | UnsetType = UNSET


class SetRounds(Tagged, frozen=True, tag="set-rounds"):
    rounds: int


Command = Act | Adjust | SetRounds | End
