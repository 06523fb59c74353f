"""The words of a battle of divisions."""

from dataclasses import dataclass

from rulesets.core.events import Wording
from rulesets.core.modifiers import Term
from rulesets.core.play import ENDINGS
from rulesets.core.text import Text
from rulesets.core.text import phrase as _
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.divisions.state import ARRIVING, COMING, FRONT, ROUTED, Battle
from rulesets.divisions.tables import TABLES

SECTOR_NAMES: dict[str, Text] = {"left": _("Left"), "center": _("Center"), "right": _("Right")}
STATUSES: dict[str, Text] = {"steady": _("steady"), "shaken": _("shaken"), ROUTED: _("routed"), COMING: _("on its way")}
PURPOSES: dict[str, Text] = SECTOR_NAMES | {"pursuit": _("Pursuit")}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "sectors": (_("The sectors’ totals"), tuple(SECTOR_NAMES)),
    "pursuit": (_("Pursuit"), ("pursuit",)),
}
SOURCES: dict[str, Term] = {
    "quality": Term(_("the front’s quality"), _("Experience, fatigue and being shaken, averaged by men.")),
    "general": Term(_("the sector’s general")),
    "idea": Term(_("an idea, as the umpire rates it")),
    "least": Term(_("never fewer than one die")),
    "pursuers": Term(_("steady cavalry")),
    "rearguard": Term(_("the loser’s steady cavalry")),
}
LEFT = (_("Morale {morale}, fatigue {fatigue}."),)
POOL = _("Its dice: {pool_parts}.")

WORDINGS = ENDINGS | {
    "holds": Wording(_("{division} took its place: {place}.")),
    "moves": Wording(_("{division} took its place: {place}."), tone="quiet"),
    "arrives": Wording(_("{division} reached the field."), tone="heal"),
    "heartened": Wording(_("{division} took heart as {by} came up: morale {morale}."), tone="heal"),
    "rolls": Wording(_("{sector}: {side} rolled {roll}."), (POOL,), "quiet"),
    "carries": Wording(
        _("{sector}: {side} won by {margin}."),
        (_("Each loser at the front loses {loss} morale, and each winner {price}."),),
        "turn",
    ),
    "tie": Wording(_("{sector}: a tie."), (_("Each division at the front loses {price} morale."),), "turn"),
    "worn": Wording(_("{division}: morale {morale}, fatigue {fatigue}."), tone="quiet"),
    "shaken": Wording(_("{division} is shaken."), LEFT, "hit"),
    "routs": Wording(_("{division} routed, and left the field."), LEFT, "hit"),
    "sector-lost": Wording(
        _("{sector}: {side} lost the sector."), (_("It had no front there, and no steady reserve."),), "turn"
    ),
    "driven-off": Wording(_("{side} is beaten, having lost most of the sectors."), tone="turn"),
    "broken": Wording(
        _("{side} is beaten: too many of its men are shaken or routed."), (_("Their share: {share}%."),), "turn"
    ),
    "no-sector": Wording(_("No sector is left to fight for."), tone="turn"),
    "retreats": Wording(_("{side} chose to retreat."), tone="turn"),
    "nightfall": Wording(_("Night fell."), tone="turn"),
    "pursuit": Wording(_("{side} pursued, and took {prisoners} prisoners."), (_("Rolled {roll}."), POOL), "turn"),
    "toll": Wording(
        _("{division} lost {lost} in the fighting."),
        (_("Points of morale lost: {morale_lost}."), _("Taken in the pursuit, besides: {captured}.")),
        "hit",
    ),
    "gm-division": Wording(
        _("The GM changed {division}: strength {men}, morale {morale}, fatigue {fatigue}."), tone="gm"
    ),
    "gm-rain": Wording(_("The GM ruled that it rains, and that night falls after round {rounds}."), tone="gm"),
    "gm-dry": Wording(_("The GM ruled that it is dry, and that night falls after round {rounds}."), tone="gm"),
    "applied": Wording(_("The GM applied the aftermath."), tone="gm"),
}


def place_name(place: str) -> Text:
    sector, _dash, rank = place.partition("-")
    if not rank:
        return STATUSES[COMING if place == ARRIVING else place]
    return (
        _("{sector}, front", sector=SECTOR_NAMES[sector])
        if rank == FRONT
        else _("{sector}, reserve", sector=SECTOR_NAMES[sector])
    )


@dataclass(frozen=True)
class Glossary:
    battle: Battle
    viewer: Viewer

    def __call__(self, key: str) -> Term:
        match key.partition(":"):
            case "division", _colon, rest:
                return Term(
                    self.battle.division(rest).name if self.viewer.sees(SecretTag(rest)) else _("an unseen division")
                )
            case "side", _colon, rest:
                return Term(next(side.name for side in self.battle.sides if side.key == rest))
            case "sector", _colon, rest:
                return Term(SECTOR_NAMES[rest])
            case "place", _colon, rest:
                return Term(place_name(rest))
            case table, ":", row:
                return Term(TABLES[table].rows[row][0])
        return SOURCES[key]
