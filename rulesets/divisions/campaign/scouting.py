"""What troops, screens and patrols see of the enemy."""

from math import floor, log10
from typing import Literal

from rulesets.divisions.campaign import couriers, orders, travel
from rulesets.divisions.campaign.state import Formation, Patrol, Report, Theater, hex_at
from rulesets.hexes import Hex
from rulesets.kingdom.campaign.calendar import HOUR

Source = Literal["troops", "patrol", "force", "screen"]


def estimate(men: int) -> int:
    """To one figure: nobody counts a column from a hilltop."""
    unit: int = 10 ** floor(log10(men))
    return (men + unit // 2) // unit * unit


def _sighting(theater: Theater, enemy: Formation, source: Source) -> Report:
    return Report(
        "sighting", enemy.place.label, theater.minute, source, enemy.kind, estimate(enemy.men), bool(enemy.column.tail)
    )


def keep_watch(theater: Theater, formation: Formation) -> None:
    """An enemy is reported when it comes in sight, and again when it has moved."""
    column = formation.column
    reach = max(theater.reach("sight"), theater.reach("screen") * column.screens)
    seen = theater.enemies_within(formation.camp, formation.place, reach)
    for enemy in seen:
        friends = (each for each in theater.formations if each.side == formation.side)
        if not any(each.column.watching.get(enemy.key) == enemy.place.label for each in friends):
            couriers.send_report(
                theater, formation, _sighting(theater, enemy, "screen" if column.screens else "troops")
            )
    column.watching = {enemy.key: enemy.place.label for enemy in seen}


def _screen_over(theater: Theater, camp: str, place: Hex) -> Formation | None:
    return next(
        (each for each in theater.enemies_within(camp, place, theater.reach("screen")) if each.column.screens), None
    )


def ride_patrols(theater: Theater, formation: Formation, span: float) -> None:
    """A patrol tells what it saw once it is back where it started."""
    for patrol in formation.column.patrols:
        _ride(theater, formation, patrol, span)
    back = [patrol for patrol in formation.column.patrols if patrol.is_returning and not patrol.step]
    formation.column.patrols = [patrol for patrol in formation.column.patrols if patrol not in back]
    for patrol in back:
        theater.tell("patrol-back", formation)
        empty_handed = Report(
            "nothing", patrol.route[-1], (patrol.left_at + theater.minute) // 2, _source(theater, patrol)
        )
        for report in sorted(patrol.seen.values(), key=lambda each: (each.minute, each.place, each.kind, each.men)) or [
            empty_handed
        ]:
            couriers.send_report(theater, formation, report)


def _source(theater: Theater, patrol: Patrol) -> Source:
    return "force" if orders.is_in_force(theater, patrol.riders) else "patrol"


def _ride(theater: Theater, formation: Formation, patrol: Patrol, span: float) -> None:
    chart, pace = theater.chart, orders.patrol_speed(theater, patrol.riders)
    while span > 0 and (patrol.step or not patrol.is_returning):
        onward = patrol.step + (-1 if patrol.is_returning else 1)
        here, there = (chart.locate(patrol.route[step]) for step in (patrol.step, onward))
        speed = travel.speed(theater, pace, chart.road(here, there) if here and there else "none") / HOUR
        minutes = max(0.0, min(span, (chart.km - patrol.progress) / speed))
        span, patrol.progress = span - minutes, round(patrol.progress + minutes * speed, 6)
        if patrol.progress >= chart.km - 1e-4:
            patrol.step, patrol.progress = onward, 0
            _look_around(theater, formation, patrol)


def _look_around(theater: Theater, formation: Formation, patrol: Patrol) -> None:
    place, source = hex_at(patrol.route[patrol.step]), _source(theater, patrol)
    if source == "patrol" and not patrol.is_returning and (screen := _screen_over(theater, formation.camp, place)):
        patrol.is_returning, patrol.seen["screen"] = True, Report("screen", place.label, theater.minute, source)
        theater.tell("turned-back", formation, about=place.label)
        couriers.send_report(theater, screen, Report("patrol", place.label, theater.minute, "screen"))
    for enemy in theater.enemies_within(formation.camp, place, theater.reach("sight")):
        if source == "force" or not _is_screened(theater, enemy):
            patrol.seen[enemy.key] = _sighting(theater, enemy, source)
    ahead = patrol.route[patrol.step + 1 : patrol.step + 2]
    if not ahead or theater.enemies_within(formation.camp, hex_at(ahead[0]), 0):
        patrol.is_returning = True


def _is_screened(theater: Theater, formation: Formation) -> bool:
    friends = (each for each in theater.formations if each.camp == formation.camp and each.column.screens)
    return any(each.place.distance(formation.place) < theater.reach("screen") or each is formation for each in friends)
