from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Faction, Record, Settlement, Versioned, between
from campaigns.speech import choices, say
from catalogue.models import catalogue_of, entry_names
from commanders.models import Commander
from rulesets.kingdom import army as rules
from rulesets.kingdom import muster, sheet
from rulesets.kingdom.campaign.books import morale_penalties
from rulesets.kingdom.campaign.calendar import Date
from rulesets.kingdom.campaign.equipment import Kit
from rulesets.kingdom.entries import Kind
from rulesets.kingdom.glossary import adjustment_words
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, HIGHEST_MORALE, HIT_DICE, LOWEST_MORALE, SIZES
from rulesets.words import Phrase, Refusal, Text, Words, phrase

UNIT_FIELDS = ("cr", "hit_die", "mount_cr", "speed", "ranged", "alignment", "creature", "creature_type", "abilities")
"""What an army gets from its unit type, for as long as it has one."""
LISTS: dict[str, Kind] = {"tactics": "tactic", "resources": "resource", "abilities": "ability"}


class Troops(Versioned):
    """What an army and a unit type both have."""

    size = models.CharField(
        _("size"), max_length=12, default="medium", choices=choices({slug: size.name for slug, size in SIZES.items()})
    )
    cr = models.CharField(_("CR of one soldier"), max_length=8, blank=True)
    hit_die = models.IntegerField(
        _("hit die"), null=True, blank=True, default=10, choices=[(die, f"d{die}") for die in HIT_DICE]
    )
    mount_cr = models.CharField(_("CR of the mounts"), max_length=8, blank=True)
    speed = models.PositiveIntegerField(_("speed (hexes a day)"), default=2, validators=between(0, 99))
    ranged = models.BooleanField(_("has ranged attacks of its own"), default=False)
    alignment = models.CharField(_("alignment"), max_length=2, blank=True, choices=choices(ALIGNMENTS))
    creature = models.CharField(_("troops"), max_length=120, blank=True)
    creature_type = models.CharField(
        _("creature type"), max_length=20, default="humanoid", choices=choices(CREATURE_TYPES)
    )
    abilities = models.JSONField(_("special abilities"), default=list, blank=True)
    tactics = models.JSONField(_("tactics"), default=list, blank=True)
    resources = models.JSONField(_("resources"), default=list, blank=True)
    adjustments = models.JSONField(_("typed figures"), default=list, blank=True)
    notes = models.TextField(_("notes"), blank=True, max_length=10_000)

    class Meta:
        abstract = True

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        if field in LISTS:
            return entry_names(campaign, LISTS[field], value)
        return [adjustment_words(each) for each in msgspec.convert(value, list[rules.Adjustment])]

    @property
    def unit(self) -> "Troops":
        """Where its unit's figures are kept."""
        return self

    @property
    def inherited_adjustments(self) -> list[dict[str, Any]]:
        return [] if self.unit is self else list(self.unit.adjustments)

    @property
    def in_rules(self) -> rules.Army:
        unit = self.unit
        return rules.Army(
            name=str(self),
            size=self.size,
            cr=unit.cr or None,
            hit_die=unit.hit_die,
            mount_cr=self.mount_cr or unit.mount_cr or None,
            ranged=unit.ranged,
            speed=unit.speed,
            alignment=unit.alignment,
            creature=unit.troops,
            creature_type=unit.creature_type,
            abilities=tuple(unit.abilities),
            tactics=tuple(self.tactics),
            resources=tuple(self.resources),
            adjustments=msgspec.convert([*self.inherited_adjustments, *self.adjustments], tuple[rules.Adjustment, ...]),
        )

    @property
    def troops(self) -> str:
        return self.creature

    @property
    def hp_max(self) -> int:
        return sheet.hp_max(self.in_rules)


class UnitType(Troops):
    """Its size, tactics and resources are only what a new army starts with."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, editable=False, verbose_name=_("campaign"))
    name = models.CharField(_("name"), max_length=80)
    name_fr = models.CharField(_("name in French"), max_length=80, blank=True)
    creature_fr = models.CharField(_("troops, in French"), max_length=120, blank=True)

    is_bilingual = True

    class Meta:
        verbose_name = _("unit type")
        verbose_name_plural = _("unit types")
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="unittype_key"),
            models.UniqueConstraint(fields=["key"], condition=models.Q(campaign=None), name="site_unittype_key"),
        ]

    def __str__(self) -> str:
        return say(Words(self.name, self.name_fr))

    def get_absolute_url(self) -> str:
        return reverse("unit-type", args=[self.campaign.key, self.key]) if self.campaign else ""

    @classmethod
    def within(cls, campaign: Campaign) -> models.QuerySet[Self]:
        found: models.QuerySet[Any] = cls.objects.filter(models.Q(campaign=campaign) | models.Q(campaign=None))
        return found

    @property
    def army_name(self) -> str:
        """Its name without a size in brackets, since an army can be raised at another."""
        sizes = {f"({name.lower()})" for size in SIZES.values() for name in (size.name.en, size.name.fr)}
        name, bracket, rest = str(self).rpartition(" (")
        return name if bracket and f"({rest.lower()}" in sizes else str(self)

    @property
    def troops(self) -> str:
        return say(Words(self.creature, self.creature_fr))

    def check_rules(self) -> None:
        muster.check_army(self.in_rules, catalogue_of(self.campaign))


class Army(Record, Troops):
    class Status(models.TextChoices):
        READY = "ready", _("Ready")
        ROUTED = "routed", _("Routed")
        DEFEATED = "defeated", _("Defeated")
        DISBANDED = "disbanded", _("Disbanded")
        MERGED = "merged", _("Merged into another")

    STANDING = (Status.READY, Status.ROUTED)
    PAY_ORDER = (models.F("pay_order").asc(nulls_last=True), "pk")

    name = models.CharField(_("name"), max_length=80)
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("serves"))
    unit_type = models.ForeignKey(UnitType, models.RESTRICT, null=True, blank=True, verbose_name=_("unit type"))
    commander = models.OneToOneField(Commander, models.SET_NULL, null=True, blank=True, verbose_name=_("commander"))
    hp = models.PositiveIntegerField(_("hp"), default=1)
    morale = models.IntegerField(_("Morale"), default=0, validators=between(LOWEST_MORALE, HIGHEST_MORALE))
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.READY)
    engaged = models.BooleanField(_("in a battle"), default=False, editable=False)
    tactics_owed = models.PositiveIntegerField(_("tactics earned but not chosen"), default=0, validators=between(0, 99))
    potions_drunk = models.PositiveIntegerField(_("potions drunk and not paid for"), default=0)
    infected = models.BooleanField(_("infected"), default=False)
    illness = models.PositiveIntegerField(_("penalty for disease"), default=0, validators=between(0, 999))
    drained = models.BooleanField(_("drained"), default=False)

    arrears = models.PositiveIntegerField(_("arrears (BP)"), default=0)
    payments_missed = models.PositiveIntegerField(default=0, editable=False)
    pay_order = models.PositiveIntegerField(_("place in the order of pay"), null=True, editable=False)
    pay_withheld = models.BooleanField(_("pay withheld"), default=False)
    pays_twice = models.BooleanField(_("paid twice when it lacks a commander"), default=False)
    forages = models.BooleanField(_("lives off the land"), default=False)
    fed = models.BooleanField(_("fed on the fallen this week"), default=False)
    unreplaced = models.BooleanField(_("no replacements"), default=False)
    religious = models.BooleanField(_("religious troops"), default=False)
    reserve = models.ForeignKey(
        Settlement, models.SET_NULL, null=True, blank=True, related_name="reserves", verbose_name=_("in reserve at")
    )
    training = models.CharField(_("tactic in training"), max_length=60, blank=True)
    trained_on = models.PositiveIntegerField(default=0, editable=False)
    fought_on = models.PositiveIntegerField(null=True, editable=False)
    days_unled = models.PositiveIntegerField(default=0, editable=False)
    """Since it was last due its pay."""
    days_rested = models.PositiveIntegerField(default=0, editable=False)

    class Meta(Record.Meta):
        verbose_name = _("army")
        verbose_name_plural = _("armies")
        ordering = ["name", "pk"]
        constraints = [
            *Record.Meta.constraints,
            models.UniqueConstraint(
                fields=["campaign", "name"],
                condition=models.Q(retired=False, status__in=["ready", "routed"]),
                name="army_name",
            ),
            models.CheckConstraint(
                condition=models.Q(morale__range=(LOWEST_MORALE, HIGHEST_MORALE)), name="morale_range"
            ),
            models.CheckConstraint(
                condition=models.Q(hp__gt=0) | models.Q(status__in=["defeated", "disbanded", "merged"]),
                name="standing_armies_have_hp",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("army", args=[self.campaign.key, self.key])

    @classmethod
    def roster(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.current(campaign).select_related("campaign", "faction", "unit_type", "commander")

    @property
    def is_standing(self) -> bool:
        return self.status in self.STANDING

    @property
    def unit(self) -> Troops:
        return self.unit_type or self

    @property
    def as_raised(self) -> rules.Army:
        """With its commander, present or not, and none of its burdens."""
        commander = self.commander.in_rules if self.commander else None
        return msgspec.structs.replace(super().in_rules, morale=self.morale, commander=commander)

    @property
    def in_rules(self) -> rules.Army:
        army = self.as_raised
        return msgspec.structs.replace(army, commander=army.commander if self.is_led else None, burdens=self.burdens)

    @property
    def hp_max(self) -> int:
        return sheet.hp_max(self.as_raised)

    @property
    def is_led(self) -> bool:
        back_on = self.commander.back_on if self.commander else None
        return back_on is not None and back_on <= self.campaign.today.day

    @property
    def is_unlucky(self) -> bool:
        return self.commander is not None and self.commander.times_captured >= self.campaign.unlucky_after

    @property
    def burdens(self) -> tuple[rules.Burden, ...]:
        penalties: Any = morale_penalties(
            self.payments_missed, unlucky=self.is_unlucky, options=self.campaign.house_rules
        )
        burdens = [rules.Burden(source, "morale", amount) for source, amount in penalties.items()]
        burdens += [rules.Burden("infected", "om-dv", -self.illness), rules.Burden("drained", "om-dv", -self.drained)]
        return tuple(burden for burden in burdens if burden.amount)

    @property
    def present_morale(self) -> int:
        return self.morale + sum(burden.amount for burden in self.burdens if burden.figure == "morale")

    @property
    def training_ends(self) -> Date:
        return Date(self.trained_on, self.campaign.weeks_a_turn)

    def check_rules(self) -> None:
        catalogue = catalogue_of(self.campaign)
        muster.check_army(self.as_raised, catalogue)
        catalogue.check("tactic", [self.training] * bool(self.training))
        muster.require_between(self.hp, int(self.is_standing), self.hp_max, phrase("hp"), "hp")
        if self.commander and self.commander.status != Commander.Status.FREE:
            raise Refusal(phrase("{name} is not free to lead an army.", name=self.commander.name), "commander")

    def retire(self) -> None:
        self.retired, self.commander, self.reserve = True, None, None

    def check_free(self) -> None:
        if self.engaged:
            raise Refusal(phrase("{name} is in a battle, and cannot be changed until its aftermath.", name=self.name))


class Store(Record):
    """A resource that no army carries."""

    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("held by"))
    resource = models.CharField(_("resource"), max_length=80)
    size = models.CharField(_("size"), max_length=12)
    mount_cr = models.CharField(_("CR of the mounts"), max_length=8, blank=True)

    is_bilingual = True

    class Meta(Record.Meta):
        verbose_name = _("in store")
        ordering = ["resource", "pk"]

    def __str__(self) -> str:
        [name] = entry_names(self.campaign, "resource", [self.resource])
        return say(
            name
            if self.resource.count(":")
            else Phrase("{name} × {heads}", {"name": name, "heads": SIZES[self.size].heads})
        )

    def get_absolute_url(self) -> str:
        return self.faction.get_absolute_url()

    @property
    def kit(self) -> Kit:
        return Kit(catalogue_of(self.campaign).held("resource", self.resource), self.size, self.mount_cr)

    def check_rules(self) -> None:
        catalogue_of(self.campaign).check("resource", [self.resource])
