"""Every change to a campaign goes through `change`, which locks it and records what undo needs."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, cast

from django.apps import apps
from django.db import IntegrityError, models, transaction

from campaigns.access import Seat
from campaigns.models import Campaign, ChronicleEntry, Versioned
from campaigns.speech import in_both_languages, stored_name
from rulesets.words import Phrase, Refusal
from rulesets.words import phrase as _

UNRECORDED = ("id", "campaign", "key", "version")


class Stale(Refusal):
    """The request was drawn from an older version of its subject."""

    def __init__(self) -> None:
        super().__init__(_("This has changed since the page was shown, so nothing was done."))


@dataclass(frozen=True)
class Deed:
    """A kind of change. Its slug is stored, so it must never be renamed."""

    slug: str
    words: Phrase
    undoable: bool = True
    """From the chronicle's page. A battle undoes its own deeds, along with its steps."""

    def __post_init__(self) -> None:
        DEEDS[self.slug] = self


DEEDS: dict[str, Deed] = {}
CREATED = Deed("created", _("{subject} was added."))
EDITED = Deed("edited", _("{subject} was edited."))
RETIRED = Deed("retired", _("{subject} was removed."))


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    with transaction.atomic():
        Campaign.objects.select_for_update().get(pk=campaign.pk)
        yield


def expect_version(record: Versioned, version: int) -> None:
    """Call it under the lock. It also proves that the record in hand is the one that is stored."""
    stored = type(record)._default_manager.filter(pk=record.pk).values_list("version", flat=True).first()
    if not stored == record.version == version:
        raise Stale


def _values(record: Versioned) -> dict[str, Any]:
    values = {}
    for each in record._meta.concrete_fields:
        if each.name not in UNRECORDED:
            value = getattr(record, each.name)
            values[each.name] = value.key if isinstance(value, Versioned) else value
    return values


@dataclass
class Recorder:
    entry: ChronicleEntry
    _seen: dict[tuple[str, str], dict[str, Any]] = field(default_factory=dict)

    def save(self, record: Versioned) -> None:
        if not record.retired:
            record.check_rules()
        stored = type(record)._default_manager.filter(pk=record.pk).first() if record.pk else None
        if self.compare(stored, record):
            record.version = stored.version + 1 if stored else 1
            record.save()

    def compare(self, stored: Versioned | None, record: Versioned) -> bool:
        """Write down how they differ, and say whether they do."""
        after = _values(record)
        # To undo a creation is to retire what was created.
        before = _values(stored) if stored else after | {"retired": True}
        if before == after:
            return False
        model = cast("type[Versioned]", record._meta.concrete_model)._meta.label_lower
        if (model, record.key) not in self._seen:
            self._seen[model, record.key] = {}
            self.entry.changes.append(
                {
                    "model": model,
                    "key": record.key,
                    "name": in_both_languages(record),
                    "fields": self._seen[model, record.key],
                }
            )
        fields = self._seen[model, record.key]
        for name, value in after.items():
            if value != before[name]:
                fields[name] = [fields.get(name, [before[name]])[0], value]
        return True

    def note(self, name: str, figure: str, before: object, after: object) -> None:
        if before != after:
            self.entry.figures.append({"name": name, "figure": figure, "before": before, "after": after})


@contextmanager
def change(seat: Seat, deed: Deed, subject: object, *, always: bool = False) -> Iterator[Recorder]:
    """A change that changes nothing leaves no entry, unless it is `always` worth one."""
    with locked(seat.campaign):
        entry = ChronicleEntry(
            campaign=seat.campaign,
            minute=seat.campaign.minute,
            actor=seat.user,
            deed=deed.slug,
            subject=in_both_languages(subject),
        )
        yield Recorder(entry)
        if always or entry.changes or entry.figures:
            entry.save()


def model_of(label: str) -> type[Versioned]:
    return cast("type[Versioned]", apps.get_model(label))


def linked(link: "models.ForeignKey[Any, Any]", campaign: Campaign) -> models.QuerySet[Versioned]:
    """What a foreign key can point to in this campaign."""
    return cast("type[Versioned]", link.related_model).within(campaign)


def check_unused(record: Versioned) -> None:
    for relation in record._meta.related_objects:
        model = relation.related_model
        if isinstance(model, type) and issubclass(model, Versioned) and not isinstance(record, Campaign):
            users = model._default_manager.filter(retired=False, **{relation.field.name: record})
            if names := tuple(map(str, users[:5])):
                raise Refusal(
                    _("{name} cannot be removed while these depend on it: {others}.", name=str(record), others=names)
                )


def check_campaign(campaign: Campaign) -> None:
    """For a change that can break records that it does not touch, as the removal of a catalogue entry can."""
    for model in apps.get_models():
        if issubclass(model, Versioned) and not model._meta.proxy and model.check_rules is not Versioned.check_rules:
            for record in model.current(campaign):
                try:
                    record.check_rules()
                except Refusal:
                    raise Refusal(_("{name} still needs it.", name=str(record))) from None


def require_untouched(entry: ChronicleEntry, models_that_matter: Collection[str]) -> None:
    """Refuse if a later entry has changed one of this entry's records at all, even in another field."""
    ours = {(each["model"], each["key"]) for each in entry.changes if each["model"] in models_that_matter}
    for changes in ChronicleEntry.current(entry.campaign).filter(pk__gt=entry.pk).values_list("changes", flat=True):
        for each in changes:
            if (each["model"], each["key"]) in ours:
                raise Refusal(
                    _(
                        "That cannot be undone: {name} has changed since. Undo the later change first.",
                        name=stored_name(each["name"]),
                    )
                )


def undo(*, seat: Seat, entry: ChronicleEntry) -> None:
    with locked(seat.campaign):
        entry.refresh_from_db()
        if entry.retired:
            raise Stale
        try:
            with transaction.atomic():
                records = [_put_back(seat.campaign, each, DEEDS[entry.deed]) for each in reversed(entry.changes)]
        except IntegrityError:
            raise Refusal(_("That cannot be undone: a later change has taken the same name or commander.")) from None
        for record in records:
            _check_links(record)
        check_campaign(seat.campaign)
        entry.retired = True
        entry.save()


def _put_back(campaign: Campaign, changed: dict[str, Any], deed: Deed) -> Versioned:
    record = model_of(changed["model"]).within(campaign).get(key=changed["key"])
    if deed.undoable:
        record.check_free()
    now = _values(record)
    for name, (before, after) in changed["fields"].items():
        each = record._meta.get_field(name)
        if now[name] != after:
            label = str(getattr(each, "verbose_name", name))
            raise Refusal(
                _(
                    "That cannot be undone: {name} has changed since ({field}). Undo the later change first.",
                    name=str(record),
                    field=label,
                )
            )
        if isinstance(each, models.ForeignKey) and before is not None:
            before = linked(each, campaign).get(key=before)
        setattr(record, name, before)
    if record.retired:
        record.retire()
    record.version += 1
    record.save()
    return record


def _check_links(record: Versioned) -> None:
    if record.retired:
        check_unused(record)
        return
    record.refresh_from_db()
    for each in record._meta.concrete_fields:
        other = getattr(record, each.name)
        if isinstance(other, Versioned) and other.retired:
            raise Refusal(_("That cannot be undone: {name} has been removed since.", name=str(other)))
