"""What troops, screens and patrols see of the enemy."""

from collections.abc import Collection
from math import floor, log10

from rulesets.core.calendar import HOUR
from rulesets.core.hexes import Hex
from rulesets.divisions.campaign import couriers, orders, travel
from rulesets.divisions.campaign.state import Formation, Patrol, Report, Source, Theater, hex_at

REPORTS_RENEWED = 12 * HOUR
"""The minutes after which an enemy that is still in sight is reported again."""


def estimate(men: int) -> int:
    """Round a number of men to one significant figure: nobody counts a column from a hilltop."""
    unit: int = 10 ** floor(log10(men))
    return (men + unit // 2) // unit * unit


def _sighting(theater: Theater, enemy: Formation, source: Source) -> Report:
    return Report(
        "sighting", enemy.place.label, theater.minute, source, enemy.kind, estimate(enemy.men), bool(enemy.column.tail)
    )


def keep_watch(theater: Theater, formation: Formation) -> None:
    """Report the enemies in a hex together: when one comes, when one looks different, and twice a day."""
    column = formation.column
    reach = theater.reach("sight")
    if column.screens:
        reach = max(reach, theater.reach("screen"))
    seen = theater.enemies_within(formation.camp, formation.place, reach)
    source: Source = "screen" if column.screens else "troops"
    watching: dict[str, Report | str] = {}
    for place in dict.fromkeys(enemy.place for enemy in seen):
        now = {enemy.key: _sighting(theater, enemy, source) for enemy in seen if enemy.place == place}
        known = {key: last for key in now if (last := _last_report(theater, formation.side, key, place))}
        if any(key not in known or _is_outdated(known[key], report) for key, report in now.items()):
            for key, report in now.items():
                report.is_renewal = key in known
                couriers.send_report(theater, formation, report)
            known = now
        watching |= known
    column.watching = watching


def _last_report(theater: Theater, side: str, enemy: str, place: Hex) -> Report | None:
    """Find the latest report that puts this enemy in this hex, among those of a side's divisions that still see it."""
    kept = (each.column.watching.get(enemy) for each in theater.formations if each.side == side)
    there = (each for each in kept if isinstance(each, Report) and each.place == place.label)
    return max(there, key=lambda each: each.minute, default=None)


def _is_outdated(last: Report, now: Report) -> bool:
    return (last.is_marching, last.men) != (now.is_marching, now.men) or now.minute - last.minute >= REPORTS_RENEWED


def report_battle(theater: Theater, present: Collection[str], seen: Collection[str]) -> None:
    """Send each side that was `present` at a battle a report of the enemies `seen` in it, where they now stand."""
    there = [each for each in theater.formations if each.key in present]
    for side in dict.fromkeys(each.side for each in there):
        witness = max(
            (each for each in there if each.side == side), key=lambda each: each is theater.headquarters(side)
        )
        for enemy in there:
            if enemy.key in seen and enemy.camp != witness.camp:
                report = witness.column.watching[enemy.key] = _sighting(theater, enemy, "battle")
                couriers.send_report(theater, witness, report)


def _screen_over(theater: Theater, camp: str, place: Hex) -> Formation | None:
    return next(
        (each for each in theater.enemies_within(camp, place, theater.reach("screen")) if each.column.screens), None
    )


def ride_patrols(theater: Theater, formation: Formation, span: float) -> None:
    """Move a division's patrols for `span` minutes. A patrol reports what it saw once it is back where it started."""
    for patrol in formation.column.patrols:
        _ride(theater, formation, patrol, span)
    back = [patrol for patrol in formation.column.patrols if patrol.is_returning and not patrol.step]
    formation.column.patrols = [patrol for patrol in formation.column.patrols if patrol not in back]
    for patrol in back:
        theater.tell("patrol-back", formation)
        reports = sorted(patrol.seen.values(), key=lambda each: (each.minute, each.place, each.kind, each.men))
        if not reports:
            turned_at = (patrol.left_at + theater.minute) // 2
            reports = [Report("nothing", patrol.route[-1], turned_at, _source(theater, patrol))]
        for report in reports:
            couriers.send_report(theater, formation, report)


def _source(theater: Theater, patrol: Patrol) -> Source:
    return "force" if orders.is_in_force(theater, patrol.riders) else "patrol"


def _ride(theater: Theater, formation: Formation, patrol: Patrol, span: float) -> None:
    hex_map = theater.hex_map
    pace = orders.patrol_speed(theater, patrol.riders)
    while span > 0 and (patrol.step or not patrol.is_returning):
        onward = patrol.step + (-1 if patrol.is_returning else 1)
        here, there = (hex_map.locate(patrol.route[step]) for step in (patrol.step, onward))
        speed = travel.speed(theater, pace, hex_map.road(here, there) if here and there else "none") / HOUR
        minutes = max(0.0, min(span, (hex_map.km - patrol.progress) / speed))
        span -= minutes
        patrol.progress = round(patrol.progress + minutes * speed, 6)
        if patrol.progress >= hex_map.km - 1e-4:
            patrol.step = onward
            patrol.progress = 0
            _look_around(theater, formation, patrol)


def _look_around(theater: Theater, formation: Formation, patrol: Patrol) -> None:
    place = hex_at(patrol.route[patrol.step])
    source = _source(theater, patrol)
    if source == "patrol" and not patrol.is_returning and (screen := _screen_over(theater, formation.camp, place)):
        patrol.is_returning = True
        patrol.seen["screen"] = Report("screen", place.label, theater.minute, source)
        theater.tell("turned-back", formation, about=place.label)
        couriers.send_report(theater, screen, Report("patrol", place.label, theater.minute, "screen"))
    for enemy in theater.enemies_within(formation.camp, place, theater.reach("sight")):
        if source == "force" or not _is_screened(theater, enemy):
            patrol.seen[enemy.key] = _sighting(theater, enemy, source)
    ahead = patrol.route[patrol.step + 1 : patrol.step + 2]
    if not theater.hex_map.holds_all(ahead):
        patrol.route = patrol.route[: patrol.step + 1]
        ahead = []
    if not ahead or theater.enemies_within(formation.camp, hex_at(ahead[0]), 0):
        patrol.is_returning = True


def _is_screened(theater: Theater, formation: Formation) -> bool:
    friends = (each for each in theater.formations if each.camp == formation.camp and each.column.screens)
    return any(each.place.distance(formation.place) < theater.reach("screen") or each is formation for each in friends)
