"""Advice, as rows that compare its trials."""

from typing import NamedTuple

from battles.odds.display import UNKNOWN
from battles.odds.jobs import OddsResults
from campaigns.i18n import percent
from rulesets.kingdom.odds.advice import Advice, Alternative


class AdviceRow(NamedTuple):
    option: Alternative
    is_best: bool
    win: str = UNKNOWN
    width: str = "0"
    lost: str = UNKNOWN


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
