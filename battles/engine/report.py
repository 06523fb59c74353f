"""The report of a battle from start to end, for one viewer, under any ruleset."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.engine import log, participants, serialization, steps
from battles.models import Battle
from campaigns.i18n import translate
from campaigns.web.markup import Markup
from rulesets.core.interface import Vitals
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import Viewer

WIDTH, HEIGHT = 600, 200
BARS = "▁▂▃▄▅▆▇█"
MOST_COLUMNS = 16
"""A longer battle is charted at even intervals."""


class StrengthSeries(NamedTuple):
    """How one force fared at each moment of the chart, with None for the moments before it arrived."""

    last: Vitals
    moments: list[Vitals | None]

    @property
    def line(self) -> str:
        """Return the points of an SVG polyline of the force's strength, as a share of its maximum."""
        gaps = max(1, len(self.moments) - 1)
        return " ".join(
            f"{WIDTH * number // gaps},{HEIGHT - HEIGHT * each.percent // 100}"
            for number, each in enumerate(self.moments)
            if each
        )

    @property
    def bars(self) -> str:
        """Return the series as a sparkline of block characters."""
        shares = (each.percent / 100 if each else 0 for each in self.moments)
        return "".join(BARS[round(share * (len(BARS) - 1))] if share else "·" for share in shares)


class BattleReport(NamedTuple):
    name: str
    moments: list[Text]
    strengths: list[StrengthSeries]
    sections: list[log.LogSection]
    strength: Text
    field: Any
    """The ruleset's view of the battle as it stands."""

    @property
    def verdict(self) -> Text:
        """Say who won, or nothing while the battle goes on."""
        if self.field.stage != "over":
            return ""
        if not self.field.is_won:
            return phrase("Nobody wins")
        winner = self.field.winner
        return phrase("Victory goes to {side}", side=winner.name if winner else phrase("an unseen side"))


def evenly(numbers: list[int]) -> list[int]:
    """Thin a list to `MOST_COLUMNS` items at even intervals, keeping its first and its last."""
    if len(numbers) <= MOST_COLUMNS:
        return numbers
    return [numbers[column * (len(numbers) - 1) // (MOST_COLUMNS - 1)] for column in range(MOST_COLUMNS)]


def report(battle: Battle, viewer: Viewer) -> BattleReport:
    state = battle.state()
    turns = log.turns(battle, viewer)
    viewer = participants.viewer_in(battle, state, viewer)
    ends = dict(battle.steps.filter(number__gt=0).exclude(turn=steps.AFTERMATH).values_list("turn", "number"))
    # Nobody is hurt in the first turn, so it stands for the start.
    visible_turns = {section.turn for section in log.sections(battle, state, turns, viewer)}
    numbers = evenly([number for turn, number in ends.items() if turn in visible_turns] or [0])
    charted = list(battle.steps.filter(number__in=numbers))
    vitals = [battle.rules.vitals(battle.state_after(step), viewer) for step in charted]
    return BattleReport(
        battle.name,
        [serialization.title(step.title) if place else phrase("Start") for place, step in enumerate(charted)],
        [StrengthSeries(last, [moment.get(force) for moment in vitals]) for force, last in vitals[-1].items()],
        log.sections(battle, state, turns, viewer),
        battle.rules.strength,
        battle.rules.view(state, viewer),
    )


def as_text(report: BattleReport, markup: Markup) -> str:
    return "\n\n".join(_blocks(report, markup)) + "\n"


def _blocks(report: BattleReport, markup: Markup) -> Iterator[str]:
    yield markup.title(report.name)
    if report.verdict:
        yield markup.bold(translate(report.verdict))
    yield markup.heading(_("Who fought"))
    yield markup.items(_summary(series, report.strength, markup) for series in report.strengths)
    for section in report.sections:
        yield markup.heading(translate(section.title))
        yield markup.items(
            (markup.bold if line.tone in ("turn", "end") else markup.escape)(translate(line.headline))
            for line in section.lines
        )


def _summary(series: StrengthSeries, strength: Text, markup: Markup) -> str:
    last = series.last
    opening = (
        f"{markup.bold(last.name)} ({markup.escape(last.side)}, {markup.escape(translate(last.words))}) {series.bars}"
    )
    left = [str(each.points[0]) for each in series.moments if each and each.points]
    return f"{opening} {' → '.join(left)} {translate(strength)}" if left else opening
