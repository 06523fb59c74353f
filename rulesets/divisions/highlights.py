"""What the recap of a battle of divisions tells of."""

from collections.abc import Iterator, Sequence

from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MAJOR, MINOR, NOTABLE, Highlights, Moment, by_kind, moment
from rulesets.core.text import Phrase, Text, phrase, plural

TOLD: dict[str, tuple[int, Phrase | None]] = {
    "routs": (DECISIVE, phrase("{division} broke, and fled the field.")),
    "retreats": (DECISIVE, phrase("The order went out for {side} to retreat.")),
    "nightfall": (MAJOR, None),
    "arrives": (MAJOR, phrase("{division} marched onto the field.")),
    "shaken": (NOTABLE, phrase("{division} began to waver.")),
    "sector-lost": (DECISIVE, phrase("The line of {side} collapsed ({sector}).")),
    "driven-off": (DECISIVE, phrase("With most of the field lost, {side} gave up the fight.")),
    "broken": (DECISIVE, phrase("With too many men shaken or in flight, {side} gave up the fight.")),
}
GAINS = (phrase("{side} gained the upper hand ({sector})."), phrase("{side} pressed hard ({sector})."))


def moments(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    yield from by_kind(turn, TOLD)
    carried = (event for event in turn if event.kind == "carries")
    yield from (moment(event, MINOR + min(3 * event.numbers["margin"], 30), *GAINS) for event in carried)


def sequels(events: Sequence[SeenEvent]) -> Iterator[Text]:
    for count in (event.numbers.get("prisoners") for event in events if event.kind == "pursuit"):
        if count:
            yield plural("The pursuit took {count} prisoner.", "The pursuit took {count} prisoners.", count=count)


def toll(events: Sequence[SeenEvent], forces: Sequence[str]) -> Text:
    """Count the men that these divisions lost, in the fighting and in the pursuit."""
    tolls = [event.numbers for event in events if event.kind == "toll" and event.force("division") in forces]
    men = sum(each.get("lost", 0) + each.get("captured", 0) for each in tolls)
    return plural("{count} man", "{count} men", count=men) if men else ""


HIGHLIGHTS = Highlights(moments, sequels, toll)
