"""What the taking of a town, or the pillage of a hex, gives the winner and costs the loser."""

from typing import NamedTuple

from rulesets.core.text import Text, phrase
from rulesets.kingdom.war.settings import WarRules


class TownFate(NamedTuple):
    """One of the winner's choices."""

    name: Text
    occupies: bool = False
    sacks: bool = False
    razes: bool = False


TOWN_FATES = {
    "occupy": TownFate(phrase("Occupy"), occupies=True),
    "sack": TownFate(phrase("Sack"), sacks=True),
    "sack-and-occupy": TownFate(phrase("Sack and occupy"), occupies=True, sacks=True),
    "raze": TownFate(phrase("Raze"), razes=True),
    "leave": TownFate(phrase("Leave it")),
}


class Spoils(NamedTuple):
    """What a fate does, before any die."""

    loot: int
    infamy: int
    losers_unrest: int


def spoils_of(fate: TownFate, worth: int, lots: int, turns_since_sack: int | None, rules: WarRules) -> Spoils:
    """Work out a fate's spoils, for a town whose buildings cost `worth` BP and fill so many lots."""
    is_bare = turns_since_sack is not None and turns_since_sack < rules.sack_turns
    loot = infamy = unrest = 0
    if fate.occupies:
        unrest += rules.occupied_unrest
    if fate.sacks:
        loot = 0 if is_bare else worth * rules.sack_percent // 100
        infamy += rules.sack_infamy
        unrest += rules.sacked_unrest
    if fate.razes:
        infamy += rules.raze_infamy
        unrest += min(lots, rules.most_razed_unrest)
    return Spoils(loot, infamy, unrest)


def breach(defense_lost: int, engines: int, rules: WarRules) -> int:
    """Return how much of the Defense that a battle wore down stays lost."""
    return max(0, min(defense_lost, engines * rules.breach_an_engine))


def pillage_loot(cost: int, rules: WarRules) -> int:
    return max(1, cost * rules.pillage_percent // 100)
