from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.files import disk
from campaigns.models.campaign import Campaign

LATE = timedelta(seconds=4)


class Job(models.Model):
    """Work that must happen once. The row is the truth; Celery only delivers it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    UNFINISHED = (State.WAITING, State.RUNNING)

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    task = models.CharField(max_length=80)
    subject_model = models.CharField(max_length=80)
    subject_key = models.SlugField(max_length=80)
    subject_version = models.PositiveIntegerField()
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    attempt = models.PositiveIntegerField(default=0)
    due = models.DateTimeField(default=timezone.now)
    """When the job may next be claimed. For a running job, this is the end of its lease."""
    created = models.DateTimeField(default=timezone.now)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["state", "due"], name="job_due"),
            models.Index(fields=["campaign", "subject_key", "subject_version"], name="job_subject"),
        ]

    def __str__(self) -> str:
        return f"{self.task} ({self.state})"

    @property
    def is_outstanding(self) -> bool:
        return self.state in (*self.UNFINISHED, self.State.FAILED)

    @property
    def is_late(self) -> bool:
        """Say whether the job is still unfinished after the time that a job normally takes."""
        return self.state in self.UNFINISHED and timezone.now() - self.created > LATE

    @property
    def waits_for(self) -> str:
        """Name the likely cause of a delay: "disk", "worker", or "turn" on a site with no separate worker."""
        if disk.is_full():
            return "disk"
        return "worker" if settings.REDIS_URL else "turn"
