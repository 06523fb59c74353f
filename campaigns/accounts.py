"""The first account of a site."""

import hashlib
import secrets

from django.db import transaction

from campaigns.models import OwnerLink, User
from rulesets.words import Refusal
from rulesets.words import phrase as _


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@transaction.atomic
def invite_owner() -> str | None:
    """A new token for the owner's link, which ends the earlier ones. None once there is an owner."""
    OwnerLink.objects.all().delete()
    if User.objects.filter(is_superuser=True).exists():
        return None
    token = secrets.token_urlsafe(24)
    OwnerLink.objects.create(digest=_digest(token))
    return token


def is_open(token: str) -> bool:
    return OwnerLink.objects.filter(digest=_digest(token)).exists()


@transaction.atomic
def create_owner(*, token: str, user: User) -> None:
    spent, _models = OwnerLink.objects.filter(digest=_digest(token)).delete()
    if not spent:
        raise Refusal(_("This link has already been used."))
    user.is_staff = user.is_superuser = True
    user.save()
