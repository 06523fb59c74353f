"""The changes that this app records in the chronicle."""

from campaigns.history.chronicle import ChangeType
from rulesets.core.text import phrase

ADJUSTED = ChangeType("treasury-adjusted", phrase("The treasury of {subject} was adjusted."), "treasury")
REPORTED = ChangeType("kingdom-reported", phrase("{subject} was brought in line with its kingdom sheet."), "treasury")
LIFTED = ChangeType("penalty-lifted", phrase("The penalty for the loss of {subject} was removed."), "treasury")

FOUNDED = ChangeType("kingdom-founded", phrase("The kingdom of {subject} was founded."), "kingdom")
BUILT = ChangeType("kingdom-built", phrase("{subject} became a built kingdom."))
TYPED = ChangeType("kingdom-typed", phrase("{subject} went back to typed stats."))
IMPORTED = ChangeType("kingdom-imported", phrase("{subject} was imported."))
ORDERED = ChangeType("kingdom-ordered", phrase("An order was carried out in {subject}."), "kingdom")
CHECKED = ChangeType("kingdom-checked", phrase("A check was rolled for {subject}."), "kingdom")
TURN_PLAYED = ChangeType("kingdom-turn", phrase("A turn of {subject} played itself."), "kingdom")
PHASES = {
    "upkeep": ChangeType("kingdom-upkeep", phrase("{subject}: Upkeep."), "kingdom"),
    "edicts": ChangeType("kingdom-edicts", phrase("{subject}: Edicts."), "kingdom"),
    "income": ChangeType("kingdom-income", phrase("{subject}: Income."), "kingdom"),
    "event": ChangeType("kingdom-event", phrase("{subject}: Event."), "kingdom"),
}
