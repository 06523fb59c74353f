from typing import Any, NamedTuple, TypeVar

from django import forms

from armies.models.tables import ChangedTables
from campaigns.i18n import translate
from campaigns.web.forms import RecordForm
from rulesets.core.text import Text

Edited = TypeVar("Edited", bound=ChangedTables)


class TableFields(NamedTuple):
    name: Text
    columns: list[Text]
    rows: list[tuple[str, Text, list[forms.BoundField]]]
    """For each row: what the dice show if the table is rolled on, the row's name, and the fields of its numbers."""


class TablesForm(RecordForm[Edited]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, column, usual in self.instance.tables.cells():
            label = translate(self.instance.tables.words(name))
            number = self.instance.changed.get(name)
            field: forms.Field
            if column.is_switch:
                field = forms.BooleanField(initial=bool(number))
            elif column.is_whole:
                field = forms.IntegerField(min_value=int(column.lowest), max_value=int(column.highest), initial=number)
            else:
                field = forms.FloatField(min_value=column.lowest, max_value=column.highest, initial=number)
            field.label = label
            field.required = False
            field.widget.attrs["aria-label"] = label
            if not column.is_switch:
                field.widget.attrs["placeholder"] = translate(usual)
            self.fields[name] = field

    @property
    def grids(self) -> list[TableFields]:
        grids = []
        for name, table in self.instance.tables.items():
            rows = []
            for row, (words, _usual) in table.rows.items():
                fields = [self[f"{name}.{row}.{column}"] for column in table.columns]
                rows.append((row if table.is_rolled else "", words, fields))
            grids.append(TableFields(table.name, [column.name for column in table.columns.values()], rows))
        return grids

    def complete(self) -> None:
        typed = ((name, self.cleaned_data[name], usual) for name, _column, usual in self.instance.tables.cells())
        self.instance.changed = {
            name: number if number % 1 else int(number) for name, number, usual in typed if number not in (None, usual)
        }
