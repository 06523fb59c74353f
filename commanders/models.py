from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.i18n import choices
from campaigns.models import Campaign, Faction, Record, between
from catalogue.models import catalogue_of, entry_names
from rulesets.core.calendar import Date
from rulesets.core.text import Refusal, Text, phrase, require_one_of, signed
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import validation
from rulesets.kingdom.tables import ROLES
from rulesets.kingdom_building.glossary import ABILITY_NAMES, STATS
from rulesets.kingdom_building.state import Leader
from rulesets.kingdom_building.tables import ROLES as KINGDOM_ROLES
from rulesets.kingdom_building.tables import SCORES


class Commander(Record):
    class Status(models.TextChoices):
        FREE = "free", _("Free")
        CAPTURED = "captured", _("Captive")
        KILLED = "killed", _("Killed")

    name = models.CharField(_("name"), max_length=80)
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("side"))
    level = models.IntegerField(_("level or hit dice"), default=1, validators=between(*validation.LEVELS))
    charisma = models.IntegerField(_("Charisma modifier"), default=0, validators=between(*validation.CHARISMA))
    ranks = models.IntegerField(_("Profession (soldier) ranks"), default=0, validators=between(*validation.RANKS))
    leadership_feat = models.BooleanField(_("has the Leadership feat"), default=False)
    player_character = models.BooleanField(_("is a player character"), default=False)
    role = models.CharField(
        _("role in the kingdom"),
        max_length=20,
        blank=True,
        choices=choices({slug: role.name for slug, role in ROLES.items()}),
    )
    abilities = models.JSONField(_("ability modifiers"), default=dict, editable=False)
    """The modifiers other than Charisma, which only a kingdom's roles use."""
    scores = models.JSONField(_("scores chosen"), default=list, editable=False)
    """The kingdom scores that they choose to add to, as a ruler or a spymaster."""
    absent = models.BooleanField(_("gives the kingdom under 7 days this month"), default=False)
    boons = models.JSONField(_("boons"), default=list, blank=True)
    boons_owed = models.PositiveIntegerField(_("boons earned but not chosen"), default=0, validators=between(0, 99))
    role_boon_taken = models.BooleanField(_("has picked the boon of the role"), default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.FREE)
    captor = models.ForeignKey(
        Faction, models.CASCADE, null=True, blank=True, related_name="captives", verbose_name=_("captor")
    )
    ransom = models.PositiveIntegerField(_("ransom (BP)"), default=0)
    times_captured = models.PositiveIntegerField(_("times captured"), default=0, validators=between(0, 99))
    back_on = models.PositiveIntegerField(null=True, default=0, editable=False)
    """The first day on which the commander is back with their army. None means away until further notice."""
    engaged = models.BooleanField(_("in a battle"), default=False, editable=False)
    notes = models.TextField(_("notes"), blank=True, max_length=10_000)

    is_undone_in_order = True

    class Meta(Record.Meta):
        verbose_name = _("commander")
        verbose_name_plural = _("commanders")
        ordering = ["name__natural", "pk"]
        constraints = [
            *Record.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "name"], condition=models.Q(retired=False), name="commander_name"
            ),
            models.CheckConstraint(
                condition=models.Q(captor=None) | models.Q(status="captured"), name="only_captives_have_captors"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("commander", args=[self.campaign.key, self.key])

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        if field == "abilities":
            return [
                phrase("{stat} {amount}", stat=ABILITY_NAMES[name], amount=signed(value[name]))
                for name in sorted(value)
            ]
        if field == "scores":
            return [STATS[score] for score in value]
        return entry_names(campaign, "boon", value)

    def as_leader(self, campaign: Campaign) -> Leader:
        """Return this person as the rules of kingdom building see them."""
        return Leader(
            self.key,
            self.name,
            self.role,
            self.abilities | {"cha": self.charisma},
            self.leadership_feat,
            tuple(self.scores),
            self.absent,
            away=self.status == self.Status.CAPTURED or self.is_away_in(campaign),
            player_character=self.player_character,
            level=self.level,
            dead=self.status == self.Status.KILLED,
        )

    @property
    def in_rules(self) -> rules.Commander:
        return rules.Commander(
            self.name,
            self.level,
            self.charisma,
            self.ranks,
            self.leadership_feat,
            self.role or None,
            tuple(self.boons),
            self.player_character,
        )

    @property
    def is_away(self) -> bool:
        return self.is_away_in(self.campaign)

    def is_away_in(self, campaign: Campaign) -> bool:
        """Say whether the commander is away. Passing the campaign saves fetching it for each commander of a list."""
        return self.back_on is None or self.back_on > campaign.today.day

    @property
    def return_date(self) -> Date | None:
        return self.campaign.date_of(self.back_on) if self.back_on else None

    @property
    def is_unlucky(self) -> bool:
        return self.is_unlucky_in(self.campaign)

    def is_unlucky_in(self, campaign: Campaign) -> bool:
        return self.times_captured >= campaign.unlucky_after

    def set_free(self) -> None:
        self.status = self.Status.FREE
        self.captor = None
        self.ransom = 0

    @property
    def leads(self) -> Any:
        """Return the army under this commander, or None."""
        return getattr(self, "army", None)

    def check_rules(self) -> None:
        validation.check_commander(self.in_rules, catalogue_of(self.campaign))
        for ability in msgspec.convert(self.abilities, dict[str, int]):
            require_one_of(ability, ABILITY_NAMES, phrase("ability"))
        for score in self.scores:
            require_one_of(score, SCORES, phrase("score"))
        if self.leads and self.status != self.Status.FREE:
            raise Refusal(
                phrase(
                    "{name} leads {army}. Give that army another commander first.", name=self.name, army=str(self.leads)
                ),
                "status",
            )

    def check_change(self, stored: Self | None) -> None:
        if self.differs(stored, "name", "retired"):
            self.require_free_name(self.name, self.current(self.campaign))
        if self.role and self.differs(stored, "role", "faction_id", "status") and self.faction.is_built:
            self._require_free_seat()

    def _require_free_seat(self) -> None:
        living = self.faction.commander_set.filter(retired=False, role=self.role).exclude(status=self.Status.KILLED)
        others = tuple(living.exclude(pk=self.pk).values_list("name", flat=True))
        if self.status != self.Status.KILLED and len(others) >= KINGDOM_ROLES[self.role].seats:
            raise Refusal(phrase("That role is held by {names}.", names=others), "role")

    def require_editable(self) -> None:
        if self.engaged:
            raise Refusal(phrase("{name} is in a battle, and cannot be changed until its aftermath.", name=self.name))
