"""The entry point for every change to a campaign: `change` locks the campaign and records what undo needs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, cast

from django.apps import apps
from django.db import models, transaction

from campaigns import read_transaction
from campaigns.access import Seat
from campaigns.history.recorder import Recorder
from campaigns.i18n import in_both_languages, stored_name
from campaigns.live import broadcast
from campaigns.models import Campaign, ChronicleEntry, Versioned
from rulesets.core.text import Phrase, Refusal, Text, phrase

KINDS: dict[str, Text] = {
    "time": phrase("Time and upkeep"),
    "kingdom": phrase("Kingdom"),
    "battles": phrase("Battles"),
    "war": phrase("War"),
    "armies": phrase("Armies"),
    "commanders": phrase("Commanders"),
    "treasury": phrase("Treasury"),
    "journal": phrase("Journal"),
    "corrections": phrase("Corrections"),
    "edits": phrase("Other edits"),
}
BEFORE_COMMIT: list[Callable[[Campaign], None]] = []
"""Functions that are called at the end of every write to a campaign, in its transaction."""

_being_written: ContextVar[int | None] = ContextVar("being_written", default=None)
_joined: ContextVar[Recorder | None] = ContextVar("joined", default=None)


class Stale(Refusal):
    """The request came from a page that showed an older version of its subject."""

    def __init__(self) -> None:
        super().__init__(phrase("This has changed since the page was shown, so nothing was done."))


@dataclass(frozen=True)
class ChangeType:
    """A sort of change. Its slug is stored, so it must never be renamed."""

    slug: str
    words: Phrase
    kind: str = "edits"
    undoable: bool = True
    """Whether the chronicle's page offers to undo the change. A battle undoes its own changes, along with its steps."""
    guard: Callable[[ChronicleEntry], None] | None = None
    """A check that may refuse an undo. It replaces the usual check that none of the entry's records is in a battle."""

    def __post_init__(self) -> None:
        CHANGE_TYPES[self.slug] = self


CHANGE_TYPES: dict[str, ChangeType] = {}
CREATED = ChangeType("created", phrase("{subject} was added."))
EDITED = ChangeType("edited", phrase("{subject} was edited."))
RETIRED = ChangeType("retired", phrase("{subject} was removed."))


def headline(entry: ChronicleEntry) -> Text:
    return CHANGE_TYPES[entry.deed].words.filled({"subject": stored_name(entry.subject)})


def change_types_of(kind: str) -> list[str]:
    """List the slugs of the change types of this kind."""
    return [slug for slug, change_type in CHANGE_TYPES.items() if change_type.kind == kind]


@contextmanager
def locked(campaign: Campaign) -> Iterator[None]:
    """Open a transaction that holds the campaign's lock. It announces nothing: to write, use `writing` or `change`."""
    read_transaction.end()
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
                for hook in BEFORE_COMMIT:
                    hook(campaign)
                broadcast.announce(campaign)
    finally:
        _being_written.reset(token)


@contextmanager
def writing_in_parts(campaign: Campaign) -> Iterator[None]:
    """Hold the campaign's lock across several writes. If one is refused, commit those before it, then raise."""
    refused = None
    with writing(campaign):
        try:
            yield
        except Refusal as refusal:
            refused = refusal
    if refused:
        raise refused


def expect_version(record: Versioned, version: int) -> None:
    """Raise Stale unless both this record and its stored row are at `version`. Call this under the campaign's lock."""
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
    """Lock the campaign, and yield a recorder whose work becomes one chronicle entry.

    If nothing changes, no entry is written, unless `always` is set. `resuming` adds to an existing entry.
    """
    if joined := _joined.get():
        yield joined
        return
    with writing(seat.campaign):
        entry = resuming or ChronicleEntry(
            minute=seat.campaign.minute, actor=seat.user, deed=change_type.slug, reason=reason
        )
        entry.campaign = seat.campaign
        entry.subject = in_both_languages(subject)
        recorder = Recorder(entry)
        yield recorder
        recorder.close(always=always)


@contextmanager
def joining(recorder: Recorder, *, may_overdraw: bool = False) -> Iterator[None]:
    """Make every `change` inside the block a part of this recorder's entry. A refusal must abort the whole entry."""
    token = _joined.set(recorder)
    recorder.may_overdraw = may_overdraw
    try:
        yield
    finally:
        recorder.may_overdraw = False
        _joined.reset(token)


def model_of(label: str) -> type[Versioned]:
    return cast("type[Versioned]", apps.get_model(label))


def linked(link: "models.ForeignKey[Any, Any]", campaign: Campaign) -> models.QuerySet[Versioned]:
    """Return the records of this campaign that a foreign key can point to."""
    return cast("type[Versioned]", link.related_model).within(campaign)


def check_unused(record: Versioned) -> None:
    """Raise a Refusal if a current record still refers to this one."""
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
    """Raise a Refusal if any of the campaign's records now breaks its rules.

    A change can break records that it does not touch, as the removal of a catalogue entry can.
    """
    for model in apps.get_models():
        if issubclass(model, Versioned) and not model._meta.proxy and model.check_rules is not Versioned.check_rules:
            for record in model.current(campaign):
                try:
                    record.check_rules()
                except Refusal:
                    raise Refusal(phrase("{name} still needs it.", name=str(record))) from None
