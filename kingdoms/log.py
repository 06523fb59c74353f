"""What a kingdom's turns have recorded, in words."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from campaigns.access import Seat
from campaigns.models import ChronicleEntry, Passage
from rulesets.core.events import Event, LogLine, Wording, narrate
from rulesets.core.text import phrase
from rulesets.core.visibility import Viewer
from rulesets.kingdom_building import wordings
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.play import PAGE

HEADINGS = {
    "upkeep-phase": Wording(phrase("{kingdom}, turn {number}: Upkeep"), tone="end"),
    "edicts-phase": Wording(phrase("{kingdom}, turn {number}: Edicts"), tone="end"),
    "income-phase": Wording(phrase("{kingdom}, turn {number}: Income"), tone="end"),
    "event-phase": Wording(phrase("{kingdom}, turn {number}: Event"), tone="end"),
}
OF_THE_PLAN = {
    "no-edicts": Wording(phrase("The leaders changed nothing."), tone="quiet"),
    "army-raised": Wording(
        phrase("An army of {heads} was raised, for {bp} BP."),
        specific=(phrase("An army of {heads} was raised, for {bp} BP: {name}."),),
    ),
    "army-hired": Wording(
        phrase("Mercenaries were hired, for {bp} BP."),
        specific=(phrase("Mercenaries were hired, for {bp} BP: {name}."),),
    ),
    "army-equipped": Wording(
        phrase("An army was equipped, for {bp} BP."), specific=(phrase("Equipment for {name} cost {bp} BP."),)
    ),
    "army-taught": Wording(phrase("An earned tactic or boon was learned.")),
}
WORDINGS = wordings.WORDINGS | HEADINGS | OF_THE_PLAN


class LoggedStep(NamedTuple):
    entry: ChronicleEntry
    heading: LogLine | None
    lines: list[LogLine]


def is_of_kingdom(event: Event) -> bool:
    return bool(event.reveals and event.reveals.figure == PAGE)


def lines_of(events: Iterable[Event], catalogue: Catalogue, viewer: Viewer) -> list[LogLine]:
    return narrate(events, WORDINGS, Glossary(catalogue), viewer)


def latest(seat: Seat, kingdom: str, catalogue: Catalogue, most: int) -> list[LoggedStep]:
    """List what has last been played in the kingdom with this key, newest first."""
    passages = Passage.objects.filter(entry__campaign=seat.campaign, entry__retired=False, names__has_key=kingdom)
    found = []
    for passage in passages.select_related("entry").defer("entry__changes", "entry__mentions").reverse()[:most]:
        lines = lines_of(msgspec.convert(passage.events, list[Event]), catalogue, seat.viewer)
        heading = lines.pop(0) if lines and lines[0].kind in HEADINGS else None
        found.append(LoggedStep(passage.entry, heading, lines))
    return found
