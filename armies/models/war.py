"""What a war with stakes keeps beside its armies: sieges and casualties."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.models import Faction, Record, Settlement


class Siege(Record):
    """A siege, or a fallen town that waits for the winner's choice. It is retired when it ends."""

    class Stage(models.TextChoices):
        HOLDING = "holding", _("Under siege")
        OFFERING = "offering", _("Offers to surrender")
        FALLEN = "fallen", _("Fallen")

    settlement = models.ForeignKey(Settlement, models.CASCADE, verbose_name=_("settlement"))
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("besieger"))
    stage = models.CharField(_("status"), max_length=10, choices=Stage, default=Stage.HOLDING)
    weeks = models.PositiveIntegerField(_("weeks"), default=0)
    hunger = models.PositiveIntegerField(_("weeks of hunger"), default=0)
    asked_on = models.PositiveIntegerField(null=True, editable=False)
    """The day on which it last called for a decision."""

    is_undone_in_order = True
    is_bilingual = True

    class Meta(Record.Meta):
        verbose_name = _("siege")
        ordering = ["pk"]
        constraints = [
            *Record.Meta.constraints,
            models.UniqueConstraint(fields=["settlement"], condition=models.Q(retired=False), name="one_siege_a_town"),
        ]

    def __str__(self) -> str:
        return gettext("Siege of %(town)s") % {"town": self.settlement.name}

    def get_absolute_url(self) -> str:
        return self.settlement.war_url

    @property
    def has_fallen(self) -> bool:
        return self.stage == self.Stage.FALLEN


class Casualties(Record):
    """The soldiers of one army who died or were taken in one battle."""

    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("side"))
    name = models.CharField(_("army"), max_length=80)
    army_key = models.SlugField(max_length=80, editable=False)
    turn = models.PositiveIntegerField(editable=False)
    dead = models.PositiveIntegerField(_("dead"), default=0)
    prisoners = models.PositiveIntegerField(_("prisoners"), default=0)
    captor = models.ForeignKey(Faction, models.CASCADE, null=True, related_name="+", verbose_name=_("captor"))
    manpower_each = models.PositiveIntegerField(default=1, editable=False)
    """The manpower that each of them uses, which is 0 for mercenaries."""

    class Meta(Record.Meta):
        verbose_name = _("casualties")
        verbose_name_plural = _("casualties")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("war", args=[self.campaign.key])
