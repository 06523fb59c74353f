"""Delivering a channel's posts, in order and one request at a time.

A webhook takes no key by which Discord could drop a repeat, and cannot list its messages. So a new message that got no
answer is sent again, which loses nothing and may double it. An edit or a deletion can be repeated safely.
"""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns.history import chronicle
from campaigns.live import broadcast
from theater.discord import addresses, planning, topics, webhook
from theater.discord.webhook import Answer, Result
from theater.models import Channel, Post
from theater.models.discord import Problem

TASK = "theater.post_to_discord"
LEASE = timedelta(seconds=2 * (webhook.CONNECT_SECONDS + webhook.ANSWER_SECONDS))
"""How long a channel is left to a worker that may have been killed. It outlasts any request."""
BUSY = timedelta(seconds=1)
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 3600, 3600)
MOST_UNANSWERED = 2
"""After this many, the GM is asked to look in the channel."""
STOPS = {Result.NO_WEBHOOK: Problem.GONE, Result.REDIRECTED: Problem.REDIRECTED}


def waiting(channel: Channel) -> QuerySet[Post]:
    return channel.posts.exclude(text=F("shown"))


def work(channel: Channel) -> datetime | None:
    """Plan the channel's posts and make at most one request. Return when to go on, or None if nothing is left."""
    if channel.retired or channel.campaign.retired or (channel.side and channel.side.retired):
        return None
    # A change that found this job still waiting has enqueued no other, so it must have committed before the plan.
    with chronicle.locked(channel.campaign):
        channel.refresh_from_db()
    planning.plan(channel)
    if channel.is_stopped:
        return None
    if not waiting(channel).filter(problem="").exists():
        reminders = topics.reminder_times(channel.campaign).values() if "waiting" in channel.topics else ()
        return min((due for due in reminders if due > timezone.now()), default=None)

    lease = timezone.now() + LEASE
    if not Channel.objects.filter(pk=channel.pk, free_at__lte=timezone.now()).update(free_at=lease):
        return max(channel.free_at, timezone.now() + BUSY)
    channel.refresh_from_db()
    try:
        _deliver_next(channel)
    finally:
        # If the GM has pasted another address meanwhile, the lease has gone, and all this was about the old one.
        Channel.objects.filter(pk=channel.pk, free_at=lease).update(
            free_at=timezone.now() if channel.free_at == lease else channel.free_at,
            failures=channel.failures,
            problem=channel.problem,
            is_stopped=channel.is_stopped,
        )
    broadcast.announce(channel.campaign)
    return timezone.now()


def _deliver_next(channel: Channel) -> None:
    """Make the request that the oldest waiting post needs. Leave on `channel`, unsaved, how it went."""
    if not (post := waiting(channel).filter(problem="").first()):
        return
    if not (address := addresses.unseal(channel.sealed_address)):
        channel.problem = Problem.UNREADABLE
        channel.is_stopped = True
    elif post.message_id:
        _note(channel, _change(address, post))
    elif not post.text:
        # It was given up, and has no id by which to delete it.
        channel.posts.filter(pk=post.pk).update(shown="")
    elif channel.problem == Problem.UNANSWERED:
        # Sending again while Discord is in trouble would only make more copies.
        _note(channel, webhook.probe(address))
    else:
        _note(channel, _create(address, post))


def _create(address: addresses.Address, post: Post) -> Answer:
    row = Post.objects.filter(pk=post.pk)
    # Counted beforehand, so that it stands if the worker is killed.
    if not row.filter(text=post.text).update(unanswered=F("unanswered") + 1):
        return Answer(Result.DONE)
    answer = webhook.create(address, post.text)
    if answer.result is Result.DONE:
        row.update(unanswered=post.unanswered, shown=post.text, message_id=answer.message_id)
    elif answer.result is Result.UNANSWERED:
        if post.unanswered + 1 >= MOST_UNANSWERED:
            row.update(problem=Problem.UNANSWERED)
    else:
        row.update(unanswered=post.unanswered, problem=Problem.REFUSED if answer.result is Result.REFUSED else "")
    return answer


def _change(address: addresses.Address, post: Post) -> Answer:
    row = Post.objects.filter(pk=post.pk)
    answer = (
        webhook.edit(address, post.message_id, post.text) if post.text else webhook.delete(address, post.message_id)
    )
    if answer.result is Result.NO_MESSAGE and post.is_by_hand:
        # Somebody deleted it in Discord, and the GM has sent it again.
        row.update(shown="", message_id="")
    elif answer.result in (Result.DONE, Result.NO_MESSAGE):
        row.update(shown=post.text, message_id=post.message_id if post.text else "")
    elif answer.result is Result.REFUSED:
        row.update(problem=Problem.REFUSED)
    return answer


def _note(channel: Channel, answer: Answer) -> None:
    wait = answer.wait
    if answer.result in STOPS:
        channel.problem = STOPS[answer.result]
        channel.is_stopped = True
    elif answer.result in (Result.UNREACHABLE, Result.UNANSWERED):
        channel.problem = Problem.UNREACHABLE if answer.result is Result.UNREACHABLE else Problem.UNANSWERED
        channel.is_stopped = channel.failures >= len(RETRY_SECONDS)
        wait = RETRY_SECONDS[min(channel.failures, len(RETRY_SECONDS) - 1)]
        channel.failures += 1
    elif answer.result is not Result.LIMITED:
        channel.problem = ""
        channel.failures = 0
    channel.free_at = timezone.now() + timedelta(seconds=wait)
