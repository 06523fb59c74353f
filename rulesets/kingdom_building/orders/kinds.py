"""The orders, as data. A plan is a list of them."""

from typing import Literal

from msgspec import Struct

from rulesets.kingdom_building.state import Border


class BaseOrder(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="order"):
    """The base of every order."""


class Claim(BaseOrder, frozen=True, tag="claim"):
    hex: str


class Abandon(BaseOrder, frozen=True, tag="abandon"):
    hex: str


class Improve(BaseOrder, frozen=True, tag="improve"):
    hex: str
    improvement: str


class PrepareSite(BaseOrder, frozen=True, tag="prepare"):
    hex: str


class Found(BaseOrder, frozen=True, tag="found"):
    hex: str
    name: str
    key: str


class AddDistrict(BaseOrder, frozen=True, tag="district"):
    town: str


class MoveCapital(BaseOrder, frozen=True, tag="capital"):
    town: str


class Site(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Where in a settlement a building goes. With no lot and no border, it is only listed."""

    district: int = 0
    lot: int | None = None
    upright: bool = False
    border: Border | None = None


class Build(BaseOrder, frozen=True, tag="build"):
    town: str
    building: str
    site: Site = Site()
    saving: Literal["", "magic", "ruin", "salvage", "standing"] = ""
    """What makes it cheaper: building magic, a ruin rebuilt or quarried, or a building that stands already."""


class Upgrade(BaseOrder, frozen=True, tag="upgrade"):
    town: str
    building: str
    replaces: int = 0


class Place(BaseOrder, frozen=True, tag="place"):
    town: str
    number: int
    site: Site = Site()


class Demolish(BaseOrder, frozen=True, tag="demolish"):
    town: str
    number: int


class Repair(BaseOrder, frozen=True, tag="repair"):
    town: str
    number: int


class Issue(BaseOrder, frozen=True, tag="edict"):
    edict: str
    step: str


class Appoint(BaseOrder, frozen=True, tag="appoint"):
    leader: str
    role: str
    """The new role, or "" to leave office."""


class Muster(BaseOrder, frozen=True, tag="muster"):
    """The kingdom's part in raising or equipping an army: the limit, and in a rehearsal or a forecast the cost."""

    cost: int
    is_new: bool = False
    weekly: int = 0
    """What it adds to the armies' Consumption, for a forecast."""
    manpower: int = 0


class Withdraw(BaseOrder, frozen=True, tag="withdraw"):
    bp: int


class Deposit(BaseOrder, frozen=True, tag="deposit"):
    gp: int


class SellItem(BaseOrder, frozen=True, tag="sell"):
    town: str
    price: int


class EmptySlot(BaseOrder, frozen=True, tag="item"):
    town: str
    number: int
    """The id of the item's building, or 0 for an unexpected find."""
    place: int
    way: Literal["sold", "bought", "cleared"]


EdictOrder = (
    Claim
    | Abandon
    | Improve
    | PrepareSite
    | Found
    | AddDistrict
    | MoveCapital
    | Build
    | Upgrade
    | Demolish
    | Repair
    | Issue
    | Appoint
    | Muster
)
IncomeOrder = Withdraw | Deposit | SellItem
Order = EdictOrder | IncomeOrder | Place | EmptySlot
