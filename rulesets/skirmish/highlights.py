"""What a skirmish's recap tells of."""

from collections.abc import Iterator, Sequence

from rulesets.core.events import SeenEvent
from rulesets.core.highlights import DECISIVE, MINOR, NOTABLE, Highlights, Moment, by_kind, moment
from rulesets.core.text import phrase

DOWNED = (
    phrase("{character} struck down {enemy}."),
    phrase("{enemy} fell to a blow from {character}."),
    phrase("{character} finished {enemy}."),
)
WOUNDED = (
    phrase("{character} wounded {enemy}, for {damage} damage."),
    phrase("{enemy} took {damage} damage from {character}."),
)


def moments(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    yield from by_kind(turn, {"runs-into": (NOTABLE, None), "dodged": (MINOR, None), "blocked": (MINOR, None)})
    for before, event, after in zip([None, *turn], turn, [*turn[1:], None], strict=False):
        if event.kind == "wounds" and after and after.kind == "down":
            yield moment(event, DECISIVE + 10, *DOWNED, sort="down")
        elif event.kind == "wounds":
            yield moment(event, MINOR + min(3 * event.numbers.get("damage", 1), 30), *WOUNDED)
        elif event.kind == "down" and not (before and before.kind == "wounds"):
            yield moment(event, DECISIVE)


HIGHLIGHTS = Highlights(moments)
