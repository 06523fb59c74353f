"""Moving a settlement and its hex from one side to another, whether they are typed or built."""

from msgspec.structs import replace

from campaigns.history.recorder import Recorder
from campaigns.models import Faction, Settlement
from campaigns.names import numbered
from kingdoms import storage
from kingdoms.models import Kingdom
from kingdoms.sieges import services as sieges
from kingdoms.sieges.front import Front
from rulesets.kingdom_building import land, state, wartime
from rulesets.kingdom_building.orders.carrying_out import note_milestones
from rulesets.kingdom_building.play import Play


def knows_borders(side: Faction, front: Front, settlement: Settlement) -> bool:
    """Say whether the map can tell if a settlement touches this side's realm."""
    return side.is_built and side.kingdom.on_map and bool(front.place_of(settlement))


def is_apart(front: Front, settlement: Settlement) -> bool:
    """Say whether a town that was taken in war does not touch its new realm."""
    if not settlement.taken_from:
        return False
    if not knows_borders(settlement.faction, front, settlement):
        return settlement.is_apart
    return front.place_of(settlement) not in land.joined_to_capital(settlement.faction.kingdom.in_rules)


def would_be_apart(side: Faction, front: Front, settlement: Settlement) -> bool:
    """Say whether the map shows that a town would not touch this side's realm, once taken."""
    if not knows_borders(side, front, settlement):
        return False
    kingdom = side.kingdom.in_rules
    return land.joined_to_capital(kingdom).isdisjoint(land.around(kingdom, front.place_of(settlement)))


def hand_over(
    recorder: Recorder, front: Front, settlement: Settlement, winner: Faction, *, is_taken: bool, is_apart: bool = False
) -> None:
    """Give a settlement to `winner`. One that `is_taken` remembers whom it goes back to if it cannot be held."""
    loser = settlement.faction
    people = front.town(settlement).people
    place = _give_up(recorder, front, settlement) if loser.is_built else None
    sieges.scatter_levies(recorder, settlement)
    settlement = Settlement.objects.get(pk=settlement.pk)
    settlement.faction = winner
    settlement.taken_from = loser.key if is_taken else ""
    settlement.is_apart = is_apart
    settlement.plan = {name: value for name, value in settlement.plan.items() if name != "is_free"}
    if winner.is_built or loser.is_built:
        settlement.people = None
    recorder.save(settlement)
    storage.turn_out_reserves(recorder, settlement)
    if winner.is_built:
        _take_in(recorder, front, settlement, place, people)
    add_people(recorder, loser, -people)
    add_people(recorder, winner, people)


def add_people(recorder: Recorder, side: Faction, people: int) -> None:
    """Change a side's population, if it is a typed one."""
    side = Faction.objects.get(pk=side.pk)
    if side.population is not None and not side.is_built:
        side.population = max(0, side.population + people)
        recorder.save(side)


def _give_up(recorder: Recorder, front: Front, settlement: Settlement) -> state.Hex | None:
    [record] = Kingdom.of(front.campaign, key=settlement.faction.key)
    play = Play(record.for_orders())
    place = wartime.give_up(play, settlement.key)
    storage.save(recorder, record, play)
    if record.in_rules.capital == settlement.key and play.kingdom.own_towns:
        front.tell(recorder, "capital-lost", settlement, None)
    return place


def _take_in(recorder: Recorder, front: Front, settlement: Settlement, former: state.Hex | None, people: int) -> None:
    [record] = Kingdom.of(front.campaign, key=settlement.faction.key)
    kingdom = record.for_orders()
    if kingdom.map and (label := front.place_of(settlement)):
        place = replace(former, name=label, notes="") if former else land.hex_named(kingdom, label)
    else:
        place = replace(former or state.Hex(""), name=numbered(settlement.name, land.claimed(kingdom)))
    wartime.take_in(kingdom, settlement.key, place, people)
    kingdom.capital = kingdom.capital or settlement.key
    play = Play(kingdom)
    note_milestones(play)
    storage.save(recorder, record, play)


def lose_unheld_towns(recorder: Recorder) -> None:
    """Give back each town that does not touch its new realm and has no garrison."""
    campaign = recorder.entry.campaign
    for key in Settlement.current(campaign).exclude(taken_from="").values_list("key", flat=True):
        front = Front.of(campaign)
        settlement = front.settlement(key)
        if is_apart(front, settlement) and not front.defenders(settlement):
            former = Faction.current(campaign).filter(key=settlement.taken_from).first() or storage.free_cities(
                recorder
            )
            if former != settlement.faction:
                front.tell(recorder, "town-slipped", settlement, former)
                hand_over(recorder, front, settlement, former, is_taken=False)
