"""Stat blocks as people type them: where one army ends and the next begins, and what each is called."""

from collections.abc import Iterable, Iterator

from armies.formats.entries import EntryMatcher
from armies.formats.field_parsers import parse_fields
from armies.formats.labelling import HEADING, NEXT, TITLE, cells_of
from armies.formats.normalize import NormalizedText
from armies.formats.reading import Cell, ParsedFile, Remark, excerpt
from rulesets.core import limits
from rulesets.core.text import phrase

COMBAT = {"points", "hp_max", "defense", "dv", "om"}
ONCE = {*COMBAT, "acr", "cr", "description", "size", "name", "speed", "consumption", "xp", "commander"}
"""An army has each of these fields once, so a second occurrence may begin the next army."""


def _armies(cells: list[Cell]) -> Iterator[list[Cell]]:
    """Split the cells into armies. A repeated figure begins another army, from the last title before it."""
    army: list[Cell] = []
    seen: set[str] = set()
    title = None
    for cell in cells:
        is_whole = bool(seen & {*COMBAT, "hit_die"} or {"size", "cr"} <= seen or {"size", "acr"} <= seen)
        again = cell.field in ONCE and cell.field in seen
        if army and (cell.field == NEXT or (is_whole and again and (title is not None or _begins_anew(army, cell)))):
            start = len(army) if title is None or cell.field in (NEXT, "name") else title
            following = army[start:]
            yield army[:start]
            army = following
            seen = {each.field for each in following}
            title = None
        if cell.field in (TITLE, HEADING) and is_whole:
            if title is None or cell.field == HEADING or army[-1].field not in (TITLE, HEADING):
                title = len(army)
        elif cell.field in COMBAT and not (title is not None and army[title].exact):
            title = None
        if cell.field != NEXT:
            army.append(cell)
            seen.add(cell.field)
    if army:
        yield army


def _without_fragments(armies: Iterable[list[Cell]]) -> list[list[Cell]]:
    """Merge a stray figure, as in a closing sentence, into the army before it, since it is no army itself."""
    found: list[list[Cell]] = []
    for cells in armies:
        fields = {cell.field for cell in cells}
        if found and len(fields & ONCE) == 1 and "name" not in fields and HEADING not in fields:
            found[-1] += [cell._replace(field="") for cell in cells]
        else:
            found.append(cells)
    return found


def _begins_anew(army: list[Cell], cell: Cell) -> bool:
    first = next(each.field for each in army if each.field in ONCE)
    return cell.field in ("name", "description", first) and cell.text != army[-1].text


def _named(cells: list[Cell]) -> list[Cell]:
    """Make the title nearest to the figures the army's name, and any other title plain text."""
    descriptions = [number for number, cell in enumerate(cells) if cell.field == "description"]
    cells = [
        cell._replace(field=TITLE) if number in descriptions[:-1][:9] else cell for number, cell in enumerate(cells)
    ]
    first = next((number for number, cell in enumerate(cells) if cell.field in COMBAT), len(cells))
    titles = [number for number, cell in enumerate(cells[:first]) if cell.field in (TITLE, HEADING)]
    labelled = next((number for number, cell in enumerate(cells) if cell.field not in ("", TITLE, HEADING)), len(cells))
    above = [number for number in titles if number < labelled] or titles[:1]
    chosen = max(above, key=lambda number: (cells[number].field == HEADING, number), default=None)
    if any(cell.field == "name" for cell in cells):
        chosen = None
    return [
        cell._replace(field="name" if number == chosen else "") if cell.field in (TITLE, HEADING) else cell
        for number, cell in enumerate(cells)
    ]


def read(text: str, matcher: EntryMatcher) -> ParsedFile:
    limits.require_at_most(len(text), limits.TEXT_CHARACTERS, phrase("characters"))
    limits.require_at_most(max(text.count("\n"), text.count("\r")), limits.ROWS, phrase("lines"))
    plain = NormalizedText(text)
    parsed = ParsedFile()
    for cells in _without_fragments(_armies(cells_of(plain, matcher, parsed))):
        restored = [
            cell._replace(text=plain.restore(cell.text), exact=cell.exact or plain.is_quotation(cell.text))
            for cell in _named(cells)
        ]
        if any(cell.field in ONCE - {"name", "commander"} for cell in cells):
            limits.require_at_most(len(parsed.armies) + 1, limits.ARMIES_IN_AN_IMPORT, phrase("armies"))
            parsed.armies.append(parse_fields(restored, matcher))
        else:
            parsed.remarks += [
                Remark(cell.place, phrase("“{text}” belongs to no army, and was left out.", text=excerpt(cell.text)))
                for cell in restored
            ]
    return parsed
