"""A skirmish's view, as the shapes of its board."""

from functools import lru_cache
from typing import Any, NamedTuple

from battles.screen import hex_shapes
from battles.screen.hex_shapes import Point, center, outline
from battles.screen.screen import Screen
from campaigns.access import Seat
from rulesets.core import hexes
from rulesets.core.events import LogLine
from rulesets.core.hexes import ORIGIN, Hex
from rulesets.skirmish.glossary import ARCS
from rulesets.skirmish.plans import Plan
from rulesets.skirmish.view import BattleView, Token

LATEST_LINES = 2


class BoardToken(NamedTuple):
    token: Token
    at: Point
    angle: int
    initials: str
    control: str


@lru_cache(16)
def arcs(radius: int, *, narrow: bool) -> dict[str, str]:
    """Return the outline of each arc of someone at the origin who faces east.

    Each piece moves and turns these outlines, so they are sent only once.
    """
    found: dict[str, list[Hex]] = {name: [] for name in ARCS}
    for place in ORIGIN.within(radius):
        if place != ORIGIN:
            found[hexes.arc(ORIGIN, 0, place, narrow=narrow)].append(place)
    return {name: outline(places) for name, places in found.items()}


def _initials(name: str) -> str:
    first, *others = name.split() or [""]
    if not others:
        return first[:2]
    last = others[-1]
    return first[:1] + (last[:2] if last.isdigit() else last[:1])


def _piece(token: Token) -> BoardToken:
    return BoardToken(token, center(token.at), 60 * token.facing, _initials(token.vitals.name), outline(token.control))


def _plan(plan: Plan) -> dict[str, Any]:
    return {
        "line": " ".join("{},{}".format(*center(place)) for place in plan.blow or plan.route),
        "end": center(plan.route[-1]) if plan.route else None,
        "angle": 60 * (plan.facing or 0),
        "threats": list(map(center, plan.threats)),
    }


def _latest(screen: Screen | None) -> list[LogLine]:
    """Pick the last lines of the fight, for a phone, where the log is far below the board."""
    section = screen.log[0] if screen and screen.log else None
    lines = section.lines if section and section.turn.startswith("round") else []
    return [line for line in lines if line.tone != "quiet"][-LATEST_LINES:]


def draw(seat: Seat, field: BattleView, screen: Screen | None, aftermath: object) -> dict[str, Any]:
    grid = field.grid
    return {
        "sheet": hex_shapes.hex_canvas(grid),
        "arcs": arcs(grid.height + grid.width, narrow=field.narrow),
        "blocked": outline(field.blocked),
        "blocked_labels": " ".join(hexes.labels(field.blocked)),
        "in_reach": outline(field.in_reach),
        "pieces": list(map(_piece, field.tokens)),
        "latest": _latest(screen),
        "drawn_plan": field.plan and _plan(field.plan),
    }
