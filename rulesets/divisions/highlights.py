"""What the recap of a battle of divisions tells of."""

from collections.abc import Iterator, Sequence

from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MAJOR, MINOR, NOTABLE, Highlights, Moment, by_kind, moment
from rulesets.core.text import Text, phrase, plural

WEIGHTS = {"routs": DECISIVE, "retreats": DECISIVE, "nightfall": MAJOR, "arrives": MAJOR, "shaken": NOTABLE}
TOLD = {
    "sector-lost": (DECISIVE, phrase("{sector}: the line of {side} collapsed.")),
    "driven-off": (DECISIVE, phrase("With most of the field lost, {side} gave up the fight.")),
    "broken": (DECISIVE, phrase("With too many men shaken or in flight, {side} gave up the fight.")),
}
GAINS = (phrase("{sector}: {side} gained the upper hand."), phrase("{sector}: {side} pressed hard."))


def moments(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    yield from by_kind(turn, WEIGHTS)
    for event in turn:
        if event.kind in TOLD:
            yield moment(event, *TOLD[event.kind])
        elif event.kind == "carries":
            yield moment(event, MINOR + min(3 * event.numbers["margin"], 30), *GAINS)


def sequels(events: Sequence[SeenEvent]) -> Iterator[Text]:
    return (event.line.headline for event in events if event.kind == "pursuit")


def toll(events: Sequence[SeenEvent], forces: Sequence[str]) -> Text:
    """Count the men that these divisions lost, in the fighting and in the pursuit."""
    tolls = [event.numbers for event in events if event.kind == "toll" and event.force("division") in forces]
    men = sum(each.get("lost", 0) + each.get("captured", 0) for each in tolls)
    return plural("{count} man", "{count} men", count=men) if men else ""


HIGHLIGHTS = Highlights(moments, sequels, toll)
