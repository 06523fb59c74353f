"""A campaign's members, the links by which they come in, and what they are shown."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign, new_key


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Membership(models.Model):
    class Role(models.TextChoices):
        GM = "gm", _("Game master")
        PLAYER = "player", _("Player")

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE)
    role = models.CharField(max_length=10, choices=Role)
    key = models.SlugField(max_length=80, default=new_key, editable=False)
    name = models.CharField(_("name"), max_length=40, blank=True)
    """The member's name in this campaign. If it is blank, the account's name is used."""
    charges = models.JSONField(default=list)
    """The keys of the armies and commanders that the member plays, and of any side that they are on without one."""

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "user"], name="one_membership"),
            models.UniqueConstraint(fields=["campaign", "key"], name="membership_key"),
        ]

    def __str__(self) -> str:
        return self.name or self.user.username

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM


class Link(models.Model):
    """A secret address. The token is stored unhashed, since the GM must be able to show it again."""

    class Kind(models.TextChoices):
        INVITATION = "join"
        PERSONAL = "personal"
        DISPLAY = "display"

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    kind = models.CharField(max_length=10, choices=Kind)
    member = models.OneToOneField(Membership, models.CASCADE, null=True)
    token = models.CharField(max_length=40, unique=True, default=new_token)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "kind"], condition=models.Q(member=None), name="one_link_a_kind"
            )
        ]

    def __str__(self) -> str:
        return f"{self.campaign}: {self.kind}"

    def get_absolute_url(self) -> str:
        return reverse(self.kind, args=[self.token])


class Disclosure(models.Model):
    """What the GM shows of one force or side. It is a separate row, so that it can change during a battle."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    subject = models.SlugField(max_length=80)
    """The key of the force or the side."""
    to_allies = models.CharField(max_length=12)
    to_others = models.CharField(max_length=12)
    figures = models.JSONField(default=list)
    """The figures that are also shown to whoever sees the force's name."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "subject"], name="one_disclosure")]

    def __str__(self) -> str:
        return self.subject
