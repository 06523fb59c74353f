"""Everything that can be done in a battle of divisions. A place is a sector and a rank, such as `left-front`."""

from msgspec import UNSET, UnsetType

from rulesets.core.play import End, Tagged


class Move(Tagged, frozen=True, tag="move"):
    """Both sides' deployment, or their moves in a round. A division that is not named follows standing orders."""

    places: dict[str, str] = {}
    generals: dict[str, dict[str, str]] = {}
    """The sector of each general, by side and then by name."""
    ideas: dict[str, dict[str, int]] = {}
    """The dice that the umpire gives for a player's idea, by side and then by sector."""
    retreat: tuple[str, ...] = ()
    """The sides that leave the field."""


class Fight(Tagged, frozen=True, tag="fight"):
    pass


class Pursue(Tagged, frozen=True, tag="pursue"):
    pursue: bool = True


class Adjust(Tagged, frozen=True, tag="adjust"):
    division: str
    men: int | UnsetType = UNSET
    morale: int | UnsetType = UNSET
    fatigue: float | UnsetType = UNSET
    arrives: int | UnsetType = UNSET


class SetDay(Tagged, frozen=True, tag="set-day"):
    rain: bool
    rounds: int


Command = Move | Fight | Pursue | Adjust | SetDay | End
