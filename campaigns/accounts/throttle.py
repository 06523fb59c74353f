"""Limits on guessing passwords and links, and on joining."""

import hashlib
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from campaigns.models import Attempt, Link
from rulesets.core.text import Refusal, phrase


class Limit(NamedTuple):
    name: str
    tries: int
    minutes: int


# The tight limit is by address too, so that a prankster cannot lock the GM out with five wrong passwords.
PASSWORDS_FOR_A_NAME_FROM_AN_ADDRESS = Limit("name-address", 5, 5)
PASSWORDS_FROM_AN_ADDRESS = Limit("address", 30, 5)
PASSWORDS_FOR_A_NAME = Limit("name", 100, 60)
LINKS_FROM_AN_ADDRESS = Limit("links", 20, 5)
SIGN_UPS_FROM_AN_ADDRESS = Limit("sign-ups", 5, 60)
JOINS_BY_AN_INVITATION = Limit("joins", 30, 60)


class TooMany(Refusal):
    def __init__(self, minutes: int) -> None:
        super().__init__(phrase("Too many tries. Wait {minutes} min, then try again.", minutes=minutes))
        self.minutes = minutes


def _count(*counted: tuple[Limit, str]) -> QuerySet[Attempt]:
    """Count a try against each limit, and raise TooMany if one is exceeded.

    A try is counted before it is made, so that parallel tries count too. The rows are returned, for the caller to
    delete if the try proves legitimate.
    """
    now = timezone.now()
    Attempt.objects.filter(expires__lte=now).delete()
    rows = [
        Attempt(
            counter=hashlib.sha256(f"{limit.name} {whose}".encode(errors="replace")).hexdigest(),
            expires=now + timedelta(minutes=limit.minutes),
        )
        for limit, whose in counted
    ]
    ours = Attempt.objects.filter(pk__in=[row.pk for row in Attempt.objects.bulk_create(rows)])
    for row, (limit, _whose) in zip(rows, counted, strict=True):
        tries = list(Attempt.objects.filter(counter=row.counter).values_list("expires", flat=True))
        if len(tries) > limit.tries:
            ours.delete()
            raise TooMany(ceil((min(tries) - now).total_seconds() / 60))
    return ours


def _address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR"))


def sign_in(request: HttpRequest, username: str) -> QuerySet[Attempt]:
    name = username.casefold()
    address = _address(request)
    return _count(
        (PASSWORDS_FOR_A_NAME_FROM_AN_ADDRESS, f"{address} {name}"),
        (PASSWORDS_FROM_AN_ADDRESS, address),
        (PASSWORDS_FOR_A_NAME, name),
    )


def open_link(request: HttpRequest) -> QuerySet[Attempt]:
    return _count((LINKS_FROM_AN_ADDRESS, _address(request)))


def sign_up(request: HttpRequest) -> QuerySet[Attempt]:
    return _count((SIGN_UPS_FROM_AN_ADDRESS, _address(request)))


def join(invitation: Link) -> QuerySet[Attempt]:
    return _count((JOINS_BY_AN_INVITATION, invitation.token))
