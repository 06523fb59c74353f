from functools import lru_cache
from typing import Any, ClassVar, Self

import msgspec
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from battles.engine.serialization import as_json
from campaigns import read_transaction
from campaigns.i18n import translate
from campaigns.models import Campaign, Settlement, Versioned
from rulesets.core import files
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom_building.descriptions import describe
from rulesets.kingdom_building.entries import BuildingType, Catalogue, Entry, check_entry, kind_of
from rulesets.kingdom_building.stock import STOCK

STOCK_ENTRIES = {(kind_of(entry), entry.slug): entry for entry in STOCK.entries}


class KingdomEntry(Versioned):
    """A building, an improvement or an event. With a campaign it is homebrew; without, it serves the whole site."""

    class Kind(models.TextChoices):
        BUILDING = "building", _("Building")
        IMPROVEMENT = "improvement", _("Improvement")
        EVENT = "event", _("Event")

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, editable=False)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind, editable=False)
    slug = models.SlugField(_("slug"), max_length=60, editable=False)
    document = models.JSONField(_("rules"), default=dict, editable=False)
    """The whole entry, as in a kingdom file's catalogue."""
    edited = models.BooleanField(_("edited"), default=True, editable=False)
    """False for a row that only mirrors a stock entry. An upgrade rewrites such rows, and no others."""

    is_bilingual = True

    class Meta:
        verbose_name = _("kingdom rule")
        ordering = ["kind", "slug"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="kingdomentry_key"),
            models.UniqueConstraint(
                fields=["kind", "slug"], condition=models.Q(campaign=None), name="one_site_kingdom_entry"
            ),
            models.UniqueConstraint(
                fields=["campaign", "kind", "slug"], condition=models.Q(retired=False), name="one_own_kingdom_entry"
            ),
        ]

    def __str__(self) -> str:
        return translate(self.entry.name) if self.document else ""

    def get_absolute_url(self) -> str:
        return reverse("kingdom-rulebook", args=[self.campaign.key]) if self.campaign else ""

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        entry = cls(document=value).entry
        return [entry.name, *describe(entry, catalogue_of(campaign))]

    @property
    def entry(self) -> Entry:
        return files.convert_to(self.document, Entry)  # type: ignore[arg-type]

    @entry.setter
    def entry(self, entry: Entry) -> None:
        self.kind = kind_of(entry)
        self.slug = entry.slug
        self.document = as_json(entry)

    @property
    def stock(self) -> Entry | None:
        """Return the stock entry that this row mirrors or overrides, if any."""
        return STOCK_ENTRIES.get((self.kind, self.slug))

    def check_rules(self) -> None:
        check_entry(self.entry, catalogue_of(self.campaign).merged([self.entry]))

    def check_change(self, stored: Self | None) -> None:
        """Refuse a new shape for a building that stands on a district's grid, where it might no longer fit."""
        if self.kind != self.Kind.BUILDING:
            return
        before = catalogue_of(self.campaign).buildings.get(self.slug)
        after = catalogue_of(None).buildings.get(self.slug) if self.retired else self.entry
        if before and isinstance(after, BuildingType) and (before.lots, before.sits) != (after.lots, after.sits):
            towns = Settlement.current(self.campaign) if self.campaign else Settlement.objects.filter(retired=False)
            for name, plan in towns.values_list("name", "plan"):
                if any(each["slug"] == self.slug and each.get("lots") for each in plan.get("buildings", ())):
                    reason = phrase("One stands in {town}, so its lots cannot change. Write a new building.", town=name)
                    raise Refusal(reason, "lots")


@read_transaction.once
def catalogue_of(campaign: Campaign | None) -> Catalogue:
    """Return the stock catalogue, overlaid with the site's edits and then with the campaign's own entries."""
    rows = KingdomEntry.objects.filter(
        models.Q(campaign=None) | models.Q(campaign=campaign), edited=True, retired=False
    )
    ordered = sorted(rows.values_list("campaign", "document"), key=lambda row: row[0] is not None)
    return _merged(msgspec.json.encode([document for _campaign, document in ordered]))


@lru_cache(maxsize=64)
def _merged(documents: bytes) -> Catalogue:
    return STOCK.merged(msgspec.json.decode(documents, type=list[Entry]))


def stock_entries() -> None:
    """Give each stock entry a row for admins to find and edit. A row that has been edited is left alone."""
    rows = {(row.kind, row.slug): row for row in KingdomEntry.objects.filter(campaign=None)}
    for name, entry in STOCK_ENTRIES.items():
        row = rows.get(name) or KingdomEntry(edited=False)
        if not row.edited and row.document != as_json(entry):
            row.entry = entry
            row.save()


class BuildingEntry(KingdomEntry):
    only: ClassVar = KingdomEntry.Kind.BUILDING

    class Meta:
        proxy = True
        verbose_name = _("building")
        verbose_name_plural = _("buildings")


class ImprovementEntry(KingdomEntry):
    only: ClassVar = KingdomEntry.Kind.IMPROVEMENT

    class Meta:
        proxy = True
        verbose_name = _("improvement")
        verbose_name_plural = _("improvements")


class EventEntry(KingdomEntry):
    only: ClassVar = KingdomEntry.Kind.EVENT

    class Meta:
        proxy = True
        verbose_name = _("event")
        verbose_name_plural = _("events")
