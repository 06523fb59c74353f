"""A dry run of importing an army, for the preview. It runs the import's own code, and saves nothing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from armies import exporting
from armies.formats.labels import LABELS
from armies.formats.reading import excerpt
from armies.formats.writing import COLUMNS, Writer
from armies.importing.services import ImportedArmy, ImportRun
from armies.models import Army
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, ChronicleEntry, Versioned
from rulesets.core.text import Refusal, Text, phrase
from rulesets.core.visibility import GM


class Change(NamedTuple):
    label: Text
    before: str
    after: str


class DryRunResult(NamedTuple):
    changes: list[Change]
    """The changes to the army that would be replaced."""
    refusal: Refusal | None = None


class _DiscardingRecorder(Recorder):
    def save(self, record: Versioned, purpose: str = "edit") -> None:
        """Save nothing."""


class DryRun:
    def __init__(self, campaign: Campaign, writer: Writer, kinds: Mapping[str, str]) -> None:
        self.writer = writer
        self.importer = ImportRun(_DiscardingRecorder(ChronicleEntry(campaign=campaign)), kinds)

    def run(self, imported: ImportedArmy) -> DryRunResult:
        """Return what importing the army would change, or why it would be refused."""
        self.importer.imported_pks.clear()
        try:
            before = self._describe(self.importer.find_record(imported)) if imported.replaces else None
            army = self.importer.import_army(imported)
        except Refusal as refusal:
            return DryRunResult([], refusal)
        if before is None:
            return DryRunResult([])
        after = self._describe(army)
        labels = {name: LABELS[name] for name in COLUMNS} | {"unit_type": phrase("Army template")}
        return DryRunResult(
            [
                Change(label, self._format(name, before), self._format(name, after))
                for name, label in labels.items()
                if before.get(name) != after.get(name)
            ]
        )

    def _describe(self, army: Army) -> dict[str, Any]:
        stated = exporting.stated(army, self.importer.catalogue, GM)
        stated |= {"hp": army.hp, "status": stated.get("status", Army.Status.READY)}
        return stated | ({"unit_type": str(army.unit_type)} if army.unit_type else {})

    def _format(self, name: str, stated: Mapping[str, Any]) -> str:
        if name not in stated:
            return "—"
        text = str(self.writer.value(name, stated[name]))
        return excerpt(text) if name == "notes" else text
