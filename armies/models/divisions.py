"""Orders of battle: divisions, their generals, and the nations that set their speeds."""

from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.models.fighters import Fighter
from armies.models.tables import ChangedTables
from campaigns.i18n import choices
from campaigns.models import Campaign, Record, between
from rulesets.core import hexes
from rulesets.core.text import Refusal, Text, phrase, require_between, require_one_of, signed
from rulesets.divisions import troops
from rulesets.divisions.campaign.state import Column
from rulesets.divisions.tables import EXPERIENCE, FASTEST, KINDS, NATIONS, TABLES, Numbers, check_tables


def _orders_of_battle(campaign: Campaign) -> str:
    return reverse("divisions", args=[campaign.key])


class DivisionTables(ChangedTables):
    tables = TABLES

    class Meta(Record.Meta):
        verbose_name = _("divisions’ tables")

    def __str__(self) -> str:
        return str(_("The divisions’ tables"))

    def get_absolute_url(self) -> str:
        return _orders_of_battle(self.campaign)

    def check_rules(self) -> None:
        check_tables(msgspec.convert(self.changed, dict[str, float]))


def numbers_of(campaign: Campaign) -> Numbers:
    """Return the numbers of the divisions ruleset, with the GM's changes."""
    return Numbers(DivisionTables.of(campaign).changed)


def _speed(label: Any, default: float) -> "models.FloatField[float, float]":
    return models.FloatField(label, default=default)


class Nation(Record):
    """A nation that the GM has added. The two stock nations' speeds are in the tables."""

    name = models.CharField(_("name"), max_length=80)
    infantry = _speed(_("infantry"), 2)
    light_infantry = _speed(_("light infantry"), 4)
    cavalry = _speed(_("cavalry"), 4)
    artillery = _speed(_("artillery"), 2)

    class Meta(Record.Meta):
        verbose_name = _("nation")
        ordering = ["name__natural", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return _orders_of_battle(self.campaign)

    def check_change(self, stored: Self | None) -> None:
        if self.differs(stored, "name", "retired"):
            self.require_free_name(self.name, self.current(self.campaign))

    @property
    def speeds(self) -> dict[str, float]:
        return {kind: getattr(self, kind.replace("-", "_")) for kind in KINDS}

    def check_rules(self) -> None:
        for kind, speed in self.speeds.items():
            require_between(speed, 0.1, FASTEST, phrase("km/h"), kind.replace("-", "_"))


class Pace(msgspec.Struct):
    name: Text
    speeds: dict[str, float]


def nations_of(campaign: Campaign, numbers: Numbers) -> dict[str, Pace]:
    """Return the name and the speeds of each nation, stock or added, by key."""
    stock = {key: Pace(name, {kind: numbers(f"kind.{kind}.{key}") for kind in KINDS}) for key, name in NATIONS.items()}
    return stock | {each.key: Pace(each.name, each.speeds) for each in Nation.current(campaign)}


class Division(Fighter):
    arm = models.CharField(_("kind"), max_length=20, choices=choices(KINDS), default="infantry")
    nation = models.SlugField(_("nation"), max_length=80, default="austrian")
    men = models.PositiveIntegerField(_("men, or guns"), default=6000)
    experience = models.CharField(_("experience"), max_length=20, choices=choices(EXPERIENCE), default="trained")
    morale = models.PositiveIntegerField(_("Morale"), default=10)
    fatigue = models.FloatField(_("fatigue"), default=0)
    place = models.CharField(_("hex"), max_length=8, blank=True, editable=False)
    column = models.JSONField(default=dict, editable=False)

    kind = "divisions"
    ruleset = "divisions"
    takes_orders = True

    class Meta(Fighter.Meta):
        verbose_name = _("division")

    def get_absolute_url(self) -> str:
        return f"{_orders_of_battle(self.campaign)}#{self.key}"

    @classmethod
    def standing(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.roster(campaign).filter(men__gt=0)

    @property
    def figures(self) -> tuple[str, int, str, int, float]:
        return self.arm, self.men, self.experience, self.morale, self.fatigue

    @property
    def in_rules(self) -> troops.Troops:
        return troops.Troops(self.key, self.name, "", *self.figures)

    @property
    def on_the_road(self) -> Column:
        return msgspec.convert(self.column, Column)

    @property
    def summary(self) -> Text:
        return KINDS[self.arm], EXPERIENCE[self.experience], self.in_rules.strength

    def reset_as_new(self) -> None:
        super().reset_as_new()
        self.place = ""
        self.column = {}

    def check_rules(self) -> None:
        troops.check_troops(self.in_rules, fewest=0)
        column = self.on_the_road
        if not all(map(hexes.labelled, (*column.route, *(label for each in column.patrols for label in each.route)))):
            raise Refusal(phrase("Its route is damaged."))
        if self.nation not in NATIONS:
            known = Nation.current(self.campaign).values_list("key", flat=True)
            require_one_of(self.nation, (*NATIONS, *known), phrase("nation"), "nation")


class General(Fighter):
    bonus = models.PositiveIntegerField(_("dice in his sector"), default=0, validators=between(0, troops.BEST_GENERAL))
    rides_with = models.ForeignKey(
        Division, models.SET_NULL, null=True, blank=True, related_name="generals", verbose_name=_("rides with")
    )
    chief = models.BooleanField(_("commander-in-chief"), default=False)
    strategy = models.PositiveIntegerField(
        _("strategic value"), default=troops.USUAL_STRATEGY, validators=between(1, troops.BEST_STRATEGY)
    )

    kind = "generals"
    ruleset = "divisions"
    is_changed_by_aftermath = False
    commands = models.Case(models.When(chief=True, then="faction__key"), default="rides_with__key")

    class Meta(Fighter.Meta):
        verbose_name = _("general")

    def get_absolute_url(self) -> str:
        return f"{_orders_of_battle(self.campaign)}#{self.key}"

    @classmethod
    def roster(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return super().roster(campaign).select_related("rides_with")

    @property
    def summary(self) -> Text:
        dice = phrase("dice {bonus}", bonus=signed(self.bonus))
        if self.chief:
            return phrase("commander-in-chief"), phrase("strategic value {value}", value=self.strategy), dice
        return (dice,)

    def reset_as_new(self) -> None:
        super().reset_as_new()
        self.chief = False

    def retire(self) -> None:
        self.retired = True
        self.rides_with = None

    def check_rules(self) -> None:
        require_between(self.bonus, 0, troops.BEST_GENERAL, phrase("Dice"), "bonus")
        require_between(self.strategy, 1, troops.BEST_STRATEGY, phrase("Strategic value"), "strategy")
        if self.rides_with and self.rides_with.faction_id != self.faction_id:
            raise Refusal(phrase("{name} serves another side.", name=self.rides_with.name), "rides_with")
        chiefs = General.current(self.campaign).filter(faction=self.faction_id, chief=True).exclude(key=self.key)
        if self.chief and (other := chiefs.first()):
            raise Refusal(phrase("{name} is already this side’s commander-in-chief.", name=other.name), "chief")
