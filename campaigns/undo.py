"""Putting back what a chronicle entry changed, unless a later change would be contradicted."""

from collections.abc import Collection, Iterator
from typing import Any

from django.db import IntegrityError, models, transaction

from campaigns import chronicle
from campaigns.access import Seat
from campaigns.models import ChronicleEntry, Versioned
from campaigns.recorder import values_of
from campaigns.speech import stored_name
from rulesets.words import Refusal
from rulesets.words import phrase as _


def later_than(entry: ChronicleEntry) -> models.QuerySet[ChronicleEntry]:
    return ChronicleEntry.current(entry.campaign).filter(pk__gt=entry.pk)


def contradicted_by(later: ChronicleEntry, what: str) -> Refusal:
    return Refusal(
        _(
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
    with chronicle.locked(seat.campaign):
        entry.refresh_from_db()
        if entry.retired:
            raise chronicle.Stale
        if correction := entry.corrections.filter(retired=False).first():
            raise contradicted_by(correction, stored_name(entry.subject))
        if guard := chronicle.DEEDS[entry.deed].guard:
            guard(entry)
        try:
            with transaction.atomic():
                records = [_put_back(entry, changed) for changed in reversed(entry.changes)]
        except IntegrityError:
            raise Refusal(_("That cannot be undone: a later change has taken the same name or commander.")) from None
        for record in records:
            _check_links(record)
        chronicle.check_campaign(seat.campaign)
        entry.retired = True
        entry.save()


def _contradiction(entry: ChronicleEntry, changed: dict[str, Any], field: "models.Field[Any, Any]") -> Refusal:
    for later, other in _later_changes(entry):
        if (other["model"], other["key"]) == (changed["model"], changed["key"]) and field.name in other["fields"]:
            return contradicted_by(later, f"{stored_name(changed['name'])} ({field.verbose_name})")
    return chronicle.Stale()


def _put_back(entry: ChronicleEntry, changed: dict[str, Any]) -> Versioned:
    record = chronicle.model_of(changed["model"]).within(entry.campaign).get(key=changed["key"])
    deed, now = chronicle.DEEDS[entry.deed], values_of(record)
    if deed.undoable and not deed.guard:
        record.check_free()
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
            raise Refusal(_("That cannot be undone: {name} has been removed since.", name=str(other)))
