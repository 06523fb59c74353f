"""The form that sets the campaign's calendar."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from campaigns.i18n import translate
from campaigns.models import Campaign
from campaigns.web.forms import RecordForm
from rulesets.core.month_lists import read_months, write_months
from rulesets.core.months import RAREST_LEAP, Calendar, CalendarDay
from rulesets.core.periods import BY_MONTHS
from rulesets.core.stock_calendars import PRESETS
from rulesets.core.text import Refusal, phrase

NO_CALENDAR = "none"


def _initial(calendar: Calendar, today: CalendarDay) -> dict[str, Any]:
    return {
        "months": write_months(calendar.months),
        "era": calendar.era,
        "leap_every": calendar.leap_every or None,
        "leap_month": translate(calendar.months[calendar.leap_month - 1].name) if calendar.leap_every else "",
        "skips_centuries": calendar.skips_centuries,
        "day": today.day,
        "month": translate(calendar.months[today.month - 1].name),
        "year": today.year,
    }


class CalendarForm(RecordForm[Campaign]):
    day = forms.IntegerField(label=_("Day"), required=False)
    month = forms.CharField(label=_("Month"), max_length=80, required=False)
    year = forms.IntegerField(label=_("Year"), required=False)
    era = forms.CharField(label=_("Era"), max_length=20, required=False)
    follows_months = forms.BooleanField(
        label=_("Turns follow months"),
        help_text=_("Pay stays every seventh day. Reserves are paid on the month’s last day."),
        required=False,
    )
    months = forms.CharField(
        label=_("Months"),
        help_text=_("One a line, with its days: “Gozran, 30”. In two languages: “April / avril, 30”."),
        widget=forms.Textarea(attrs={"rows": 12}),
        max_length=6_000,
        required=False,
    )
    leap_every = forms.IntegerField(
        label=_("Years between leap days"), min_value=0, max_value=RAREST_LEAP, required=False
    )
    leap_month = forms.CharField(label=_("Month that gains the day"), max_length=80, required=False)
    skips_centuries = forms.BooleanField(
        label=_("No leap day in a century year, unless 400 divides it"), required=False
    )

    class Meta:
        model = Campaign
        fields: list[str] = []

    def __init__(self, *args: Any, preset: str = "", **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        today = self.today = self.instance.today
        self.initial["follows_months"] = today.follows_months or not today.calendar
        if preset in PRESETS:
            self.initial.update(_initial(PRESETS[preset].calendar, PRESETS[preset].start))
        elif preset != NO_CALENDAR and today.calendar and today.in_calendar:
            self.initial.update(_initial(today.calendar, today.in_calendar))

    def _require(self, *names: str) -> None:
        for name in names:
            if self.cleaned_data[name] in (None, ""):
                raise Refusal(phrase("This calendar needs it."), name)

    def _calendar(self) -> Calendar:
        cleaned = self.cleaned_data
        calendar = Calendar(read_months(cleaned["months"]), cleaned["era"])
        calendar.check()
        if not cleaned["leap_every"]:
            return calendar
        self._require("leap_month")
        return replace(
            calendar,
            leap_every=cleaned["leap_every"],
            leap_month=calendar.find_month(cleaned["leap_month"], "leap_month"),
            skips_centuries=cleaned["skips_centuries"],
        )

    def complete(self) -> None:
        cleaned = self.cleaned_data
        weeks = self.instance.weeks_a_turn
        if cleaned["months"]:
            calendar = self._calendar()
            self._require("day", "month", "year")
            date = CalendarDay(cleaned["year"], calendar.find_month(cleaned["month"], "month"), cleaned["day"])
            changed = self.today.with_calendar(calendar, date, BY_MONTHS if cleaned["follows_months"] else weeks)
        elif cleaned["month"]:
            raise Refusal(phrase("List the months, or choose a preset."), "months")
        else:
            changed = self.today.without_calendar(weeks)
        if changed != self.today:
            self.instance.keep_dates(changed)
