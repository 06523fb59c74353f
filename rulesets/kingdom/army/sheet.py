"""The figures on an army's sheet: what holds whatever the battle."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import floor

from msgspec.structs import replace

from rulesets.core.modifiers import Modifier, Total
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.army import ratings
from rulesets.kingdom.army.army import SHEET_FIGURES, Adjustment, Army, SheetFigure
from rulesets.kingdom.catalogue.catalogue import Catalogue, Held
from rulesets.kingdom.catalogue.entries import Behavior, Effect
from rulesets.kingdom.options import Options
from rulesets.kingdom.tables import SIZES

BASIC_TACTICS = ("standard", "withdraw")


def adjustments(army: Army, figure: SheetFigure, tag: SecretTag | None = None) -> list[Modifier]:
    return [Modifier(f"typed:{each.name}", each.amount, tag) for each in army.adjustments if each.figure == figure]


def _burdens(army: Army, figure: str, tag: SecretTag | None) -> list[Modifier]:
    return [Modifier(each.source, each.amount, tag) for each in army.burdens if each.figure == figure]


def acr_total(army: Army) -> Total:
    """Return the ACR with its modifiers, counted in rungs of the ladder."""
    parts = []
    if army.cr:
        mounted = army.mount_cr and ratings.rung(army.mount_cr) > ratings.rung(army.cr)
        source, cr = ("mount-cr", str(army.mount_cr)) if mounted else ("cr", army.cr)
        parts = [
            Modifier(f"{source}:{cr}", ratings.rung(cr)),
            Modifier(f"size-steps:{army.size}", SIZES[army.size].acr_steps),
        ]
    return Total((*parts, *adjustments(army, "acr")))


def acr(army: Army) -> str:
    return ratings.rating(acr_total(army).value)


def true_acr(army: Army) -> Fraction:
    """Return the ACR as a number, which may be a fraction."""
    return ratings.value(acr(army))


@lru_cache(1024)
def whole_acr(army: Army) -> int:
    """Return the ACR rounded down, so that a fraction counts as 0."""
    return max(acr_total(army).value, 0)


def hp_total(army: Army) -> Total:
    parts = []
    if army.hit_die:
        rating = acr(army)
        numerator, denominator = ratings.value(rating).as_integer_ratio()
        rolled = max(1, numerator * (army.hit_die + 1) // (2 * denominator))
        parts = [Modifier(f"hit-dice:{rating}:{army.hit_die}", rolled)]
    return Total((*parts, *adjustments(army, "hp_max")))


@lru_cache(1024)
def hp_max(army: Army) -> int:
    return max(1, hp_total(army).value)


def bloodied_hp(army: Army) -> int:
    """Return the most hp at which the army is bloodied: half of its maximum."""
    return hp_max(army) // 2


def equipment(army: Army, catalogue: Catalogue) -> list[Held]:
    """List the army's resources and abilities."""
    resources = [catalogue.held("resource", reference) for reference in army.resources]
    return resources + [catalogue.held("ability", reference) for reference in army.abilities]


def boons(army: Army, catalogue: Catalogue) -> list[Held]:
    return [catalogue.held("boon", reference) for reference in army.commander.boons] if army.commander else []


def replaced(held: Held, holdings: list[Held]) -> str:
    """Return the key of the better grade that takes this entry's place, or "" if the army has none."""
    return next((other.key for other in holdings if other.entry.replaces == held.entry.slug), "")


def amount(effect: Effect, held: Held, army: Army) -> int:
    """Return an effect's amount for this army, after Leadership and any scaling by value or by ACR."""
    size = effect.amount
    if effect.rises and army.commander and army.commander.leadership >= effect.rises[0]:
        size = effect.rises[1]
    if not effect.per and effect.divisor == 1:
        return size
    scales: dict[str, int | Fraction] = {"": 1, "value": held.number, "a": whole_acr(army), "acr": true_acr(army)}
    scaled = int(Fraction(size * scales[effect.per], effect.divisor))
    return max(1, scaled) if effect.figure == "healing" else scaled


def fits_value(clause: str, held: Held) -> bool | None:
    """Say whether a clause holds, if it depends on the entry's own value alone. Return None for any other clause."""
    wanted = clause.split("|")
    return f"is:{held.value}" in wanted if all(each.startswith("is:") for each in wanted) else None


def is_constant(effect: Effect, held: Held) -> bool:
    """Say whether an effect always applies to its holder, whatever the battle."""
    return effect.on == "self" and all(fits_value(clause, held) for clause in effect.when)


def base(army: Army, figure: str, tag: SecretTag | None = None) -> list[Modifier]:
    """List the modifiers of DV or OM that no catalogue entry gives."""
    rating = Modifier("acr", whole_acr(army), tag)
    if figure == "dv":
        return [Modifier("base", 10, tag), rating, *adjustments(army, "dv", tag), *_burdens(army, "om-dv", tag)]
    return [rating, *adjustments(army, "om", tag), *_burdens(army, "om-dv", tag)]


def _bonuses(army: Army, catalogue: Catalogue, figure: str) -> Iterator[Modifier]:
    holdings = equipment(army, catalogue)
    for held in holdings:
        for effect in held.entry.effects:
            if effect.figure == figure and is_constant(effect, held):
                better = replaced(held, holdings)
                yield Modifier(held.key, amount(effect, held, army), idle=better and f"replaced:{better}")


def scaled(cost: int, held: Held, army: Army) -> int:
    """Scale a resource's price or Consumption to this army. What is bought one by one does not scale with size."""
    if held.entry.takes == "number":
        return cost * held.number
    return max(1, floor(cost * SIZES[army.size].multiplier)) if cost else 0


def _upkeep(army: Army, catalogue: Catalogue) -> Iterator[Modifier]:
    yield Modifier("half-acr", max(1, whole_acr(army) // 2))
    holdings = equipment(army, catalogue)
    for held in holdings:
        if held.entry.consumption and not held.entry.power:
            better = replaced(held, holdings)
            yield Modifier(held.key, scaled(held.entry.consumption, held, army), idle=better and f"replaced:{better}")


def total(army: Army, catalogue: Catalogue, figure: SheetFigure) -> Total:
    """Return one figure of the army's sheet, with its modifiers."""
    match figure:
        case "acr":
            return acr_total(army)
        case "hp_max":
            return hp_total(army)
        case "dv" | "om":
            return Total((*base(army, figure), *_bonuses(army, catalogue, figure)))
        case "consumption":
            return Total((*_upkeep(army, catalogue), *adjustments(army, figure)))
        case "xp":
            return Total(
                (Modifier(f"xp-for:{acr(army)}", ratings.xp(acr_total(army).value)), *adjustments(army, figure))
            )


def with_totals(
    army: Army, catalogue: Catalogue, typed: Mapping[SheetFigure, int], name: str = "", inherited: int = 0
) -> Army:
    """Make typed figures win, by keeping their difference from the formula.

    The ACR is given as a rung. The first `inherited` adjustments belong to a unit type, and stay.
    """
    for figure in SHEET_FIGURES:
        if figure in typed:
            others = tuple(each for n, each in enumerate(army.adjustments) if n < inherited or each.figure != figure)
            army = replace(army, adjustments=others)
            difference = typed[figure] - total(replace(army, burdens=()), catalogue, figure).value
            if difference or (figure == "acr" and not army.cr):
                army = replace(army, adjustments=(*others, Adjustment(figure, difference, name)))
        if figure == "acr" and acr_total(army).value < ratings.LOWEST_RUNG:
            break
    return army


def same_wounds(hp: int, old_max: int, new_max: int) -> int:
    """Return the hp that are the same percentage of a new maximum. A living army keeps at least 1."""
    return min(new_max, max(1, round(Fraction(hp * new_max, old_max)))) if hp else 0


def morale_base(army: Army, options: Options, tag: SecretTag | None = None) -> list[Modifier]:
    """List the modifiers of a Morale check that no catalogue entry gives."""
    parts = [Modifier("morale", army.morale, tag), *_burdens(army, "morale", tag)]
    if commander := army.commander:
        given = (("charisma", commander.charisma), ("training", commander.training_bonus(options)))
        parts += [Modifier(source, bonus, tag) for source, bonus in given if bonus]
    return parts


def morale_total(army: Army, catalogue: Catalogue, options: Options) -> Total:
    """Return what is added to every Morale check."""
    constant = [
        Modifier(held.key, amount(effect, held, army))
        for held in boons(army, catalogue) + equipment(army, catalogue)
        for effect in held.entry.effects
        if effect.figure == "morale" and is_constant(effect, held)
    ]
    return Total((*morale_base(army, options), *constant))


def constant_sources(army: Army, catalogue: Catalogue, behavior: Behavior) -> list[Held]:
    """List the entries that give the army a behavior whatever the circumstances."""
    return [
        held
        for held in equipment(army, catalogue) + boons(army, catalogue)
        for hook in held.entry.hooks
        if hook.behavior == behavior and all(fits_value(clause, held) for clause in hook.when)
    ]


def shoots(army: Army, catalogue: Catalogue) -> bool:
    return army.ranged or bool(constant_sources(army, catalogue, Behavior.SHOOTS))


def known_tactics(army: Army, catalogue: Catalogue) -> list[str]:
    if constant_sources(army, catalogue, Behavior.MINDLESS):
        return ["standard"]
    taught = [held.value for held in constant_sources(army, catalogue, Behavior.TEACHES)]
    return list(dict.fromkeys([*BASIC_TACTICS, *army.tactics, *taught]))


def learned_tactics(army: Army) -> list[str]:
    return [tactic for tactic in army.tactics if tactic not in BASIC_TACTICS]


def tactic_cap(army: Army) -> int:
    return whole_acr(army) // 2
