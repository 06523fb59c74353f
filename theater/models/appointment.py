from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from armies.models import Army
from campaigns.i18n import translate
from campaigns.models import Campaign, Record
from rulesets.core.calendar import Date
from rulesets.core.text import Refusal, Text, phrase, require_between
from theater.models.map import Map

LAST_DAY = 10**8


class Appointment(Record):
    """A note or an army's arrival that the GM has scheduled, in secret. It is retired once it has been dealt with."""

    day = models.PositiveIntegerField(_("date"), default=0, editable=False)
    note = models.CharField(_("note"), max_length=200, blank=True)
    army = models.ForeignKey(Army, models.CASCADE, null=True, blank=True, verbose_name=_("army that arrives"))
    place = models.CharField(_("hex"), max_length=8, blank=True)

    is_bilingual = True

    class Meta(Record.Meta):
        verbose_name = _("scheduled event")
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return translate(self.words)

    def get_absolute_url(self) -> str:
        return self.campaign.get_absolute_url()

    @classmethod
    def waiting(cls, campaign: Campaign) -> models.QuerySet["Appointment"]:
        """Return those that are due or still to come, soonest first."""
        return campaign.appointment_set.filter(retired=False).prefetch_related("army")

    @property
    def date(self) -> Date:
        return self.campaign.date_of(self.day)

    @property
    def words(self) -> Text:
        if not self.army:
            return self.note
        arrival = phrase("Arrival of {army}", army=self.army.name)
        if self.place:
            arrival = phrase("Arrival of {army} at {place}", army=self.army.name, place=self.place)
        return phrase("{entry} ({value})", entry=arrival, value=self.note) if self.note else arrival

    def check_rules(self) -> None:
        require_between(self.day, 0, LAST_DAY, phrase("Day"), "day")
        if self.place and not self.army_id:
            raise Refusal(phrase("Choose the army that arrives in this hex."), "army")
        if not (self.note or self.army_id):
            raise Refusal(phrase("Write a note, or choose an army."), "note")

    def check_change(self, stored: Self | None) -> None:
        today = self.campaign.today
        if self.differs(stored, "day") and self.day <= today.day:
            raise Refusal(phrase("Choose a day after today: {date}.", date=today.words), "day")
        if self.place and self.differs(stored, "place") and (found := Map.of(self.campaign)):
            found.hex_map.find(self.place, "place")
