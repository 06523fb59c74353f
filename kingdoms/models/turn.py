import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Faction, Record
from kingdoms.models.kingdom import Kingdom
from kingdoms.plan.orders import PlannedOrder
from rulesets.core import files
from rulesets.core.dice import Roll


class Proposal(Record):
    """One order of a side's plan. Only carrying it out is in the chronicle, so that undo puts it back in the plan."""

    faction = models.ForeignKey(Faction, models.CASCADE)
    document = models.JSONField()
    author = models.CharField(max_length=150, blank=True)
    overruled = models.BooleanField(default=False)
    """Whether the GM allows it whatever the rules say."""

    class Meta(Record.Meta):
        verbose_name = _("plan")
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @property
    def order(self) -> PlannedOrder:
        return files.convert_to(self.document, PlannedOrder)  # type: ignore[arg-type]

    def check_rules(self) -> None:
        assert self.order


class TurnDraft(models.Model):
    """The dice and the answers of one phase. The dice outlast an undo, so that none is rolled twice by mistake."""

    kingdom = models.ForeignKey(Kingdom, models.CASCADE, related_name="drafts")
    turn = models.PositiveIntegerField()
    phase = models.CharField(max_length=10)
    version = models.PositiveIntegerField(default=0)
    is_started = models.BooleanField(default=False)
    types_dice = models.BooleanField(default=False)
    """Whether the GM has typed a die in this phase, and so is asked for the others."""
    rolls = models.JSONField(default=list)
    answers = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kingdom", "turn", "phase"], name="one_draft_a_phase")]

    def __str__(self) -> str:
        return f"{self.turn}-{self.phase}-{self.version}"

    @classmethod
    def of(cls, kingdom: Kingdom) -> "TurnDraft":
        """Return the draft of the phase that is due, which may be unsaved."""
        step = {"turn": kingdom.turn_number, "phase": kingdom.phase}
        return kingdom.drafts.filter(**step).first() or cls(kingdom=kingdom, **step)

    @property
    def known_rolls(self) -> list[Roll]:
        return msgspec.convert(self.rolls, list[Roll])
