from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign, Record, between
from rulesets.kingdom.settlements import DEFENSES
from rulesets.modifiers import Modifier, Total
from rulesets.words import Phrase, Text

SCORES = ("economy", "loyalty", "stability")
HIGHEST_SCORE = 9999


class Faction(Record):
    """A side in the war. Only a kingdom has scores, and makes checks."""

    class Kind(models.TextChoices):
        KINGDOM = "kingdom", _("Kingdom")
        FACTION = "faction", _("Faction without a kingdom")

    class Color(models.TextChoices):
        AZURE = "azure", _("Blue")
        GULES = "gules", _("Red")
        VERT = "vert", _("Green")
        OR = "or", _("Gold")
        PURPURE = "purpure", _("Purple")
        SABLE = "sable", _("Black")

    class Emblem(models.TextChoices):
        CHEVRON = "chevron", _("Chevron")
        SALTIRE = "saltire", _("Saltire")
        CROSS = "cross", _("Cross")
        BEND = "bend", _("Diagonal band")
        PALE = "pale", _("Upright band")
        ROUNDEL = "roundel", _("Disc")

    name = models.CharField(_("name"), max_length=80)
    kind = models.CharField(_("kind"), max_length=10, choices=Kind, default=Kind.KINGDOM)
    color = models.CharField(_("color"), max_length=10, choices=Color, default=Color.AZURE)
    emblem = models.CharField(_("emblem"), max_length=10, choices=Emblem, default=Emblem.CHEVRON)
    economy = models.IntegerField(_("Economy"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    loyalty = models.IntegerField(_("Loyalty"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    stability = models.IntegerField(_("Stability"), default=0, validators=between(-HIGHEST_SCORE, HIGHEST_SCORE))
    unrest = models.PositiveIntegerField(_("Unrest"), default=0, validators=between(0, HIGHEST_SCORE))
    control_dc = models.PositiveIntegerField(_("Control DC"), default=20, validators=between(0, HIGHEST_SCORE))
    treasury = models.IntegerField(_("treasury (BP)"), default=0, validators=between(-(10**9), 10**9))
    xp = models.PositiveBigIntegerField(_("XP earned"), default=0, validators=between(0, 10**15))

    class Meta(Record.Meta):
        verbose_name = _("kingdom or faction")
        verbose_name_plural = _("kingdoms and factions")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("faction", args=[self.campaign.key, self.key])

    @property
    def is_kingdom(self) -> bool:
        return self.kind == self.Kind.KINGDOM

    @property
    def penalties(self) -> list["Penalty"]:
        return [penalty for penalty in self.penalty_set.all() if not penalty.retired]

    def score(self, name: str) -> Total:
        """The typed score, and what the war has added to it."""
        losses = [Modifier(f"loss:{each.name}", getattr(each, name)) for each in self.penalties if getattr(each, name)]
        return Total((Modifier(name, getattr(self, name)), *losses))

    def check_bonus(self, name: str) -> Total:
        return Total((*self.score(name).parts, *[Modifier("unrest", -self.unrest)] * bool(self.unrest)))


class Penalty(Record):
    """What the loss of an army costs a kingdom, until the GM lifts it."""

    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("kingdom"))
    name = models.CharField(_("army"), max_length=80)
    battle_key = models.SlugField(max_length=80, blank=True, editable=False)
    economy = models.IntegerField(_("Economy"), default=0)
    loyalty = models.IntegerField(_("Loyalty"), default=0)
    stability = models.IntegerField(_("Stability"), default=0)

    class Meta(Record.Meta):
        verbose_name = _("war penalty")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Settlement(Record):
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("held by"))
    name = models.CharField(_("name"), max_length=80)
    buildings = models.JSONField(_("buildings"), default=dict, blank=True)
    """How many it has of each."""

    class Meta(Record.Meta):
        verbose_name = _("settlement")
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return self.faction.get_absolute_url()

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        return [
            Phrase("{name} × {count}", {"name": each.name, "count": value[slug]})
            for slug, each in DEFENSES.items()
            if slug in value
        ]

    @property
    def defense(self) -> int:
        return sum(each.defense * int(self.buildings.get(slug, 0)) for slug, each in DEFENSES.items())
