"""An army and its commander, as the rules see them."""

from typing import Literal

from msgspec import Struct

from rulesets.kingdom.options import Options

SheetFigure = Literal["acr", "hp_max", "dv", "om", "consumption", "xp"]
SHEET_FIGURES: tuple[SheetFigure, ...] = ("acr", "hp_max", "dv", "om", "consumption", "xp")

LEADERSHIP_FEAT_BONUS = 3


class Commander(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    level: int = 1
    charisma: int = 0
    ranks: int = 0
    leadership_feat: bool = False
    role: str | None = None
    boons: tuple[str, ...] = ()
    player_character: bool = False

    @property
    def leadership(self) -> int:
        return self.level + self.charisma + (LEADERSHIP_FEAT_BONUS if self.leadership_feat else 0)

    def training_bonus(self, options: Options) -> int:
        """Return the bonus to Morale checks that the commander's ranks, or a leader's level, give."""
        if self.role and options.leader_morale == "book":
            return max(1, self.ranks // 5, self.level // 6)
        return self.ranks // 5

    def boon_cap(self, options: Options) -> int:
        """Return the most boons that this commander can earn."""
        if not self.role:
            return 1 + self.ranks // 5
        best = max(self.ranks // 5, self.level // 6)
        return max(1, best) if options.leader_boons == "book" else 1 + best


class Adjustment(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The difference between a typed figure and its formula. For the ACR, it counts rungs of the ladder."""

    figure: SheetFigure
    amount: int
    name: str = ""


class Burden(Struct, frozen=True, forbid_unknown_fields=True):
    """A penalty that the army brings from the campaign, such as arrears or disease."""

    source: Literal["arrears", "unlucky", "infected", "drained"]
    figure: Literal["om-dv", "morale"]
    amount: int


class Army(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    name: str
    size: str
    cr: str | None = None
    hit_die: int | None = None
    mount_cr: str | None = None
    morale: int = 0
    ranged: bool = False
    speed: int = 2
    alignment: str = ""
    creature: str = ""
    creature_type: str = ""
    tactics: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    commander: Commander | None = None
    burdens: tuple[Burden, ...] = ()
    emblem: str = ""
    """The emblem that the GM chose, if any. It changes no rule."""

    @property
    def morale_penalty(self) -> int:
        return sum(burden.amount for burden in self.burdens if burden.figure == "morale")
