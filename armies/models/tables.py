from typing import Any, ClassVar, Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models import Campaign, Record
from rulesets.core.tables import Tables
from rulesets.core.text import Text


class ChangedTables(Record):
    """The GM's changes to one ruleset's numbers. A campaign has at most one such record for each ruleset."""

    changed = models.JSONField(_("changed numbers"), default=dict, blank=True)

    tables: ClassVar[Tables]
    is_bilingual = True

    class Meta(Record.Meta):
        abstract = True

    @classmethod
    def of(cls, campaign: Campaign) -> Self:
        """Return the campaign's record, or a new unsaved one with no changes."""
        return cls.current(campaign).first() or cls(campaign=campaign)

    @classmethod
    def describe(cls, campaign: Campaign, field: str, value: Any) -> list[Text]:
        return [(cls.tables.words(name), number) for name, number in sorted(value.items())]
