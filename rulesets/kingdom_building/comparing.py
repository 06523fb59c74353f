"""What an order, or a whole plan, changes on the sheet."""

from copy import copy
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.text import Text, phrase
from rulesets.kingdom_building import defenses, sheet
from rulesets.kingdom_building.entries import Entry
from rulesets.kingdom_building.glossary import STATS
from rulesets.kingdom_building.state import Kingdom
from rulesets.kingdom_building.tables import SCORES

CHECKS: dict[str, Text] = {
    "economy": phrase("Economy check"),
    "loyalty": phrase("Loyalty check"),
    "stability": phrase("Stability check"),
}


class Change(NamedTuple):
    label: Text
    before: Text
    after: Text
    is_good: bool


def _numbers(kingdom: Kingdom) -> dict[str, int]:
    return {
        **{stat: sheet.total(kingdom, stat).value for stat in (*SCORES, "control_dc", "income")},
        "unrest": kingdom.unrest,
        "consumption": sheet.consumption(kingdom).value,
        **{stat: sheet.renown(kingdom, stat).value for stat in ("fame", "infamy")},
    }


def percent_chance(kingdom: Kingdom, score: str) -> int:
    return round(100 * sheet.chance(kingdom, sheet.check_bonus(kingdom, score).value))


def changes(before: Kingdom, after: Kingdom) -> list[Change]:
    """List the chances, the stats and the settlements' Defense that differ between two states of a kingdom."""
    found = []
    for score, label in CHECKS.items():
        old, new = percent_chance(before, score), percent_chance(after, score)
        if old != new:
            found.append(Change(label, phrase("{number}%", number=old), phrase("{number}%", number=new), new > old))
    was = _numbers(before)
    for stat, new in _numbers(after).items():
        if new != was[stat]:
            is_cost = stat in ("control_dc", "unrest", "consumption", "infamy")
            found.append(Change(STATS[stat], was[stat], new, (new > was[stat]) != is_cost))
    former = {town.key: town for town in before.own_towns}
    for town in after.own_towns:
        if town.key in former and town is not former[town.key]:
            old, new = defenses.of_town(before, former[town.key]).value, defenses.of_town(after, town).value
            if old != new:
                found.append(Change(phrase("Defense of {town}", town=town.name), old, new, new > old))
    return found


def changes_from_entry(kingdom: Kingdom, entry: Entry) -> list[Change]:
    """List what would differ on the sheet if this entry took the place of the one with its slug."""
    # The towns are copied, since `changes` passes over a town that is the same object.
    towns = tuple(map(copy, kingdom.towns))
    return changes(kingdom, replace(kingdom, catalogue=kingdom.catalogue.merged([entry]), towns=towns))
