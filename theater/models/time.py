from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.dates import WEEKDAYS
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import stored_name
from campaigns.models import Campaign, ChronicleEntry, Record, between
from theater.models.map import Map

LONGEST_ADVANCE = 400
MOST_HOURS = 31 * 24


class Advance(Record):
    """A number of days, or else of hours, that are to pass. Each day or hour is one job, and one transaction."""

    days = models.PositiveIntegerField()
    days_done = models.PositiveIntegerField(default=0)
    hours = models.PositiveIntegerField(default=0)
    hours_done = models.PositiveIntegerField(default=0)
    stops_for_news = models.BooleanField(default=False)
    """Whether to stop when a headquarters learns of the enemy. An advance always stops when enemies meet."""
    finished = models.BooleanField(default=False)
    scheduled = models.BooleanField(default=False)
    asks = models.JSONField(default=list)
    """The purposes of the checks that the table rolls itself."""
    rolls = models.JSONField(default=list)
    """The rolls that are already known for the day under way."""
    wanted = models.JSONField(default=list)
    """The dice that the advance has stopped to ask for."""
    deserters = models.JSONField(default=list)
    """The keys of armies that would disband today. A scheduled advance stops for them, until the GM lets them go."""
    lets_desert = models.BooleanField(default=False)
    paused_for = models.JSONField(default=list)
    """Why a scheduled advance has paused as a day began. Each reason is a string, or one for each language."""
    resumes_itself = models.BooleanField(default=False)
    """Whether that pause ends once nothing is waiting, with no word from the GM."""
    entry = models.ForeignKey(ChronicleEntry, models.SET_NULL, null=True, related_name="+")

    class Meta(Record.Meta):
        constraints = [
            *Record.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(finished=False), name="one_advance_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.done}/{self.length}"

    def get_absolute_url(self) -> str:
        """Return the page on which the advance's progress is watched."""
        on_the_map = self.hours and Map.of(self.campaign)
        return on_the_map.get_absolute_url() if on_the_map else self.campaign.get_absolute_url()

    @property
    def length(self) -> int:
        return self.hours or self.days

    @property
    def done(self) -> int:
        return self.hours_done or self.days_done

    @property
    def pause_reasons(self) -> list[str]:
        return [stored_name(reason) for reason in self.paused_for]

    @classmethod
    def under_way(cls, campaign: Campaign) -> "Advance | None":
        return cls.objects.filter(campaign=campaign, finished=False).first()


class Schedule(models.Model):
    """A schedule by which time passes by itself, at a real hour, for play by post."""

    campaign = models.OneToOneField(Campaign, models.CASCADE)
    days = models.PositiveIntegerField(_("days that pass each time"), default=7, validators=between(1, LONGEST_ADVANCE))
    weekday = models.IntegerField(
        _("day of the week"), null=True, blank=True, default=6, choices=[(None, _("every day")), *WEEKDAYS.items()]
    )
    hour = models.TimeField(_("hour"), default=time(20))
    zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    due = models.DateTimeField(null=True, editable=False, db_index=True)
    """The time of the next advance, or None while the schedule is switched off."""

    def __str__(self) -> str:
        return f"{self.campaign}: {self.due}"

    @property
    def local_due(self) -> datetime | None:
        """Return `due` in the schedule's time zone, as a naive datetime so that a template shows it as it is."""
        return self.due.astimezone(ZoneInfo(self.zone)).replace(tzinfo=None) if self.due else None

    def next_after(self, moment: datetime) -> datetime:
        zone = ZoneInfo(self.zone)
        days = (moment.astimezone(zone).date() + timedelta(ahead) for ahead in range(9))
        ticks = (
            datetime.combine(day, self.hour, zone).astimezone(UTC)
            for day in days
            if self.weekday in (None, day.weekday())
        )
        return next(tick for tick in ticks if tick > moment)
