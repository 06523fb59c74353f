"""How many soldiers a kingdom can keep under arms, and how many a battle takes from it."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.tables import SIZES
from rulesets.kingdom.war.settings import WarRules


def soldier_cr(army: Army) -> Fraction:
    """Return the CR of one soldier. For an army that has only an ACR, work it back from the size."""
    if army.cr:
        return ratings.value(army.cr)
    rung = sheet.acr_total(army).value - SIZES[army.size].acr_steps
    return ratings.value(ratings.rating(max(ratings.LOWEST_RUNG, rung)))


def manpower_a_soldier(army: Army) -> int:
    return max(1, int(soldier_cr(army)))


def manpower_of(army: Army) -> int:
    return SIZES[army.size].heads * manpower_a_soldier(army)


def strength(army: Army, hp: int) -> int:
    """Return what an army counts for in a siege: its manpower, scaled by its hp."""
    return manpower_of(army) * hp // sheet.hp_max(army)


def soldiers_in(army: Army, hp: float) -> float:
    """Return the soldiers that so many of an army's hp stand for."""
    return SIZES[army.size].heads * hp / sheet.hp_max(army)


def manpower_from(population: int, rules: WarRules) -> int:
    return population * rules.manpower_percent // 100


class Manpower(NamedTuple):
    population: int
    total: int
    under_arms: int = 0
    dead: int = 0
    prisoners: int = 0

    @property
    def used(self) -> int:
        return self.under_arms + self.dead + self.prisoners

    @property
    def free(self) -> int:
        """Return what is left, which is negative once the manpower is exceeded."""
        return self.total - self.used

    def with_levy(self, manpower: int) -> "Manpower":
        return self._replace(under_arms=self.under_arms + manpower)

    def economy(self, rules: WarRules) -> int:
        """Return the penalty to Economy. A side whose population is unknown has none."""
        return -(100 * max(0, -self.free) // (self.total * rules.overlevy_percent)) if self.total else 0


class Toll(NamedTuple):
    """What one battle cost one army, in soldiers."""

    lost: int
    dead: int
    prisoners: int = 0


def toll_of(army: Army, before: int, after: int, rules: WarRules, *, has_captor: bool) -> Toll:
    """Count the soldiers that an army lost between two hp. With 0 hp after, it was defeated."""
    heads = SIZES[army.size].heads
    if not after:
        prisoners = heads * rules.defeat_prisoners_percent // 100 if has_captor else 0
        return Toll(heads, heads * rules.defeat_dead_percent // 100, prisoners)
    lost = int(soldiers_in(army, max(0, before - after)))
    return Toll(lost, lost * rules.losses_dead_percent // 100)
