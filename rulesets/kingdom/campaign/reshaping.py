"""Combining, splitting and reforming armies."""

from collections.abc import Collection
from fractions import Fraction

from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Army, SheetFigure
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.tables import SIZES


def resized(size: str, steps: int) -> str:
    sizes = list(SIZES)
    place = sizes.index(size) + steps
    if not 0 <= place < len(sizes):
        raise Refusal(phrase("There is no larger size.") if steps > 0 else phrase("There is no smaller size."))
    return sizes[place]


def rescaled_figures(before: Army, after: Army) -> dict[SheetFigure, int]:
    """Return the new totals of typed figures that no formula would move: the ACR by size, and hp by ACR.

    Those are the ACR of an army with no CR, as a rung, and the hp of one with no hit die.
    """
    figures: dict[SheetFigure, int] = {}
    old, new = sheet.acr_total(before).value, sheet.acr_total(after).value
    if not (before.cr or after.cr) and before.size != after.size and old == new:
        new = figures["acr"] = old + SIZES[after.size].acr_steps - SIZES[before.size].acr_steps
    if not (before.hit_die or after.hit_die) and old != new and ratings.LOWEST_RUNG <= new <= ratings.HIGHEST_ACR:
        ratio = ratings.value(ratings.rating(new)) / sheet.true_acr(before)
        figures["hp_max"] = max(1, round(sheet.hp_max(before) * ratio))
    return figures


def in_proportion(before: Army, after: Army, but: Collection[str] = (), inherited: int = 0) -> Army:
    """Return `after` with a typed ACR or hp kept in proportion to its new size, CR or mounts, except those in `but`.

    The first `inherited` adjustments belong to a unit type, and stay.
    """
    for figure, value in rescaled_figures(before, after).items():
        typed = [each for each in after.adjustments if each.figure == figure]
        if typed and figure not in but:
            # No catalogue entry bears on these two figures.
            after = sheet.with_totals(after, STOCK, {figure: value}, typed[-1].name, inherited)
    return after


def are_alike(one: Army, other: Army) -> bool:
    """Say whether two armies are of one type and size. Gear, mounts included, does not make the type."""

    def type_of(army: Army) -> object:
        # Without a CR or a hit die, the typed figure stands for it.
        strength = (army.cr or sheet.acr_total(army).value, army.hit_die or f"{sheet.hp_max(army)} hp")
        return army.size, strength, army.creature.casefold(), army.creature_type, set(army.abilities)

    return type_of(one) == type_of(other)


def mean_hp(wounds: list[tuple[int, int]], hp_max: int) -> int:
    """Return the hp, out of `hp_max`, at the mean of the armies' percentages.

    `wounds` has each one's hp and maximum.
    """
    return max(1, int(hp_max * sum(Fraction(hp, full) for hp, full in wounds) / len(wounds)))


def can_reform(hp: int, hp_max: int) -> bool:
    return 2 * hp <= hp_max
