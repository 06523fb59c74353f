"""Undoing a chronicle entry, unless that would contradict a later change."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db import IntegrityError, models, transaction

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import values_of
from campaigns.i18n import stored_name
from campaigns.models import ChronicleEntry, Versioned
from rulesets.core.text import Refusal, Text, phrase


def later_than(entry: ChronicleEntry) -> models.QuerySet[ChronicleEntry]:
    return ChronicleEntry.current(entry.campaign).filter(pk__gt=entry.pk)


def contradicted_by(later: ChronicleEntry, what: Text) -> Refusal:
    return Refusal(
        phrase(
            "That cannot be undone, because a later entry changed {what}: “{entry}” Undo that first, or use Correct.",
            what=what,
            entry=chronicle.headline(later),
        )
    )


def _later_changes(entry: ChronicleEntry) -> Iterator[tuple[ChronicleEntry, dict[str, Any]]]:
    return ((later, changed) for later in later_than(entry).iterator() for changed in later.changes)


def require_untouched(entry: ChronicleEntry, models_that_matter: Collection[str]) -> None:
    """Refuse if a later entry has changed one of this entry's records at all, even in another field."""
    ours = {(each["model"], each["key"]) for each in entry.changes if each["model"] in models_that_matter}
    for later, changed in _later_changes(entry):
        if (changed["model"], changed["key"]) in ours:
            raise contradicted_by(later, stored_name(changed["name"]))


def undo(*, seat: Seat, entry: ChronicleEntry) -> None:
    """Restore the values that the entry changed and retire the entry, or raise a Refusal that says why not."""
    with chronicle.writing(seat.campaign):
        entry.refresh_from_db()
        if entry.retired:
            raise chronicle.Stale
        if entry.corrections.filter(retired=False).exists():
            raise Refusal(phrase("That entry has been corrected since. Undo the correction first."))
        if guard := chronicle.CHANGE_TYPES[entry.deed].guard:
            guard(entry)
        try:
            with transaction.atomic():
                records = [_revert(entry, changed) for changed in reversed(entry.changes)]
        except IntegrityError:
            raise Refusal(
                phrase("That cannot be undone: a later change has taken the same name or commander.")
            ) from None
        for record in records:
            _check_links(record)
        if chronicle.CHANGE_TYPES[entry.deed].undoable:
            _require_nothing_built_on(entry)
        chronicle.check_campaign(seat.campaign)
        entry.retired = True
        entry.save()


def _require_nothing_built_on(entry: ChronicleEntry) -> None:
    """Raise a Refusal if a later entry depends on this one.

    That can happen with no field in common: a split copies what had been bought.
    """
    ours = _in_play(entry)
    for later in later_than(entry).iterator():
        change_type = chronicle.CHANGE_TYPES[later.deed]
        theirs = _in_play(later)
        # An admin's edit cannot be undone, so it must not bar the way for good.
        if not (change_type.undoable or change_type.kind == "battles"):
            continue
        for (model, key), name in theirs.items():
            if (model, key) in ours and chronicle.model_of(model).is_undone_in_order:
                raise contradicted_by(later, name)
        if ours and theirs and "time" in (change_type.kind, chronicle.CHANGE_TYPES[entry.deed].kind):
            raise contradicted_by(later, phrase("the campaign"))


def _in_play(entry: ChronicleEntry) -> dict[tuple[str, str], str]:
    """Return the name of each record that the entry changed, by model and key.

    Battles are left out, since a battle that is only prepared affects nothing.
    """
    return {
        (each["model"], each["key"]): stored_name(each["name"])
        for each in entry.changes
        if each["model"] != "battles.battle"
    }


def _contradiction(entry: ChronicleEntry, changed: dict[str, Any], field: "models.Field[Any, Any]") -> Refusal:
    for later, other in _later_changes(entry):
        if (other["model"], other["key"]) == (changed["model"], changed["key"]) and field.name in other["fields"]:
            name = stored_name(changed["name"])
            # A field that no form shows has no label that the GM would know.
            return contradicted_by(later, f"{name} ({field.verbose_name})" if field.editable else name)
    return chronicle.Stale()


def _revert(entry: ChronicleEntry, changed: dict[str, Any]) -> Versioned:
    record = chronicle.model_of(changed["model"]).within(entry.campaign).get(key=changed["key"])
    # A restored chronicle could name a rule of the whole site, which is not a GM's to change.
    if getattr(record, "campaign_id", entry.campaign_id) != entry.campaign_id:
        raise chronicle.Stale
    change_type = chronicle.CHANGE_TYPES[entry.deed]
    now = values_of(record)
    if change_type.undoable and not change_type.guard:
        record.require_editable()
    for name, (before, after) in changed["fields"].items():
        field = record._meta.get_field(name)
        assert isinstance(field, models.Field)
        if now[name] != after:
            raise _contradiction(entry, changed, field)
        if isinstance(field, models.ForeignKey) and before is not None:
            before = chronicle.linked(field, entry.campaign).get(key=before)
        setattr(record, name, before)
    if record.retired:
        record.retire()
    record.version += 1
    record.save()
    return record


def _check_links(record: Versioned) -> None:
    if record.retired:
        chronicle.check_unused(record)
        return
    record.refresh_from_db()
    for each in record._meta.concrete_fields:
        other = getattr(record, each.name)
        if isinstance(other, Versioned) and other.retired:
            raise Refusal(phrase("That cannot be undone: {name} has been removed since.", name=str(other)))
