"""What the overview says when posts have stopped getting through."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from campaigns.models import Campaign
from theater.alerts import Alert, Cure
from theater.discord import channels


def discord_alerts(campaign: Campaign) -> Iterator[Alert]:
    if channels.of(campaign).filter(Q(is_stopped=True) | Q(posts__problem__gt="")).exists():
        url = reverse("discord", args=[campaign.key])
        yield Alert(_("Posts are not getting through to Discord."), url, cures=[Cure(_("See why"), url)])
