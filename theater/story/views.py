"""The pages of recaps and of the history."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext as _

from battles.engine import participants
from battles.models import Battle
from campaigns.access import Seat, member_view
from campaigns.web.forms import refusals_on
from campaigns.web.markup import DISCORD
from campaigns.web.pages import attachment, page
from campaigns.web.prose import as_html
from campaigns.web.recaps import LONGEST, fitted
from rulesets.core.recap import Recap
from theater.discord import channels, sources
from theater.story import history, recaps
from theater.story.forms import RecapForm, SpanForm
from theater.story.readers import Readers

TURNS_LISTED = 60


def _recap_page(
    request: HttpRequest,
    seat: Seat,
    readers: Readers,
    write: Callable[[], Recap | None],
    source: sources.Source,
    context: dict[str, Any],
) -> HttpResponse:
    """Show a recap to be edited, or preview the edited text, or send it to the audience's channel."""
    channel = readers.channel
    post = channel and channel.posts.filter(topic=source.topic, source=source.name).exclude(text="").first()
    if request.method == "POST":
        form = RecapForm(request.POST)
        text = request.POST.get("text", "")
        if "preview" in request.POST:
            return HttpResponse(as_html(text[: 2 * LONGEST]))
        if not seat.is_gm:
            raise PermissionDenied
        if form.is_valid():
            with refusals_on(form):
                told_of = source._replace(stamp=request.POST.get("stamp", ""))
                channels.send(seat=seat, channel=channel, source=told_of, text=form.cleaned_data["text"])
                if channel and channel.problem:
                    messages.warning(request, _("It is saved, and will be posted once Discord can be reached."))
                else:
                    messages.success(request, _("It is on its way to Discord (%(readers)s).") % {"readers": channel})
                return redirect(request.get_full_path())
    else:
        with translation.override(channel.language if channel else translation.get_language()):
            recap = write()
            text = fitted(recap, DISCORD) if recap else ""
        if post and post.is_by_hand and "afresh" not in request.GET:
            text = post.text
        form = RecapForm(initial={"text": text})
    context |= {"readers": readers, "form": form, "text": text, "post": post, "stamp": source.stamp}
    return page(request, "story/recap.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK)


@member_view
def battle_recap(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle = participants.find(seat, key)
    if battle.status == Battle.Status.DRAFT and request.method != "POST":
        raise Http404
    readers = Readers(request, seat)

    def write() -> Recap | None:
        return recaps.of_battle(readers.audience, battle) if battle.is_seen_by(readers.audience.viewer) else None

    return _recap_page(request, seat, readers, write, sources.of_battle(battle), {"battle": battle})


@member_view
def span_recap(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    today = campaign.today
    turns = {str(turn): recaps.days_of_turn(campaign, turn) for turn in range(today.turn, 0, -1)[:TURNS_LISTED]}
    # As a turn opens, it is the last one that there is something to tell of.
    turn = request.GET.get("turn", "")
    if turn not in turns:
        turn = str(max(1, today.turn - 1) if not today.day_of_turn else today.turn)
    is_typed = "first-day" in request.GET
    span = SpanForm(request.GET if is_typed else None, today, turns[turn])
    days = span.days() or turns[turn]
    readers = Readers(request, seat)
    context = {
        "turns": {number: recaps.span_words(campaign, each) for number, each in turns.items()},
        "turn": turn,
        "span": span,
        "is_typed": is_typed,
    }
    source = sources.of_span(campaign, days)
    return _recap_page(request, seat, readers, lambda: recaps.of_span(readers.audience, days), source, context)


@member_view
def print_history(request: HttpRequest, seat: Seat) -> HttpResponse:
    readers = Readers(request, seat)
    text = as_html(history.as_markdown(readers.audience), has_headings=True)
    return page(request, "story/history.html", {"readers": readers, "history": text})


@member_view
def download_history(request: HttpRequest, seat: Seat) -> HttpResponse:
    text = history.as_markdown(Readers(request, seat).audience)
    return attachment(text, f"{slugify(seat.campaign.name) or 'chronicle'}.md", "text/markdown; charset=utf-8")
