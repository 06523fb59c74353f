"""How a siege is likely to stand in the coming weeks, if nobody comes or goes. No die is rolled."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from rulesets.core.calendar import DAYS_A_WEEK
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay
from rulesets.kingdom.war import sieges
from rulesets.kingdom.war.settings import WarRules
from rulesets.kingdom.war.sieges import Investment
from rulesets.kingdom.war.towns import WalledTown

FACES = range(1, 21)


class Outlook(NamedTuple):
    weeks: int
    """The weeks from now."""
    town: WalledTown
    """The town, if the engines roll their average."""
    hp: dict[str, int]
    """The hp of each army, by key."""
    surrender: float
    """The chance that the town has offered to surrender by then."""
    disease: float
    """The chance that a besieging army has fallen sick by then."""


def _rested(force: CampaignArmy, hp: int) -> int:
    limit = sheet.hp_max(force.army) // (2 if force.unreplaced else 1)
    return max(hp, min(limit, hp + DAYS_A_WEEK * max(1, sheet.whole_acr(force.army))))


def _chance_to_hold(today: CampaignDay, siege: Investment, hunger: int, rules: WarRules) -> float:
    check = sieges.resolve_bonus(today, siege, hunger, rules)
    return sum(sieges.holds_out(siege.town, roll, *check) for roll in FACES) / len(FACES) if check else 0


def weeks_ahead(today: CampaignDay, siege: Investment, rules: WarRules) -> Iterator[Outlook]:
    """Yield the siege as it is now, then after each week, without end."""
    town = copy(siege.town)
    hp = {force.key: force.now.hp for force in (*siege.besiegers, *siege.garrison)}
    engines = sum(sieges.engines_of(force.army, today.catalogue) for force in siege.besiegers)
    ration = sieges.weekly_ration(siege, today.catalogue, rules)
    healthy = (1 - rules.disease_on / len(FACES)) ** len(siege.besiegers)
    hunger = siege.hunger
    holding = 1.0
    weeks = 0
    while True:
        yield Outlook(weeks, copy(town), dict(hp), 1 - holding, 1 - healthy**weeks)
        weeks += 1
        town.damage = siege.town.damage
        town.batter(weeks * engines * (rules.engine_die + 1) // 2)
        hp |= {force.key: _rested(force, hp[force.key]) for force in siege.besiegers}
        if town.stores:
            hunger = 0
            town.eat(ration)
            hp |= {force.key: _rested(force, hp[force.key]) for force in siege.garrison}
        else:
            hunger += 1
            hp |= {force.key: sieges.starved(force.army, hp[force.key]) for force in siege.garrison}
            holding *= _chance_to_hold(today, siege, hunger, rules)
