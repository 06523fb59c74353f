"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from campaigns.models import ChronicleEntry
from rulesets.core.text import Refusal, phrase
from theater.models import Advance

CORRECTED = ChangeType("corrected", phrase("Correction to: {subject}"), "corrections")
PLACED = ChangeType("placed", phrase("The GM moved {subject} on the map."), "armies")
ORDERED = ChangeType("march-ordered", phrase("An order was sent to {subject}."), "armies")
LAND_GENERATED = ChangeType("land-generated", phrase("A new land was generated, from the seed “{subject}”."))


def _guard_undo(entry: ChronicleEntry) -> None:
    if Advance.under_way(entry.campaign):
        raise Refusal(phrase("Time is still passing. Stop it first."))


TIME_PASSED = ChangeType("time-passed", phrase("Time passed, up to: {subject}."), "time", guard=_guard_undo)
JOURNAL_WRITTEN = ChangeType("journal-written", phrase("{subject} wrote in the journal."), "journal", undoable=False)
