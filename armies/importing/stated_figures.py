"""Setting the figures that an import states on an army. Other figures stay as they are, and nothing is saved."""

from collections.abc import Mapping
from typing import Any

import msgspec

from armies.fields import owned_by
from armies.models import LISTS, UNIT_FIELDS, Army
from armies.raising.services import copy_unit_type_figures
from rulesets.core.modifiers import Modifier
from rulesets.core.text import Refusal, phrase, signed
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import ratings, sheet, validation
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.tables import HIT_DICE, SIZES

INCLUDES_BOONS = "includes_boons"
"""The field that says whether a printed DV or OM has the commander's boons in it."""


def apply_figures(army: Army, stated: Mapping[str, Any], catalogue: Catalogue) -> None:
    """Set the army's troops and lists, then make its printed totals win over the formulas."""
    former = army.as_raised
    for name in (name for name in owned_by("unit", "army") if name in stated):
        _set(army, name, stated[name])
    army.tactics = [each for each in army.tactics if each not in sheet.BASIC_TACTICS]
    # What was typed to stand in for a CR or a hit die does not carry over to a new one.
    outdated = {figure for figure, name in (("acr", "cr"), ("hp_max", "hit_die")) if _differs(army, former, name)}
    kept = [each for each in army.adjustments if each["figure"] not in outdated]
    army.adjustments = list(stated.get("adjustments", kept))
    validation.check_makeup(army.as_raised, catalogue)
    for figure in (figure for figure in rules.SHEET_FIGURES if figure in stated):
        printed = ratings.rung(stated[figure], "acr") if figure == "acr" else stated[figure]
        if figure != "acr":
            validation.check_rating(army.as_raised)
        if not army.pk or sheet.total(army.as_raised, catalogue, figure).value != printed:
            _work_back(army, stated, figure, printed)
            _set_total(army, catalogue, figure, printed)
    validation.check_army(army.as_raised, catalogue)


def _differs(army: Army, former: rules.Army, name: str) -> bool:
    return bool(getattr(army.as_raised, name) != getattr(former, name))


def _set(army: Army, name: str, value: Any) -> None:
    """Set a field. An army stops following its unit type only if the value differs from the type's."""
    if (tuple(value) if name in LISTS else value) != army.value_of(name):
        if name in UNIT_FIELDS:
            copy_unit_type_figures(army)
        setattr(army, name, list(value) if name in LISTS else value)


def _set_total(army: Army, catalogue: Catalogue, figure: rules.SheetFigure, value: int) -> None:
    inherited = len(army.inherited_adjustments)
    troops = sheet.with_totals(army.as_raised, catalogue, {figure: value}, inherited=inherited)
    army.adjustments = msgspec.to_builtins(list(troops.adjustments[inherited:]))


def _work_back(army: Army, stated: Mapping[str, Any], figure: rules.SheetFigure, printed: int) -> None:
    """Give the army the CR or the hit die that yields the printed figure, if its source has none and one does."""
    troops = army.as_raised
    if figure == "acr" and "cr" not in stated and not troops.mount_cr:
        rung = printed - SIZES[army.size].acr_steps
        if ratings.LOWEST_RUNG <= rung <= ratings.HIGHEST_CR:
            _set(army, "cr", ratings.rating(rung))
    elif figure == "hp_max" and "hit_die" not in stated:
        rated = rules.Army("", "medium", adjustments=(rules.Adjustment("acr", sheet.acr_total(troops).value),))
        fitting = [die for die in HIT_DICE if sheet.hp_max(msgspec.structs.replace(rated, hit_die=die)) == printed]
        if fitting:
            _set(army, "hit_die", fitting[-1])


def discount_boons(army: Army, former: rules.Army | None, stated: Mapping[str, Any], catalogue: Catalogue) -> None:
    """Take the commander's boons out of a printed DV or OM that has them, since a battle adds them.

    A figure that the formula explains, or that the army already had, has none. Any other needs the GM's answer.
    """
    figures: dict[rules.SheetFigure, Any] = {"dv": phrase("DV"), "om": phrase("OM")}
    for figure, label in figures.items():
        troops = army.as_raised
        boons = _steady_boons(troops, catalogue, figure)
        if not (figure in stated and boons and sheet.adjustments(troops, figure)):
            continue
        if former and sheet.total(former, catalogue, figure).value == stated[figure]:
            continue
        bonus = sum(boon.amount for boon in boons)
        if INCLUDES_BOONS not in stated:
            question = phrase(
                "In battle, {boons} adds {bonus} to {figure} {printed}. Is that already in the printed stat?",
                boons=tuple(catalogue.by_key[boon.source].name for boon in boons),
                bonus=signed(bonus),
                figure=label,
                printed=stated[figure],
            )
            raise Refusal(question, INCLUDES_BOONS)
        if stated[INCLUDES_BOONS] == "yes":
            _set_total(army, catalogue, figure, stated[figure] - bonus)


def _steady_boons(troops: rules.Army, catalogue: Catalogue, figure: str) -> list[Modifier]:
    return [
        Modifier(held.entry.key, sheet.amount(effect, held, troops))
        for held in sheet.boons(troops, catalogue)
        for effect in held.entry.effects
        if effect.figure == figure and sheet.is_constant(effect, held)
    ]
