"""What a kingdom's land and buildings give. They are most of its sheet, and change seldom, so they are cached."""

from collections import Counter, defaultdict
from typing import NamedTuple

from rulesets.kingdom_building import land, towns
from rulesets.kingdom_building.state import Hex, Kingdom

Gains = dict[str, Counter[str]]
"""The amount that each source gives, by stat."""


class Holdings(NamedTuple):
    gains: Gains
    farms: dict[str, int]
    """What the farm in each hex saves."""
    buildings: Counter[str]
    """How many undamaged buildings there are of each type."""
    districts: int


def _improvement_gains(kingdom: Kingdom, place: Hex, slug: str, stocked: set[str]) -> dict[str, int]:
    entry = kingdom.catalogue.improvements[slug]
    gives = dict(entry.gives)
    if "resource" in place.features and entry.group == "works":
        gives = {stat: amount + 1 for stat, amount in gives.items()}
    if slug in ("farm", "fishery"):
        bonus = ("resource" in place.features) + (slug == "farm" and place.name in stocked)
        gives["consumption"] = gives.get("consumption", 0) - bonus
    return gives


def _add_hexes(kingdom: Kingdom, gains: Gains) -> dict[str, int]:
    stocked = {name for town in kingdom.own_towns if town.count("stockyard") for name in land.around(kingdom, town.hex)}
    farms = {}
    for place in land.claimed(kingdom).values():
        for slug in place.improvements:
            gives = {} if slug == "aqueduct" else _improvement_gains(kingdom, place, slug, stocked)
            for stat, amount in gives.items():
                gains[stat][f"improvement:{slug}"] += amount
            if slug == "farm":
                farms[place.name] = -gives["consumption"]
        if not place.features:
            continue
        gains["economy"]["feature:resource"] += "resource" in place.features
        gains["stability"]["feature:lair"] += "lair" in place.features
        if "landmark" in place.features:
            gains["loyalty"]["feature:landmark"] += 2 if land.has_way(place) else 1
    return farms


def _add_networks(kingdom: Kingdom, gains: Gains) -> None:
    ours = land.claimed(kingdom).values()
    lengths = {
        "improvement:road": sum(map(land.has_way, ours)),
        "improvement:highway": sum("highway" in place.improvements for place in ours),
        "rivers": sum(place.river for place in ours),
    }
    for source, length in lengths.items():
        gains["economy"][source] += length // 4
        gains["stability"][source] += length // 8
    for _town in land.aqueduct_towns(kingdom):
        for stat, amount in kingdom.catalogue.improvements["aqueduct"].gives.items():
            gains[stat]["improvement:aqueduct"] += amount


def _served_mines(kingdom: Kingdom) -> int:
    """Count the mines that have a foundry of their own, joined to them by road or river."""
    served: set[str] = set()
    ours = land.claimed(kingdom)
    for town in kingdom.own_towns if kingdom.map else ():
        if foundries := town.count("foundry"):
            joined = land.reachable(kingdom, [town.hex], lambda place: place.river or land.has_way(place))
            mines = sorted(name for name in joined - served if name in ours and "mine" in ours[name].improvements)
            served.update(mines[:foundries])
    return len(served)


def _built(kingdom: Kingdom) -> tuple[dict[str, Counter[str]], Counter[str]]:
    """Return what each settlement's buildings give, by its name, and the count of each type of building."""
    by_town = {town.name: towns.sums(kingdom, town) for town in kingdom.own_towns}
    return by_town, Counter(building.slug for town in kingdom.own_towns for building in town.working)


def _work_out(kingdom: Kingdom) -> Holdings:
    gains: Gains = defaultdict(Counter)
    farms = _add_hexes(kingdom, gains)
    _add_networks(kingdom, gains)
    gains["economy"]["building:foundry"] = gains["income"]["building:foundry"] = _served_mines(kingdom)
    by_town, buildings = kingdom.cached("built", (kingdom.towns, kingdom.catalogue), _built)
    for name, sums in by_town.items():
        for stat, amount in sums.items():
            gains[stat][f"town:{name}"] += amount
    return Holdings(
        {stat: Counter({source: amount for source, amount in each.items() if amount}) for stat, each in gains.items()},
        farms,
        buildings,
        sum(len(town.districts) for town in kingdom.own_towns),
    )


def holdings(kingdom: Kingdom) -> Holdings:
    return kingdom.cached("holdings", (kingdom.hexes, kingdom.towns, kingdom.map, kingdom.catalogue), _work_out)
