"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase

ADJUSTED = ChangeType("treasury-adjusted", phrase("The treasury of {subject} was adjusted."), "treasury")
REPORTED = ChangeType("kingdom-reported", phrase("{subject} was brought in line with its kingdom sheet."), "treasury")
LIFTED = ChangeType("penalty-lifted", phrase("The penalty for the loss of {subject} was removed."), "treasury")
