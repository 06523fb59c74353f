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
    """What the dice show, if it is rolled on; the row's name; its numbers."""


class TablesForm(RecordForm[Edited]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, column, usual in self.instance.tables.cells():
            label, number = translate(self.instance.tables.words(name)), self.instance.changed.get(name)
            field: forms.Field
            if column.is_switch:
                field = forms.BooleanField(initial=bool(number))
            elif column.is_whole:
                field = forms.IntegerField(min_value=int(column.lowest), max_value=int(column.highest), initial=number)
            else:
                field = forms.FloatField(min_value=column.lowest, max_value=column.highest, initial=number)
            field.label, field.required, self.fields[name] = label, False, field
            field.widget.attrs |= {"aria-label": label} | (
                {} if column.is_switch else {"placeholder": translate(usual)}
            )

    @property
    def grids(self) -> list[TableFields]:
        return [
            TableFields(
                table.name,
                [column.name for column in table.columns.values()],
                [
                    (row * table.is_rolled, words, [self[f"{name}.{row}.{column}"] for column in table.columns])
                    for row, (words, _usual) in table.rows.items()
                ],
            )
            for name, table in self.instance.tables.items()
        ]

    def complete(self) -> None:
        typed = ((name, self.cleaned_data[name], usual) for name, _column, usual in self.instance.tables.cells())
        self.instance.changed = {
            name: number if number % 1 else int(number) for name, number, usual in typed if number not in (None, usual)
        }
