"""A ruleset's numbers, in tables that the GM can edit. A number is known as `table.row.column`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rulesets.core.text import Refusal, Text, phrase, require_between, require_one_of


class TableColumn(NamedTuple):
    name: Text
    lowest: float = -99
    highest: float = 99
    is_whole: bool = True

    @property
    def is_switch(self) -> bool:
        return self.is_whole and (self.lowest, self.highest) == (0, 1)


class Table(NamedTuple):
    name: Text
    columns: dict[str, TableColumn]
    rows: dict[str, tuple[Text, tuple[float, ...]]]
    is_rolled: bool = False
    """Whether the keys of the rows are what the dice show."""


class Tables(dict[str, Table]):
    def cells(self) -> Iterator[tuple[str, TableColumn, float]]:
        """Yield each number's name, its column and its default."""
        for name, table in self.items():
            for row, (_words, numbers) in table.rows.items():
                for (column, limits), number in zip(table.columns.items(), numbers, strict=True):
                    yield f"{name}.{row}.{column}", limits, number

    def defaults(self) -> dict[str, float]:
        return {name: number for name, _column, number in self.cells()}

    def names(self, table: str) -> dict[str, Text]:
        """Return the label of each row of a table, by the row's key."""
        return {row: words for row, (words, _numbers) in self[table].rows.items()}

    def words(self, name: str) -> Text:
        """Word a number's name as its table, its row and its column."""
        table, row, column = name.split(".")
        return self[table].name, self[table].rows[row][0], self[table].columns[column].name

    def check(self, changed: Mapping[str, float]) -> None:
        """Refuse a changed number that is unknown, out of its range, or a fraction in a whole column."""
        columns = {name: column for name, column, _number in self.cells()}
        for name, number in changed.items():
            table = name.partition(".")[0]
            require_one_of(name, (each for each in columns if each.partition(".")[0] == table), phrase("table entry"))
            require_between(number, columns[name].lowest, columns[name].highest, name, name)
            if columns[name].is_whole and number % 1:
                raise Refusal(phrase("{what} must be a whole number, not {value}.", what=name, value=number), name)

    def require_rising(self, changed: Mapping[str, float], table: str, column: str) -> None:
        """Refuse changes that leave a number of this column below the number in the row above."""
        numbers = self.defaults() | dict(changed)
        highest = float("-inf")
        for row in self[table].rows:
            name = f"{table}.{row}.{column}"
            if numbers[name] < highest:
                raise Refusal(phrase("{what} must not be less than the row above.", what=self.words(name)), name)
            highest = numbers[name]
