from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.access import Seat
from campaigns.models import Faction
from campaigns.web.date_fields import DatedForm, chosen_date, date_fields
from campaigns.web.forms import refusals_on
from campaigns.web.recaps import LONGEST
from rulesets.core.calendar import Date
from rulesets.core.text import Refusal, phrase
from theater.models import JournalEntry
from theater.models.journal import LONGEST_ENTRY

EVERYONE = "everyone"
PRIVATE = "private"


class Prose(forms.CharField):
    widget = forms.Textarea

    def to_python(self, value: Any) -> str | None:
        """Count a line break as one character, as the browser's own limit does."""
        return super().to_python(value.replace("\r\n", "\n") if value else value)


class JournalForm(DatedForm[JournalEntry]):
    text = Prose(
        label=gettext_lazy("What happened"),
        max_length=LONGEST_ENTRY,
        help_text=gettext_lazy("Markdown works: **bold**, *italic*, lists and links."),
        widget=forms.Textarea({"rows": 7, "autofocus": True}),
    )
    readers = forms.ChoiceField(label=gettext_lazy("Who may read it"))

    class Meta:
        model = JournalEntry
        fields = ["text"]

    def __init__(self, *args: Any, seat: Seat, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        entry = self.instance
        self._sides = {
            side.key: side for side in Faction.current(self.campaign) if seat.is_on(side) or side == entry.side
        }
        is_gms_own = seat.is_gm and (not entry.pk or entry.author == seat.user)
        field: Any = self.fields["readers"]
        field.choices = [
            (EVERYONE, _("Everyone")),
            *((key, _("One side: %(side)s") % {"side": side}) for key, side in self._sides.items()),
            (PRIVATE, _("The GM only") if is_gms_own else _("Its author and the GM")),
        ]
        if entry.pk and not entry.is_public:
            field.initial = entry.side.key if entry.side else PRIVATE

    def complete(self) -> None:
        entry = self.instance
        super().complete()
        entry.is_public = self.cleaned_data["readers"] == EVERYONE
        entry.side = self._sides.get(self.cleaned_data["readers"])


class DateForm(forms.Form):
    """One end of a span."""

    def __init__(self, data: Any, today: Date, initial: Date, prefix: str) -> None:
        super().__init__(data, prefix=prefix)
        self.today = today
        self.fields.update(date_fields(today, initial))

    def clean(self) -> None:
        with refusals_on(self):
            if not self.errors:
                self.day = chosen_date(self.today, self.cleaned_data).day


class SpanForm:
    """The first and the last day of a span."""

    def __init__(self, data: Any, today: Date, initial: range) -> None:
        self.today = today
        self.first = DateForm(data, today, today._replace(day=initial.start), "first")
        self.last = DateForm(data, today, today._replace(day=initial[-1]), "last")

    @property
    def ends(self) -> list[tuple[str, DateForm]]:
        return [(_("First day"), self.first), (_("Last day"), self.last)]

    def days(self) -> range | None:
        """Return the days that were typed, up to today. If there are none, put the reason on the form."""
        if not all([self.first.is_valid(), self.last.is_valid()]):
            return None
        with refusals_on(self.first):
            if self.first.day > self.today.day:
                raise Refusal(phrase("That day has not come yet. Today: {date}.", date=self.today.words))
            if self.first.day > self.last.day:
                raise Refusal(phrase("The first day is after the last."))
            return range(self.first.day, min(self.last.day, self.today.day) + 1)
        return None


class RecapForm(forms.Form):
    text = Prose(
        label=gettext_lazy("The text, to edit and post"),
        max_length=LONGEST,
        help_text=gettext_lazy("Up to 2,000 characters, which is one Discord message."),
        widget=forms.Textarea({"rows": 16}),
    )
