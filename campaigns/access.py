"""The one access check. An outsider gets 404, so that a campaign's existence stays private; a player gets 403."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property, wraps
from time import time
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.core.validators import slug_re
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import SimpleTemplateResponse
from django.urls import reverse
from django.utils.cache import patch_cache_control

from campaigns import read_transaction
from campaigns.fog import Fog
from campaigns.models import Campaign, Faction, Link, Membership, User, Versioned
from rulesets.core.visibility import GM, OWN, SecretTag, Viewer

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found", bound=Versioned)

DISPLAY = "display"
LINKS = "links"
"""The session key for the personal links that a guest has opened. It is absent once they type a password."""


@dataclass(frozen=True)
class Seat:
    """A user's place and role in a campaign. Every change is made from a seat, and a job's seat may have no user."""

    campaign: Campaign
    user: User | None = None
    role: str = Membership.Role.GM
    member: Membership | None = None
    display_token: str = ""

    @property
    def is_gm(self) -> bool:
        return self.role == Membership.Role.GM

    @cached_property
    def fog(self) -> Fog:
        return Fog(self.campaign)

    @cached_property
    def viewer(self) -> Viewer:
        if self.is_gm:
            return GM
        return self.fog.viewer(self.member) if self.member else self.fog.common_viewer()

    @cached_property
    def portraits(self) -> dict[str, str]:
        """Map the key of each army and commander that has a picture to its address, which checks the fog of war."""
        route, scope = (
            ("display-portrait", self.display_token) if self.display_token else ("portrait", self.campaign.key)
        )
        stamps = self.campaign.portrait_set.values_list("subject", "stamp")
        return {key: reverse(route, args=[scope, key], query={"v": stamp}) for key, stamp in stamps}

    def get(self, model: type[Found], key: str, *, even_retired: bool = False) -> Found:
        """Return the campaign's record with this key, or raise Http404."""
        records = model.within(self.campaign) if even_retired else model.current(self.campaign)
        found = get_object_or_404(records, key=as_key(key))
        if getattr(found, "campaign_id", None) == self.campaign.pk:
            found.campaign = self.campaign  # type: ignore[attr-defined]
        return found

    def is_on(self, side: Faction) -> bool:
        """Say whether the seat knows what a side's own players know, and may choose for it."""
        return self.viewer.sees(SecretTag(side.key, OWN))

    def require_visible(self, tag: SecretTag) -> None:
        """Raise Http404 unless the viewer may see this, so that a hidden thing looks like a missing one."""
        if not self.viewer.sees(tag):
            raise Http404


View = Callable[Concatenate[HttpRequest, Seat, Arguments], HttpResponse]


def as_key(typed: str) -> str:
    """Return the text if it is a slug, or else "". Other text could hold a character that PostgreSQL refuses."""
    return typed if slug_re.match(typed) else ""


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    """Return the user's memberships that this session may use.

    A GM can open a player's link, so a link opens its own campaign and no other, and only until it is replaced.
    """
    found = Membership.objects.select_related("campaign").filter(user=signed_in(request))
    return found.filter(link__token__in=request.session[LINKS]) if LINKS in request.session else found


def seat_of(membership: Membership, user: User) -> Seat:
    return Seat(membership.campaign, user, membership.role, membership)


def _serve(
    view: View[Arguments], request: HttpRequest, admit: Callable[[], Seat], *args: Any, **kwargs: Any
) -> HttpResponse:
    # Take the time before reading anything, even the campaign, so that the page's stream can detect a missed change.
    drawn = f"{time():.3f}"
    with read_transaction.reading() if request.method in ("GET", "HEAD") else nullcontext():
        seat = admit()
        response = view(request, seat, *args, **kwargs)
        if isinstance(response, SimpleTemplateResponse):
            shared = {"campaign": seat.campaign, "seat": seat, "drawn": drawn}
            response.context_data = shared | (response.context_data or {})
            response.render()
    patch_cache_control(response, private=True, no_cache=True)
    return response


def member_view(view: View[Arguments], *, gm_only: bool = False) -> Callable[..., HttpResponse]:
    """Restrict a view to the campaign's members.

    The view gets a seat in place of the URL's campaign key, and its template gets both the seat and the campaign.
    """

    @wraps(view)
    def checked(request: HttpRequest, campaign: str, *args: Any, **kwargs: Any) -> HttpResponse:
        def admit() -> Seat:
            membership = get_object_or_404(memberships(request), campaign__key=campaign, campaign__retired=False)
            if gm_only and not membership.is_gm:
                raise PermissionDenied
            return seat_of(membership, signed_in(request))

        return _serve(view, request, admit, *args, **kwargs)

    return checked


def gm_view(view: View[Arguments]) -> Callable[..., HttpResponse]:
    return member_view(view, gm_only=True)


def by_role(*, gm: View[Arguments], player: View[Arguments]) -> Callable[..., HttpResponse]:
    """Serve one view to GMs and another to players, at one address so that a link works for everyone.

    Only the GM's view reads records unfiltered.
    """

    def either(request: HttpRequest, seat: Seat, /, *args: Any, **kwargs: Any) -> HttpResponse:
        return (gm if seat.is_gm else player)(request, seat, *args, **kwargs)

    return member_view(either)


def display_view(view: View[Arguments]) -> Callable[..., HttpResponse]:
    """Open a view to the table's shared display, whose link is its only credential."""

    @login_not_required
    @wraps(view)
    def checked(request: HttpRequest, token: str, *args: Any, **kwargs: Any) -> HttpResponse:
        links = Link.objects.select_related("campaign").filter(kind=Link.Kind.DISPLAY, campaign__retired=False)
        return _serve(
            view,
            request,
            lambda: Seat(get_object_or_404(links, token=token).campaign, role=DISPLAY, display_token=token),
            *args,
            **kwargs,
        )

    return checked
