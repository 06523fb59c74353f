"""CSV and xlsx, to and from rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rulesets import limits
from rulesets.words import Refusal
from rulesets.words import phrase as _

DELIMITERS = "\t;,|"
_FORMULA = r"[=+\-@\t\r]"
Value = str | int | None


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]


class Grid(NamedTuple):
    name: str
    rows: list[Row]
    """Those that are not empty."""
    across: tuple[int, ...] = ()
    """For one that has been turned on its side, the number of the row that each column was."""


def _grid(name: str, rows: Iterable[Sequence[str]]) -> Grid:
    kept, cells = [], 0
    for number, row in enumerate(rows, 1):
        cells += len(row)
        limits.require_at_most(cells, limits.CELLS, _("cells"))
        if any(row):
            width = max(place for place, cell in enumerate(row, 1) if cell)
            limits.require_at_most(width, limits.COLUMNS, _("columns"))
            kept.append(Row(number, tuple(row[:width])))
            limits.require_at_most(len(kept), limits.ROWS, _("rows"))
    return Grid(name, kept)


def read_csv(text: str, delimiter: str) -> Grid:
    def unguarded(cell: str) -> str:
        plain = cell.strip().replace("\r\n", "\n")
        as_text = re.fullmatch(r'="([^"]*)"', plain)
        return as_text[1] if as_text else plain[1:] if re.match(f"'+{_FORMULA}", plain) else plain

    rows = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=False
    )
    try:
        return _grid("", (list(map(unguarded, row)) for row in rows))
    except csv.Error as error:
        raise Refusal(
            _("Line {number} cannot be read as CSV: {fault}.", number=rows.line_num, fault=str(error))
        ) from None


def _as_text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        # No spreadsheet has worked it out yet. Its text is then shown as something that could not be read.
        return str(formula.value) if formula.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def read_xlsx(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(each.file_size for each in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(
                    _(
                        "Unpacked, this workbook is too large: the limit is {most} MB.",
                        most=limits.UNPACKED_BYTES // limits.MB,
                    )
                )
            if "xl/workbook.xml" not in archive.namelist():
                raise Refusal(_("This kind of file cannot be read. Save it as xlsx or CSV."))
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False)
            )
            return [grid for grid in _tabs(values, formulas) if grid.rows]
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can make the zip, XML and openpyxl layers raise nearly anything.
        raise Refusal(
            _("This workbook is damaged ({fault}). Open it and save it again.", fault=type(error).__name__)
        ) from None


def _tabs(values: Any, formulas: Any) -> Iterator[Grid]:
    def rows(computed: Any, written: Any) -> Iterator[list[str]]:
        # A writer may state a wrong size for a tab.
        computed.reset_dimensions()
        written.reset_dimensions()
        for ours, theirs in zip(computed.iter_rows(), written.iter_rows(), strict=True):
            yield [_as_text(cell, formula) for cell, formula in zip(ours, theirs, strict=True)]

    limits.require_at_most(len(values.worksheets), limits.TABS, _("tabs"))
    for computed, written in zip(values.worksheets, formulas.worksheets, strict=True):
        yield _grid(computed.title if len(values.worksheets) > 1 else "", rows(computed, written))


def write_csv(rows: Iterable[Sequence[Value]], *, french: bool) -> bytes:
    """As Excel opens it with a double click, in that language. An apostrophe keeps a name from being a formula."""
    written = io.StringIO()
    csv.writer(written, delimiter=";" if french else ",").writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(f"'*{_FORMULA}", cell) else cell for cell in row]
        for row in rows
    )
    return written.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Sequence[Sequence[Value]], *, text_columns: Iterable[int] = ()) -> bytes:
    """In `text_columns`, what is typed later stays text too: 1/2 does not become a date."""
    workbook = openpyxl.Workbook()
    tab = workbook.worksheets[0]
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            cell = tab.cell(number, place, ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            if number == 1:
                cell.font = Font(bold=True)
    for place, column in enumerate(zip(*rows, strict=True)):
        dimensions = tab.column_dimensions[get_column_letter(place + 1)]
        dimensions.width = min(40, 2 + max(len(str(value or "")) for value in column))
        if place in text_columns:
            dimensions.number_format = "@"
    tab.freeze_panes = "B2"
    workbook.save(written := io.BytesIO())
    return written.getvalue()
