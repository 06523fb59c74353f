"""The good events that need more than their data."""

from msgspec.structs import replace

from rulesets.core.events import Named
from rulesets.core.text import phrase
from rulesets.kingdom_building import land, towns
from rulesets.kingdom_building.events.resolving import change, expect, resolve
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Building, Item, Ongoing
from rulesets.kingdom_building.tables import GRADES

EXHIBITS = 10_000
TURNS_A_YEAR = 12
RUSHED = ("farm", "mine", "quarry", "sawmill")


def archaeological_find(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    if museums := [(town, each) for town in play.kingdom.own_towns for each in town.working if each.slug == "museum"]:
        town, museum = play.pick(museums)
        play.kingdom.put_town(towns.with_building(town, replace(museum, exhibits=museum.exhibits + EXHIBITS)))
        play.tell("exhibits", town=town.name, gp=EXHIBITS)


def diplomatic_overture(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    roll = play.percent()
    play.tell("offer-embassy" if roll <= 60 else "offer-treaty" if roll <= 90 else "offer-alliance")


def festive_invitation(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    gifts = play.amount("event-amount", 4)
    choices = {"decline": phrase("Decline"), "attend": phrase("Attend, for {bp} BP of gifts", bp=gifts)}
    if play.ask("feast", phrase("Do the leaders attend?"), choices, "decline") == "attend":
        play.change(f"event:{event.slug}", {"bp": -gifts, "society": 1}, turns=TURNS_A_YEAR)
        play.tell("feast-attended")
    else:
        play.tell("feast-declined")


def land_rush(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    ours = land.claimed(kingdom)
    if kingdom.map:
        names = {each for name in ours for each in land.neighbor_names(kingdom, name)} - ours.keys() - kingdom.foreign
    else:
        names = {place.name for place in kingdom.hexes if place.status in ("explored", "cleared")}
    entries = [kingdom.catalogue.improvements[slug] for slug in RUSHED]
    places = (land.hex_named(kingdom, name) for name in sorted(names))
    sites = [
        (place, entry)
        for place in places
        for entry in entries
        if place.terrain in entry.costs and not land.clash(kingdom, place, entry)
    ]
    if sites:
        place, entry = play.pick(sites)
        status = "explored" if place.status == "unexplored" else place.status
        kingdom.put_hex(replace(place, status=status, improvements=(*place.improvements, entry.slug)))
        event = replace(event, hexes=(place.name,), subject=entry.slug)
    else:
        event = replace(event, hexes=(), subject=play.pick(RUSHED))
    play.tell("settlers", what=Named(f"improvement:{event.subject}"), hex=event.hexes[0] if event.hexes else None)
    resolve(play, event)
    expect(play, event)


def political_calm(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    if not play.kingdom.unrest and all(each.stage != "continuing" for each in play.kingdom.ongoing):
        change(play, event, {"loyalty": 1, "stability": 1})


def boomtown(play: Play, event: Ongoing) -> None:
    entries = (play.kingdom.catalogue.buildings[each.slug] for each in play.kingdom.town(event.town).working)
    change(play, event, {"economy": sum(entry.gives.get("economy", 0) > 0 for entry in entries)}, is_brief=True)
    resolve(play, event)


def _give(play: Play, event: Ongoing, slug: str) -> None:
    resolve(play, event)
    town = play.kingdom.town(event.town)
    play.kingdom.put_town(towns.with_building(town, Building(0, slug)))
    play.tell("gift", what=Named(f"building:{slug}"), town=town.name)
    play.change(f"building:{slug}", {"unrest": play.kingdom.catalogue.buildings[slug].unrest})


def noblesse_oblige(play: Play, event: Ongoing) -> None:
    _give(play, event, play.pick(("monument", "park")))


def wealthy_immigrant(play: Play, event: Ongoing) -> None:
    _give(play, event, "mansion" if play.percent() <= 75 else "noble-villa")


def pilgrimage(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    play.tell("festival", town=play.kingdom.town(event.town).name)


def unexpected_find(play: Play, event: Ongoing) -> None:
    resolve(play, event)
    town = play.kingdom.town(event.town)
    grade = "minor" if play.percent() <= 70 else "medium"
    play.kingdom.put_town(replace(town, finds=(*town.finds, Item(grade))))
    play.tell("item-found", grade=Named(f"grade:{grade}"), town=town.name)


def remarkable_treasure(play: Play, event: Ongoing) -> None:
    town = play.kingdom.town(event.town)
    if not (slots := list(towns.empty_slots(play.kingdom, town))):
        unexpected_find(play, event)
        return
    building, slot = play.pick(slots)
    grade = GRADES[min(GRADES.index(slot) + 1, len(GRADES) - 1)]
    play.kingdom.put_town(towns.with_building(town, replace(building, items=(*building.items, Item(grade, slot)))))
    play.tell("item-arrived", grade=Named(f"grade:{grade}"), town=town.name)
    resolve(play, event)
