"""How the campaign's events, orders and reports read."""

from rulesets.core.events import Wording
from rulesets.core.hex_map import HexMap
from rulesets.core.text import Text, phrase, plural
from rulesets.divisions.campaign.state import Order, Report
from rulesets.divisions.tables import KINDS
from rulesets.divisions.troops import strength

WORDINGS = {
    "column-arrived": Wording(phrase("{time}: the head of {army} reached {place}.")),
    "assembled": Wording(phrase("{time}: {army} was assembled, at {place}."), tone="heal"),
    "column-barred": Wording(phrase("{time}: {army} halted at {place}, with its way barred."), tone="hit"),
    "contact": Wording(phrase("{time}: {army} came upon the enemy, and halted at {place}."), tone="turn"),
    "called-off": Wording(phrase("{battle} was called off: its sides are no longer in contact.")),
    "order-received": Wording(phrase("{time}: {army} received its order."), tone="quiet"),
    "order-impossible": Wording(
        phrase("{time}: {army} received an order that it can no longer carry out."), tone="hit"
    ),
    "patrol-back": Wording(phrase("{time}: a patrol of {army} came back."), tone="quiet"),
    "turned-back": Wording(phrase("{time}: a screen turned back a patrol of {army}, at {about}.")),
    "report-sighting": Wording(
        phrase("{time}: headquarters, with {army}, learned of the enemy at {about}."), tone="turn"
    ),
    "report-renewed": Wording(
        phrase("{time}: headquarters, with {army}, learned that the enemy was still at {about}."), tone="quiet"
    ),
    "report-screen": Wording(phrase("{time}: headquarters, with {army}, learned of a screen at {about}."), tone="turn"),
    "report-patrol": Wording(phrase("{time}: headquarters, with {army}, learned of a patrol at {about}."), tone="turn"),
    "report-nothing": Wording(
        phrase("{time}: headquarters, with {army}, learned that {about} was clear."), tone="quiet"
    ),
    "report-disobeyed": Wording(
        phrase("{time}: headquarters, with {army}, learned that an order had failed."), tone="quiet"
    ),
}
SOURCES: dict[str, Text] = {
    "troops": phrase("its own outposts"),
    "patrol": phrase("a patrol"),
    "force": phrase("a reconnaissance in force"),
    "screen": phrase("its screen"),
    "battle": phrase("its troops in battle"),
}


def order_words(order: Order, hex_map: HexMap) -> Text:
    stops = tuple(map(hex_map.name_of, order.stops))
    match order.deed:
        case "march":
            terms: list[Text] = [phrase("{hours} h a day", hours=order.hours)]
            if order.by_night:
                terms.append(phrase("by night too"))
            terms.append(phrase("then assemble") if order.assemble else phrase("then bivouac along the road"))
            return phrase("March to {stops}: {terms}", stops=stops, terms=tuple(terms))
        case "patrol":
            return plural(
                "Send {riders} rider to {stops}",
                "Send {riders} riders to {stops}",
                "riders",
                riders=order.riders,
                stops=stops,
            )
        case "halt":
            return phrase("Halt and assemble") if order.assemble else phrase("Halt along the road")
    return phrase("Put out a screen") if order.deed == "screen" else phrase("Call in the screen")


def report_words(report: Report, hex_map: HexMap) -> Text:
    place = hex_map.name_of(report.place)
    if report.news == "sighting":
        bearing = phrase("in column") if report.is_marching else phrase("assembled")
        seen = (KINDS[report.kind], phrase("about {strength}", strength=strength(report.kind, report.men)), bearing)
        return phrase("Enemy at {place}: {seen}", place=place, seen=seen)
    return {
        "screen": phrase("An enemy screen barred the way at {place}", place=place),
        "patrol": phrase("An enemy patrol was turned back at {place}", place=place),
        "nothing": phrase("No enemy was seen, as far as {place}", place=place),
        "disobeyed": phrase("An order could not be carried out from {place}", place=place),
    }[report.news]
