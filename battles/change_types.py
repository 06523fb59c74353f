"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase as _

SETTLED = ChangeType("battle-settled", _("The aftermath of {subject} was applied."), "battles", undoable=False)
STARTED = ChangeType("battle-started", _("{subject} began."), "battles", undoable=False)
UPLOADED = ChangeType("battle-uploaded", _("{subject} was set up from a file."), "armies")
