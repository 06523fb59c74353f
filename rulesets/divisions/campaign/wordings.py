"""How the campaign's events, orders and reports read."""

from rulesets.core.events import Wording
from rulesets.core.hex_map import HexMap
from rulesets.core.text import Text
from rulesets.core.text import phrase as _
from rulesets.divisions.campaign.state import Order, Report
from rulesets.divisions.tables import KINDS
from rulesets.divisions.troops import strength

WORDINGS = {
    "column-arrived": Wording(_("{time}: the head of {army} reached {place}.")),
    "assembled": Wording(_("{time}: {army} was assembled, at {place}."), tone="heal"),
    "column-barred": Wording(_("{time}: {army} halted at {place}, with its way barred."), tone="hit"),
    "contact": Wording(_("{time}: {army} came upon the enemy, and halted at {place}."), tone="turn"),
    "called-off": Wording(_("{battle} was called off: its sides are no longer in contact.")),
    "order-received": Wording(_("{time}: {army} received its order."), tone="quiet"),
    "order-impossible": Wording(_("{time}: {army} received an order that it can no longer carry out."), tone="hit"),
    "patrol-back": Wording(_("{time}: a patrol of {army} came back."), tone="quiet"),
    "turned-back": Wording(_("{time}: a screen turned back a patrol of {army}, at {about}.")),
    "report-sighting": Wording(_("{time}: headquarters, with {army}, learned of the enemy at {about}."), tone="turn"),
    "report-renewed": Wording(
        _("{time}: headquarters, with {army}, learned that the enemy was still at {about}."), tone="quiet"
    ),
    "report-screen": Wording(_("{time}: headquarters, with {army}, learned of a screen at {about}."), tone="turn"),
    "report-patrol": Wording(_("{time}: headquarters, with {army}, learned of a patrol at {about}."), tone="turn"),
    "report-nothing": Wording(_("{time}: headquarters, with {army}, learned that {about} was clear."), tone="quiet"),
    "report-disobeyed": Wording(
        _("{time}: headquarters, with {army}, learned that an order had failed."), tone="quiet"
    ),
}
SOURCES: dict[str, Text] = {
    "troops": _("its own outposts"),
    "patrol": _("a patrol"),
    "force": _("a reconnaissance in force"),
    "screen": _("its screen"),
    "battle": _("its troops in battle"),
}


def order_words(order: Order, hex_map: HexMap) -> Text:
    stops = tuple(map(hex_map.name_of, order.stops))
    match order.deed:
        case "march":
            terms: list[Text] = [_("{hours} h a day", hours=order.hours), *[_("by night too")] * order.by_night]
            terms.append(_("then assemble") if order.assemble else _("then bivouac along the road"))
            return _("March to {stops}: {terms}", stops=stops, terms=tuple(terms))
        case "patrol":
            return _("Send {riders} riders to {stops}", riders=order.riders, stops=stops)
        case "halt":
            return _("Halt and assemble") if order.assemble else _("Halt along the road")
    return _("Put out a screen") if order.deed == "screen" else _("Call in the screen")


def report_words(report: Report, hex_map: HexMap) -> Text:
    place = hex_map.name_of(report.place)
    if report.news == "sighting":
        bearing = _("in column") if report.is_marching else _("assembled")
        seen = (KINDS[report.kind], _("about {strength}", strength=strength(report.kind, report.men)), bearing)
        return _("Enemy at {place}: {seen}", place=place, seen=seen)
    return {
        "screen": _("An enemy screen barred the way at {place}", place=place),
        "patrol": _("An enemy patrol was turned back at {place}", place=place),
        "nothing": _("No enemy was seen, as far as {place}", place=place),
        "disobeyed": _("An order could not be carried out from {place}", place=place),
    }[report.news]
