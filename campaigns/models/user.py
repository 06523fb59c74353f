from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    class Theme(models.TextChoices):
        LIGHT = "light", _("Parchment")
        DARK = "dark", _("Night")

    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES, blank=True)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, blank=True)
    guest = models.BooleanField(
        _("guest"),
        default=False,
        help_text=_("Came in by an invitation. A guest has a personal link to each campaign, and cannot start one."),
    )

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = [
            models.CheckConstraint(
                condition=models.Q(guest=False) | models.Q(is_staff=False, is_superuser=False),
                name="guests_are_not_admins",
                violation_error_message=_("A guest cannot be an admin: their GM holds a link to the account."),
            )
        ]

    @property
    def display_name(self) -> str:
        """Return the name that a guest gave at their latest table, which a username cannot always spell."""
        member = self.membership_set.exclude(name="").last() if self.guest else None
        return member.name if member else self.username


class OwnerLink(models.Model):
    """The one-time link that creates the first account. Only a digest of it is kept."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.digest[:8]


class Attempt(models.Model):
    """One try at something that is rate-limited. It is a row, so that all the web processes count together."""

    counter = models.CharField(max_length=64, db_index=True)
    expires = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.counter[:8]
