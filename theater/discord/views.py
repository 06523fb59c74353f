from collections.abc import Callable
from functools import partial
from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.models import Faction
from campaigns.web.forms import refusals_on
from campaigns.web.pages import page, refusals_as_messages
from theater.discord import channels, delivery
from theater.discord.channels import TABLE
from theater.discord.forms import ChannelForm
from theater.discord.topics import TOPICS
from theater.models import Channel

POSTS_LISTED = 5
ACTIONS = {"test": channels.send_test, "retry": channels.retry, "remove": channels.remove}


def _side(seat: Seat, key: str) -> Faction | None:
    return None if key == TABLE else seat.get(Faction, key)


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    found = sorted(channels.of(seat.campaign), key=lambda channel: bool(channel.side))
    rows = [
        {
            "channel": channel,
            "key": channel.side.key if channel.side else TABLE,
            "topics": tuple(topic.label for name, topic in TOPICS.items() if name in channel.topics),
            "waiting": delivery.waiting(channel).count(),
            "failed": (failed := list(channel.posts.exclude(problem="")[:POSTS_LISTED])),
            "posts": [*failed, *channel.posts.filter(problem="").exclude(text="").reverse()[:POSTS_LISTED]],
        }
        for channel in found
    ]
    taken = {channel.side for channel in found}
    context = {
        "rows": rows,
        "has_table": None in taken,
        "sides": [side for side in Faction.current(seat.campaign) if side not in taken],
    }
    return page(request, "story/discord.html", context)


@sensitive_post_parameters("address")
@gm_view
def edit(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    side = _side(seat, key)
    channel = channels.of(seat.campaign).filter(side=side).first()
    form = ChannelForm(request.POST if request.method == "POST" else None, channel)
    if form.is_valid():
        cleaned = form.cleaned_data
        with refusals_on(form):
            channels.save(
                seat=seat, side=side, typed=cleaned["address"], language=cleaned["language"], ticked=cleaned["topics"]
            )
            return redirect("discord", seat.campaign.key)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.is_bound else HTTPStatus.OK
    return page(
        request, "story/channel_form.html", {"form": form, "side": side, "title": str(Channel(side=side))}, status
    )


def _act(request: HttpRequest, seat: Seat, key: str, action: Callable[..., None]) -> HttpResponse:
    if channel := channels.of(seat.campaign).filter(side=_side(seat, key)).first():
        with refusals_as_messages(request):
            action(seat=seat, channel=channel)
    else:
        messages.info(request, _("That channel had already been removed."))
    return redirect("discord", seat.campaign.key)


@require_POST
@gm_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    return _act(request, seat, key, ACTIONS[name])


@require_POST
@gm_view
def give_up(request: HttpRequest, seat: Seat, key: str, number: int) -> HttpResponse:
    return _act(request, seat, key, partial(channels.give_up, post=number))
