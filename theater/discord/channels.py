"""What the GM does to a channel. None of it is in the chronicle, and none of it waits for Discord."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.jobs import queue
from campaigns.models import Campaign, Faction
from campaigns.web.markup import DISCORD
from rulesets.core.text import Refusal, phrase
from theater.discord import addresses, delivery, sources, topics
from theater.models import Channel, Post

TABLE = "table"
"""Stands for the whole table, where a page's address or a menu names a side."""
DELAY = timedelta(seconds=2)
"""Between a change and its posts, so that a run of changes is planned for once."""


def of(campaign: Campaign) -> QuerySet[Channel]:
    return campaign.channel_set.filter(Q(side=None) | Q(side__retired=False)).select_related("side")


def wake(campaign: Campaign) -> None:
    """See that each of the campaign's channels has a job coming. Every write to a campaign ends with this."""
    for channel in campaign.channel_set.only("campaign", "key", "version"):
        queue.enqueue_once(seat=Seat(campaign), name=delivery.TASK, subject=channel, due=timezone.now() + DELAY)


def save(*, seat: Seat, side: Faction | None, typed: str, language: str, ticked: Collection[str]) -> None:
    """Save the table's or a side's channel. With no address typed, it keeps the one that it has."""
    campaign = seat.campaign
    with chronicle.writing(campaign):
        channel = campaign.channel_set.filter(side=side).first() or Channel(campaign=campaign, side=side)
        if typed or not channel.pk:
            _set_address(channel, addresses.parse(typed))
        channel.language = language
        channel.topics = {
            name: channel.topics[name] if name in channel.topics else topics.TOPICS[name].mark(campaign)
            for name in ticked
        }
        channel.save()


def _set_address(channel: Channel, address: addresses.Address) -> None:
    for other in of(channel.campaign).exclude(pk=channel.pk):
        known = addresses.unseal(other.sealed_address)
        if known and (known.number, known.thread) == (address.number, address.thread):
            reason = phrase("That webhook is already used, for other readers: {readers}.", readers=str(other))
            raise Refusal(reason, "address")
    if channel.pk and addresses.unseal(channel.sealed_address) != address:
        # A webhook can change only its own messages. Those of the old one stay, and are not posted again.
        channel.posts.filter(Q(text=F("shown")) | Q(text="")).delete()
        channel.posts.update(shown="", message_id="")
        channel.topics = {}
    channel.sealed_address = addresses.seal(address)
    _clear_problems(channel)


def _clear_problems(channel: Channel) -> None:
    # Only a wait for a retry is cut short: not Discord's own, nor the lease of a request under way.
    if channel.problem:
        channel.free_at = timezone.now()
    channel.problem = ""
    channel.failures = 0
    channel.is_stopped = False
    Post.objects.filter(channel=channel.pk).update(problem="")


def retry(*, seat: Seat, channel: Channel) -> None:
    with chronicle.writing(seat.campaign):
        channel.refresh_from_db()
        _clear_problems(channel)
        channel.save()


def give_up(*, seat: Seat, channel: Channel, post: int) -> None:
    """Stop trying a post that has failed, as when the GM has found it in the channel after all."""
    with chronicle.writing(seat.campaign):
        channel.posts.filter(pk=post).exclude(problem="").update(problem="", shown=F("text"))


def remove(*, seat: Seat, channel: Channel) -> None:
    """Forget a channel and its address. Its messages stay in Discord."""
    with chronicle.writing(seat.campaign):
        queue.about(channel).delete()
        Channel.objects.filter(pk=channel.pk).delete()


def send(*, seat: Seat, channel: Channel | None, source: sources.Source, text: str) -> None:
    """Post a text that the GM has read. If its source has been posted already, that message is edited."""
    with chronicle.writing(seat.campaign):
        if not (channel and Channel.objects.filter(pk=channel.pk).exists()):
            raise Refusal(phrase("These readers have no Discord channel. Add one in Settings."))
        if not sources.standing_stamps(seat.campaign, {source.stamp}):
            raise Refusal(phrase("Part of what this tells has been undone since. Read it over, then send it again."))
        wanted = {"text": text, "stamp": source.stamp, "is_by_hand": True, "problem": ""}
        channel.posts.update_or_create(topic=source.topic, source=source.name, defaults=wanted)


def send_test(*, seat: Seat, channel: Channel) -> None:
    """Post a test, unless one is still on its way."""
    with chronicle.writing(seat.campaign), translation.override(channel.language):
        if not delivery.waiting(channel).filter(topic="test").exists():
            words = _("Banneret can post here. Readers: %(readers)s.") % {"readers": channel}
            text = f"{DISCORD.bold(seat.campaign.name)}\n{DISCORD.escape(words)}"
            send(
                seat=seat, channel=channel, source=sources.Source("test", timezone.now().isoformat(), "test"), text=text
            )
