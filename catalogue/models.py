from functools import lru_cache
from typing import Any, ClassVar

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaigns import read_transaction
from campaigns.i18n import choices, translate
from campaigns.models import Campaign, Versioned, between
from rulesets.core.text import Bilingual, Refusal, Text, phrase
from rulesets.kingdom.catalogue.catalogue import KINDS, Catalogue
from rulesets.kingdom.catalogue.descriptions import describe_effect
from rulesets.kingdom.catalogue.entries import Entry, Kind
from rulesets.kingdom.catalogue.homebrew import check_entry
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.glossary import Glossary

COLUMNS = ("kind", "slug", "leadership", "price", "consumption")


class CatalogueEntry(Versioned):
    """A stored entry. With a campaign it is homebrew; without, it serves the whole site and only admins edit it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, editable=False)
    kind = models.CharField(_("kind"), max_length=10, choices=choices(KINDS))
    slug = models.SlugField(_("slug"), max_length=60, help_text=_("Its name in battle files."))
    name_en = models.CharField(_("name in English"), max_length=80)
    name_fr = models.CharField(_("name in French"), max_length=80, blank=True)
    about_en = models.CharField(_("explanation in English"), max_length=400, blank=True)
    about_fr = models.CharField(_("explanation in French"), max_length=400, blank=True)
    leadership = models.PositiveIntegerField(_("Leadership needed"), default=0, validators=between(0, 99))
    price = models.PositiveIntegerField(_("price (BP)"), default=0, validators=between(0, 9999))
    consumption = models.PositiveIntegerField(_("Consumption (BP a week)"), default=0, validators=between(0, 999))
    rules = models.JSONField(_("effects"), default=dict, blank=True)
    """The rest of the entry, as in a battle file's catalogue."""
    edited = models.BooleanField(_("edited"), default=True, editable=False)
    """False for a row that only mirrors a stock entry. An upgrade rewrites such rows, and no others."""

    is_bilingual = True

    class Meta:
        verbose_name = _("catalogue entry")
        ordering = ["kind", "slug"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="catalogueentry_key"),
            models.UniqueConstraint(fields=["kind", "slug"], condition=models.Q(campaign=None), name="one_site_entry"),
            models.UniqueConstraint(
                fields=["campaign", "kind", "slug"], condition=models.Q(retired=False), name="one_homebrew_entry"
            ),
        ]

    def __str__(self) -> str:
        return translate(Bilingual(self.name_en, self.name_fr))

    def get_absolute_url(self) -> str:
        return reverse("rulebook", args=[self.campaign.key]) if self.campaign else ""

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        entry = cls(kind="ability", rules=value).entry
        uses = [phrase("uses in a battle: {number}", number=entry.power.uses or "∞")] if entry.power else []
        return [*(describe_effect(Glossary(STOCK), entry, effect) for effect in entry.effects), *uses]

    def check_rules(self) -> None:
        check_entry(self.entry, catalogue_of(self.campaign).merged([self.entry]))

    @property
    def stock(self) -> Entry | None:
        """Return the stock entry that this row mirrors or overrides for the whole site, if any."""
        return None if self.campaign_id else STOCK.by_key.get(f"{self.kind}:{self.slug}")

    @property
    def document(self) -> dict[str, Any]:
        words = {"name": {"en": self.name_en, "fr": self.name_fr}, "about": {"en": self.about_en, "fr": self.about_fr}}
        return {**self.rules, **words, **{name: getattr(self, name) for name in COLUMNS}}

    @property
    def entry(self) -> Entry:
        return msgspec.convert(self.document, Entry)

    @entry.setter
    def entry(self, entry: Entry) -> None:
        for name in COLUMNS:
            setattr(self, name, getattr(entry, name))
        self.name_en, self.name_fr = entry.name.en, entry.name.fr
        self.about_en, self.about_fr = entry.about.en, entry.about.fr
        document = msgspec.json.decode(msgspec.json.encode(entry))
        self.rules = {name: value for name, value in document.items() if name not in (*COLUMNS, "name", "about")}


@read_transaction.once
def catalogue_of(campaign: Campaign | None) -> Catalogue:
    """Return the stock catalogue, overlaid with the site's edits and then with the campaign's own entries."""
    rows = CatalogueEntry.objects.filter(
        models.Q(campaign=None) | models.Q(campaign=campaign), edited=True, retired=False
    )
    ordered = sorted(rows, key=lambda row: row.campaign_id is not None)
    return _merged(msgspec.json.encode([row.document for row in ordered]))


@lru_cache(maxsize=64)
def _merged(documents: bytes) -> Catalogue:
    return STOCK.merged(msgspec.json.decode(documents, type=list[Entry]))


def entry_names(campaign: Campaign, kind: Kind, references: list[str]) -> list[Text]:
    """Name these entries for the chronicle. An entry that has since been removed is named by its reference."""
    catalogue = catalogue_of(campaign)
    names: list[Text] = []
    for reference in references:
        try:
            names.append(catalogue.term(kind, reference).name)
        except Refusal:
            names.append(reference)
    return names


class Tactic(CatalogueEntry):
    kinds: ClassVar = ("tactic",)

    class Meta:
        proxy = True
        verbose_name = _("tactic")
        verbose_name_plural = _("tactics")


class Boon(CatalogueEntry):
    kinds: ClassVar = ("boon",)

    class Meta:
        proxy = True
        verbose_name = _("boon")
        verbose_name_plural = _("boons")


class Resource(CatalogueEntry):
    kinds: ClassVar = ("resource",)

    class Meta:
        proxy = True
        verbose_name = _("resource")
        verbose_name_plural = _("resources")


class Ability(CatalogueEntry):
    kinds: ClassVar = ("ability",)

    class Meta:
        proxy = True
        verbose_name = _("special ability")
        verbose_name_plural = _("special abilities")


class Condition(CatalogueEntry):
    kinds: ClassVar = ("field", "position")

    class Meta:
        proxy = True
        verbose_name = _("condition")
        verbose_name_plural = _("conditions")
