"""Players' knights, the foes whom they meet, and the GM's changes to those rules' tables."""

from typing import Any, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from armies.models.fighters import Fighter
from armies.models.tables import ChangedTables
from campaigns.i18n import choices, translate
from campaigns.models import Campaign, Record
from rulesets.core.text import Text, phrase
from rulesets.knights import sheets
from rulesets.knights.sheets import KINDS, STOCK_FOES, KnightSheet
from rulesets.knights.state import Catalogue
from rulesets.knights.tables import TABLES, check_tables


class Passion(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    score: int = 0
    check: bool = False


def _score(label: Any, default: int) -> "models.PositiveIntegerField[Any, Any]":
    return models.PositiveIntegerField(label, default=default)


class Armed(models.Model):
    """What a knight and a foe both have."""

    siz = _score(_("SIZ"), 14)
    dex = _score(_("DEX"), 11)
    strength = _score(_("STR"), 14)
    con = _score(_("CON"), 14)
    weapon = _score(_("Weapon skill"), 15)
    lance = _score(_("Lance"), 13)
    horsemanship = _score(_("Horsemanship"), 12)
    hunting = _score(_("Hunting"), 8)
    valorous = _score(_("Valorous"), 15)
    sword = models.BooleanField(_("fights with a sword"), default=True)
    armor = models.CharField(_("Armor"), max_length=20, default="mail")
    """A kind of armor, or a number of points."""
    shield = models.BooleanField(_("carries a shield"), default=True)
    horse = _score(_("Horse’s damage (d6)"), 6)
    damage = _score(_("Damage (d6)"), 0)
    glory = _score(_("Glory"), 1000)

    class Meta:
        abstract = True

    def sheet_with(self, **others: Any) -> KnightSheet:
        """Return the record's sheet for the rules, with these values added or replaced."""
        own = {name: getattr(self, name) for name in KnightSheet.__struct_fields__ if hasattr(self, name)}
        return msgspec.convert(
            own | {"armor": int(self.armor) if self.armor.isdecimal() else self.armor} | others, KnightSheet
        )

    @classmethod
    def of(cls, sheet: KnightSheet, **others: Any) -> Self:
        """Build an unsaved record from a sheet, with these values added or replaced."""
        names = {field.name for field in cls._meta.concrete_fields} - {"passions"}
        given = {name: value for name, value in msgspec.structs.asdict(sheet).items() if name in names}
        return cls(**given | {"armor": str(sheet.armor)} | others)


class Knight(Fighter, Armed):  # noqa: DJ008 (Fighter has it)
    class Status(models.TextChoices):
        FREE = "free", _("With the army")
        RECOVERING = "recovering", _("Left behind to recover")
        RANSOMED = "ransomed", _("Held for ransom")
        PRISONER = "prisoner", _("A prisoner")
        MAD = "mad", _("Mad")
        DEAD = "dead", _("Dead")

    battle = _score(_("Battle skill"), 10)
    first_aid = _score(_("First Aid"), 10)
    passions = models.JSONField(_("passions"), default=list, blank=True)
    hp = _score(_("Current hp"), 28)
    chirurgery = models.BooleanField(_("needs chirurgery"), default=False)
    status = models.CharField(_("status"), max_length=12, choices=Status, default=Status.FREE)
    ransom = _score(_("Ransom (pounds)"), 18)
    pounds = _score(_("Plunder (pounds)"), 0)

    kind = "knights"
    ruleset = "knights"

    class Meta(Fighter.Meta):
        verbose_name = _("knight")

    @classmethod
    def standing(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.roster(campaign).filter(status=cls.Status.FREE)

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        passions = msgspec.convert(value, list[Passion])
        return [f"{each.name} {each.score}{' ✓' if each.check else ''}" for each in passions]

    @property
    def in_rules(self) -> KnightSheet:
        passions = msgspec.convert(self.passions, list[Passion])
        return self.sheet_with(kind="knight", passions={each.name: each.score for each in passions})

    @property
    def summary(self) -> Text:
        figures = {name: getattr(self, name) for name in ("hp", "weapon", "lance", "battle", "glory")}
        scores = phrase(
            "{hp}/{hp_max} hp, weapon {weapon}, Lance {lance}, Battle {battle}, Glory {glory}",
            hp_max=self.siz + self.con,
            **figures,
        )
        if not self.pk:
            return scores
        parts: list[Text] = []
        if self.status != self.Status.FREE:
            parts.append(str(self.Status(self.status).label))
        parts += [scores, *self.describe(self.campaign, "passions", self.passions)]
        if self.chirurgery:
            parts.append(phrase("needs chirurgery"))
        return tuple(parts)

    def check_rules(self) -> None:
        sheets.check_sheet(self.in_rules)
        sheets.check_hp(self.in_rules, self.hp)

    def check_change(self, stored: Self | None) -> None:
        super().check_change(stored)
        if self.status == self.Status.DEAD and self.differs(stored, "hp", "status"):
            sheets.check_hp_of_the_dead(self.hp)


class Foe(Record, Armed):
    """A foe that the GM has added, or, if `stock` is set, the GM's version of a stock foe."""

    name = models.CharField(_("name"), max_length=80, blank=True)
    stock = models.SlugField(max_length=40, blank=True, editable=False)
    kind = models.CharField(_("kind"), max_length=12, choices=choices(KINDS), default="knight")

    is_bilingual = True

    class Meta(Record.Meta):
        verbose_name = _("foe")
        ordering = ["name__natural", "pk"]

    def __str__(self) -> str:
        return self.name or translate(STOCK_FOES[self.stock][0] if self.stock in STOCK_FOES else "")

    def get_absolute_url(self) -> str:
        return reverse("foes", args=[self.campaign.key])

    def check_rules(self) -> None:
        sheets.check_sheet(self.sheet_with())

    def check_change(self, stored: Self | None) -> None:
        if self.name and self.differs(stored, "name", "retired"):
            self.require_free_name(self.name, self.current(self.campaign))


class KnightTables(ChangedTables):
    tables = TABLES

    class Meta(Record.Meta):
        verbose_name = _("knights’ tables")

    def __str__(self) -> str:
        return str(_("The knights’ tables"))

    def get_absolute_url(self) -> str:
        return reverse("foes", args=[self.campaign.key])

    def check_rules(self) -> None:
        check_tables(msgspec.convert(self.changed, dict[str, int]))


def knights_catalogue(campaign: Campaign) -> Catalogue:
    stock = {key: sheet for key, (_name, sheet) in STOCK_FOES.items()}
    return Catalogue(
        KnightTables.of(campaign).changed,
        stock | {foe.stock or foe.key: foe.sheet_with() for foe in Foe.current(campaign)},
    )
