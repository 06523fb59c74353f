"""Orders and reports take effect when their courier arrives."""

from itertools import pairwise
from math import ceil

from rulesets.divisions.campaign import orders, travel
from rulesets.divisions.campaign.state import Formation, Letter, Order, Report, Theater, hex_at
from rulesets.hexes import Hex
from rulesets.kingdom.campaign.calendar import HOUR
from rulesets.words import Refusal


def ride(theater: Theater, start: Hex, end: Hex) -> int:
    """In minutes. Where no road or field leads, a lone rider finds a boat, and goes straight as if off the road."""
    pace = theater.numbers("pace.courier.speed")
    try:
        route = [start, *travel.route(theater, pace, start, [end])]
        hours = sum(travel.hours(theater, pace, here, there) for here, there in pairwise(route))
    except Refusal:
        hours = start.distance(end) * theater.chart.km / travel.speed(theater, pace, "none")
    return ceil(round(hours * HOUR, 6))


def send_order(theater: Theater, formation: Formation, order: Order, *, at_once: bool = False) -> Letter:
    headquarters = theater.headquarters(formation.side) or formation
    due = theater.minute + (0 if at_once else ride(theater, headquarters.place, formation.place))
    theater.mail.append(
        letter := Letter("", formation.side, formation.key, theater.minute, due, formation.place.label, order)
    )
    return letter


def send_report(theater: Theater, formation: Formation, report: Report) -> None:
    headquarters = theater.headquarters(formation.side) or formation
    due = theater.minute + ride(theater, formation.place, headquarters.place)
    theater.mail.append(
        Letter("", formation.side, formation.key, theater.minute, due, headquarters.place.label, report=report)
    )


def deliver(theater: Theater) -> None:
    """A courier who finds that his man has moved on rides after him."""
    while letter := min(
        (each for each in theater.mail if not each.delivered and each.due <= theater.minute),
        key=lambda each: (each.due, each.sent),
        default=None,
    ):
        sought = theater.formation(letter.division) if letter.order else theater.headquarters(letter.side)
        if sought and sought.place.label != letter.aimed and theater.chart.locate(letter.aimed):
            letter.due = theater.minute + ride(theater, hex_at(letter.aimed), sought.place)
            letter.aimed = sought.place.label
        elif sought and letter.order and sought.engaged:
            letter.due = theater.minute + HOUR
        else:
            letter.delivered = True
            if sought:
                _hand_over(theater, letter, sought)


def _hand_over(theater: Theater, letter: Letter, formation: Formation) -> None:
    if letter.report:
        theater.tell(f"report-{letter.report.news}", formation, about=letter.report.place)
    elif letter.order:
        try:
            orders.obey(theater, formation, letter.order)
            theater.tell("order-received", formation)
        except Refusal:
            theater.tell("order-impossible", formation)
            send_report(theater, formation, Report("disobeyed", formation.place.label, theater.minute))
