"""Everything that can be done in a battle of knights."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from rulesets.core.play import End, Tagged
from rulesets.knights.state import Status


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    deed: str = ""
    """Such as `engage`, or `aid:` and a knight."""
    passion: str = ""
    inspires: str = "weapon"


class Act(Tagged, frozen=True, tag="act"):
    """Whatever step is next. A knight with no order takes the first deed that is open to him."""

    orders: dict[str, Order] = {}
    foe: str = ""
    """The rank and file from now on."""
    verdict: Literal["", "victory", "undecided", "defeat"] = ""
    """Where the story decides."""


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
