"""Combining, splitting and reforming armies."""

from fractions import Fraction

from rulesets.kingdom.army import Army
from rulesets.kingdom.tables import SIZES
from rulesets.words import Refusal
from rulesets.words import phrase as _


def resized(size: str, steps: int) -> str:
    sizes = list(SIZES)
    place = sizes.index(size) + steps
    if not 0 <= place < len(sizes):
        raise Refusal(_("There is no larger size.") if steps > 0 else _("There is no smaller size."))
    return sizes[place]


def are_alike(one: Army, other: Army) -> bool:
    """Of one type and size. Gear, mounts included, does not make the type."""

    def type_of(army: Army) -> object:
        return army.size, army.cr, army.hit_die, army.creature.casefold(), army.creature_type, set(army.abilities)

    return type_of(one) == type_of(other)


def mean_hp(wounds: list[tuple[int, int]], hp_max: int) -> int:
    """The mean of the armies' percentages, given each one's hp and maximum."""
    return max(1, int(hp_max * sum(Fraction(hp, full) for hp, full in wounds) / len(wounds)))


def can_reform(hp: int, hp_max: int) -> bool:
    return 2 * hp <= hp_max
