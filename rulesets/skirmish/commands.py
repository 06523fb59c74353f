"""Everything that can be done in a skirmish. A hex is named by its label, such as F7."""

from msgspec import UNSET, Struct, UnsetType

from rulesets.core.play import End, Tagged


class Stance(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    at: str | None = None
    facing: int | None = None


class Begin(Tagged, frozen=True, tag="begin"):
    """Everyone takes their place, and initiative is rolled."""

    places: dict[str, Stance] = {}
    unseen: tuple[str, ...] = ()
    """For a player's rehearsal: the characters whose hexes are taken to be free."""


class Move(Tagged, frozen=True, tag="move"):
    to: str
    facing: int | None = None
    """The facing at the end of the move. By default, it is the direction of the last step."""
    unseen: tuple[str, ...] = ()
    """The characters hidden from whoever gave the order. The route ignores them, and the move stops if it meets one."""


class Reorient(Tagged, frozen=True, tag="reorient"):
    facing: int


class Attack(Tagged, frozen=True, tag="attack"):
    target: str
    weapon: str | None = None
    """The weapon's name. By default, the most damaging weapon that can reach is used."""


class EndTurn(Tagged, frozen=True, tag="end-turn"):
    pass


class Opportunity(Tagged, frozen=True, tag="opportunity"):
    strike: bool = True


class Stalemate(Tagged, frozen=True, tag="stalemate"):
    pass


class Adjust(Tagged, frozen=True, tag="adjust"):
    character: str
    hp: int | UnsetType = UNSET
    at: str | UnsetType = UNSET
    facing: int | UnsetType = UNSET


class Block(Tagged, frozen=True, tag="block"):
    """The GM blocks these hexes, and no others."""

    hexes: tuple[str, ...] = ()


Command = Begin | Move | Reorient | Attack | EndTurn | Opportunity | Stalemate | Adjust | Block | End
