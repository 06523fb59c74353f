"""Reading a text of stat blocks, of armies or of creatures, with whatever else is on its page."""

import re
from collections.abc import Iterator

from armies.formats import asides, grouping, web_pages
from armies.formats.creatures import blocks as creature_blocks
from armies.formats.creatures.parsing import parse_creature
from armies.formats.entries import EntryMatcher
from armies.formats.field_parsers import parse_fields
from armies.formats.labelling import cells_of
from armies.formats.normalize import NormalizedText, TextLine, numbered_lines
from armies.formats.reading import Cell, ParsedArmy, ParsedFile, Remark, excerpt
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase

MOST_LINES_QUOTED = 3
_ARMY_FIGURES = {"acr", "dv", "om"}


def read(text: str, matcher: EntryMatcher) -> ParsedFile:
    plain = _normalized(text)
    _refuse_second_edition(plain.lines)
    parsed = ParsedFile()
    left_out: list[Cell] = []
    for part in creature_blocks.split(plain.lines, plain.restore):
        if isinstance(part, creature_blocks.CreatureBlock):
            found = iter([parse_creature(part, matcher)])
        else:
            found = _armies(part, plain, matcher, parsed, left_out)
        for army in found:
            limits.require_at_most(len(parsed.armies) + 1, limits.ARMIES_IN_AN_IMPORT, phrase("armies"))
            parsed.armies.append(army)
    _drop_strays(parsed, left_out)
    # The rest of a creature's page is expected to be of no use.
    if not all(army.creature for army in parsed.armies):
        parsed.remarks += _remarks_on([cell._replace(text=plain.restore(cell.text)) for cell in left_out if cell.text])
    return parsed


def _refuse_second_edition(lines: list[TextLine]) -> None:
    has_level = any(re.search(r"(?i)\bcr[eé]ature [-–]?\d\d?$", line.text[-20:]) for line in lines)
    if has_level and any(re.match(r"(?:Str|For) [-+–−]\d+, Dex [-+–−]\d", line.text) for line in lines):
        raise Refusal(phrase("This creature is from Pathfinder’s second edition. Mass combat needs the first’s."))


def _normalized(text: str) -> NormalizedText:
    lines = web_pages.visible_lines(text) if web_pages.is_web_page(text) else numbered_lines(text)
    limits.require_at_most(
        sum(len(line) + 1 for _number, line in lines) - 1, limits.TEXT_CHARACTERS, phrase("characters")
    )
    limits.require_at_most(len(lines) - 1, limits.ROWS, phrase("lines"))
    return NormalizedText(lines)


def _armies(
    lines: list[TextLine], plain: NormalizedText, matcher: EntryMatcher, parsed: ParsedFile, left_out: list[Cell]
) -> Iterator[ParsedArmy]:
    lines, aside = asides.split(lines)
    left_out += [Cell("", line.text, phrase("Line {number}", number=line.number)) for line in aside]
    for cells in grouping.armies_in(grouping.with_bare_lists(cells_of(lines, matcher, parsed), matcher), left_out):
        restored = [
            cell._replace(text=plain.restore(cell.text), exact=cell.exact or plain.is_quotation(cell.text))
            for cell in cells
        ]
        yield parse_fields(restored, matcher)


def _drop_strays(parsed: ParsedFile, left_out: list[Cell]) -> None:
    """Leave out what has too little of an army to be one, such as a table of sizes, if the page has real ones."""
    has_creatures = any(army.creature for army in parsed.armies)

    def is_real(army: ParsedArmy) -> bool:
        stated = army.stated.keys()
        if army.creature or stated & _ARMY_FIGURES or {"name", "size"} <= stated:
            return True
        return not has_creatures and bool(stated & {"name", "cr", "hp_max"})

    if any(map(is_real, parsed.armies)):
        strays = [army for army in parsed.armies if not is_real(army)]
        left_out += [Cell("", army.notes or ", ".join(map(str, army.stated.values())), army.place) for army in strays]
        parsed.armies = list(filter(is_real, parsed.armies))


def _remarks_on(left_out: list[Cell]) -> list[Remark]:
    remarks = [
        Remark(cell.place, phrase("“{text}” belongs to no army, and was left out.", text=excerpt(cell.text)))
        for cell in left_out[:MOST_LINES_QUOTED]
    ]
    if others := left_out[MOST_LINES_QUOTED:]:
        remarks.append(
            Remark(phrase("The file"), phrase("Other things that were left out: {number}.", number=len(others)))
        )
    return remarks
