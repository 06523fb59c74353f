"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from campaigns.models import ChronicleEntry
from rulesets.core.text import Refusal
from rulesets.core.text import phrase as _
from theater.models import Advance

CORRECTED = ChangeType("corrected", _("Correction to: {subject}"), "corrections")
PLACED = ChangeType("placed", _("The GM moved {subject} on the map."), "armies")
ORDERED = ChangeType("march-ordered", _("{subject} was sent an order."), "armies")


def _guard_undo(entry: ChronicleEntry) -> None:
    if Advance.under_way(entry.campaign):
        raise Refusal(_("Time is still passing. Stop it first."))


TIME_PASSED = ChangeType("time-passed", _("Time passed, up to: {subject}."), "time", guard=_guard_undo)
