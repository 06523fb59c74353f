from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from campaigns.models import Faction, Record


class Problem(models.TextChoices):
    """Why a channel or a post is waiting. None of these holds any part of an address."""

    UNREACHABLE = "unreachable", _("Discord could not be reached.")
    UNANSWERED = "unanswered", _("Discord did not answer. A new post may or may not be in the channel.")
    GONE = "gone", _("Discord no longer knows this webhook. Make a new one, and paste its address.")
    REDIRECTED = "redirected", _("The address leads elsewhere, and that is not followed. Paste it again.")
    UNREADABLE = "unreadable", _("The address was saved under another secret key, or for another host. Paste it again.")
    REFUSED = "refused", _("Discord refused the post. The webhook of a forum needs a thread.")


class Channel(Record):
    """A Discord channel, for the whole table or for one side. It is kept out of the chronicle and of backups."""

    side = models.ForeignKey(Faction, models.CASCADE, null=True, editable=False, related_name="+")
    sealed_address = models.TextField(editable=False)
    """The webhook's address, encrypted with the site's secret key, so that a copy of the database lacks it too."""
    language = models.CharField(_("language"), max_length=2, choices=settings.LANGUAGES)
    topics = models.JSONField(default=dict, editable=False)
    """For each topic that is posted, a mark of where the campaign stood when it was ticked."""
    free_at = models.DateTimeField(default=timezone.now, editable=False)
    """No request is sent before this: one is under way, or Discord has asked for a wait, or a retry is not yet due."""
    failures = models.PositiveSmallIntegerField(default=0, editable=False)
    """The requests in a row that have not got through."""
    problem = models.CharField(max_length=12, choices=Problem, blank=True, editable=False)
    is_stopped = models.BooleanField(default=False, editable=False)
    """Whether nothing more is tried until the GM has seen to the problem."""

    class Meta(Record.Meta):
        verbose_name = _("Discord channel")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.side.name if self.side else str(_("The whole table"))


class Post(models.Model):
    """One message: what it should say, and what the channel shows. Delivery makes the two agree."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="posts")
    topic = models.CharField(max_length=12)
    source = models.CharField(max_length=130)
    """Names what the post is about, within its topic."""
    stamp = models.CharField(max_length=80, blank=True)
    """Names the state of that source which the text tells of."""
    is_by_hand = models.BooleanField(default=False)
    text = models.TextField(blank=True)
    """Empty once there is nothing to show."""
    shown = models.TextField(blank=True)
    message_id = models.CharField(max_length=30, blank=True)
    unanswered = models.PositiveSmallIntegerField(default=0)
    """The times that it went out as a new message and no answer came. Each may have left a copy in the channel."""
    problem = models.CharField(max_length=12, choices=Problem, blank=True)
    """If set, the post is passed over until the GM tries it again."""
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["channel", "topic", "source"], name="one_post_a_source")]

    def __str__(self) -> str:
        return f"{self.topic}: {self.source}"

    @property
    def is_waiting(self) -> bool:
        return self.text != self.shown
