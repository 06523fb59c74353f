"""What a ruleset picks out of a battle's events, for its recap."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulesets.core.events import SeenEvent
from rulesets.core.text import Phrase, Text, phrase

DECISIVE = 80
MAJOR = 60
NOTABLE = 40
MINOR = 20


class Moment(NamedTuple):
    """Something that may be worth telling."""

    sort: str
    """Each further moment of one sort counts for less, so that a recap does not repeat itself."""
    weight: int
    tellings: Sequence[Text]
    """The ways to say it. Moments of one sort take them in turn."""
    place: int
    """The position of its event in the turn."""
    then: Sequence[Text] = ()
    """Sentences that follow it."""


def moment(event: SeenEvent, weight: int, *tellings: Phrase, sort: str = "") -> Moment:
    """Make a moment of an event. Tellings with a hidden blank are dropped, and with none left the log's line stands."""
    known = [words for telling in tellings if (words := event.fill(telling))]
    return Moment(sort or event.kind, weight, known or [event.line.headline], event.place)


def by_kind(turn: Iterable[SeenEvent], told: Mapping[str, tuple[int, Phrase | None]]) -> Iterator[Moment]:
    """Make a moment of each event whose kind has a weight and a telling. With no telling, the log's line stands."""
    for event in turn:
        if event.kind in told:
            weight, telling = told[event.kind]
            yield moment(event, weight, *filter(None, [telling]))


def ruled_end(turn: Iterable[SeenEvent]) -> Iterator[Moment]:
    """Make a moment of an ending that no blow brought about."""
    for event in turn:
        if event.kind == "stalemate":
            yield moment(event, DECISIVE)
        elif event.kind == "gm-ends":
            has_reason = "reason" in event.blanks
            told = phrase("The fighting stopped: {reason}") if has_reason else phrase("The fighting stopped.")
            yield moment(event, DECISIVE, told)


def _turning_points(turn: Sequence[SeenEvent]) -> Iterator[Moment]:
    return (moment(event, NOTABLE) for event in turn if event.line.tone == "turn")


@dataclass(frozen=True)
class Highlights:
    """A ruleset's part in a recap. Its functions get only what the reader may see, so their choices tell no secret."""

    moments: Callable[[Sequence[SeenEvent]], Iterable[Moment]] = _turning_points
    """Return the moments among one turn's events."""
    sequels: Callable[[Sequence[SeenEvent]], Iterable[Text]] = lambda events: ()
    """Return what follows from a whole battle's events, the most important first."""
    toll: Callable[[Sequence[SeenEvent], Sequence[str]], Text] | None = None
    """Return what these forces lost, or "" for no figure. Without it, their points of strength are counted."""
