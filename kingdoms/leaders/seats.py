"""The fourteen roles as the page lists them."""

from typing import NamedTuple

from kingdoms.access import KingdomView
from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import descriptions, leaders, state
from rulesets.kingdom_building.glossary import ABILITY_NAMES
from rulesets.kingdom_building.tables import ROLES


class Holder(NamedTuple):
    leader: state.Leader
    gives: Text
    players: list[str]


class RoleSeat(NamedTuple):
    role: str
    name: Text
    abilities: Text
    holders: list[Holder]
    vacancy: Text
    """What the role costs for being vacant, if it is and does."""
    is_unsettled: bool


def _vacancy(role: str) -> Text:
    rules = ROLES[role]
    more: dict[str, Text] = {
        "ruler": phrase("no claims, farms, roads or districts"),
        "treasurer": phrase("no taxes"),
        "councilor": phrase("holidays give no Loyalty"),
    }
    unrest = phrase("Unrest +{number} each Upkeep", number=rules.unrest) if rules.unrest else ""
    return tuple(filter(None, (descriptions.gains(rules.vacancy), unrest, more.get(role, ""))))


def _holder(kingdom: KingdomView, leader: state.Leader) -> Holder:
    bonus = leaders.bonus(leader, leader.role)
    gives = descriptions.gains(dict.fromkeys(leaders.scores_of(kingdom.state, leader), bonus))
    return Holder(leader, gives, [str(each) for each in kingdom.seat.fog.players if leader.key in each.charges])


def seats_of(kingdom: KingdomView) -> list[RoleSeat]:
    now = kingdom.state
    vacant = leaders.vacancies(now)
    return [
        RoleSeat(
            role,
            kingdom.glossary(f"role:{role}").name,
            tuple(ABILITY_NAMES[each] for each in rules.abilities),
            [_holder(kingdom, each) for each in leaders.holders(now, role)],
            _vacancy(role) if role in vacant else "",
            role in now.unsettled,
        )
        for role, rules in ROLES.items()
    ]
