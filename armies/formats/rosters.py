"""Parsing of tables of armies: finding the header, and giving each cell its field."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from armies.formats.creatures import blocks as creature_blocks
from armies.formats.creatures.parsing import parse_creature
from armies.formats.entries import EntryMatcher
from armies.formats.field_parsers import parse_fields
from armies.formats.labels import LABELS, field_of
from armies.formats.normalize import TextLine, stem
from armies.formats.reading import Cell, ParsedFile, Remark, RosterColumn, excerpt
from armies.formats.spreadsheets import Worksheet, WorksheetRow
from rulesets.core import limits
from rulesets.core.text import Text, phrase

IGNORED = "ignored"
ROWS_ABOVE_A_HEADER = 50
KEY_FIELDS = {"size", "cr", "acr", "points", "hp_max", "defense", "dv", "om", "hit_die"}
"""A table with none of these fields is not about armies."""
_BESIDE_HP = {"max": "hp_max", "maximum": "hp_max", "current": "hp", "actuel": "hp"}
_TOTALS = {"total", "totau", "sum", "somme", "subtotal", "grand total"}


class RosterLayout(NamedTuple):
    grid: Worksheet
    header: int
    is_turned: bool = False
    """Whether each army has a column, and not a row."""

    def place(self, row: WorksheetRow, column: int | None = None) -> Text:
        if self.is_turned:
            letter = get_column_letter(row.number)
            place = (
                phrase("Column {letter}", letter=letter)
                if column is None
                else phrase("Cell {cell}", cell=f"{letter}{self.grid.across[column]}")
            )
        elif column is None:
            place = phrase("Row {number}", number=row.number)
        else:
            place = phrase("Cell {cell}", cell=f"{get_column_letter(column + 1)}{row.number}")
        return phrase("{place} of “{tab}”", place=place, tab=self.grid.name) if self.grid.name else place


def _score(cells: Sequence[str]) -> int:
    fields = set(map(field_of, cells)) - {""}
    return len(fields) if fields & KEY_FIELDS and len(fields) > 1 else 0


def find_layout(grid: Worksheet) -> RosterLayout | None:
    """Find the table's header, which is the first row with the most labels, or else its first column."""
    scores = [_score(row.cells) for row in grid.rows[:ROWS_ABOVE_A_HEADER]]
    first = min((next(n for n, cell in enumerate(row.cells) if cell) for row in grid.rows), default=0)
    down = _score([row.cells[first] for row in grid.rows[: limits.COLUMNS] if len(row.cells) > first])
    if down > max([2, *scores]) and len(grid.rows) <= limits.COLUMNS:
        columns = enumerate(zip_longest(*(row.cells for row in grid.rows), fillvalue=""), 1)
        rows = [WorksheetRow(number, cells) for number, cells in columns if any(cells)]
        return RosterLayout(Worksheet(grid.name, rows, tuple(row.number for row in grid.rows)), 0, is_turned=True)
    return RosterLayout(grid, scores.index(max(scores))) if any(scores) else None


def labels_in(grid: Worksheet) -> int:
    table = find_layout(grid)
    return _score(table.grid.rows[table.header].cells) if table else 0


def guess_layout(grid: Worksheet) -> RosterLayout:
    """Guess the header, for mapping columns by hand: take the first row that is as full as most."""
    filled = [sum(map(bool, row.cells)) for row in grid.rows[:ROWS_ABOVE_A_HEADER]]
    return RosterLayout(
        grid, next(number for number, count in enumerate(filled) if count >= sorted(filled)[len(filled) // 2])
    )


def _by_header(grid: Worksheet) -> list[Worksheet]:
    """Split a tab into its tables, which may each have their own order of columns and a header of two rows."""
    parts: list[list[WorksheetRow]] = [[]]
    has_header = follows_header = False
    for row in grid.rows:
        if (
            follows_header
            and not row.cells[0]
            and all(field_of(cell) or stem(cell) in _BESIDE_HP for cell in row.cells if cell)
        ):
            row = _joined(parts[-1].pop(), row)
        elif (follows_header := _score(row.cells) > 2) and has_header:
            parts.append([])
        has_header |= follows_header
        parts[-1].append(row)
    limits.require_at_most(len(parts), limits.TABS, phrase("tabs"))
    return [grid._replace(rows=rows) for rows in parts]


def _joined(upper: WorksheetRow, lower: WorksheetRow) -> WorksheetRow:
    """Merge a header's two rows, such as "Commander" over "Name" and "Cha"."""
    cells = []
    group = ""
    for above, below in zip_longest(upper.cells, lower.cells, fillvalue=""):
        group = above or group
        cells.append(f"{group} {below}" if below and field_of(f"{group} {below}") else below or above)
    return WorksheetRow(upper.number, tuple(cells))


def _columns(table: RosterLayout, key: str, mapping: Mapping[str, str]) -> list[RosterColumn]:
    header = table.grid.rows[table.header]
    body = table.grid.rows[table.header + 1 :]
    columns = []
    taken: set[str] = set()
    for number in range(max(len(row.cells) for row in (header, *body))):
        title = header.cells[number] if number < len(header.cells) else ""
        sample = next((row.cells[number] for row in body if number < len(row.cells) and row.cells[number]), "")
        field = (
            field_of(title)
            or _BESIDE_HP.get(stem(title))
            or ("name" if not title and sample and not taken and "name" not in map(field_of, header.cells) else "")
        )
        # "Army" and "Unit" side by side cannot both be the name.
        field = mapping.get(
            f"{key}-{number}", "" if field in taken and field in ("name", "side", "creature") else field
        )
        taken |= {field} - {""}
        columns.append(
            RosterColumn(
                f"{key}-{number}",
                table.place(header, number),
                title,
                sample,
                field if field in (*LABELS, IGNORED) else "",
            )
        )
    return columns


def _rows(table: RosterLayout, columns: list[RosterColumn], parsed: ParsedFile) -> Iterator[list[Cell]]:
    header = table.grid.rows[table.header]
    for number, row in enumerate(table.grid.rows):
        filled = [cell for cell in row.cells if cell]
        if number == table.header or filled == [cell for cell in header.cells if cell]:
            continue
        cells = [
            Cell(
                column.field or ("kept" if column.header else ""),
                text,
                table.place(row, place),
                column.header,
                exact=True,
            )
            for place, (column, text) in enumerate(zip(columns, row.cells, strict=False))
            if text and column.field != IGNORED
        ]
        fields = {cell.field for cell in cells}
        # A row of totals may add up the CRs, but it has no size.
        is_aside = stem(filled[0]) in _TOTALS and "size" not in fields
        # A second header, such as a row of units.
        is_aside |= "name" not in fields and not any(map(str.isdigit, "".join(filled)))
        if (
            number < table.header
            or is_aside
            or not (fields & KEY_FIELDS or (len(fields - {"", "kept"}) > 1 and "name" in fields))
        ):
            parsed.remarks.append(
                Remark(
                    table.place(row),
                    phrase("“{text}” is not an army, and was left out.", text=excerpt(", ".join(filled))),
                )
            )
        else:
            yield [Cell("kept", "", table.place(row)), *cells]


def _warn_of_unknown(columns: list[RosterColumn], parsed: ParsedFile) -> None:
    parsed.remarks += [
        Remark(
            column.place,
            phrase("The column “{text}” is not known, and is kept in the notes.", text=excerpt(column.header)),
        )
        for column in columns
        if column.header and column.sample and not column.field
    ]


def read(grids: Sequence[Worksheet], matcher: EntryMatcher, mapping: Mapping[str, str]) -> ParsedFile:
    """Parse the armies in these tabs. `mapping` overrides the field of a column, by the column's key."""
    grids = [part for grid in grids for part in _by_header(grid)]
    parsed = ParsedFile()
    tables = [find_layout(grid) for grid in grids]
    for number, (grid, table) in enumerate(zip(grids, tables, strict=True)):
        if not table and any(tables):
            parsed.remarks.append(
                Remark(grid.name, phrase("This tab has no header that names armies’ stats, and was left out."))
            )
            continue
        table = table or guess_layout(grid)
        columns = _columns(table, str(number), mapping)
        has_creatures = _is_of_creatures(columns)
        if not has_creatures:
            parsed.columns += [column for column in columns if column.sample]
            _warn_of_unknown(columns, parsed)
        for cells in _rows(table, columns, parsed):
            limits.require_at_most(len(parsed.armies) + 1, limits.ARMIES_IN_AN_IMPORT, phrase("armies"))
            if has_creatures:
                block = creature_blocks.of_pairs([(cell.label, cell.text) for cell in cells], cells[0].place)
                parsed.armies.append(parse_creature(block, matcher))
            else:
                parsed.armies.append(parse_fields(_with_empty_columns(cells, columns), matcher))
    return parsed


def _is_of_creatures(columns: list[RosterColumn]) -> bool:
    return creature_blocks.are_a_creatures([(column.header, column.sample) for column in columns])


def _with_empty_columns(cells: list[Cell], columns: list[RosterColumn]) -> list[Cell]:
    """Add an empty cell for each of some columns that the row leaves blank.

    What "hp" and "DV" mean depends on which columns the table has.
    """
    fields = {cell.field for cell in cells}
    blank = [
        column for column in columns if column.field in ("hp", "hp_max", "dv", "hit_die") and column.field not in fields
    ]
    return cells + [Cell(column.field, "", column.place, column.header) for column in blank]


def pasted_roster(lines: Sequence[TextLine], parsed: ParsedFile) -> list[list[Cell]] | None:
    """Return the cells of each army in a table within a text, or None if it is only labels beside their values."""
    rows = [
        WorksheetRow(line.number, line.cells[: limits.COLUMNS]) for line in lines if any(line.cells[: limits.COLUMNS])
    ]
    table = find_layout(Worksheet("", rows)) if len(rows) > 1 else None
    if not table or (
        table.is_turned and (len(table.grid.rows) < 3 or any(_score(row.cells) for row in table.grid.rows[1:]))
    ):
        return None
    header = table.grid.rows[table.header].cells
    if not table.is_turned and any(cell[:1].isdigit() or cell[:1] in ("+", "−") for cell in header if cell):
        return None
    columns = _columns(table, "", {})
    _warn_of_unknown(columns, parsed)
    return [_with_empty_columns(cells, columns) for cells in _rows(table, columns, parsed)]
