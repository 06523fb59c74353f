from collections.abc import Collection
from typing import Any

import msgspec
from django.db import models
from django.utils.translation import gettext_lazy as _

from armies.fields import owned_by
from campaigns.i18n import choices
from campaigns.models import Campaign, Versioned, between
from catalogue.models import entry_names
from rulesets.core.text import Text
from rulesets.kingdom.army import army as rules
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.reshaping import in_proportion
from rulesets.kingdom.catalogue.entries import Kind
from rulesets.kingdom.glossary import adjustment_words
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, HIT_DICE, SIZES

UNIT_FIELDS = owned_by("unit")
"""The fields that an army gets from its unit type, for as long as it has one."""
LISTS: dict[str, Kind] = {"tactics": "tactic", "resources": "resource", "abilities": "ability"}
_IN_RULES = (
    "name",
    "size",
    "tactics",
    "resources",
    *(name for name in UNIT_FIELDS if name in rules.Army.__struct_fields__),
)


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
    adjustments = models.JSONField(_("overrides"), default=list, blank=True)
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
        """Return the record that holds the `UNIT_FIELDS`: an army's unit type if it has one, or else this record."""
        return self

    @property
    def inherited_adjustments(self) -> list[dict[str, Any]]:
        return [] if self.unit is self else list(self.unit.adjustments)

    @property
    def in_rules(self) -> rules.Army:
        values = {name: self.value_of(name) for name in _IN_RULES}
        stored = [*self.inherited_adjustments, *self.adjustments]
        return rules.Army(adjustments=msgspec.convert(stored, tuple[rules.Adjustment, ...]) if stored else (), **values)

    def value_of(self, name: str) -> Any:
        """Return a declared field as the rules take it, from the unit type if the army follows one."""
        match name:
            case "name":
                return str(self)
            case "creature":
                return self.unit.troops
            case "cr":
                return self.unit.cr or None
            case "mount_cr":
                return self.mount_cr or self.unit.mount_cr or None
        value = getattr(self.unit if name in UNIT_FIELDS else self, name)
        return tuple(value) if name in LISTS else value

    def rescale(self, before: rules.Army, but: Collection[str] = ()) -> None:
        """Keep a typed ACR or hp in proportion after a change of size, CR or mounts, except the figures in `but`."""
        inherited = len(self.inherited_adjustments)
        scaled = in_proportion(before, self.in_rules, but, inherited)
        self.adjustments = msgspec.to_builtins(list(scaled.adjustments[inherited:]))

    @property
    def troops(self) -> str:
        return self.creature

    @property
    def hp_max(self) -> int:
        return sheet.hp_max(self.in_rules)
