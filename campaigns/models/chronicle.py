from django.conf import settings
from django.db import models

from campaigns.models.campaign import Record


class ChronicleEntry(Record):
    """One change to a campaign. An entry that has been undone is retired."""

    at = models.DateTimeField(auto_now_add=True)
    minute = models.PositiveBigIntegerField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    deed = models.CharField(max_length=40)
    subject = models.JSONField()
    """A name, or one for each language."""
    changes = models.JSONField(default=list)
    """For each record: its `model`, `key` and `name`, and its `fields`, each with its value before and after."""
    figures = models.JSONField(default=list)
    """Derived figures that changed with it, which undo has no need to put back: `name`, `figure`, `before`, `after`."""

    class Meta(Record.Meta):
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.deed}: {self.subject}"
