"""The one access check. An outsider gets 404, so that a campaign's existence stays private; a player gets 403."""

from collections.abc import Callable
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
from django.utils.cache import patch_cache_control

from campaigns.fog import Fog
from campaigns.models import Campaign, Link, Membership, User, Versioned
from rulesets.core.visibility import GM, SecretTag, Viewer

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found", bound=Versioned)

DISPLAY = "display"
LINKS = "links"
"""In the session of a guest who has not typed a password: the personal links that they have opened."""


@dataclass(frozen=True)
class Seat:
    """Somebody's place at a campaign's table. Changes are made from one; a job's may have nobody in it."""

    campaign: Campaign
    user: User | None = None
    role: str = Membership.Role.GM
    member: Membership | None = None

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

    def get(self, model: type[Found], key: str, *, even_retired: bool = False) -> Found:
        records = model.within(self.campaign) if even_retired else model.current(self.campaign)
        found = get_object_or_404(records, key=as_key(key))
        if getattr(found, "campaign_id", None) == self.campaign.pk:
            found.campaign = self.campaign  # type: ignore[attr-defined]
        return found

    def require_sight(self, tag: SecretTag) -> None:
        """What is hidden answers as what does not exist."""
        if not self.viewer.sees(tag):
            raise Http404


View = Callable[Concatenate[HttpRequest, Seat, Arguments], HttpResponse]


def as_key(typed: str) -> str:
    """What is not a slug names nothing, and could hold a character that PostgreSQL refuses."""
    return typed if slug_re.match(typed) else ""


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def memberships(request: HttpRequest) -> QuerySet[Membership]:
    """A GM can open a player's link, so a link opens its own campaign and no other, and only until it is replaced."""
    found = Membership.objects.select_related("campaign").filter(user=signed_in(request))
    return found.filter(link__token__in=request.session[LINKS]) if LINKS in request.session else found


def seat_of(membership: Membership, user: User) -> Seat:
    return Seat(membership.campaign, user, membership.role, membership)


def _serve(
    view: View[Arguments], request: HttpRequest, admit: Callable[[], Seat], *args: Any, **kwargs: Any
) -> HttpResponse:
    # Taken before anything is read, even the campaign, so that the page's stream can tell if it has missed a change.
    drawn, seat = f"{time():.3f}", admit()
    response = view(request, seat, *args, **kwargs)
    if isinstance(response, SimpleTemplateResponse):
        response.context_data = {"campaign": seat.campaign, "seat": seat, "drawn": drawn} | (
            response.context_data or {}
        )
    patch_cache_control(response, private=True, no_cache=True)
    return response


def member_view(view: View[Arguments], *, gm_only: bool = False) -> Callable[..., HttpResponse]:
    """Hands the view a seat in place of the URL's campaign, and gives its template both."""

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
    """One address, so that a link works for everyone, but two pages: only the GM's reads records unfiltered."""

    def either(request: HttpRequest, seat: Seat, /, *args: Any, **kwargs: Any) -> HttpResponse:
        return (gm if seat.is_gm else player)(request, seat, *args, **kwargs)

    return member_view(either)


def display_view(view: View[Arguments]) -> Callable[..., HttpResponse]:
    """For the table's display, whose link is its only credential."""

    @login_not_required
    @wraps(view)
    def checked(request: HttpRequest, token: str, *args: Any, **kwargs: Any) -> HttpResponse:
        links = Link.objects.select_related("campaign").filter(kind=Link.Kind.DISPLAY, campaign__retired=False)
        return _serve(
            view, request, lambda: Seat(get_object_or_404(links, token=token).campaign, role=DISPLAY), *args, **kwargs
        )

    return checked
