from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.models.troops import Troops
from campaigns.i18n import translate
from campaigns.models import Campaign
from catalogue.models import catalogue_of
from rulesets.core.text import Bilingual
from rulesets.kingdom.army import validation
from rulesets.kingdom.tables import SIZES


class UnitType(Troops):
    """A template for armies. Its size, tactics and resources are only what a new army starts with."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, editable=False, verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=80)
    name_fr = models.CharField(_("name in French"), max_length=80, blank=True)
    creature_fr = models.CharField(_("troops, in French"), max_length=120, blank=True)

    is_bilingual = True

    class Meta:
        verbose_name = _("army template")
        verbose_name_plural = _("army templates")
        ordering = ["name__natural", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="unittype_key"),
            models.UniqueConstraint(fields=["key"], condition=models.Q(campaign=None), name="site_unittype_key"),
        ]

    def __str__(self) -> str:
        return translate(Bilingual(self.name, self.name_fr))

    def get_absolute_url(self) -> str:
        return reverse("unit-type", args=[self.campaign.key, self.key]) if self.campaign else ""

    @classmethod
    def within(cls, campaign: Campaign) -> models.QuerySet[Self]:
        found: models.QuerySet[Any] = cls.objects.filter(models.Q(campaign=campaign) | models.Q(campaign=None))
        return found

    @property
    def army_name(self) -> str:
        """Return the type's name without a size in brackets, since an army can be raised at another size."""
        sizes = {f"({name.lower()})" for size in SIZES.values() for name in (size.name.en, size.name.fr)}
        name, bracket, rest = str(self).rpartition(" (")
        return name if bracket and f"({rest.lower()}" in sizes else str(self)

    @property
    def troops(self) -> str:
        return translate(Bilingual(self.creature, self.creature_fr))

    def check_change(self, stored: Self | None) -> None:
        if self.differs(stored, "name", "retired"):
            rivals: models.QuerySet[Any] = UnitType.objects.filter(campaign=self.campaign, retired=False)
            self.require_free_name(self.name, rivals)

    def check_rules(self) -> None:
        validation.check_army(self.in_rules, catalogue_of(self.campaign))
