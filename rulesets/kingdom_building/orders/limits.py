"""What a turn, a vacancy or a plague allows."""

from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import leaders, sheet, wartime
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Kingdom
from rulesets.kingdom_building.tables import limits

LIMIT_NAMES: dict[str, Text] = {
    "claims": phrase("Hexes claimed"),
    "improvements": phrase("Improvements"),
    "buildings": phrase("Buildings"),
    "settlements": phrase("New settlements or armies"),
}


def allowed(kingdom: Kingdom) -> dict[str, int]:
    """Return this turn's limits. Before the Edict phase opens, they are those of the present Size."""
    turn = kingdom.turn
    return limits(sheet.size(kingdom) if turn.phase in ("", "upkeep") else turn.edict_size)


def use_limit(play: Play, limited: str) -> None:
    most = allowed(play.kingdom)[limited]
    reason = phrase("That is over this turn’s limit. {what}: {most} at most.", what=LIMIT_NAMES[limited], most=most)
    play.require(play.use(limited) <= most, reason)


def require_ruler(play: Play) -> None:
    reason = phrase("With no ruler, the kingdom cannot claim hexes, or make farms, roads or districts.")
    play.require("ruler" not in leaders.vacancies(play.kingdom), reason)


def require_buildable(play: Play, place: str) -> None:
    """Refuse to build in a hex that has the plague, or a besieged settlement."""
    wartime.require_no_siege(play, place)
    sick = any(each.slug == "plague" and place in each.hexes for each in play.kingdom.ongoing)
    play.require(not sick, phrase("Nothing can be built in {hex} during the plague.", hex=place))
