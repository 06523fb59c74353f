"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase as _

LEFT = ChangeType("commander-left", _("{subject} went away."), "commanders")
RETURNED = ChangeType("commander-returned", _("{subject} came back."), "commanders")
RANSOMED = ChangeType("commander-ransomed", _("{subject} was ransomed."), "commanders")
RESCUED = ChangeType("commander-rescued", _("{subject} was rescued."), "commanders")
BOON_LEARNED = ChangeType("boon-learned", _("{subject} learned a boon."), "commanders")
