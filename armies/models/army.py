from typing import TYPE_CHECKING, Any, NamedTuple, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.fields import owned_by
from armies.models.troops import Troops
from armies.models.unit_type import UnitType
from armies.models.war import Siege
from campaigns.fog import FogSubject
from campaigns.i18n import choices
from campaigns.models import Campaign, Faction, Record, Settlement, between
from campaigns.models.campaign import MASS_COMBAT
from campaigns.names import with_sides
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.core.calendar import Date
from rulesets.core.text import Refusal, Text, phrase, require_between
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import sheet, validation
from rulesets.kingdom.army.emblems import EMBLEMS, emblem_of
from rulesets.kingdom.campaign.day import morale_penalties
from rulesets.kingdom.campaign.marching import March
from rulesets.kingdom.campaign.settlements import has_room
from rulesets.kingdom.tables import HIGHEST_MORALE, LOWEST_MORALE

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_OWN_IN_RULES = [name for name in owned_by("army") if name in rules.Army.__struct_fields__]


class Badge(NamedTuple):
    """A short label beside an army's name."""

    # Lazy, since a list weighs every badge for every army and shows few.
    label: "StrOrPromise"
    is_bad: bool = False


class Army(Record, Troops):
    class Status(models.TextChoices):
        READY = "ready", _("Ready")
        ROUTED = "routed", _("Routed")
        DEFEATED = "defeated", _("Defeated")
        DISBANDED = "disbanded", _("Disbanded")
        MERGED = "merged", _("Merged into another")
        MUSTERING = "mustering", _("Mustering")
        OFFERED = "offered", _("For hire")

    STANDING = (Status.READY, Status.ROUTED)
    WAITING = (Status.MUSTERING, Status.OFFERED)
    """The statuses of an army that has yet to take the field."""
    PAY_ORDER = (models.F("pay_order").asc(nulls_last=True), "pk")

    name = models.CharField(_("name"), max_length=80)
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("side"))
    unit_type = models.ForeignKey(UnitType, models.RESTRICT, null=True, blank=True, verbose_name=_("army template"))
    commander = models.OneToOneField(Commander, models.SET_NULL, null=True, blank=True, verbose_name=_("commander"))
    last_commander = models.SlugField(max_length=80, blank=True, editable=False)
    """The key of the commander who was lost with the army, or from it."""
    emblem = models.CharField(_("emblem"), max_length=12, blank=True, choices=choices(EMBLEMS))
    """If it is blank, one is chosen from the troops."""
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
    pay_order = models.PositiveIntegerField(_("pay priority"), null=True, editable=False)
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
    """The days that the army has spent without a commander since its pay was last due."""
    days_rested = models.PositiveIntegerField(default=0, editable=False)
    place = models.CharField(_("hex"), max_length=8, blank=True, editable=False)
    march = models.JSONField(_("march"), default=dict, editable=False)

    garrison = models.ForeignKey(
        Settlement, models.SET_NULL, null=True, editable=False, related_name="garrison", verbose_name=_("garrison of")
    )
    """The settlement that the army holds, or in which it is mustering."""
    siege = models.ForeignKey(
        Siege, models.SET_NULL, null=True, editable=False, related_name="besiegers", verbose_name=_("siege")
    )
    ready_on = models.PositiveIntegerField(default=0, editable=False)
    """The day on which a mustering army is due."""
    mercenary = models.BooleanField(_("mercenaries"), default=False)
    weeks_prepaid = models.PositiveIntegerField(_("weeks paid in advance"), default=0, editable=False)
    is_foreign = models.BooleanField(_("uses no manpower"), default=False)
    days_camped = models.PositiveIntegerField(default=0, editable=False)
    """The days that the army has stood unopposed in its hex, as far as a pillage needs them."""

    is_undone_in_order = True

    class Meta(Record.Meta):
        verbose_name = _("army")
        verbose_name_plural = _("armies")
        ordering = ["name__natural", "pk"]
        constraints = [
            *Record.Meta.constraints,
            models.UniqueConstraint(
                fields=["faction", "name"],
                condition=models.Q(retired=False, status__in=["ready", "routed"]),
                name="army_name_in_side",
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
        """Return the campaign's current armies, each with its side, its unit type and its commander."""
        # The campaign's own manager gives each army this very campaign object, and not a copy.
        ours: models.QuerySet[Any] = campaign.army_set.filter(retired=False)
        return ours.select_related("faction", "unit_type", "commander")

    @classmethod
    def standing(cls, campaign: Campaign) -> models.QuerySet[Self]:
        """Return the armies that are ready or routed."""
        return cls.roster(campaign).filter(status__in=cls.STANDING)

    @classmethod
    def available(cls, campaign: Campaign) -> models.QuerySet[Self]:
        """Return the standing armies that are not in a battle."""
        return cls.standing(campaign).filter(engaged=False)

    @classmethod
    def distinct_names(cls, campaign: Campaign) -> dict[str, str]:
        """Map each army's key to its name, followed by its side if an army of another side has that name too."""
        return with_sides(cls.current(campaign).values_list("key", "name", "faction__name"))

    @classmethod
    def fog_subjects(cls, campaign: Campaign) -> list[FogSubject]:
        """List the campaign's armies as the fog of war needs them."""
        rows = (
            cls.current(campaign)
            .order_by()
            .values_list("key", "faction__key", "commander__key", "engaged", "fought_on", "last_commander", "siege")
        )
        return [
            FogSubject(key, side, leader, bool(engaged or siege) or day is not None, last_leader="" if leader else lost)
            for key, side, leader, engaged, day, lost, siege in rows
        ]

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        if field != "march":
            return Troops.describe(campaign, field, value)
        return [phrase("marching to {place}", place=end) for end in msgspec.convert(value, March).route[-1:]]

    @property
    def game(self) -> str:
        return MASS_COMBAT

    @property
    def shown_emblem(self) -> str:
        return self.emblem or emblem_of(super().in_rules)

    @property
    def is_standing(self) -> bool:
        return self.status in self.STANDING

    @property
    def is_lost(self) -> bool:
        return self.status not in (*self.STANDING, *self.WAITING)

    @property
    def uses_manpower(self) -> bool:
        return not (self.mercenary or self.is_foreign)

    @property
    def ready_date(self) -> Date:
        return self.campaign.date_of(self.ready_on)

    @property
    def unit(self) -> Troops:
        return self.unit_type or self

    @property
    def as_raised(self) -> rules.Army:
        """Return the army for the rules, with its commander even if absent, and with no temporary penalties."""
        commander = self.commander.in_rules if self.commander else None
        own = {name: self.value_of(name) for name in _OWN_IN_RULES}
        return msgspec.structs.replace(super().in_rules, commander=commander, **own)

    @property
    def in_rules(self) -> rules.Army:
        """Return the army for the rules as it is today: with its penalties, and without an absent commander."""
        army = self.as_raised
        return msgspec.structs.replace(army, commander=army.commander if self.is_led else None, burdens=self.burdens)

    @property
    def hp_max(self) -> int:
        return sheet.hp_max(self.as_raised)

    @property
    def is_led(self) -> bool:
        return self.commander is not None and not self.commander.is_away_in(self.campaign)

    @property
    def is_unlucky(self) -> bool:
        return self.commander is not None and self.commander.is_unlucky_in(self.campaign)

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
        return self.campaign.date_of(self.trained_on)

    @property
    def badges(self) -> list[Badge]:
        """List what is unusual about the army's present state."""
        candidates: list[tuple[object, Badge]] = [
            (self.engaged, Badge(_("in a battle"))),
            (self.status != self.Status.READY, Badge(self.Status(self.status).label, self.status not in self.WAITING)),
            (self.mercenary, Badge(_("mercenaries"))),
        ]
        if self.is_standing:
            candidates += [
                (self.reserve_id, Badge(_("in reserve"))),
                (self.garrison_id, Badge(_("in garrison"))),
                (self.siege_id, Badge(_("besieging"))),
                (self.training, Badge(_("in training"))),
                (self.tactics_owed, Badge(_("has earned a tactic"))),
                (self.arrears, Badge(_("unpaid"), is_bad=True)),
                (self.commander and not self.is_led, Badge(_("commander away"), is_bad=True)),
                (self.infected or self.illness, Badge(_("sick"), is_bad=True)),
                (self.drained, Badge(_("drained"), is_bad=True)),
            ]
        return [badge for applies, badge in candidates if applies]

    def check_rules(self) -> None:
        catalogue = catalogue_of(self.campaign)
        validation.check_army(self.as_raised, catalogue)
        catalogue.check("tactic", [self.training] if self.training else [])
        msgspec.convert(self.march, March)
        require_between(self.hp, int(self.is_standing), self.hp_max, phrase("hp"), "hp")
        if self.commander and self.commander.status != Commander.Status.FREE:
            raise Refusal(phrase("{name} is not free to lead an army.", name=self.commander.name), "commander")

    def check_change(self, stored: Self | None) -> None:
        is_back = stored is not None and not stored.is_standing
        if self.is_standing and (is_back or self.differs(stored, "name", "faction_id", "retired")):
            rivals = self.current(self.campaign).filter(faction=self.faction_id, status__in=self.STANDING)
            self.require_free_name(self.name, rivals)
        if self.differs(stored, "hp") and self.status == self.Status.DEFEATED:
            validation.check_hp(self.as_raised, self.hp, is_defeated=True)
        if self.reserve and self.differs(stored, "reserve_id", "faction_id", "size", "religious"):
            self._check_reserve(self.reserve)

    def _check_reserve(self, settlement: Settlement) -> None:
        if settlement.faction_id != self.faction_id:
            reason = phrase("{settlement} is held by another side, and cannot house it.", settlement=settlement.name)
            raise Refusal(reason, "settlement")
        if not self.fits_in(settlement):
            reason = phrase(
                "{settlement} has no free building that can house an army of this size.", settlement=settlement.name
            )
            raise Refusal(reason, "settlement")

    def fits_in(self, settlement: Settlement) -> bool:
        """Say whether the settlement's buildings can house the army beside its other reserves."""
        housed = settlement.reserves.filter(retired=False).exclude(pk=self.pk)
        return has_room(settlement.buildings, [(each.size, each.religious) for each in (*housed, self)])

    def lose_commander(self) -> None:
        """Remove the army's commander, and remember who it was so that their players can still see the army."""
        if self.commander:
            self.last_commander = self.commander.key
            self.commander = None

    def retire(self) -> None:
        self.retired = True
        self.commander = None
        self.leave_posts()

    def leave_posts(self) -> None:
        self.reserve = self.garrison = self.siege = None

    def require_editable(self) -> None:
        if self.engaged:
            raise Refusal(phrase("{name} is in a battle, and cannot be changed until its aftermath.", name=self.name))
