"""The kingdom's sheet. Every stat is a list of modifiers."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Literal

from rulesets.core.modifiers import Modifier, Total
from rulesets.kingdom.war.manpower import Manpower, manpower_from
from rulesets.kingdom_building import land, leaders, towns
from rulesets.kingdom_building.holdings import holdings
from rulesets.kingdom_building.state import Kingdom
from rulesets.kingdom_building.tables import ALIGNMENT_BONUS, ANARCHY, EDICTS

BASE_DC = 20


def size(kingdom: Kingdom) -> int:
    return len(land.claimed(kingdom))


def population(kingdom: Kingdom) -> int:
    """Count the people of the kingdom's settlements, and of its other hexes."""
    return kingdom.cached("population", (kingdom.hexes, kingdom.towns, kingdom.catalogue, kingdom.war), _population)


def _population(kingdom: Kingdom) -> int:
    countryside = land.claimed(kingdom).keys() - {town.hex for town in kingdom.own_towns}
    townsfolk = sum(towns.population(kingdom, town) for town in kingdom.own_towns)
    return townsfolk + kingdom.war.people_a_hex * len(countryside)


def manpower(kingdom: Kingdom) -> Manpower:
    people = population(kingdom)
    return Manpower(people, manpower_from(people, kingdom.war), kingdom.manpower_used)


def size_by_terrain(kingdom: Kingdom) -> Total:
    counts = Counter(place.terrain for place in land.claimed(kingdom).values())
    return Total(tuple(Modifier(f"terrain:{terrain}", count) for terrain, count in counts.most_common()))


def since_last_turn(kingdom: Kingdom, stat: Literal["unrest", "treasury"]) -> Total:
    """Return Unrest or the treasury, as what the last turn left and what has changed since."""
    now = getattr(kingdom, stat)
    if not kingdom.history:
        return Total((Modifier("base", now),))
    left = getattr(kingdom.history[-1], stat)
    return Total((Modifier("last-turn", left), Modifier("since", now - left)))


def edict_gains(kingdom: Kingdom, edict: str, step: str) -> dict[str, int]:
    """Return what an edict gives at this step, after vacancies, a cathedral and a waterfront."""
    gives = dict(EDICTS[edict][step].gives)
    buildings = holdings(kingdom).buildings
    if edict == "holidays" and "councilor" not in leaders.present(kingdom):
        gives["loyalty"] = min(0, gives["loyalty"])
    if edict == "promotion" and buildings["cathedral"]:
        gives["consumption"] //= 2
    if edict == "taxation" and buildings["waterfront"] and gives["loyalty"] < 0:
        gives["loyalty"] = -(-gives["loyalty"] // 2)
    return gives


def _standing_gains(kingdom: Kingdom) -> Iterator[tuple[str, str, int]]:
    held = holdings(kingdom)
    yield "control_dc", "base", BASE_DC
    for stat in ("control_dc", "consumption"):
        yield stat, "size", size(kingdom)
        if stat == "control_dc" or kingdom.options.district_consumption:
            yield stat, "districts", held.districts
    law, _dash, morals = kingdom.alignment.partition("-")
    for half in (law, morals or law):
        yield ALIGNMENT_BONUS[half], "alignment", 2
    yield from leaders.gains(kingdom)
    untaxed = {} if "treasurer" in leaders.present(kingdom) else {"taxation": "none"}
    issued = kingdom.edicts | untaxed
    for edict in (each for each in EDICTS if each in issued):
        gives = edict_gains(kingdom, edict, issued[edict])
        yield from ((stat, f"edict:{edict}", amount) for stat, amount in gives.items())
    for stat, sources in held.gains.items():
        yield from ((stat, source, amount) for source, amount in sources.items())


def _standing_parts(kingdom: Kingdom) -> dict[str, tuple[Modifier, ...]]:
    found = defaultdict(list)
    for stat, source, amount in _standing_gains(kingdom):
        if amount:
            found[stat].append(Modifier(source, amount))
    return {stat: tuple(parts) for stat, parts in found.items()}


def _parts(kingdom: Kingdom, stat: str) -> list[Modifier]:
    inputs = (
        kingdom.hexes,
        kingdom.towns,
        kingdom.leaders,
        kingdom.unsettled,
        kingdom.edicts,
        kingdom.alignment,
        kingdom.options,
        kingdom.map,
        kingdom.catalogue,
    )
    standing = kingdom.cached("standing", inputs, _standing_parts).get(stat, ())
    effects = (*kingdom.effects, *kingdom.losses)
    parts = [*standing, *(Modifier(each.source, each.gives[stat]) for each in effects if each.gives.get(stat))]
    if stat == "economy" and kingdom.manpower_used and (strain := manpower(kingdom).economy(kingdom.war)):
        parts.append(Modifier("overlevy", strain))
    return parts


def _not_below_zero(parts: list[Modifier]) -> Total:
    value = Total(tuple(parts)).value
    return Total((*parts, Modifier("at-least-zero", -value)) if value < 0 else tuple(parts))


def total(kingdom: Kingdom, stat: str) -> Total:
    """Return a score, the Control DC, or the income from mines, quarries and sawmills."""
    return Total(tuple(_parts(kingdom, stat)))


def consumption(kingdom: Kingdom) -> Total:
    """Return the kingdom's Consumption, without what an event does to the next Upkeep."""
    return _not_below_zero(_parts(kingdom, "consumption"))


def food_surplus(kingdom: Kingdom) -> int:
    return max(0, -total(kingdom, "consumption").value)


def consumption_due(kingdom: Kingdom) -> Total:
    """Return what the next Upkeep pays, after failed crops, a shortage or a surplus."""
    parts = _parts(kingdom, "consumption")
    farms = holdings(kingdom).farms
    if lost := sum(max(0, farms[name] - saves) for name, saves in kingdom.blighted.items() if name in farms):
        parts.append(Modifier("event:crop-failure", lost))
    usual = _not_below_zero(parts)
    change = usual.value * kingdom.next_consumption // 100 - usual.value
    return Total((*usual.parts, Modifier("harvest", change))) if change else usual


def renown(kingdom: Kingdom, stat: str) -> Total:
    """Return Fame or Infamy."""
    parts = [Modifier("deeds", getattr(kingdom, stat)), *_parts(kingdom, stat)]
    if kingdom.options.settlement_fame:
        names = ("lore", "society") if stat == "fame" else ("corruption", "crime")
        summed = sum(towns.stat(kingdom, town, name).value for town in kingdom.own_towns for name in names)
        parts.append(Modifier("settlements", summed // 10))
    return _not_below_zero([part for part in parts if part.amount])


def is_in_anarchy(kingdom: Kingdom) -> bool:
    return kingdom.unrest >= ANARCHY


def check_bonus(kingdom: Kingdom, score: str) -> Total:
    """Return all that is added to the d20 of a check: the score, bonuses to checks, and Unrest."""
    unrest = [Modifier("unrest", -kingdom.unrest)] if kingdom.unrest else []
    return Total((Modifier(score, total(kingdom, score).value), *_parts(kingdom, f"{score}_checks"), *unrest))


def chance(kingdom: Kingdom, bonus: int) -> float:
    """Return the chance that a check with this bonus succeeds."""
    if is_in_anarchy(kingdom):
        return 0
    return min(19, max(1, 21 + bonus - total(kingdom, "control_dc").value)) / 20
