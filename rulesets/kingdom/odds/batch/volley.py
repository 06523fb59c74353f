"""An attack's numbers, read off the engine's modifier lists."""

from typing import NamedTuple, Self

from rulesets.core.modifiers import Modifier, Total
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.steps import attacks
from rulesets.kingdom.catalogue.circumstances import Situation


class Volley(NamedTuple):
    edge: int
    bonus: int
    dice: tuple[tuple[int, Modifier], ...]
    """The sides of each extra die, with the modifier that says how much of it counts."""
    shares: Total

    @classmethod
    def of(cls, at: Situation) -> Self:
        bonus, dice = figures.damage(at)
        extras = tuple((effect.die, modifier) for modifier, effect in dice)
        return cls(attacks.aim(at).edge, bonus.value, extras, figures.total(at, "share").counted)

    def count_dice(self) -> int:
        return len(self.dice)

    def damage(self, face: int, extra: int) -> int:
        """Return the damage of this attack roll, where the extra dice count for `extra`."""
        return attacks.after_shares(attacks.raw_damage(face, self.edge, self.bonus + extra), self.shares)
