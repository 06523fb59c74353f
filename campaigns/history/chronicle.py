"""Every change to a campaign goes through `change`, which locks it and records what undo needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, cast

from django.apps import apps
from django.db import models, transaction

from campaigns.access import Seat
from campaigns.history.recorder import Recorder
from campaigns.i18n import in_both_languages, stored_name
from campaigns.live import broadcast
from campaigns.models import Campaign, ChronicleEntry, Versioned
from rulesets.core.text import Phrase, Refusal, Text, phrase

KINDS: dict[str, Text] = {
    "time": phrase("Time and upkeep"),
    "battles": phrase("Battles"),
    "armies": phrase("Armies"),
    "commanders": phrase("Commanders"),
    "treasury": phrase("Treasury"),
    "corrections": phrase("Corrections"),
    "edits": phrase("Other edits"),
}
_being_written: ContextVar[int | None] = ContextVar("being_written", default=None)


class Stale(Refusal):
    """The request was drawn from an older version of its subject."""

    def __init__(self) -> None:
        super().__init__(phrase("This has changed since the page was shown, so nothing was done."))


@dataclass(frozen=True)
class ChangeType:
    """A sort of change. Its slug is stored, so it must never be renamed."""

    slug: str
    words: Phrase
    kind: str = "edits"
    undoable: bool = True
    """From the chronicle's page. A battle undoes its own deeds, along with its steps."""
    guard: Callable[[ChronicleEntry], None] | None = None
    """Refuses an undo for reasons of its own, in place of the check that none of its records is in a battle."""

    def __post_init__(self) -> None:
        CHANGE_TYPES[self.slug] = self


CHANGE_TYPES: dict[str, ChangeType] = {}
CREATED = ChangeType("created", phrase("{subject} was added."))
EDITED = ChangeType("edited", phrase("{subject} was edited."))
RETIRED = ChangeType("retired", phrase("{subject} was removed."))


def headline(entry: ChronicleEntry) -> Text:
    return CHANGE_TYPES[entry.deed].words.filled({"subject": stored_name(entry.subject)})


def change_types_of(kind: str) -> list[str]:
    return [slug for slug, change_type in CHANGE_TYPES.items() if change_type.kind == kind]


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """Open a transaction that holds the campaign's lock. It announces nothing: to write, use `writing` or `change`."""
    with transaction.atomic():
        # Time may have moved while this waited for the lock.
        campaign.minute = Campaign.objects.select_for_update().values_list("minute", flat=True).get(pk=campaign.pk)
        yield


@contextmanager
def writing(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign's lock for a write, and announce it to the open pages. Nested writes announce once."""
    is_outermost = _being_written.get() != campaign.pk
    token = _being_written.set(campaign.pk)
    try:
        with locked(campaign):
            yield
            if is_outermost:
                broadcast.announce(campaign)
    finally:
        _being_written.reset(token)


def expect_version(record: Versioned, version: int) -> None:
    """Call it under the lock. It also proves that the record in hand is the one that is stored."""
    stored = type(record)._default_manager.filter(pk=record.pk).values_list("version", flat=True).first()
    if not stored == record.version == version:
        raise Stale


@contextmanager
def writing_at(campaign: Campaign, record: Versioned, version: int) -> Iterator[None]:
    """Open a write that the chronicle does not record, or raise Stale if the record has left this version."""
    with writing(campaign):
        expect_version(record, version)
        yield


@contextmanager
def change(
    seat: Seat,
    change_type: ChangeType,
    subject: object,
    *,
    always: bool = False,
    reason: str = "",
    resuming: ChronicleEntry | None = None,
) -> Iterator[Recorder]:
    """A change that changes nothing leaves no entry, unless it is `always` worth one."""
    with writing(seat.campaign):
        entry = resuming or ChronicleEntry(
            minute=seat.campaign.minute, actor=seat.user, deed=change_type.slug, reason=reason
        )
        entry.campaign, entry.subject = seat.campaign, in_both_languages(subject)
        recorder = Recorder(entry)
        yield recorder
        recorder.close(always=always)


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
                    phrase(
                        "{name} cannot be removed while these depend on it: {others}.", name=str(record), others=names
                    )
                )


def check_campaign(campaign: Campaign) -> None:
    """For a change that can break records that it does not touch, as the removal of a catalogue entry can."""
    for model in apps.get_models():
        if issubclass(model, Versioned) and not model._meta.proxy and model.check_rules is not Versioned.check_rules:
            for record in model.current(campaign):
                try:
                    record.check_rules()
                except Refusal:
                    raise Refusal(phrase("{name} still needs it.", name=str(record))) from None
