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

LEVIED = ChangeType("army-levied", phrase("{subject} was levied."), "armies")
OFFERED = ChangeType("mercenaries-offered", phrase("{subject} came up for hire."), "armies")
HIRED = ChangeType("mercenaries-hired", phrase("{subject} was hired."), "armies")
GARRISONED = ChangeType("army-garrisoned", phrase("{subject} went into garrison."), "armies")
POST_LEFT = ChangeType("post-left", phrase("{subject} left its post."), "armies")
BESIEGED = ChangeType("siege-laid", phrase("{subject} came under siege."), "war")
SIEGE_JOINED = ChangeType("siege-joined", phrase("More armies joined the siege of {subject}."), "war")
SIEGE_LIFTED = ChangeType("siege-lifted", phrase("The siege of {subject} was lifted."), "war")
OFFER_REFUSED = ChangeType("surrender-refused", phrase("{subject} fought on."), "war")
FELL = ChangeType("town-fell", phrase("{subject} fell."), "war")
TOWN_FATES = {
    "occupy": ChangeType("town-occupied", phrase("{subject} was occupied."), "war"),
    "sack": ChangeType("town-sacked", phrase("{subject} was sacked."), "war"),
    "sack-and-occupy": ChangeType("town-sacked-and-occupied", phrase("{subject} was sacked and occupied."), "war"),
    "raze": ChangeType("town-razed", phrase("{subject} was razed."), "war"),
    "leave": ChangeType("town-spared", phrase("{subject} was left as it was."), "war"),
}
PILLAGED = ChangeType("hex-pillaged", phrase("{subject} was pillaged."), "war")
RELEASED = ChangeType("captive-released", phrase("{subject} was released."), "war")
EXCHANGED = ChangeType("captives-exchanged", phrase("Captives were exchanged: {subject}."), "war")
EXECUTED = ChangeType("captive-executed", phrase("{subject} was executed."), "war")
QUESTIONED = ChangeType("captive-questioned", phrase("{subject} was questioned."), "war")
PRISONERS_FREED = ChangeType("prisoners-freed", phrase("{subject} prisoners went home."), "war")
MISSION_SETTLED = ChangeType("mission-settled", phrase("A mission was played: {subject}."), "war")
MISSION_IN_BATTLE = ChangeType(
    "mission-in-battle", phrase("A mission was played: {subject}."), "battles", undoable=False
)
