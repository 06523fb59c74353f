"""CSV and xlsx, to and from rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import WorkSheetParser

from rulesets.core import limits
from rulesets.core.text import Refusal, phrase

DELIMITERS = "\t;,|"
_FORMULA = r"[=+\-@\t\r]"
LAST_ROW = 2**20
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
Value = str | int | None


class WorksheetRow(NamedTuple):
    number: int
    cells: tuple[str, ...]


class Worksheet(NamedTuple):
    name: str
    rows: list[WorksheetRow]
    """The rows that are not empty."""
    across: tuple[int, ...] = ()
    """For a worksheet that has been transposed, the original row number of each column."""


def _grid(name: str, rows: Iterable[tuple[int, Mapping[int, str]]]) -> Worksheet:
    """Build a grid from each row's number and its cells that are not empty, by their column's number."""
    kept = []
    cells = 0
    for number, filled in rows:
        if width := max(filled, default=0):
            cells += width
            limits.require_at_most(width, limits.COLUMNS, phrase("columns"))
            limits.require_at_most(cells, limits.CELLS, phrase("cells"))
            kept.append(WorksheetRow(number, tuple(filled.get(column, "") for column in range(1, width + 1))))
            limits.require_at_most(len(kept), limits.ROWS, phrase("rows"))
    return Worksheet(name, kept)


def _unguarded(cell: str) -> str:
    """Return a CSV cell's text, without the guards that keep a spreadsheet from taking it for a formula."""
    plain = cell.strip().replace("\r\n", "\n")
    if as_text := re.fullmatch(r'="([^"]*)"', plain):
        return as_text[1]
    return plain[1:] if re.match(f"'+{_FORMULA}", plain) else plain


def read_csv(text: str, delimiter: str, *, is_sample: bool = False) -> Worksheet:
    """Read a CSV, and refuse one with an unclosed quotation mark. A sample may be cut anywhere, and is not checked."""
    # A quote that is still open on the last line swallows this extra line, and so is detected.
    lines = [*io.StringIO(text, newline=""), "\n"]
    dialect: dict[str, Any] = {"delimiter": delimiter, "skipinitialspace": delimiter != "\t"}
    reader = csv.reader(lines, **dialect)
    start = 0

    def rows() -> Iterator[tuple[int, dict[int, str]]]:
        nonlocal start
        for number, row in enumerate(reader, 1):
            if reader.line_num > start + 1 and not is_sample:
                # Text after a closing quote is harmless within one line. Across several, rows would be lost.
                next(csv.reader(lines[start : reader.line_num], strict=True, **dialect))
            start = reader.line_num
            yield number, {column: value for column, cell in enumerate(row, 1) if cell and (value := _unguarded(cell))}

    try:
        return _grid("", rows())
    except csv.Error as error:
        if reader.line_num > start + 1:
            raise Refusal(
                phrase(
                    "Line {number} opens a quotation mark that is not closed, and would take in what follows. "
                    "Close it, or remove it.",
                    number=start + 1,
                )
            ) from None
        raise Refusal(
            phrase("Line {number} cannot be read as CSV: {fault}.", number=start + 1, fault=str(error))
        ) from None


def _as_text(cell: Mapping[str, Any], formula: Mapping[str, Any]) -> str:
    value = cell["value"]
    if value is None:
        # No spreadsheet has computed this formula yet. Its text is kept, to be shown as unreadable.
        return str(formula["value"]) if formula["data_type"] == "f" and cell["data_type"] == "n" else ""
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()


def read_xlsx(content: bytes) -> list[Worksheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(each.file_size for each in archive.infolist()) > limits.UNPACKED_BYTES:
                raise Refusal(
                    phrase(
                        "Unpacked, this workbook is too large: the limit is {most} MB.",
                        most=limits.UNPACKED_BYTES // limits.MB,
                    )
                )
            if "xl/workbook.xml" not in archive.namelist():
                raise Refusal(phrase("This kind of file cannot be read. Save it as xlsx or CSV."))
            tabs = openpyxl.load_workbook(io.BytesIO(content), read_only=True).worksheets
            limits.require_at_most(len(tabs), limits.TABS, phrase("tabs"))
            grids = (_grid(tab.title if len(tabs) > 1 else "", _rows_of(tab)) for tab in tabs)
            return [grid for grid in grids if grid.rows]
    except Refusal:
        raise
    except Exception as error:
        # A damaged workbook can make the zip, XML and openpyxl layers raise nearly anything.
        raise Refusal(
            phrase("This workbook is damaged ({fault}). Open it and save it again.", fault=type(error).__name__)
        ) from None


def _parse(tab: Any, *, data_only: bool) -> Iterator[tuple[int, list[dict[str, Any]]]]:
    """Yield just the rows and cells that the file holds. openpyxl's `iter_rows` would fill in every gap."""
    book = tab.parent
    with tab._get_source() as source:
        parser = WorkSheetParser(
            source, tab._shared_strings, data_only, book.epoch, book._date_formats, book._timedelta_formats
        )
        yield from parser.parse()


def _rows_of(tab: Any) -> Iterator[tuple[int, dict[int, str]]]:
    stored = 0
    both = zip(_parse(tab, data_only=True), _parse(tab, data_only=False), strict=True)
    for (number, cells), (_number, formulas) in both:
        if not 1 <= number <= LAST_ROW:
            raise Refusal(
                phrase(
                    "This workbook names row {number}, and a spreadsheet ends at row {last}.",
                    number=number,
                    last=LAST_ROW,
                )
            )
        stored += max(1, len(cells))
        limits.require_at_most(stored, limits.CELLS, phrase("cells"))
        pairs = zip(cells, formulas, strict=True)
        yield number, {cell["column"]: text for cell, formula in pairs if (text := _as_text(cell, formula))}


def write_csv(rows: Iterable[Sequence[Value]], *, french: bool) -> bytes:
    """Write a CSV that Excel opens with a double click, in English or in French.

    A leading apostrophe keeps a name from being taken for a formula.
    """
    written = io.StringIO()
    csv.writer(written, delimiter=";" if french else ",").writerows(
        [f"'{cell}" if isinstance(cell, str) and re.match(f"'*{_FORMULA}", cell) else cell for cell in row]
        for row in rows
    )
    return written.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Sequence[Sequence[Value]], *, text_columns: Iterable[int] = ()) -> bytes:
    """Write a workbook. `text_columns` are formatted as text, so that a 1/2 typed later does not become a date."""
    workbook = openpyxl.Workbook()
    tab = workbook.worksheets[0]
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            cell = tab.cell(number, place, _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type = "s"
                cell.number_format = "@"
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
