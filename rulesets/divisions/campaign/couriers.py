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
    """Return the minutes that a courier takes between two hexes.

    Where no road or field leads, a lone rider finds a boat, and goes straight as if off the road.
    """
    pace = theater.numbers("pace.courier.speed")
    try:
        route = [start, *travel.route(theater, pace, start, [end])]
        hours = sum(travel.hours(theater, pace, here, there) for here, there in pairwise(route))
    except Refusal:
        hours = start.distance(end) * theater.hex_map.km / travel.speed(theater, pace, "none")
    return ceil(round(hours * HOUR, 6))


def _post(theater: Theater, formation: Formation, start: Hex, end: Hex, **carried: Any) -> Letter:
    due = theater.minute + ride(theater, start, end)
    letter = Letter("", formation.side, formation.key, theater.minute, due, start.label, end.label, **carried)
    theater.mail.append(letter)
    return letter


def send_order(theater: Theater, formation: Formation, order: Order, *, at_once: bool = False) -> Letter:
    """Send an order from the side's headquarters to a division. With `at_once`, it needs no ride."""
    sender = formation if at_once else theater.headquarters(formation.side) or formation
    return _post(theater, formation, sender.place, formation.place, order=order)


def send_report(theater: Theater, formation: Formation, report: Report) -> None:
    headquarters = theater.headquarters(formation.side) or formation
    _post(theater, formation, formation.place, headquarters.place, report=report)


def _recipient(theater: Theater, letter: Letter) -> Formation | None:
    return theater.formation(letter.division) if letter.order else theater.headquarters(letter.side)


def _redirect(theater: Theater, letter: Letter) -> None:
    """Redirect a letter whose recipient has moved. A courier asks his way, and so makes for where his man now is."""
    recipient = _recipient(theater, letter)
    origin = theater.hex_map.locate(letter.origin)
    if recipient and origin and recipient.place.label != letter.aimed:
        letter.aimed = recipient.place.label
        letter.due = max(theater.minute, letter.sent + ride(theater, origin, recipient.place))


def deliver(theater: Theater) -> None:
    """Hand over every letter that is due, earliest first. An order waits while its division is in a battle."""
    for each in theater.mail:
        if not each.delivered:
            _redirect(theater, each)
    while letter := min(
        (each for each in theater.mail if not each.delivered and each.due <= theater.minute),
        key=lambda each: (each.due, each.sent),
        default=None,
    ):
        recipient = _recipient(theater, letter)
        if recipient and letter.order and recipient.engaged:
            letter.due = theater.minute + HOUR
        else:
            letter.delivered = True
            if recipient:
                _hand_over(theater, letter, recipient)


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
