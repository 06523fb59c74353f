"""What the recap of a battle for three zones tells of."""

from collections.abc import Iterator, Sequence

from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MAJOR, NOTABLE, Highlights, Moment, by_kind, moment
from rulesets.core.text import Text, listed, phrase
from rulesets.kingdom.battle import highlights as kingdom

FLED = phrase("{unit} broke and fled.")
BREAKS = (
    phrase("{unit} broke {enemy}."),
    phrase("{enemy} gave way before {unit}."),
    phrase("{unit} drove off {enemy}."),
)


def moments(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    yield from by_kind(turn, {"spell": (NOTABLE, None), "gm-routs": (MAJOR, FLED)})
    for before, event in zip([None, *turn], turn, strict=False):
        if event.kind == "zone-held":
            yield moment(event, DECISIVE, phrase("That gave {side} a zone ({zone})."))
        elif event.kind == "breaks" and before and before.kind == "clash":
            yield moment(before, DECISIVE, *BREAKS)
        elif event.kind == "breaks":
            yield moment(event, MAJOR, FLED)


def sequels(events: Sequence[SeenEvent]) -> Iterator[Text]:
    if lost := [event.blanks["unit"] for event in events if event.kind == "units-lost"]:
        yield phrase("Lost for good: {names}.", names=listed(lost, 4))
    yield from kingdom.sequels(events)


def toll(events: Sequence[SeenEvent], forces: Sequence[str]) -> Text:
    """Give no figure: points of Morale say little of what a side has lost."""
    return ""


HIGHLIGHTS = Highlights(moments, sequels, toll)
