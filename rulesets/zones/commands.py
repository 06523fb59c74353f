"""Everything that can be done to a battle for three zones."""

from msgspec import UNSET, Struct, UnsetType

from rulesets.core.play import End, Tagged
from rulesets.zones.state import Spell, Verdict


class Deploy(Tagged, frozen=True, tag="deploy"):
    """The deployment of the side whose turn it is. A unit that is not named takes its proposed place."""

    places: dict[str, str] = {}


class Cast(Struct, frozen=True):
    caster: str
    target: str
    spell: Spell


class Fight(Tagged, frozen=True, tag="fight"):
    """The spells, if the round is just beginning, and then the round's zones."""

    casts: tuple[Cast, ...] = ()
    one_zone: bool = False


class Confirm(Tagged, frozen=True, tag="confirm"):
    verdicts: dict[str, Verdict] = {}


class Adjust(Tagged, frozen=True, tag="adjust"):
    unit: str
    force: int | UnsetType = UNSET
    morale: int | UnsetType = UNSET
    routed: bool = False


Command = Deploy | Fight | Confirm | Adjust | End
