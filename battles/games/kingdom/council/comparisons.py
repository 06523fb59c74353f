"""Advice and balance, as rows that compare their trials."""

from collections.abc import Sequence
from typing import NamedTuple

from battles.games.kingdom.council.forms import OURS, BalanceForm
from battles.odds.display import UNKNOWN
from battles.odds.jobs import OddsResults
from campaigns.i18n import percent, translate
from rulesets.core.text import Text, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.odds.advice import Advice, Alternative
from rulesets.kingdom.odds.matchups import DIFFICULTIES, best_fit
from rulesets.kingdom.tables import SIZES


class AdviceRow(NamedTuple):
    option: Alternative
    is_best: bool
    win: str = UNKNOWN
    width: str = "0"
    lost: str = UNKNOWN


class Rung(NamedTuple):
    name: str
    acr: str
    query: str
    size: str
    win: str
    width: str


class Verdict(NamedTuple):
    name: Text
    rung: Rung | None
    lowest: str
    highest: str


def advice_rows(advice: Advice, results: OddsResults, field: str) -> list[AdviceRow]:
    options = [option for option in advice.options if option.field == field]
    best = advice.best(results.all, options) if results.all else None

    def row(option: Alternative) -> AdviceRow:
        odds = results.odds[option.trial]
        if not odds:
            return AdviceRow(option, False)
        win = odds.win[advice.force.side]
        lost = odds.fates[advice.force.key].beaten
        return AdviceRow(option, option is best, percent(win), f"{win:.2%}", percent(lost))

    return list(map(row, options))


def rungs(form: BalanceForm, results: OddsResults) -> list[Rung]:
    """List a row for each enemy that was tried, with the party's chance of beating it."""
    found = []
    for (enemy, battle), odds in zip(form.ladder.items(), results.odds, strict=True):
        army = battle.forces[-1].army
        name = translate(phrase("{number} × {size}", number=enemy.number, size=translate(SIZES[army.size].name)))
        win, width = (percent(odds.win[OURS]), f"{odds.win[OURS]:.2%}") if odds else (UNKNOWN, "0")
        found.append(Rung(name, sheet.acr(army), form.sandbox_query(enemy), army.size, win, width))
    return found


def verdicts(ladder: Sequence[Rung], results: OddsResults) -> list[Verdict]:
    """List each level of difficulty, with the enemy of the ladder that fits it, if any."""
    chances = [odds.win[OURS] for odds in results.all]
    return [
        Verdict(each.name, None if rung is None else ladder[rung], percent(each.lowest), percent(each.highest))
        for each in DIFFICULTIES
        for rung in [best_fit(each, chances)]
    ]
