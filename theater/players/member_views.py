"""The GM's page of players."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from battles.engine import auto_resolve
from campaigns.access import Seat, gm_view
from campaigns.accounts import members
from campaigns.models import Campaign, Link, Membership
from campaigns.web import addresses
from campaigns.web.forms import refusals_on
from campaigns.web.pages import edit, page, refusals_as_messages
from theater.players.forms import MemberForm, PlaySettingsForm, playable


def _member(seat: Seat, key: str) -> Membership:
    return get_object_or_404(seat.campaign.membership_set, key=key)


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    names = {each.key: each.name for kind in playable(seat.campaign).values() for each in kind}
    rows = [
        (member, [name for key, name in names.items() if key in member.charges])
        for member in seat.campaign.membership_set.select_related("user")
    ]
    links = {link.kind: link for link in seat.campaign.link_set.filter(member=None)}
    return page(request, "members/members.html", {"rows": rows, "links": links, "origin": addresses.origin(request)})


@require_POST
@gm_view
def change_link(request: HttpRequest, seat: Seat, kind: str) -> HttpResponse:
    if kind not in (Link.Kind.INVITATION, Link.Kind.DISPLAY):
        raise Http404
    change = members.revoke_link if "revoke" in request.POST else members.open_link
    change(seat=seat, kind=kind)
    return redirect("members", seat.campaign.key)


@gm_view
def play_settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    back = reverse("members", args=[seat.campaign.key])
    return edit(
        request,
        seat,
        PlaySettingsForm,
        campaign,
        "members/play_settings.html",
        save=auto_resolve.save_settings,
        then=back,
    )


@gm_view
def edit_member(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    member = _member(seat, key)
    form = MemberForm(request.POST if request.method == "POST" else None, member, request.GET)
    if form.is_valid():
        with refusals_on(form):
            name = form.cleaned_data["name"]
            role = form.cleaned_data["role"]
            members.assign(seat=seat, member=member, name=name, role=role, charges=form.charges)
            auto_resolve.resolve_ready_battles(seat)
            return redirect("members", seat.campaign.key)
    link = Link.objects.filter(member=member, member__user__guest=True).first()
    context = {"member": member, "form": form, "link": link, "origin": addresses.origin(request)}
    return page(
        request, "members/member.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    )


@require_POST
@gm_view
def renew_link(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with refusals_as_messages(request):
        members.renew_link(seat=seat, member=_member(seat, key))
        messages.success(
            request,
            _("Here is the new link. The old one, and any password, no longer work on any device."),
        )
    return redirect("member", seat.campaign.key, key)


@require_POST
@gm_view
def remove(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    member = _member(seat, key)
    with refusals_as_messages(request):
        members.remove(seat=seat, member=member)
        auto_resolve.resolve_ready_battles(seat)
        messages.success(
            request,
            _("%(name)s has left the table. While the invitation is open, they can join again.") % {"name": member},
        )
    return redirect("members", seat.campaign.key)
