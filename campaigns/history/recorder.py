"""The recorder, which notes what a change does: each field before and after, each payment, and each event."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

import msgspec
from django.db import connection

from campaigns.i18n import in_both_languages
from campaigns.models import ChronicleEntry, Faction, LedgerLine, Passage, Versioned
from rulesets.core.events import Event
from rulesets.core.text import Refusal, phrase

UNRECORDED = ("id", "campaign", "key", "version")


def _plain(value: Any) -> Any:
    return value.key if isinstance(value, Versioned) else value


def values_of(record: Versioned) -> dict[str, Any]:
    """Return the record's fields as the chronicle stores them, with keys in place of related records."""
    fields = (each.name for each in record._meta.concrete_fields if each.name not in UNRECORDED)
    return {name: _plain(getattr(record, name)) for name in fields}


class Recorder:
    """Saves records, and notes the changes in a chronicle entry. An entry that is already stored is added to."""

    def __init__(self, entry: ChronicleEntry) -> None:
        self.entry = entry
        self.minute = entry.campaign.minute
        self.may_overdraw = False
        """Whether the GM has allowed what is being paid for, whatever the treasury holds."""
        self._fields = {(each["model"], each["key"]): each["fields"] for each in entry.changes}
        self._mentions = set(entry.mentions.split())
        self._lines: list[LedgerLine] = []
        self._passages: list[Passage] = []
        self._explained: dict[str, int] = {}

    def save(self, record: Versioned, purpose: str = "edit") -> None:
        """Validate and save a record, and note what changed.

        `purpose` labels the ledger line for any change to a treasury that has not been booked already.
        """
        stored = record.as_stored()
        if not record.retired:
            record.validate(stored)
        if self.compare(stored, record):
            record.version = stored.version + 1 if stored else 1
            record.save()
        if not stored and record.game:
            self.entry.campaign.turn_on(record.game)
        if isinstance(record, Faction):
            before = stored.treasury if isinstance(stored, Faction) else 0
            if rest := record.treasury - before - self._explained.pop(record.key, 0):
                self._line(record, rest, purpose if stored else "opening", self.entry.reason)

    def compare(self, stored: Versioned | None, record: Versioned) -> bool:
        """Note how the record differs from its stored version, and say whether it does."""
        after = values_of(record)
        # To undo a creation is to retire what was created.
        before = values_of(stored) if stored else after | {"retired": True}
        changed = {name: (before[name], value) for name, value in after.items() if value != before[name]}
        self._write(record, changed)
        return bool(changed)

    def update_all(self, updates: Sequence[tuple[Versioned, Mapping[str, Any]]]) -> None:
        """Change many records of one model in a few queries. They must have been read under the lock."""
        touched = []
        fields: set[str] = set()
        for record, values in updates:
            changed = {name: value for name, value in values.items() if value != getattr(record, name)}
            if changed:
                self._write(
                    record, {name: (_plain(getattr(record, name)), _plain(value)) for name, value in changed.items()}
                )
                for name, value in changed.items():
                    setattr(record, name, value)
                record.version += 1
                touched.append(record)
                fields |= changed.keys()
        if touched:
            _update_rows(touched, [*sorted(fields), "version"])

    def _write(self, record: Versioned, changed: Mapping[str, tuple[Any, Any]]) -> None:
        if not changed:
            return
        model = cast("type[Versioned]", record._meta.concrete_model)._meta.label_lower
        if (model, record.key) not in self._fields:
            self._fields[model, record.key] = {}
            name = in_both_languages(record) if record.is_bilingual else str(record)
            self.entry.changes.append(
                {"model": model, "key": record.key, "name": name, "fields": self._fields[model, record.key]}
            )
        fields = self._fields[model, record.key]
        for field, (before, after) in changed.items():
            fields[field] = [fields.get(field, [before])[0], after]
        self.mention(record)

    def mention(self, record: Versioned) -> None:
        self._mentions.add(record.key)

    def note(self, record: Versioned, figure: str, before: object, after: object) -> None:
        """Note a change in a figure that is derived from the record, and not stored."""
        if before != after:
            noted = {"key": record.key, "name": str(record), "figure": figure, "before": before, "after": after}
            self.entry.figures.append(noted)

    def record_events(self, events: Sequence[Event], names: Mapping[str, str]) -> None:
        if events:
            keys = {event.reveals.force for event in events if event.reveals}
            self._mentions |= keys
            mentioned = {key: name for key, name in names.items() if key in keys}
            self._passages.append(Passage(minute=self.minute, events=msgspec.to_builtins(events), names=mentioned))

    def book(self, faction: Faction, lines: Iterable[tuple[int, str, str]]) -> None:
        """Change a treasury by these amounts, each with its purpose and a name. The caller then saves the faction."""
        for amount, purpose, name in lines:
            if amount:
                faction.treasury += amount
                self.explain(faction, amount, purpose, name)

    def explain(self, faction: Faction, amount: int, purpose: str, name: str = "") -> None:
        """Write a ledger line for this much of the change to a treasury that is about to be saved."""
        self._explained[faction.key] = self._explained.get(faction.key, 0) + amount
        self._line(faction, amount, purpose, name)

    def pay(self, faction: Faction, bp: int, purpose: str, name: str, field: str = "") -> None:
        """Spend BP, or receive them if `bp` is negative. A faction that keeps no books does neither."""
        faction = Faction.objects.get(pk=faction.pk)
        if faction.keeps_books:
            if not (faction.affords(bp) or self.may_overdraw):
                reason = phrase(
                    "That costs {cost}, and the treasury of {faction} holds {treasury}.",
                    cost=faction.money(bp * faction.rate),
                    faction=faction.name,
                    treasury=faction.money(faction.treasury),
                )
                raise Refusal(reason, field)
            self.book(faction, [(-bp * faction.rate, purpose, name)])
            self.save(faction)

    def _line(self, faction: Faction, amount: int, purpose: str, name: str) -> None:
        self._lines.append(
            LedgerLine(faction=faction, minute=self.minute, amount=amount, purpose=purpose, name=name[:200])
        )

    def close(self, *, always: bool) -> None:
        """Save the entry with its ledger lines and passages, if it recorded anything or `always` is set."""
        entry = self.entry
        if always or entry.changes or entry.figures or self._lines:
            entry.mentions = f" {' '.join(sorted(self._mentions))} "
            entry.save()
            rows: list[LedgerLine | Passage] = [*self._lines, *self._passages]
            for row in rows:
                row.entry = entry
            LedgerLine.objects.bulk_create(self._lines)
            Passage.objects.bulk_create(self._passages)


def _update_rows(records: Sequence[Versioned], names: list[str]) -> None:
    """Update all the rows with one statement.

    Django's `bulk_update` spends longer building its SQL than a day's rules take to run.
    """
    meta = records[0]._meta
    quoted = connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if field.name in names]
    columns = ", ".join(f"{quoted(str(field.column))} = %s" for field in fields)
    rows = [
        [*(field.get_db_prep_save(getattr(record, field.attname), connection) for field in fields), record.pk]
        for record in records
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quoted(meta.db_table)} SET {columns} WHERE id = %s", rows)
