"""Finding the creatures' stat blocks in a text, so that none is taken for an army's."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from armies.formats import titles
from armies.formats.creatures.labels import labelled_values
from armies.formats.labels import DESCRIPTION, SECTIONS, field_of
from armies.formats.normalize import TextLine, fold, stem
from rulesets.core.text import Text, phrase

_MARKS = {"type_line", "init", "senses", "ac", "saves", "melee", "scores", "bab", "cmb"}
"""Fields that no army has."""
_ONCE = {"name", "cr", "xp", "type_line", "size", "init", "ac", "hp", "speed"}
_ARMY_FIGURE = re.compile(
    r"\b(?:(?:acr|fpa|vdef|consumption|consommation)[ :=]{0,3}[\d½]|(?:om|ma)[ :=]{0,3}[+-]\d|om:? \d)"
)
_VARIANT = re.compile(r"variante?s?\b")
_DICE = re.compile(r"\dd\d")
MOST_LINES_ABOVE = 8
MOST_LINES_IN_A_VALUE = 60
LONGEST_JOINED_LINE = 1000


class CreatureBlock(NamedTuple):
    place: Text
    values: dict[str, list[str]]
    """The texts that the stat block gives for each field, in order."""

    def first(self, field: str) -> str:
        return self.values.get(field, [""])[0]


class _Candidate:
    """Labelled lines that may turn out to be a creature's."""

    def __init__(self) -> None:
        self.values: dict[str, list[str]] = {}
        self.line_of: dict[str, int] = {}
        self.end = 0

    @property
    def start(self) -> int:
        return min(self.line_of.values())

    @property
    def marks(self) -> int:
        has_dice = any(_DICE.search(self.values[field][0]) for field in ("hp", "hd") if field in self.values)
        return len(self.values.keys() & _MARKS) + has_dice + ({"type", "size"} <= self.values.keys())

    @property
    def is_creature(self) -> bool:
        if "cr" not in self.values:
            return self.marks > (2 if "type_line" in self.values else 3)
        return self.marks > 2 or (self.marks > 1 and bool(self.values.keys() & {"type_line", "ac", "scores"}))

    def is_ended_by(self, field: str) -> bool:
        is_repeated = field in _ONCE and (field in self.values or (field == "size" and "type_line" in self.values))
        return field == "header" or (is_repeated and self.marks > 1)

    def add(self, field: str, text: str, span: range) -> None:
        field = "name" if field == "header" else field
        if (
            field == "cr"
            and self.values.get(field, [text]) != [text]
            and self.line_of.get("name") == self.line_of[field]
        ):
            # That name and its CR were a whole encounter's.
            del self.values["name"], self.line_of["name"]
        if field in _ONCE:
            # What came before the figures, such as a page's own title, gives way to what is nearer to them.
            self.values.pop(field, None)
            self.line_of.pop(field, None)
        self.values.setdefault(field, []).append(text)
        self.line_of.setdefault(field, span.start)
        self.end = span.stop


def _texts(lines: Sequence[TextLine], restore: Callable[[str], str]) -> list[str]:
    """Return each line as text. A row of ability scores takes its labels from the row above."""
    texts = []
    above: tuple[str, ...] = ()
    for line in lines:
        cells = line.cells
        has_header = len(cells) == len(above) > 2 and not any(map(str.isdigit, "".join(above)))
        if has_header and {"dex", "con"} <= set(map(fold, above)):
            cells = tuple(f"{label}: {value};" for label, value in zip(above, cells, strict=True))
        elif len(cells) == 2 and not re.search(r"\d", cells[0]):
            cells = (f"{cells[0].rstrip(' :')}:", cells[1])
        texts.append(restore(" ".join(filter(None, cells)) or line.text))
        above = line.cells
    return texts


def _with_wrapped_lines(lines: Sequence[TextLine], texts: list[str]) -> Iterator[tuple[range, list[tuple[str, str]]]]:
    """Yield the fields of each line, with the lines on which its last value goes on."""
    index = 0
    while index < len(lines):
        start = index
        text = texts[index]
        found = labelled_values(text)
        index += 1
        if found and found[-1][0] not in ("special", "header", "name", "type_line", "cr", "xp"):
            field, value = found[-1]
            is_list = not value
            while index < min(len(lines), start + MOST_LINES_IN_A_VALUE) and len(text) < LONGEST_JOINED_LINE:
                line, more = lines[index], texts[index]
                is_nested = is_list and (
                    (line.spaced.startswith(" ") and text.endswith(":"))
                    or (line.is_bullet and more.startswith("name:"))
                )
                if is_nested or (field == "spells" and _is_spell_line(more)):
                    value += f"\n{more}"
                elif field == "other" or not more or labelled_values(more) or line.is_heading:
                    break
                elif is_list and (line.is_bullet or not value):
                    value += f", {more}"
                elif value.count("(") > value.count(")") or texts[index - 1].endswith((",", ";")) or more[0].islower():
                    joined = labelled_values(text := f"{text} {more}")
                    found = joined or found
                    field, value = found[-1]
                else:
                    break
                index += 1
            found[-1] = field, value
        yield range(start, index), found


def _is_spell_line(text: str) -> bool:
    return not text or bool(re.match(r"\d(?:st|nd|rd|th|er|e|eme)?\b|(?:niveau|level) \d", fold(text[:20])))


def _has_an_armys_figure(text: str) -> bool:
    plain = fold(text[:1000])
    return bool(_ARMY_FIGURE.search(plain) or DESCRIPTION.match(plain))


def _candidates(lines: Sequence[TextLine], texts: list[str]) -> Iterator[_Candidate]:
    candidate = _Candidate()
    has_title_since = False
    for span, found in _with_wrapped_lines(lines, texts):
        index = span.start
        if candidate.is_creature and _VARIANT.match(fold(texts[index][:30])):
            yield candidate
            candidate = _Candidate()
        if _has_an_armys_figure(texts[index]):
            # With no name in between, an army's figures belong to the same stat block.
            is_labelled = found or re.match(r"(?i)(?:acr|fpa|dv|vd[eé]f|om|ma|cons\w+)\b", texts[index])
            if has_title_since or not is_labelled or candidate.marks > 5:
                yield candidate
            candidate = _Candidate()
            continue
        for field, text in found:
            if candidate.is_ended_by(field):
                yield candidate
                candidate = _Candidate()
            # A section's heading, or a stray key, does not stretch a stat block over what follows it.
            if field != "other" or text:
                candidate.add(field, text, span)
        has_title_since = not found and (has_title_since or bool(texts[index]))
    yield candidate


def _title_above(lines: Sequence[TextLine], texts: list[str], start: int, end: int) -> int | None:
    """Return the index of the line that names a stat block which has no name of its own."""
    above = [index for index in range(end - 1, max(start, end - 4 * MOST_LINES_ABOVE) - 1, -1) if texts[index]]
    found = [
        index
        for index in above[:MOST_LINES_ABOVE]
        if titles.is_title(texts[index]) and stem(texts[index]) not in SECTIONS and not labelled_values(texts[index])
    ]
    headings = [index for index in found[:3] if lines[index].is_heading and not titles.is_about_many(texts[index])]
    return next(iter(headings or found), None)


def split(lines: list[TextLine], restore: Callable[[str], str] = str) -> Iterator[CreatureBlock | list[TextLine]]:
    """Yield each creature's stat block, and the runs of other lines around them."""
    texts = _texts(lines, restore)
    done = 0
    for candidate in _candidates(lines, texts):
        if not candidate.is_creature:
            continue
        start = candidate.start
        if "name" not in candidate.values and (title := _title_above(lines, texts, done, start)) is not None:
            candidate.values["name"] = [texts[title]]
            start = title
        yield lines[done:start]
        yield CreatureBlock(phrase("Line {number}", number=lines[start].number), candidate.values)
        done = candidate.end
    yield lines[done:]


def _from_pairs(pairs: Sequence[tuple[str, str]]) -> _Candidate:
    candidate = _Candidate()
    for label, value in pairs:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label)
        for field, text in labelled_values(f"{words}: {' '.join(value.split())}") if value else ():
            if field not in candidate.values:
                candidate.add(field, text, range(1))
    return candidate


def are_a_creatures(pairs: Sequence[tuple[str, str]]) -> bool:
    """Say whether the labels and values of a row, or of an object, are a creature's."""
    has_army_figure = any(field_of(label) in ("acr", "om") for label, _value in pairs)
    candidate = _from_pairs(pairs)
    return not has_army_figure and candidate.is_creature and candidate.marks > 2


def of_pairs(pairs: Sequence[tuple[str, str]], place: Text) -> CreatureBlock:
    return CreatureBlock(place, _from_pairs(pairs).values)
