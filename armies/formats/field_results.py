"""The base of the field parsers, which stores a cell's value, asks about it, or keeps it in the notes."""

import re
from collections.abc import Sequence

from armies.fields import FIELDS
from armies.formats import figures
from armies.formats.entries import EntryMatcher
from armies.formats.labels import LISTS
from armies.formats.normalize import fold, stem
from armies.formats.reading import Cell, ParsedArmy, excerpt
from rulesets.core.text import Text, phrase

RANGES = {name: field.limits for name, field in FIELDS.items() if field.limits} | {"leadership": (-9, 99)}
_UNITS = re.compile(
    r"(?:(?:bp|pc|build points?|points? de construction|hex(?:es|s|agones?)?|cases?|hp|pv|xp|px|ranks?|rangs?|base|de base)\b"
    r"|(?:per|a|par) (?=[wdsj])|weeks?|wk|weekly|day|semaine|sem|jour|[ /().,;:|])*"
)
_FRENCH = {"pv", "fpa", "ma", "vdef", "taille", "vitesse", "nom", "fp", "tactique", "consommation", "moral"}


class FieldResults:
    def __init__(self, cells: Sequence[Cell], matcher: EntryMatcher) -> None:
        self.found = ParsedArmy(cells[0].place)
        self.matcher = matcher
        self.stated = self.found.stated
        self.fields = {cell.field for cell in cells}
        self.french = any(stem(cell.label) in _FRENCH for cell in cells)
        self.places: dict[str, Cell] = {}

    def _set(self, name: str, value: object, cell: Cell) -> None:
        if name in RANGES and isinstance(value, int) and not RANGES[name][0] <= value <= RANGES[name][1]:
            lowest, highest = RANGES[name]
            self._ask(
                name,
                cell,
                phrase(
                    "“{text}” is not from {lowest} to {highest}. What is it?",
                    text=excerpt(written(cell)),
                    lowest=lowest,
                    highest=highest,
                ),
            )
        elif self.stated.setdefault(name, value) != value:
            self.found.keep(
                cell.place,
                written(cell),
                phrase(
                    "“{text}” differs from what was given before. The first counts, and this is kept in the notes.",
                    text=excerpt(written(cell)),
                ),
            )
        self.places.setdefault(name, cell)

    def _ask(self, name: str, cell: Cell, words: Text = "") -> None:
        self.found.kept.append(written(cell))
        self.found.ask(
            name, cell.place, words or phrase("“{text}” could not be read. What is it?", text=excerpt(written(cell)))
        )

    def _leftover(self, cell: Cell, rest: str) -> None:
        """Handle the text after a value: drop a unit, read a list after a comma, and keep the rest in the notes.

        An aside in brackets is kept silently, and anything else with a remark.
        """
        listed = rest.lstrip(" ,")
        if rest.lstrip().startswith(",") and (field := self.matcher.list_named_by(listed)):
            self._list(Cell(field, listed, cell.place))
        elif not _UNITS.fullmatch(fold(rest[:200])):
            if rest.startswith(("(", "[")) and rest.rstrip(" .;,").endswith((")", "]")):
                self.found.kept.append(written(cell))
            else:
                self.found.keep(
                    cell.place,
                    written(cell),
                    phrase(
                        "Only the start of “{text}” was read. It is kept whole in the notes.",
                        text=excerpt(written(cell)),
                    ),
                )

    def _unread(self, cell: Cell) -> None:
        self.found.keep(cell.place, written(cell))

    def _notes(self, cell: Cell) -> None:
        self.stated["notes"] = f"{self.stated['notes']}\n{cell.text}" if "notes" in self.stated else cell.text

    def _text(self, cell: Cell) -> None:
        self._set(cell.field, one_line(cell.text), cell)

    def _list(self, cell: Cell) -> None:
        self.matcher.read(self.found, LISTS[cell.field], cell.text, cell.place, immune=cell.field == "immunities")

    def _flag(self, cell: Cell) -> None:
        flag = figures.yes_or_no(cell.text)
        if flag is None:
            self._unread(cell)
        elif flag:
            self.stated[cell.field] = True

    def _choice(self, cell: Cell) -> None:
        if value := figures.CHOICES[cell.field].get(stem(cell.text)):
            self._set(cell.field, value, cell)
        else:
            self._unread(cell)


def one_line(text: str) -> str:
    return re.sub(r"[\0-\x1f]+", " ", text)


def written(cell: Cell) -> str:
    """Return the cell as it was written, with its label."""
    return f"{cell.label}: {cell.text}" if cell.label else cell.text
