"""Events are data. They are filtered and worded for each reader when they are shown."""

from collections.abc import Iterable, Mapping
from string import Formatter

from msgspec import Struct

from rulesets.dice import Roll
from rulesets.modifiers import Breakdown, Glossary, Term, Total, break_down
from rulesets.secrets import Mark, Reader
from rulesets.words import Phrase, Text, signed
from rulesets.words import phrase as _


class Named(Struct, frozen=True, tag="named"):
    """Something that the ruleset's glossary has a name for."""

    key: str


Value = int | str | Named | Roll | Total | tuple[Roll, ...]


class Fact(Struct, frozen=True, array_like=True):
    value: Value
    reveals: Mark | None = None


class Event(Struct, frozen=True):
    kind: str
    reveals: Mark | None = None
    facts: dict[str, Fact] = {}


class Wording(Struct, frozen=True):
    """How a kind of event reads. A detail is left out when one of its facts is absent or hidden."""

    headline: Phrase
    details: tuple[Phrase, ...] = ()
    tone: str = ""


class Line(Struct, frozen=True):
    headline: Text
    details: tuple[Text, ...]
    tone: str
    terms: tuple[Term, ...]
    """The rules that the line names, with their explanations."""


def narrate(events: Iterable[Event], wordings: Mapping[str, Wording], glossary: Glossary, reader: Reader) -> list[Line]:
    return [_line(event, wordings[event.kind], glossary, reader) for event in events if reader.sees(event.reveals)]


def _line(event: Event, wording: Wording, glossary: Glossary, reader: Reader) -> Line:
    known: dict[str, Text] = {}
    terms: list[Term] = []
    for name, fact in event.facts.items():
        if not reader.sees(fact.reveals):
            continue
        match fact.value:
            case Total() as total:
                breakdown = break_down(total, glossary, reader)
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
    headline = Phrase(wording.headline.message, {name: known.get(name, "?") for name in _blanks(wording.headline)})
    details = tuple(
        Phrase(detail.message, {name: known[name] for name in _blanks(detail)})
        for detail in wording.details
        if _blanks(detail) <= known.keys()
    )
    explained = tuple(term for n, term in enumerate(terms) if term.about and term not in terms[:n])
    return Line(headline, details, wording.tone, explained)


def _blanks(phrase: Phrase) -> set[str]:
    return {name for _text, name, _spec, _conversion in Formatter().parse(phrase.message) if name}


def _roll(roll: Roll) -> Text:
    if roll.typed:
        return _("{value} (d{sides}, typed)", value=roll.value, sides=roll.die.sides)
    return _("{value} (d{sides})", value=roll.value, sides=roll.die.sides)


def _parts(breakdown: Breakdown, unit: str = "") -> Text:
    return tuple(
        _("{amount} {source} (changed by {note})", amount=part.amount + unit, source=part.term.name, note=part.note)
        if part.note
        else _("{amount} {source}", amount=part.amount + unit, source=part.term.name)
        for part in breakdown.parts
    )
