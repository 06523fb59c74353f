"""Accounts: creating a site's owner, finding a user by name, and ending a user's live streams."""

import hashlib
import re
import secrets
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Q

from campaigns.live import broadcast
from campaigns.models import Membership, OwnerLink, User
from rulesets.core.text import Refusal, phrase

MOST_NAMESAKES = 10
"""How many accounts one sign-in tries its password on, since each try is slow by design."""


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@transaction.atomic
def invite_owner() -> str | None:
    """Revoke the earlier owner's links, and return the token of a new one, or None if the site has an owner."""
    OwnerLink.objects.all().delete()
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = secrets.token_urlsafe(24)
    OwnerLink.objects.create(digest=_digest(token))
    return token


def is_open(token: str) -> bool:
    """Say whether the token is that of an unused owner's link."""
    return OwnerLink.objects.filter(digest=_digest(token)).exists()


@transaction.atomic
def create_owner(*, token: str, user: User) -> None:
    spent, _models = OwnerLink.objects.filter(digest=_digest(token)).delete()
    if not spent:
        raise Refusal(phrase("This link has already been used."))
    user.is_staff = user.is_superuser = True
    user.save()


def username_from(name: str) -> str:
    """Return the name with a hyphen for whatever a username cannot hold."""
    return re.sub(r"[^\w.@+-]+", "-", User.normalize_username(name)).strip("-")


def usernames_for(name: str) -> list[str]:
    """Return the accounts that someone who types this name may mean: by username first, then by name at a table."""
    spellings = Q(username__natural=name) | Q(username__natural=username_from(name))
    by_username = User.objects.filter(spellings).values_list("username", flat=True)
    at_tables = Membership.objects.filter(name__natural=name).order_by("-pk").values_list("user__username", flat=True)
    found = [*sorted(by_username, key=lambda username: username != name), *at_tables[:MOST_NAMESAKES]]
    return list(dict.fromkeys(found))[:MOST_NAMESAKES]


def end_streams(user: User | None, **signal: Any) -> None:
    """End the user's live streams. Each device that is still let in opens a new one."""
    if not user:
        return
    for member in user.membership_set.select_related("campaign"):
        broadcast.close_streams(member.campaign, member.key)


def end_streams_if_shut_out(instance: User, update_fields: Collection[str] | None, **signal: Any) -> None:
    """End a saved user's streams, if their password or their right to sign in may have changed."""
    if update_fields is None or not {"password", "is_active"}.isdisjoint(update_fields):
        end_streams(instance)
