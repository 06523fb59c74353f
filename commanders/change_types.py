"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase

LEFT = ChangeType("commander-left", phrase("{subject} went away."), "commanders")
RETURNED = ChangeType("commander-returned", phrase("{subject} came back."), "commanders")
RANSOMED = ChangeType("commander-ransomed", phrase("{subject} was ransomed."), "commanders")
RESCUED = ChangeType("commander-rescued", phrase("{subject} was rescued."), "commanders")
BOON_LEARNED = ChangeType("boon-learned", phrase("{subject} learned a boon."), "commanders")
