"""Odds as one viewer may see them, ready to show."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from math import ceil
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaigns.i18n import percent, translate
from rulesets.core.interface import Ruleset
from rulesets.core.odds import Odds
from rulesets.core.text import Text, phrase, plural
from rulesets.core.visibility import Viewer

UNKNOWN = "…"
MOST_BARS = 30


def precision(found: Iterable[Odds], *, of_fates: bool = True) -> str:
    """Describe how precise these odds are: exact, or within a margin from simulation."""
    simulated = [odds for odds in found if odds.battles]
    if not simulated:
        return _("Exact.")
    points = ceil(round(1000 * max(odds.margin(of_fates=of_fates) for odds in simulated), 6)) / 10
    if len(simulated) > 1:
        return translate(phrase("Simulated: each line is within ±{points} points.", points=number_format(points, 1)))
    return translate(
        phrase(
            "±{points} points, from {battles} simulated battles.",
            points=number_format(points, 1),
            battles=number_format(simulated[0].battles, force_grouping=True),
        )
    )


class Share(NamedTuple):
    name: Text
    color: str
    chance: str
    left: str
    """Where the share starts along the bar, as a percentage."""
    width: str


class FateRow(NamedTuple):
    name: str
    color: str
    routed: str
    destroyed: str
    points: str


class RoundsBar(NamedTuple):
    title: str
    x: str
    y: str
    width: str
    height: str


class OddsView:
    """A battle's odds for one viewer. Without `odds` it has the same rows, so the page does not jump when they come."""

    def __init__(self, rules: Ruleset[Any, Any], state: Any, odds: Odds | None, viewer: Viewer) -> None:
        self.odds = odds
        self._viewer = viewer
        self._vitals = rules.vitals(state, viewer)
        allegiances = rules.allegiances(state)
        self._sides = {allegiances[force].side: vitals for force, vitals in self._vitals.items()}

    def _chances(self) -> Iterator[tuple[Text, str, float]]:
        win = self.odds.win if self.odds else {}
        for side, vitals in self._sides.items():
            yield vitals.side, vitals.color, win.get(side, 0)
        if unseen := sum(chance for side, chance in win.items() if side not in self._sides):
            yield _("An unseen side"), "sable", unseen
        yield _("Draw"), "nobody", self.odds.nobody if self.odds else 0

    @cached_property
    def shares(self) -> list[Share]:
        chances = list(self._chances())
        lefts = accumulate((chance for _name, _color, chance in chances), initial=0.0)
        return [
            Share(name, color, percent(chance) if self.odds else UNKNOWN, f"{left:.2%}", f"{chance:.2%}")
            for (name, color, chance), left in zip(chances, lefts, strict=False)
        ]

    @cached_property
    def fates(self) -> list[FateRow]:
        """List the likely fate of each force whose figures the viewer knows."""
        if self.odds and not self.odds.fates:
            return []
        rows = []
        for force, vitals in self._vitals.items():
            figures = [UNKNOWN] * 3
            if self.odds:
                fate = self.odds.fates[force]
                figures = [
                    *(percent(fate.statuses.get(each, 0)) for each in ("routed", "defeated")),
                    str(round(fate.points)),
                ]
            if self._viewer.knows(force):
                rows.append(FateRow(vitals.name, vitals.color, *figures))
        return rows

    @property
    def withdrawals(self) -> list[str]:
        fates = self.odds.fates if self.odds else {}
        return [
            translate(phrase("{army} withdraws: {chance}.", army=self._vitals[force].name, chance=percent(chance)))
            for force, fate in fates.items()
            if (chance := fate.statuses.get("withdrawn")) and force in self._vitals and self._viewer.knows(force)
        ]

    @property
    def length(self) -> str:
        """Describe how many more rounds the battle is likely to last."""
        if not self.odds:
            return UNKNOWN
        if not self.odds.fates:
            return ""
        low, likely, high = map(self.odds.rounds_by, (0.1, 0.5, 0.9))
        sentences = []
        if low is not None and likely and high and self.odds.stalemate < 0.5:
            about = translate(
                plural("About {likely} more round", "About {likely} more rounds", "likely", likely=likely)
            )
            sentences.append(
                translate(phrase("{about} (usually {low} to {high}).", about=about, low=low, high=high))
                if low != high
                else f"{about}."
            )
        if self.odds.stalemate:
            sentences.append(
                translate(
                    phrase(
                        "A stalemate, still going after 1,000 rounds: {chance}.", chance=percent(self.odds.stalemate)
                    )
                )
            )
        return " ".join(sentences) or _("It is already decided.")

    @property
    def last_round(self) -> int:
        """Return the last round of the chart, which leaves out a long thin tail."""
        return max(2, self.odds.rounds_by(0.99) or 0) if self.odds else 0

    @cached_property
    def bars(self) -> list[RoundsBar]:
        if not self.odds or not self.odds.rounds_by(0.5):
            return []
        step = ceil(self.last_round / MOST_BARS)
        chances = {first: sum(self.odds.rounds[first : first + step]) for first in range(1, self.last_round + 1, step)}
        highest = max(chances.values())
        width = 1 / len(chances)
        return [
            RoundsBar(
                translate(
                    phrase(
                        "{name}: {chance}",
                        name=f"{first}–{first + step - 1}" if step > 1 else first,
                        chance=percent(chance),
                    )
                ),
                *(f"{share:.2%}" for share in (place * width, 1 - chance / highest, 0.85 * width, chance / highest)),
            )
            for place, (first, chance) in enumerate(chances.items())
        ]

    @property
    def label(self) -> str:
        assumed = _("Under standing orders: every army keeps its tactic, strategy and target.")
        if self.odds and not self.odds.fates:
            assumed = _("If no more spells are cast.")
        if self.odds and self.odds.simulator == "engine":
            assumed += " " + _("This battle is simulated the slow way, one at a time.")
        return f"{precision([self.odds])} {assumed}" if self.odds else assumed
