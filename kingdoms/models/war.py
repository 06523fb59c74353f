from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from armies.models import Army, Siege
from battles.models import Battle
from campaigns.models import Campaign, Faction, Record
from catalogue.models import catalogue_of
from rulesets.core.text import Text
from rulesets.kingdom.battle.commands import Stake
from rulesets.kingdom.battle.steps.missions import check_stakes
from rulesets.kingdom.glossary import Glossary
from rulesets.kingdom.war.missions import stake_words


class Mission(Record):
    """Something that the characters attempt in their own game, and that changes a battle or a siege."""

    class Result(models.TextChoices):
        WON = "won", _("Won")
        LOST = "lost", _("Lost")

    name = models.CharField(_("name"), max_length=60)
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("attempted for"))
    battle = models.ForeignKey(
        Battle, models.CASCADE, null=True, editable=False, related_name="missions", verbose_name=_("battle")
    )
    """Its battle. A siege's mission gets one once a battle has used its stakes."""
    siege_key = models.SlugField(max_length=80, blank=True, editable=False)
    if_won = models.JSONField(_("if won"), default=list, editable=False)
    if_lost = models.JSONField(_("if lost"), default=list, editable=False)
    result = models.CharField(_("result"), max_length=4, choices=Result, blank=True, editable=False)

    class Meta(Record.Meta):
        verbose_name = _("mission")
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.battle:
            return self.battle.get_absolute_url()
        siege = Siege.within(self.campaign).filter(key=self.siege_key).first()
        return (siege or self.campaign).get_absolute_url()

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        words = cls.glossary(campaign)
        return [stake_words(stake, words) for stake in msgspec.convert(value, list[Stake])]

    @staticmethod
    def glossary(campaign: Campaign) -> Glossary:
        """Return a glossary that names every army and side of the campaign, and so is for the GM."""
        armies, sides = (dict(model.within(campaign).values_list("key", "name")) for model in (Army, Faction))
        return Glossary(catalogue_of(campaign), armies=armies, sides=sides)

    def stakes(self, *, won: bool) -> tuple[Stake, ...]:
        return msgspec.convert(self.if_won if won else self.if_lost, tuple[Stake, ...])

    def check_rules(self) -> None:
        for won in (True, False):
            check_stakes(self.stakes(won=won))

    def require_editable(self) -> None:
        if self.result and self.battle:
            self.battle.require_editable()


class Demand(Record):
    """What a player asks for a captive, or for prisoners, and the GM has yet to answer. It is not in the chronicle."""

    subject = models.SlugField(max_length=80)
    """The key of the commander or of the casualties."""
    action = models.SlugField(max_length=20)
    terms = models.JSONField(default=dict)
    """What the player filled in."""
    author = models.CharField(max_length=150)

    class Meta(Record.Meta):
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.action
