"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase

SETTLED = ChangeType("battle-settled", phrase("The aftermath of {subject} was applied."), "battles", undoable=False)
STARTED = ChangeType("battle-started", phrase("{subject} began."), "battles", undoable=False)
UPLOADED = ChangeType("battle-uploaded", phrase("{subject} was set up from a file."), "armies")
