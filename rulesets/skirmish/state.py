"""A skirmish at one moment."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.sides import Side
from rulesets.core.text import Refusal, phrase

MOST_DICE = 20
MOST_SIDES = 100


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    hex_meters: int = 1
    blind_spot: Literal["mirror", "narrow"] = "mirror"
    periphery: Literal["subtract", "halve"] = "subtract"
    periphery_penalty: int = 50
    """The penalty in points, or, where `periphery` is "halve", as a percentage of the score."""
    move_cost: int = 1
    reorient_cost: int = 1
    attacks: int = 1
    opportunity_attacks: int = 1
    initiative_die: int = 20


class DamageDice(NamedTuple):
    number: int
    sides: int
    bonus: int

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.bonus


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    damage: str
    reach: int = 0
    """The reach in meters, like `range`. A melee weapon has a reach, and one that can be thrown has both."""
    range: int = 0

    @property
    def dice(self) -> DamageDice:
        """Parse the weapon's damage, or refuse text that is not damage dice."""
        found = re.fullmatch(
            r"([0-9]{0,2})d([0-9]{1,3})([+-][0-9]{1,3})?", re.sub(r"\s", "", self.damage).lower().replace("−", "-")
        )
        dice = DamageDice(int(found[1] or 1), int(found[2]), int(found[3] or 0)) if found else None
        if not (dice and 1 <= dice.number <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
            raise Refusal(
                phrase(
                    "“{damage}” is not damage dice. Write them as 1d8 or 2d6+1, up to 20d100.", damage=self.damage[:20]
                )
            )
        return dice


class CharacterSheet(Struct, frozen=True, omit_defaults=True):
    name: str
    hp_max: int
    movement: int
    attack: int
    dodge: int = 0
    block: int = 0
    armor: int = 0
    initiative: int = 0
    weapons: tuple[Weapon, ...] = ()


class Character(Struct, omit_defaults=True):
    key: str
    side: str
    sheet: CharacterSheet
    hp: int
    at: Hex
    facing: int = 0
    origin: str = ""
    """The key under which the campaign knows the character, if that is not `key`."""
    initiative: int = 0
    opportunities_taken: int = 0
    """The opportunity attacks made since the start of the round."""
    attacks_rolled: int = 0
    """The attacks rolled since the start of the round."""

    @property
    def name(self) -> str:
        return self.sheet.name


class March(Struct, frozen=True):
    """A move that has stopped, while an enemy decides whether to strike."""

    ahead: tuple[Hex, ...]
    facing: int
    offered: tuple[str, ...] = ()
    """The enemies who have been offered an attack during this move. The last of them is deciding."""


class Battle(Struct, omit_defaults=True):
    sides: tuple[Side, ...]
    characters: list[Character]
    grid: HexGrid
    blocked: frozenset[Hex] = frozenset()
    options: Options = Options()

    stage: Literal["placing", "turn", "opportunity", "over"] = "placing"
    order: tuple[str, ...] = ()
    round: int = 1
    turn: int = 0
    """The place in `order` of whoever is acting."""
    movement: int = 0
    """The movement points left in this turn."""
    attacks: int = 0
    """The attacks left in this turn."""
    march: March | None = None
    winner: str | None = None

    def character(self, key: str) -> Character | None:
        return next((each for each in self.characters if each.key == key), None)

    def by_key(self, key: str) -> Character:
        found = self.character(key)
        assert found
        return found

    @property
    def active(self) -> Character:
        return self.by_key(self.order[self.turn])

    @property
    def standing(self) -> list[Character]:
        return [each for each in self.characters if each.hp]

    def enemies(self, character: Character) -> list[Character]:
        return [each for each in self.standing if each.side != character.side]

    def occupant(self, place: Hex) -> Character | None:
        """Return whoever stands in a hex. Someone who is down does not count, and can be stepped over or stood over."""
        return next((each for each in self.standing if each.at == place), None)

    def without(self, keys: Collection[str]) -> "Battle":
        """Leave out some characters, as a player who cannot see them would. The others are shared, not copied."""
        return replace(self, characters=[each for each in self.characters if each.key not in keys]) if keys else self

    def fork(self) -> "Battle":
        return replace(self, characters=list(map(replace, self.characters)))
