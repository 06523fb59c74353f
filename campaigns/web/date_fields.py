"""The three fields in which a date is typed: day, month and year, or with no calendar, turn, week and day."""

from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.translation import gettext as _

from campaigns.i18n import choices
from campaigns.web.forms import Edited, RecordForm
from rulesets.core.calendar import DAYS_A_WEEK, Date
from rulesets.core.months import CalendarDay

LAST_TURN = 10_000
LAST_WEEK = 99


def date_fields(today: Date, initial: Date) -> dict[str, forms.Field]:
    """Make the fields for a date in today's calendar."""
    if today.calendar:
        shown = today.calendar.day_at(initial.day + today.period.offset)
        months = {number: month.name for number, month in enumerate(today.calendar.months, 1)}
        return {
            "day": forms.IntegerField(label=_("Day"), min_value=1, initial=shown.day),
            "month": forms.TypedChoiceField(label=_("Month"), choices=choices(months), coerce=int, initial=shown.month),
            "year": forms.IntegerField(label=_("Year"), initial=shown.year),
        }
    week, day = divmod(initial.day_of_turn, DAYS_A_WEEK)
    return {
        "turn": forms.IntegerField(label=_("Turn"), min_value=1, max_value=LAST_TURN, initial=initial.turn),
        "week": forms.IntegerField(label=_("Week"), min_value=1, max_value=LAST_WEEK, initial=week + 1),
        "day": forms.IntegerField(label=_("Day"), min_value=1, max_value=DAYS_A_WEEK, initial=day + 1),
    }


def chosen_date(today: Date, cleaned: Mapping[str, Any]) -> Date:
    """Return the date that `date_fields` hold, or raise a Refusal if there is no such day."""
    if today.calendar:
        return today.find(CalendarDay(cleaned["year"], cleaned["month"], cleaned["day"]))
    return today.find_in_turn(cleaned["turn"], cleaned["week"], cleaned["day"])


class DatedForm(RecordForm[Edited]):
    """A form for a record that has a `day`, and its `date`."""

    days_ahead: ClassVar[int] = 0
    """How far from today a new record's date is at first."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        record: Any = self.instance
        today = self.campaign.today
        self._date_fields = date_fields(today, record.date if record.pk else today.after(self.days_ahead))
        self.fields.update(self._date_fields)

    @property
    def date_rows(self) -> list[forms.BoundField]:
        return [self[name] for name in self._date_fields]

    def complete(self) -> None:
        record: Any = self.instance
        # A date from before the present calendar cannot be typed in it, so an untouched one is kept.
        if not record.pk or self._date_fields.keys() & self.changed_data:
            record.day = chosen_date(self.campaign.today, self.cleaned_data).day
