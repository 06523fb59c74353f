"""The one access check. An outsider gets 404, so that a campaign's existence stays private; a player gets 403."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.core.exceptions import PermissionDenied
from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse

from campaigns.models import Campaign, Membership, User, Versioned
from rulesets.secrets import Reader

Arguments = ParamSpec("Arguments")
Found = TypeVar("Found", bound=Versioned)


@dataclass(frozen=True)
class Seat:
    """Somebody's place at a campaign's table. Changes are made from one; a job's may have nobody in it."""

    campaign: Campaign
    user: User | None = None
    role: str = Membership.Role.GM

    @property
    def reader(self) -> Reader:
        return Reader(gm=self.role == Membership.Role.GM)

    def get(self, model: type[Found], key: str) -> Found:
        return get_object_or_404(model.current(self.campaign), key=as_key(key))


def as_key(typed: str) -> str:
    """What is not a slug names nothing, and could hold a character that PostgreSQL refuses."""
    return typed if slug_re.match(typed) else ""


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


def gm_view(view: Callable[Concatenate[HttpRequest, Seat, Arguments], HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view a seat in place of the URL's campaign, and gives its template that campaign."""

    @wraps(view)
    def checked(request: HttpRequest, campaign: str, *args: Any, **kwargs: Any) -> HttpResponse:
        memberships = Membership.objects.select_related("campaign").filter(user=signed_in(request))
        membership = get_object_or_404(memberships, campaign__key=campaign, campaign__retired=False)
        if membership.role != Membership.Role.GM:
            raise PermissionDenied
        response = view(request, Seat(membership.campaign, signed_in(request), membership.role), *args, **kwargs)
        if isinstance(response, TemplateResponse):
            response.context_data = {"campaign": membership.campaign, **(response.context_data or {})}
        return response

    return checked
