"""The words of a battle of divisions."""

from dataclasses import dataclass

from rulesets.core.events import Wording
from rulesets.core.modifiers import Term
from rulesets.core.play import ENDINGS
from rulesets.core.text import Text, phrase, plural
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.divisions.state import ARRIVING, COMING, FRONT, ROUTED, Battle
from rulesets.divisions.tables import TABLES

SECTOR_NAMES: dict[str, Text] = {"left": phrase("Left"), "center": phrase("Center"), "right": phrase("Right")}
STATUSES: dict[str, Text] = {
    "steady": phrase("steady"),
    "shaken": phrase("shaken"),
    ROUTED: phrase("routed"),
    COMING: phrase("on its way"),
}
PURPOSES: dict[str, Text] = SECTOR_NAMES | {"pursuit": phrase("Pursuit")}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "sectors": (phrase("The sectors’ totals"), tuple(SECTOR_NAMES)),
    "pursuit": (phrase("Pursuit"), ("pursuit",)),
}
SOURCES: dict[str, Term] = {
    "quality": Term(phrase("the front’s quality"), phrase("Experience, fatigue and being shaken, averaged by men.")),
    "general": Term(phrase("the sector’s general")),
    "idea": Term(phrase("an idea, as the umpire rates it")),
    "least": Term(phrase("never fewer than one die")),
    "pursuers": Term(phrase("steady cavalry")),
    "rearguard": Term(phrase("the loser’s steady cavalry")),
}
LEFT = (phrase("Morale {morale}, fatigue {fatigue}."),)
POOL = phrase("Its dice: {pool_parts}.")

WORDINGS = ENDINGS | {
    "holds": Wording(phrase("{division} took its place: {place}.")),
    "moves": Wording(phrase("{division} took its place: {place}."), tone="quiet"),
    "arrives": Wording(phrase("{division} reached the field."), tone="heal"),
    "heartened": Wording(phrase("{division} took heart as {by} came up: morale {morale}."), tone="heal"),
    "rolls": Wording(phrase("{sector}: {side} rolled {roll}."), (POOL,), "quiet"),
    "carries": Wording(
        phrase("{sector}: {side} won by {margin}."),
        (phrase("Each loser at the front loses {loss} morale, and each winner {price}."),),
        "turn",
    ),
    "tie": Wording(phrase("{sector}: a tie."), (phrase("Each division at the front loses {price} morale."),), "turn"),
    "worn": Wording(phrase("{division}: morale {morale}, fatigue {fatigue}."), tone="quiet"),
    "shaken": Wording(phrase("{division} is shaken."), LEFT, "hit"),
    "routs": Wording(phrase("{division} routed, and left the field."), LEFT, "hit"),
    "sector-lost": Wording(
        phrase("{sector}: {side} lost the sector."), (phrase("It had no front there, and no steady reserve."),), "turn"
    ),
    "driven-off": Wording(phrase("{side} is beaten, having lost most of the sectors."), tone="turn"),
    "broken": Wording(
        phrase("{side} is beaten: too many of its men are shaken or routed."),
        (phrase("Their share: {share}%."),),
        "turn",
    ),
    "no-sector": Wording(phrase("No sector is left to fight for."), tone="turn"),
    "retreats": Wording(phrase("{side} chose to retreat."), tone="turn"),
    "nightfall": Wording(phrase("Night fell."), tone="turn"),
    "pursuit": Wording(
        plural(
            "{side} pursued, and took {prisoners} prisoner.",
            "{side} pursued, and took {prisoners} prisoners.",
            "prisoners",
        ),
        (phrase("Rolled {roll}."), POOL),
        "turn",
    ),
    "toll": Wording(
        phrase("{division} lost {lost} in the fighting."),
        (phrase("Points of morale lost: {morale_lost}."), phrase("Taken in the pursuit, besides: {captured}.")),
        "hit",
    ),
    "gm-division": Wording(
        phrase("The GM changed {division}: strength {men}, morale {morale}, fatigue {fatigue}."), tone="gm"
    ),
    "gm-rain": Wording(phrase("The GM ruled that it rains, and that night falls after round {rounds}."), tone="gm"),
    "gm-dry": Wording(phrase("The GM ruled that it is dry, and that night falls after round {rounds}."), tone="gm"),
    "applied": Wording(phrase("The GM applied the aftermath."), tone="gm"),
}


def place_name(place: str) -> Text:
    sector, _dash, rank = place.partition("-")
    if not rank:
        return STATUSES[COMING if place == ARRIVING else place]
    if rank == FRONT:
        return phrase("{sector}, front", sector=SECTOR_NAMES[sector])
    return phrase("{sector}, reserve", sector=SECTOR_NAMES[sector])


@dataclass(frozen=True)
class Glossary:
    battle: Battle
    viewer: Viewer

    def __call__(self, key: str) -> Term:
        match key.partition(":"):
            case "division", _colon, rest:
                is_seen = self.viewer.sees(SecretTag(rest))
                return Term(self.battle.division(rest).name if is_seen else phrase("an unseen division"))
            case "side", _colon, rest:
                return Term(next(side.name for side in self.battle.sides if side.key == rest))
            case "sector", _colon, rest:
                return Term(SECTOR_NAMES[rest])
            case "place", _colon, rest:
                return Term(place_name(rest))
            case table, ":", row:
                return Term(TABLES[table].rows[row][0])
        return SOURCES[key]
