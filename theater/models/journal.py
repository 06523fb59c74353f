from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Faction, Record, User
from rulesets.core.calendar import Date
from rulesets.core.text import Refusal, phrase
from rulesets.core.visibility import OWN, Viewer

LONGEST_ENTRY = 10_000


class JournalEntry(Record):
    """What a member wrote about a day. Its entry in the chronicle has the same key."""

    day = models.PositiveIntegerField(_("date"), default=0, editable=False)
    text = models.TextField(_("what happened"), max_length=LONGEST_ENTRY)
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="+")
    signature = models.CharField(max_length=150, editable=False)
    """The author's name, which stays when they leave."""
    is_public = models.BooleanField(default=False, editable=False)
    side = models.ForeignKey(Faction, models.SET_NULL, null=True, editable=False, related_name="+")
    """The side whose players may read it. An entry that is not public and has no side is its author's and the GM's."""

    class Meta(Record.Meta):
        verbose_name = _("journal entry")
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return str(_("Journal entry"))

    def get_absolute_url(self) -> str:
        return reverse("journal-entry", args=[self.campaign.key, self.key])

    @classmethod
    def read_by(cls, campaign: Campaign, viewer: Viewer, user: User | None = None) -> models.QuerySet["JournalEntry"]:
        """Return the entries that this viewer may read, and those that this user wrote."""
        entries = campaign.journalentry_set.filter(retired=False).select_related("side")
        if viewer.gm:
            return entries
        readable = models.Q(is_public=True) | models.Q(
            side__key__in=[tag.force for tag in viewer.revealed if tag.figure == OWN]
        )
        return entries.filter(readable | models.Q(author=user) if user else readable)

    @property
    def date(self) -> Date:
        return self.campaign.date_of(self.day)

    def check_change(self, stored: "JournalEntry | None") -> None:
        today = self.campaign.today
        if self.differs(stored, "day") and self.day > today.day:
            raise Refusal(phrase("That day has not come yet. Today: {date}.", date=today.words), "day")
