"""The harmful events that need more than their data."""

from collections import Counter

from msgspec.structs import replace

from rulesets.core.events import Named
from rulesets.core.modifiers import Modifier
from rulesets.core.text import phrase
from rulesets.kingdom_building import land, leaders, losses, placing, towns
from rulesets.kingdom_building.events.resolving import begin, change, conclude, count_failures, expect, passes, resolve
from rulesets.kingdom_building.orders.governing import leave_vacant
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Building, Kingdom, Ongoing, Town

MONSTER_TAKES_HEX_AT = 5
SHELTERS = ("house", "tenement")


def assassination_attempt(play: Play, event: Ongoing) -> None:
    target = play.pick([leader for people in leaders.present(play.kingdom).values() for leader in people])
    play.tell("targeted", leader=target.name, role=Named(f"role:{target.role}"))
    begin(play, event)
    if target.player_character:
        words = phrase("Play the attempt on {leader} at the table. How does it end?", leader=target.name)
        is_killed = (
            play.ask("assassin", words, {"lives": phrase("Survives"), "dies": phrase("Dies")}, "lives") == "dies"
        )
    else:
        is_killed = bool(count_failures(play, event))
    play.tell("assassinated" if is_killed else "survived", leader=target.name)
    if is_killed:
        play.kingdom.put_leader(replace(target, dead=True))
        leave_vacant(play, target.role)
    conclude(play, event, int(is_killed))


def _stock(kingdom: Kingdom, event: Ongoing) -> Counter[str]:
    """Count what a demand is about: one settlement's buildings, or the kingdom's improvements."""
    if event.town:
        return Counter(f"building:{each.slug}" for each in kingdom.town(event.town).buildings)
    return Counter(f"improvement:{slug}" for place in land.claimed(kingdom).values() for slug in place.improvements)


def _buildable(kingdom: Kingdom) -> list[str]:
    """List the improvements that the kingdom is large enough for, and has the terrain for."""
    ours = land.claimed(kingdom)
    terrains = {place.terrain for place in ours.values()}
    entries = kingdom.catalogue.improvements.values()
    return sorted(each.slug for each in entries if len(ours) >= each.least_size and terrains & each.costs.keys())


def demand(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    stock = _stock(kingdom, event)
    wants_more = play.percent() <= 75 or not stock
    if not wants_more:
        subject = play.pick(sorted(stock))
    elif event.town:
        subject = f"building:{play.pick(sorted(kingdom.catalogue.buildings))}"
    else:
        subject = f"improvement:{play.pick(_buildable(kingdom) or sorted(kingdom.catalogue.improvements))}"
    play.tell("demand-built" if wants_more else "demand-removed", what=Named(subject))
    resolve(play, event)
    choices = {"heed": phrase("Try to meet it next turn"), "suppress": phrase("Suppress it, with a Loyalty check")}
    is_suppressed = play.ask("demand", phrase("What do the leaders do?"), choices, "heed") == "suppress"
    if is_suppressed and passes(play, event, "loyalty"):
        change(play, event, {"loyalty": -2, "unrest": 1})
    else:
        expect(play, replace(event, subject=subject, count=stock[subject], wants_more=wants_more))


def judge_demand(play: Play, event: Ongoing) -> None:
    now = _stock(play.kingdom, event)[event.subject]
    is_met = now > event.count if event.wants_more else now < event.count
    play.tell("demand-met" if is_met else "demand-unmet", what=Named(event.subject))
    if not is_met:
        change(play, event, {"unrest": 1})


def inquisition(play: Play, event: Ongoing) -> None:
    begin(play, event)
    failures = count_failures(play, event)
    if event.count and not failures:
        play.tell("event-ends")
    else:
        conclude(play, replace(event, count=int(not failures)), failures)


def large_disaster(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    resolve(play, event)
    improved = [name for name, place in land.claimed(kingdom).items() if place.improvements]
    struck = [play.pick(improved)]
    if play.amount("event-amount", 6, phrase("On a 6, it spreads")) == 6:
        near = [name for name in land.neighbor_names(kingdom, struck[0]) if name in improved]
        struck += play.pick_some(near, play.amount("event-amount", 6, phrase("Hexes struck")))
    for name in struck:
        play.tell("hex-struck", hex=name)
        if not passes(play, replace(event, hexes=(name,)), "stability"):
            losses.destroy_improvement(play, name, play.pick(land.claimed(kingdom)[name].improvements))
            change(play, event, {"unrest": 1})


def monster_attack(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    if not event.count:
        party = [each.level for each in kingdom.leaders if each.player_character and not each.dead] or [1]
        above = play.amount("event-amount", 4, phrase("The monster’s CR")) - 1
        event = replace(event, count=round(sum(party) / len(party)) + above)
    play.tell("monster", cr=event.count)
    if resolve(play, event) and kingdom.unrest >= MONSTER_TAKES_HEX_AT and event.hexes[0] in land.claimed(kingdom):
        losses.lose_hex(play, event.hexes[0])


def plague(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    begin(play, event)
    failures = count_failures(play, event)
    near = {each for name in event.hexes for each in land.neighbor_names(kingdom, name)} - set(event.hexes)
    if failures >= 2 and (open_to_it := sorted(near & land.claimed(kingdom).keys())):
        event = replace(event, hexes=(*event.hexes, play.pick(open_to_it)))
        play.tell("plague-spreads", hex=event.hexes[-1])
    conclude(play, event, failures)


def crop_failure(play: Play, event: Ongoing) -> None:
    if failures := resolve(play, event):
        saves = 1 if failures == 1 else 0
        play.kingdom.blighted = play.kingdom.blighted | dict.fromkeys(
            sorted(land.around(play.kingdom, event.hexes[0])), saves
        )
        play.tell("crops-failed", saves=saves)


def on_lots(kingdom: Kingdom, town: Town) -> list[Building]:
    """List the settlement's undamaged buildings that take up lots, which are those that an event can harm."""
    return [each for each in town.working if kingdom.catalogue.buildings[each.slug].lots]


def _some_buildings(play: Play, event: Ongoing, number: int) -> list[Building]:
    return play.pick_some(on_lots(play.kingdom, play.kingdom.town(event.town)), number)


def localized_disaster(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    lots = play.amount("event-amount", 6, phrase("Lots struck"))
    if lots == 6:
        lots += play.amount("event-amount", 6, phrase("Lots struck"))
    for building in _some_buildings(play, event, lots):
        if struck := min(lots, play.kingdom.catalogue.buildings[building.slug].lots):
            lots -= struck
            play.tell("building-struck", what=Named(f"building:{building.slug}"))
            if not all(passes(play, event, "stability") for _lot in range(struck)):
                losses.destroy(play, event.town, building, f"event:{event.slug}")


def _nearest_town(kingdom: Kingdom, town: Town) -> Town | None:
    """Return the kingdom's settlement that is closest to this one. With no map, there is none."""
    if not (kingdom.map and (here := kingdom.map.locate(town.hex))):
        return None
    others = [(each, at) for each in kingdom.own_towns if each.key != town.key and (at := kingdom.map.locate(each.hex))]
    return min(others, key=lambda other: here.distance(other[1]))[0] if others else None


def drug_den(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    before = len(kingdom.ongoing)
    resolve(play, event)
    if len(kingdom.ongoing) > before:
        here = kingdom.town(event.town)
        town = play.pick([each for each in (here, _nearest_town(kingdom, here)) if each])
        moved = replace(kingdom.ongoing[-1], town=town.key, hexes=(town.hex,) if town.hex else ())
        kingdom.ongoing = (*kingdom.ongoing[:-1], moved)
        play.tell("another-den", town=town.name)


def sensational_crime(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    law, crime = (towns.stat(kingdom, kingdom.town(event.town), name).value for name in ("law", "crime"))
    resolve(play, event, [Modifier("law", law), Modifier("crime", -crime)])


def set_squatted(kingdom: Kingdom, key: str, place: int, *, is_taken: bool) -> None:
    """Mark or clear a lot, numbered through all the settlement's districts."""
    town = kingdom.town(key)
    number, lot = divmod(place, placing.LOTS)
    if not 0 <= number < len(town.districts):
        return
    others = tuple(each for each in town.districts[number].squatted if each != lot)
    district = replace(town.districts[number], squatted=(*others, lot) if is_taken else others)
    kingdom.put_town(replace(town, districts=(*town.districts[:number], district, *town.districts[number + 1 :])))


def empty_lots(kingdom: Kingdom, key: str) -> list[int]:
    town = kingdom.town(key)
    if placing.free_lots(kingdom, town) <= 0:
        return []
    return [
        number * placing.LOTS + lot
        for number in range(len(town.districts))
        for lot in sorted(set(range(placing.LOTS)) - placing.taken_lots(kingdom, town, number))
    ]


def evict(kingdom: Kingdom, event: Ongoing) -> None:
    """Free the lot that an event's squatters hold."""
    if event.slug == "squatters" and event.stage != "awaiting":
        set_squatted(kingdom, event.town, event.count, is_taken=False)


def squatters(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    if event.stage == "new":
        event = replace(event, count=play.pick(empty_lots(kingdom, event.town)))
        set_squatted(kingdom, event.town, event.count, is_taken=True)
    if not resolve(play, event):
        evict(kingdom, event)
        play.tell("squatters-left")
        expect(play, replace(event, count=kingdom.town(event.town).count(*SHELTERS)))


def judge_shelter(play: Play, event: Ongoing) -> None:
    is_housed = play.kingdom.town(event.town).count(*SHELTERS) > event.count
    play.tell("squatters-housed" if is_housed else "squatters-unhoused")
    if not is_housed:
        change(play, event, {"infamy": 1, "unrest": 2})


def vandals(play: Play, event: Ongoing) -> None:
    failures = resolve(play, event)
    if failures >= 2:
        for building in _some_buildings(play, event, 1):
            losses.destroy(play, event.town, building, f"event:{event.slug}")
    damaged = play.amount("event-amount", 3, phrase("Buildings damaged")) if failures >= 2 else failures
    for building in _some_buildings(play, event, damaged):
        losses.damage(play, event.town, building)
