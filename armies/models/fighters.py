"""The base model of the other rulesets' forces, with units and casters for three zones and skirmish characters."""

from typing import Any, ClassVar, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Faction, Record, between, new_key
from rulesets.core.text import Refusal, Text, phrase
from rulesets.skirmish import setup as skirmish
from rulesets.skirmish.glossary import weapon_words
from rulesets.skirmish.state import CharacterSheet, Weapon
from rulesets.zones import deployment
from rulesets.zones.glossary import spell_term
from rulesets.zones.state import HIGHEST, Spell


class Fighter(Record):
    name = models.CharField(_("name"), max_length=80)
    faction = models.ForeignKey(Faction, models.CASCADE, verbose_name=_("side"))
    notes = models.TextField(_("notes"), blank=True, max_length=10_000)
    engaged = models.BooleanField(_("in a battle"), default=False, editable=False)
    has_fought = models.BooleanField(default=False, editable=False)

    kind: ClassVar[str]
    """The name of this kind of fighter in URLs and in the registry."""
    ruleset: ClassVar[str]
    is_named_by_side: ClassVar[bool] = False
    """Whether a name need be unique only within a side."""
    commands: ClassVar[models.Expression] = models.Value("", models.SlugField())
    """For a general, an expression for the key of his division or of his whole side."""
    takes_orders: ClassVar[bool] = False
    """Whether the player of a general who `commands` this fighter, or its side, also plays the fighter."""
    is_changed_by_aftermath: ClassVar[bool] = True
    is_undone_in_order = True

    class Meta(Record.Meta):
        abstract = True
        ordering = ["faction_id", "name__natural", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("barracks", args=[self.campaign.key]) + f"#{self.key}"

    @property
    def game(self) -> str:
        return self.ruleset

    @classmethod
    def roster(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.current(campaign).select_related("campaign", "faction")

    @classmethod
    def standing(cls, campaign: Campaign) -> models.QuerySet[Self]:
        """Return the fighters that can take the field."""
        return cls.roster(campaign)

    def reset_as_new(self) -> None:
        """Turn this instance into a new, unsaved record with the same figures."""
        self.pk = None
        self.key = new_key()
        self.version = 0
        self._state.adding = True
        self.engaged = self.has_fought = False

    def check_change(self, stored: Self | None) -> None:
        if self.differs(stored, "name", "retired") or (self.is_named_by_side and self.differs(stored, "faction_id")):
            self.require_free_name(self.name, self.name_rivals())

    def name_rivals(self) -> models.QuerySet[Self]:
        """Return the records whose names this fighter may not take."""
        rivals = self.current(self.campaign)
        return rivals.filter(faction=self.faction_id) if self.is_named_by_side else rivals

    def require_editable(self) -> None:
        if self.engaged:
            raise Refusal(phrase("{name} is in a battle, and cannot be changed until its aftermath.", name=self.name))


def _figure(label: Any, default: int | None) -> "models.PositiveIntegerField[Any, Any]":
    return models.PositiveIntegerField(
        label, default=default, null=default is None, blank=default is None, validators=between(0, HIGHEST)
    )


class Unit(Fighter):
    force = _figure(_("Force"), 3)
    morale = _figure(_("Morale"), 3)
    force_left = _figure(_("Force carried over"), None)
    morale_left = _figure(_("Morale carried over"), None)
    lost = models.BooleanField(_("lost"), default=False)

    kind = "units"
    ruleset = "zones"
    is_named_by_side = True

    class Meta(Fighter.Meta):
        verbose_name = _("unit")

    @classmethod
    def standing(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.roster(campaign).filter(lost=False)

    @property
    def figures(self) -> tuple[int, int]:
        """Return the Force and Morale with which the unit would take the field."""
        return (
            self.force if self.force_left is None else self.force_left,
            self.morale if self.morale_left is None else self.morale_left,
        )

    @property
    def summary(self) -> Text:
        force, morale = self.figures
        words = phrase("Force {force}, Morale {morale}", force=force, morale=morale)
        return (
            words
            if self.figures == (self.force, self.morale)
            else phrase("{figures}, with losses carried over", figures=words)
        )


class Caster(Fighter):
    spells = models.JSONField(_("spells"), default=list, blank=True)

    kind = "casters"
    ruleset = "zones"
    is_changed_by_aftermath = False

    class Meta(Fighter.Meta):
        verbose_name = _("caster")

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        terms = map(spell_term, msgspec.convert(value, list[Spell]))
        return [phrase("{entry} ({value})", entry=term.name, value=term.about) for term in terms]

    @property
    def in_rules(self) -> tuple[Spell, ...]:
        return msgspec.convert(self.spells, tuple[Spell, ...])

    @property
    def summary(self) -> Text:
        return tuple(spell_term(spell).name for spell in self.in_rules) or phrase("no spell")

    def check_rules(self) -> None:
        deployment.check_spells(self.in_rules)


class Character(Fighter):
    hp_max = models.PositiveIntegerField(_("Maximum hp"), default=12)
    hp = models.PositiveIntegerField(_("Current hp"), default=12)
    movement = models.PositiveIntegerField(_("Movement points"), default=5)
    attack = models.PositiveIntegerField(_("Attack (%)"), default=50)
    dodge = models.PositiveIntegerField(_("Dodge (%)"), default=30)
    block = models.PositiveIntegerField(_("Block (%)"), default=0)
    armor = models.PositiveIntegerField(_("Armor"), default=0)
    initiative = models.IntegerField(_("Initiative bonus"), default=0)
    weapons = models.JSONField(_("weapons"), default=list, blank=True)

    kind = "characters"
    ruleset = "skirmish"

    class Meta(Fighter.Meta):
        verbose_name = _("character")

    @classmethod
    def standing(cls, campaign: Campaign) -> models.QuerySet[Self]:
        return cls.roster(campaign).filter(hp__gt=0)

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        return list(map(weapon_words, msgspec.convert(value, list[Weapon])))

    @property
    def in_rules(self) -> CharacterSheet:
        return msgspec.convert({name: getattr(self, name) for name in CharacterSheet.__struct_fields__}, CharacterSheet)

    @property
    def summary(self) -> Text:
        figures = {name: getattr(self, name) for name in ("hp", "hp_max", "attack", "dodge", "block", "armor")}
        scores = phrase("{hp}/{hp_max} hp, Attack {attack}, Dodge {dodge}, Block {block}, armor {armor}", **figures)
        return (scores, *map(weapon_words, self.in_rules.weapons))

    def check_rules(self) -> None:
        skirmish.check_sheet(self.in_rules)
        skirmish.check_hp(self.in_rules, self.hp)
