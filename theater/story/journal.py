"""Writing in the journal. The chronicle does not undo these changes, so they never stand in the way of an undo."""

from collections.abc import Iterable

from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.models import ChronicleEntry
from theater.change_types import JOURNAL_WRITTEN
from theater.models import JournalEntry


def may_change(seat: Seat, entry: JournalEntry) -> bool:
    return seat.is_gm or bool(seat.user and entry.author_id == seat.user.pk)


def written_in(seat: Seat, entries: Iterable[ChronicleEntry]) -> dict[str, JournalEntry]:
    """Return the journal's entries that stand behind these entries of the chronicle, by their shared key."""
    keys = [entry.key for entry in entries if entry.deed == JOURNAL_WRITTEN.slug]
    found = JournalEntry.read_by(seat.campaign, seat.viewer, seat.user).filter(key__in=keys) if keys else ()
    return {each.key: each for each in found}


def save(*, seat: Seat, record: JournalEntry, version: int) -> None:
    """Save an entry. A new one is signed, and takes its place in the chronicle."""
    with chronicle.writing(seat.campaign):
        if record.pk:
            chronicle.expect_version(record, version)
            record.retired = False
            ChronicleEntry.within(seat.campaign).filter(key=record.key).update(retired=False)
        else:
            record.author = seat.user
            record.signature = str(seat.member or seat.user)
            with chronicle.change(seat, JOURNAL_WRITTEN, record.signature, always=True) as recorder:
                recorder.entry.key = record.key
        record.bump_version()


def set_removed(*, seat: Seat, entry: JournalEntry, is_removed: bool) -> None:
    """Remove an entry from the journal and the chronicle, or put it back."""
    with chronicle.writing(seat.campaign):
        entry.refresh_from_db()
        entry.retired = is_removed
        entry.bump_version()
        ChronicleEntry.within(seat.campaign).filter(key=entry.key).update(retired=is_removed)
