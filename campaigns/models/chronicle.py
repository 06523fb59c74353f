from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.campaign import Record
from campaigns.models.faction import Faction


class ChronicleEntry(Record):
    """One change to a campaign. An entry that has been undone is retired."""

    at = models.DateTimeField(default=timezone.now, editable=False)
    minute = models.PositiveBigIntegerField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    deed = models.CharField(max_length=40)
    """The slug of the entry's `ChangeType`. Backups store it under this name."""
    subject = models.JSONField()
    """The name of what was changed: a string, or one for each language."""
    reason = models.CharField(max_length=200, blank=True)
    battle_key = models.SlugField(max_length=80, blank=True)
    corrects = models.ForeignKey("self", models.SET_NULL, null=True, related_name="corrections")
    changes = models.JSONField(default=list)
    """For each record: its `model`, `key` and `name`, and its `fields`, each with its value before and after."""
    figures = models.JSONField(default=list)
    """Derived figures that changed, which undo need not restore. Each has a `name`, `figure`, `before` and `after`."""
    mentions = models.TextField(blank=True)
    """The keys of the records that the entry is about, each between spaces, to filter by."""

    class Meta(Record.Meta):
        ordering = ["-pk"]
        indexes = [models.Index(fields=["campaign", "retired", "id"], name="chronicle_revision")]

    def __str__(self) -> str:
        return f"{self.deed}: {self.subject}"

    def get_absolute_url(self) -> str:
        return reverse("chronicle-entry", args=[self.campaign.key, self.key])

    def changes_to(self, model: str) -> dict[str, dict[str, list[Any]]]:
        """Return the changed fields, each before and after, of this model's records, by their keys."""
        return {each["key"]: each["fields"] for each in self.changes if each["model"] == model}


class EventKinds(models.TextField):  # type: ignore[type-arg]
    """The kinds of a passage's events, between spaces, so that a search need not read the events themselves."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        model_instance.kinds = f" {' '.join(sorted({event['kind'] for event in model_instance.events}))} "
        return str(model_instance.kinds)


class Passage(models.Model):
    """What happened on one day of an entry, with its dice."""

    entry = models.ForeignKey(ChronicleEntry, models.CASCADE, related_name="passages")
    minute = models.PositiveBigIntegerField()
    events = models.JSONField()
    names = models.JSONField()
    """The names that the passage's armies had at the time, by key."""
    kinds = EventKinds(default="", editable=False)

    class Meta:
        ordering = ["pk"]
        # In a row, the kinds lie behind the events, which are long.
        indexes = [models.Index(fields=["entry", "minute", "kinds"], name="passage_kinds")]

    def __str__(self) -> str:
        return f"{self.entry}, minute {self.minute}"


class LedgerLine(models.Model):
    """One change to a treasury. The lines of entries that have not been undone add up to the treasury."""

    entry = models.ForeignKey(ChronicleEntry, models.CASCADE, related_name="ledger")
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="ledger")
    minute = models.PositiveBigIntegerField()
    amount = models.BigIntegerField()
    purpose = models.CharField(max_length=20)
    name = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["faction", "purpose", "entry", "amount"], name="ledger_sums")]

    def __str__(self) -> str:
        return f"{self.amount:+} {self.purpose}"
