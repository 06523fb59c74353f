"""Orders and reports take effect when their courier arrives."""

from itertools import pairwise
from math import ceil
from typing import Any

from rulesets.core.calendar import HOUR
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal
from rulesets.divisions.campaign import orders, travel
from rulesets.divisions.campaign.state import Formation, Letter, Order, Report, Theater


def ride(theater: Theater, start: Hex, end: Hex) -> int:
    """In minutes. Where no road or field leads, a lone rider finds a boat, and goes straight as if off the road."""
    pace = theater.numbers("pace.courier.speed")
    try:
        route = [start, *travel.route(theater, pace, start, [end])]
        hours = sum(travel.hours(theater, pace, here, there) for here, there in pairwise(route))
    except Refusal:
        hours = start.distance(end) * theater.hex_map.km / travel.speed(theater, pace, "none")
    return ceil(round(hours * HOUR, 6))


def _post(theater: Theater, formation: Formation, start: Hex, end: Hex, **carried: Any) -> Letter:
    due = theater.minute + ride(theater, start, end)
    theater.mail.append(
        Letter("", formation.side, formation.key, theater.minute, due, start.label, end.label, **carried)
    )
    return theater.mail[-1]


def send_order(theater: Theater, formation: Formation, order: Order, *, at_once: bool = False) -> Letter:
    sender = formation if at_once else theater.headquarters(formation.side) or formation
    return _post(theater, formation, sender.place, formation.place, order=order)


def send_report(theater: Theater, formation: Formation, report: Report) -> None:
    headquarters = theater.headquarters(formation.side) or formation
    _post(theater, formation, formation.place, headquarters.place, report=report)


def _sought(theater: Theater, letter: Letter) -> Formation | None:
    return theater.formation(letter.division) if letter.order else theater.headquarters(letter.side)


def _steer(theater: Theater, letter: Letter) -> None:
    """A courier asks his way, and so makes for where his man now is."""
    sought, origin = _sought(theater, letter), theater.hex_map.locate(letter.origin)
    if sought and origin and sought.place.label != letter.aimed:
        letter.aimed, letter.due = (
            sought.place.label,
            max(theater.minute, letter.sent + ride(theater, origin, sought.place)),
        )


def deliver(theater: Theater) -> None:
    for each in theater.mail:
        if not each.delivered:
            _steer(theater, each)
    while letter := min(
        (each for each in theater.mail if not each.delivered and each.due <= theater.minute),
        key=lambda each: (each.due, each.sent),
        default=None,
    ):
        sought = _sought(theater, letter)
        if sought and letter.order and sought.engaged:
            letter.due = theater.minute + HOUR
        else:
            letter.delivered = True
            if sought:
                _hand_over(theater, letter, sought)


def _hand_over(theater: Theater, letter: Letter, formation: Formation) -> None:
    if letter.report:
        news = "renewed" if letter.report.is_renewal else letter.report.news
        theater.tell(f"report-{news}", formation, about=letter.report.place)
        # Two divisions seen in one hex are two reports, and one piece of news.
        if theater.events[-2:-1] == theater.events[-1:]:
            theater.events.pop()
    elif letter.order:
        try:
            orders.obey(theater, formation, letter.order)
            theater.tell("order-received", formation)
        except Refusal:
            theater.tell("order-impossible", formation)
            send_report(theater, formation, Report("disobeyed", formation.place.label, theater.minute))
