"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase as _

ADJUSTED = ChangeType("treasury-adjusted", _("The treasury of {subject} was adjusted."), "treasury")
REPORTED = ChangeType("kingdom-reported", _("{subject} was brought in line with its kingdom sheet."), "treasury")
LIFTED = ChangeType("penalty-lifted", _("The penalty for the loss of {subject} was lifted."), "treasury")
