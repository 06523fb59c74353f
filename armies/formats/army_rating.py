"""Telling an army's ACR where its source does not label it plainly: in brackets, or as "CR"."""

import re
from collections.abc import Sequence

from armies.formats import figures
from armies.formats.field_results import written
from armies.formats.labels import LISTS, field_of
from armies.formats.normalize import fold, stem
from armies.formats.reading import Cell, ParsedArmy, excerpt
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Adjustment, Army
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.tables import HIT_DICE, SIZES

_IN_BRACKETS = re.compile(
    r"\b(acr|fpa|cr|fp|hp|pv|dv|vdef|om|ma)[ :=]{0,3}([+-]?[\d½⅓¼⅙⅛]{1,4}(?:/\d{1,4})?)"
    r"(?= ?[,;)\]]| - | [a-z]{2,4} [+\d])"
    r"|(?<![\w/])(\d{1,4}) (hp|pv)\b"
)
_NOT_ABOUT_THE_ARMY = {*LISTS, "notes", "commander", "mount_cr", "kept"}
_EITHER_RATING = {stem(label) for label in ("CR", "FP", "challenge rating", "facteur de puissance")}
UNEXPLAINED_DV = 2
"""How far a printed DV may exceed what its gear explains, as a commander's boon makes it, and still fit."""


def _bracketed(cell: Cell) -> list[Cell]:
    """List the figures in those of the cell's brackets that have a rating in them."""
    found = []
    for brackets in re.findall(r"[(\[][^()\[\]]{1,200}[)\]]", fold(cell.text[:500])):
        pairs = [(each[1] or each[4], each[2] or each[3]) for each in _IN_BRACKETS.finditer(brackets)]
        cells = [Cell(field_of(label), value, cell.place, label.upper()) for label, value in pairs]
        if any(each.field in ("acr", "cr") and figures.rating(each.text) for each in cells):
            found += cells
    return found


def with_bracketed_figures(cells: Sequence[Cell], army: ParsedArmy) -> list[Cell]:
    """Let an ACR in brackets count, with a warning, if none stands outside, and likewise the figures beside it."""
    outside = {cell.field: cell.text for cell in reversed(cells) if cell.text and not cell.is_bracketed}
    kept = []
    for cell in cells:
        if not (cell.is_bracketed and cell.field in outside):
            kept.append(cell)
        elif figures.rating(cell.text) != figures.rating(outside[cell.field]):
            words = phrase("“{text}” is in brackets, and the one outside them counts.", text=excerpt(written(cell)))
            army.keep(cell.place, written(cell), words)
    given = {cell.field for cell in kept if cell.text}
    if "acr" in given:
        return kept
    inside = [each for cell in kept if cell.field not in _NOT_ABOUT_THE_ARMY for each in _bracketed(cell)]
    if len(values := tuple(dict.fromkeys(cell.text for cell in inside if cell.field == "acr"))) > 1:
        army.ask("acr", inside[0].place, phrase("Brackets give several ACRs: {values}. Which is it?", values=values))
        return kept
    given |= {alias for alias, field in (("points", "hp_max"), ("defense", "dv")) if field in given}
    for cell in inside:
        if cell.field not in given:
            given |= {cell.field, "dv"} if cell.field == "defense" else {cell.field}
            kept.append(cell)
            army.remark(
                cell.place, phrase("“{text}” is only in brackets, and was read as the army’s.", text=written(cell))
            )
    return kept


def tell_cr_from_acr(army: ParsedArmy, cell: Cell, catalogue: Catalogue) -> None:
    """Read a plain "CR" as the ACR, as Kingmaker writes it, if the printed hp and DV fit that and not one soldier's."""
    stated = army.stated
    is_open = "cr" in stated and not stated.keys() & {"acr", "mount_cr"} and stem(cell.label) in _EITHER_RATING
    if not (is_open and stated.keys() & {"hp_max", "dv"}):
        return
    rung = ratings.rung(stated["cr"])
    steps = SIZES[stated["size"]].acr_steps if "size" in stated else 0
    as_army = _fits(army, rung, catalogue)
    as_soldier = _fits(army, rung + steps, catalogue)
    text = excerpt(written(cell))
    if as_army and {"hp_max", "dv"} <= stated.keys() and not (steps and as_soldier):
        stated["acr"] = stated.pop("cr")
        if stated.get("size") != "medium":
            army.remark(cell.place, phrase("“{text}” was read as the ACR, since the hp and DV fit that.", text=text))
    elif as_army and steps and ({"hp_max", "dv"} <= stated.keys() or not as_soldier):
        del stated["cr"]
        army.kept.append(written(cell))
        question = phrase("“{text}” may be the army’s or one soldier’s. Fill in the ACR, or the CR.", text=text)
        army.ask("acr", cell.place, question)
    elif steps and not as_soldier:
        army.remark(
            cell.place,
            phrase("“{text}” was read as one soldier’s, but the printed stats do not follow from it.", text=text),
        )


def _fits(army: ParsedArmy, rung: int, catalogue: Catalogue) -> bool:
    """Say whether the printed hp and DV, as far as there are any, follow from an ACR."""
    stated = army.stated
    if not ratings.LOWEST_RUNG <= rung <= ratings.HIGHEST_ACR:
        return False
    rated = (Adjustment("acr", rung),)
    dice = [stated["hit_die"]] if "hit_die" in stated else HIT_DICE
    hp = {sheet.hp_max(Army("", "medium", hit_die=die, adjustments=rated)) for die in dice}
    bare = sheet.total(Army("", "medium", adjustments=rated), catalogue, "dv").value
    lists = {name: tuple(stated.get(name, ())) for name in ("resources", "abilities")}
    try:
        gear = Army("", "medium", adjustments=rated, resources=lists["resources"], abilities=lists["abilities"])
        equipped = sheet.total(gear, catalogue, "dv").value
    except Refusal:
        equipped = bare
    dv_fits = min(bare, equipped) <= stated.get("dv", bare) <= equipped + UNEXPLAINED_DV
    return dv_fits and ("hp_max" not in stated or stated["hp_max"] in hp)
