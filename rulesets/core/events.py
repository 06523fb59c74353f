"""Events are data. They are filtered and worded for each viewer when they are shown."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from string import Formatter
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.dice import Roll
from rulesets.core.modifiers import Breakdown, Glossary, Term, Total, break_down
from rulesets.core.text import Phrase, Text, phrase, signed
from rulesets.core.visibility import NAME, PUBLIC, SecretTag, Viewer

UNSEEN = phrase("an unseen army")
UNSEEN_BY_NOUN = {
    "army": (phrase("An unseen army"), UNSEEN),
    "unit": (phrase("An unseen unit"), phrase("an unseen unit")),
    "division": (phrase("An unseen division"), phrase("an unseen division")),
    "knight": (phrase("Someone unseen"), phrase("someone unseen")),
    "character": (phrase("Someone unseen"), phrase("someone unseen")),
}
"""What stands for a hidden force's name: at the start of a sentence, and within one."""


class Named(Struct, frozen=True, tag="named"):
    """Something that the ruleset's glossary has a name for."""

    key: str


Value = int | float | str | Named | Roll | Total | tuple[Roll, ...]


class Fact(Struct, frozen=True, array_like=True):
    """One value of an event, with the secret that it reveals."""

    value: Value
    reveals: SecretTag | None = None
    also: SecretTag = PUBLIC
    """A second secret, for a number that is worked out from two forces' figures."""


class Event(Struct, frozen=True):
    kind: str
    reveals: SecretTag | None = None
    facts: dict[str, Fact] = {}


class Wording(Struct, frozen=True):
    """How a kind of event reads. A detail is left out when one of its facts is absent or hidden."""

    headline: Phrase
    details: tuple[Phrase | tuple[Phrase, ...], ...] = ()
    """The lines under the headline. Of several phrases in a tuple, the first whose facts are known is used."""
    tone: str = ""
    veiled: Phrase | None = None
    """The headline to use if a fact of the usual one is hidden. Without it, the line is left out."""
    felt: str = ""
    """The name of a fact. Whoever sees that fact is told of the event, even if the event's force is hidden."""
    specific: tuple[Phrase, ...] = ()
    """Headlines that say more than the usual one, for events that have their facts."""


class LogLine(Struct, frozen=True):
    headline: Text
    details: tuple[Text, ...]
    tone: str
    terms: tuple[Term, ...]
    """The rules that the line names, with their explanations."""
    forces: frozenset[str] = frozenset()
    """The keys of the forces that the line is about."""
    kind: str = ""
    named: dict[str, str] = {}
    """The key of each force that the line names, by its blank."""


class SeenEvent(NamedTuple):
    """An event with only the facts that one viewer may see."""

    line: LogLine
    blanks: Mapping[str, Text]
    numbers: Mapping[str, int]
    """The value of each fact that is a whole number or a roll."""
    place: int
    """Its position among the events that the viewer sees."""
    has_unseen_force: bool

    @property
    def kind(self) -> str:
        return self.line.kind

    def force(self, blank: str) -> str:
        """Return the key of the force that this blank names, or "" if it is unseen."""
        return self.line.named.get(blank, "")

    def is_about(self, blank: str, force: str) -> bool:
        return bool(force) and self.force(blank) == force

    def fill(self, words: Phrase, **more: Text) -> Phrase | None:
        """Fill a phrase's blanks from the event, or return None if one of them is absent or hidden."""
        return _filled(words, {**self.blanks, **more})


def is_visible(event: Event, wording: Wording, viewer: Viewer) -> bool:
    """Say whether the viewer knows that this event happened."""
    felt = event.facts.get(wording.felt)
    return viewer.sees(event.reveals) or bool(felt and viewer.sees(felt.reveals))


def known_to_all(events: Iterable[Event], wordings: Mapping[str, Wording], readers: Sequence[Viewer]) -> list[Event]:
    """Return, made public, the events that every reader knows of, even if each knows by another secret.

    Their facts keep their tags, so what the readers do not share stays hidden from a viewer who stands for them all.
    """
    return [
        replace(event, reveals=PUBLIC)
        for event in events
        if event.kind in wordings and all(is_visible(event, wordings[event.kind], each) for each in readers)
    ]


def _lines(
    events: Iterable[Event], wordings: Mapping[str, Wording], glossary: Glossary, viewer: Viewer
) -> Iterator[tuple[Event, dict[str, Text], LogLine]]:
    for event in events:
        if is_visible(event, wordings[event.kind], viewer):
            known, terms = _visible_blanks(event, glossary, viewer)
            if line := _line(event, wordings[event.kind], known, terms, viewer):
                yield event, known, line


def narrate(
    events: Iterable[Event], wordings: Mapping[str, Wording], glossary: Glossary, viewer: Viewer
) -> list[LogLine]:
    """Word the events that this viewer may know of, leaving out the facts that are hidden."""
    return [line for _event, _known, line in _lines(events, wordings, glossary, viewer)]


def narrate_last(
    count: int, events: Sequence[Event], wordings: Mapping[str, Wording], glossary: Glossary, viewer: Viewer
) -> list[LogLine]:
    """Return the last few lines of what `narrate` gives, without wording the others."""
    return [line for _event, _known, line in islice(_lines(reversed(events), wordings, glossary, viewer), count)][::-1]


def seen_events(
    events: Iterable[Event], wordings: Mapping[str, Wording], glossary: Glossary, viewer: Viewer
) -> list[SeenEvent]:
    """Return the events that `narrate` would word, each with the facts that the viewer may see."""
    found: list[SeenEvent] = []
    for event, known, line in _lines(events, wordings, glossary, viewer):
        values = {name: event.facts[name].value for name in known.keys() & event.facts.keys()}
        numbers = {name: value for name, value in values.items() if isinstance(value, int)}
        numbers |= {name: value.value for name, value in values.items() if isinstance(value, Roll | Total)}
        # A recap puts names anywhere in a sentence, and gives it its capital afterwards.
        unseen = {
            name: _unseen_name("", value)
            for name, value in values.items()
            if isinstance(value, Named) and not viewer.sees(event.facts[name].reveals)
        }
        found.append(SeenEvent(line, known | unseen, numbers, len(found), bool(unseen)))
    return found


def _unseen_name(blank: str, force: Named) -> Text:
    noun = force.key.partition(":")[0]
    capitalized, lowercase = UNSEEN_BY_NOUN.get(noun, UNSEEN_BY_NOUN["army"])
    starts_sentence = blank in (*UNSEEN_BY_NOUN, "caster")
    return capitalized if starts_sentence else lowercase


def _visible_blanks(event: Event, glossary: Glossary, viewer: Viewer) -> tuple[dict[str, Text], list[Term]]:
    """Return the text for each blank that the viewer may see, and the terms that those blanks name."""
    known: dict[str, Text] = {}
    terms: list[Term] = []
    for name, fact in event.facts.items():
        if not (viewer.sees(fact.reveals) and viewer.sees(fact.also)):
            if fact.reveals and fact.reveals.figure == NAME and isinstance(fact.value, Named):
                known[name] = _unseen_name(name, fact.value)
            continue
        match fact.value:
            case Total() as total:
                breakdown = break_down(total, glossary, viewer)
                known |= {name: total.value, f"{name}_signed": signed(total.value)}
                if breakdown.parts:
                    known[f"{name}_parts"] = _parts(breakdown)
                    known[f"{name}_percents"] = _parts(breakdown, "%")
                terms += [part.term for part in breakdown.parts]
            case Named(key):
                terms.append(glossary(key))
                known[name] = terms[-1].name
            case Roll() as roll:
                known[name] = _roll(roll)
            case tuple() as rolls:
                known[name] = tuple(map(_roll, rolls))
            case plain:
                known[name] = plain
    return known, terms


def _filled(words: Phrase, known: Mapping[str, Text]) -> Phrase | None:
    names = _blank_names(words.message, words.plural)
    return words.filled({name: known[name] for name in names}) if names <= known.keys() else None


def _line(event: Event, wording: Wording, known: dict[str, Text], terms: list[Term], viewer: Viewer) -> LogLine | None:
    def first_of(*phrases: Phrase | None) -> Phrase | None:
        return next((filled for each in phrases if each and (filled := _filled(each, known))), None)

    # The GM misses no line, even for a fact that is absent.
    if viewer.gm:
        known = dict.fromkeys(_blank_names(wording.headline.message, wording.headline.plural), "?") | known
    headline = first_of(*wording.specific, wording.headline, wording.veiled)
    details = (first_of(*detail) if isinstance(detail, tuple) else first_of(detail) for detail in wording.details)
    explained = tuple(term for n, term in enumerate(terms) if term.about and term not in terms[:n])
    forces = frozenset(
        fact.reveals.force for fact in event.facts.values() if fact.reveals and viewer.sees(fact.reveals)
    )
    if not headline:
        return None
    named = {
        name: fact.reveals.force
        for name, fact in event.facts.items()
        if isinstance(fact.value, Named) and fact.reveals and fact.reveals.figure == NAME and viewer.sees(fact.reveals)
    }
    return LogLine(headline, tuple(filter(None, details)), wording.tone, explained, forces, event.kind, named)


@cache
def _blank_names(*messages: str) -> frozenset[str]:
    return frozenset(name for _text, name, _spec, _conversion in Formatter().parse("".join(messages)) if name)


def _roll(roll: Roll) -> Text:
    if roll.typed:
        return phrase("{value} ({dice}, typed)", value=roll.value, dice=roll.die.label)
    return phrase("{entry} ({value})", entry=roll.value, value=roll.die.label)


def _parts(breakdown: Breakdown, unit: str = "") -> Text:
    return tuple(
        phrase(
            "{amount} {source} (changed by {note})", amount=part.amount + unit, source=part.term.name, note=part.note
        )
        if part.note
        else phrase("{amount} {source}", amount=part.amount + unit, source=part.term.name)
        for part in breakdown.parts
    )
