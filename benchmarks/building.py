"""A long campaign. A month and a battle are really played; their rows are then copied to fill the years."""

from typing import Any
from uuid import uuid4

from armies.barracks.registry import FIGHTER_KINDS
from armies.models import Army
from battles.engine import aftermath, serialization, start, steps
from battles.games.kingdom import setup
from battles.models import Battle, Step
from campaigns.access import Seat
from campaigns.history import records
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Campaign, ChronicleEntry, Faction, LedgerLine, Passage, Settlement, User, new_key
from commanders.models import Commander
from kingdoms import storage
from kingdoms.founding.services import found
from kingdoms.leaders.services import Seating, seat_council
from kingdoms.models import Kingdom
from kingdoms.sieges import services as sieges
from rulesets.core import hexes
from rulesets.core.calendar import DAYS_A_WEEK, MINUTES_A_DAY
from rulesets.core.hex_map import HexMap
from rulesets.kingdom.war.settings import ALL_ON
from rulesets.kingdom_building import state, tables
from rulesets.registry import RULESETS
from theater.models import Map
from theater.time import clock

WEEK = DAYS_A_WEEK * MINUTES_A_DAY
WEEKS_PLAYED = 4
STURDY = [{"figure": "hp_max", "amount": 900}]
"""Enough hp for every click to be one whole round, in which nobody falls or routs."""


def _raise_armies(seat: Seat, count: int) -> list[Army]:
    sides = [Faction.next_in(seat.campaign, name="Crown", treasury=10**7, income=5 * count)]
    records.save(seat=seat, record=sides[0])
    records.save(seat=seat, record=Faction.next_in(seat.campaign, name="Horde"))
    sides = list(Faction.current(seat.campaign))
    commanders = Commander.objects.bulk_create(
        Commander(campaign=seat.campaign, faction=sides[number % 2], name=f"Captain {number:03}", boons=["triage"])
        for number in range(count)
    )
    kit = {"tactics": ["defensive-wall"], "resources": ["improved-armor"], "abilities": ["darkvision"]}
    return Army.objects.bulk_create(
        Army(
            campaign=seat.campaign,
            faction=each.faction,
            commander=each,
            name=f"Army {number:03}",
            cr="6",
            hp=900 if number < 4 else 1 + number % 20,
            adjustments=STURDY if number < 4 else [],
            **kit,
        )
        for number, each in enumerate(commanders)
    )


def _fill_barracks_and_map(seat: Seat, armies: list[Army]) -> None:
    """Add as many of each other kind of force as there are armies, and a map on which the sides stand far apart."""
    for kind in ("units", "characters", "knights", "divisions"):
        (model := FIGHTER_KINDS[kind].model)._default_manager.bulk_create(
            model(campaign=seat.campaign, faction=army.faction, name=f"{model.__name__} {number:03}")
            for number, army in enumerate(armies)
        )
    for number, army in enumerate(armies):
        army.place = hexes.at(number // 2 % 30, number // 60 + 15 * (number % 2)).label
    Army.objects.bulk_update(armies, ["place"])
    records.save(seat=seat, record=Map(campaign=seat.campaign, painted=serialization.as_json(HexMap.blank(30, 20))))


def _start(seat: Seat, armies: list[Army], name: str) -> Battle:
    placements = tuple(setup.Placement(army.key, army.faction.key) for army in armies)
    battle = Battle(campaign=seat.campaign, name=name, setup=serialization.as_json(setup.Setup(placements)))
    battle.asks = {army.key: [] for army in armies}
    records.save(seat=seat, record=battle)
    start.start_battle(seat=seat, battle=battle, version=battle.version, start_of=setup.opening)
    return battle


def _fight(seat: Seat, armies: list[Army]) -> Battle:
    battle = _start(seat, armies, "Battle 0")
    for move in (steps.order_play_out, aftermath.approve):
        move(seat=seat, battle=battle, version=battle.version)
        run_due_jobs()
        battle = Battle.objects.defer(None).get(pk=battle.pk)
    return battle


def _copy(row: Any, **changes: Any) -> Any:
    fields = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields if field.name != "id"}
    return type(row)(**fields | changes)


def _repeat(entries: list[ChronicleEntry], later: int) -> None:
    copies = ChronicleEntry.objects.bulk_create(
        _copy(each, key=new_key(), minute=each.minute + later) for each in entries
    )
    for model, name in ((Passage, "passages"), (LedgerLine, "ledger")):
        model._default_manager.bulk_create(
            _copy(row, entry_id=copy.pk, minute=row.minute + later)
            for entry, copy in zip(entries, copies, strict=True)
            for row in getattr(entry, name).all()
        )


def build(user: User, armies: int, battles: int, weeks: int) -> Battle:
    """Build the campaign, and return a battle of two against two at its first melee round."""
    seat = records.create_campaign(user=user, campaign=Campaign(name=f"{armies} armies", rulesets=list(RULESETS)))
    campaign = seat.campaign
    raised = _raise_armies(seat, armies)
    for _week in range(WEEKS_PLAYED):
        clock.start(seat=seat, days=DAYS_A_WEEK, from_minute=campaign.minute)
        run_due_jobs()
        campaign.refresh_from_db()
    month = list(
        campaign.chronicleentry_set.filter(deed="time-passed").reverse().prefetch_related("passages", "ledger")
    )
    fought = _fight(seat, raised[4:6])
    battle_entries = list(
        campaign.chronicleentry_set.filter(battle_key=fought.key).reverse().prefetch_related("passages", "ledger")
    )
    battle_steps = list(fought.steps.all())
    months = weeks // WEEKS_PLAYED
    for number in range(1, battles):
        (again := _copy(fought, key=new_key(), name=f"Battle {number}")).save()
        Step.objects.bulk_create(_copy(step, battle_id=again.pk, stamp=uuid4()) for step in battle_steps)
        _repeat(battle_entries, 0)
    for number in range(1, months):
        _repeat(month, number * WEEKS_PLAYED * WEEK)
    Campaign.objects.filter(pk=campaign.pk).update(minute=weeks * WEEK)
    _fill_barracks_and_map(seat, raised)
    return _under_way(seat, raised[:4])


def _under_way(seat: Seat, armies: list[Army]) -> Battle:
    battle = _start(seat, armies, "Under way")
    steps.resolve(seat=seat, battle=battle, version=battle.version)
    return battle


def quick_battle(user: User) -> Battle:
    """Build the same battle as `build` does, in a campaign with no past."""
    seat = records.create_campaign(user=user, campaign=Campaign(name="A table"))
    return _under_way(seat, _raise_armies(seat, 4))


def build_kingdom(user: User, hexes: int, towns: int, turns_due: int = 0) -> Kingdom:
    """Found a kingdom with a full council, a farm in every other hex, and 24 buildings in each town."""

    seat = records.create_campaign(user=user, campaign=Campaign(name=f"{hexes} hexes"))
    hex_map = HexMap.blank(20, hexes // 20 + 4)
    records.save(seat=seat, record=Map(campaign=seat.campaign, painted=serialization.as_json(hex_map)))
    side = Faction.next_in(seat.campaign, name="Crown", treasury=10_000)
    found(seat=seat, record=side, alignment="neutral", renown="fame", on_map=True, in_setup=False)
    seatings = [Seating(role, role, 5, None, None, "") for role in tables.ROLES]
    seat_council(seat=seat, kingdom=side.key, version=1, seatings=seatings)
    labels = [each.label for each in hex_map.grid.hexes()][:hexes]
    with storage.editing(seat, side.key) as (record, play):
        kingdom = play.kingdom
        kingdom.hexes = tuple(state.Hex(name, improvements=("farm",) * (n % 2)) for n, name in enumerate(labels))
        small = [slug for slug, each in kingdom.catalogue.buildings.items() if each.lots == 1 and each.sits == "lot"]
        buildings = tuple(state.Building(n + 1, slug, lots=(n,)) for n, slug in enumerate(small[:24]))
        kingdom.towns = tuple(
            state.Town(f"town-{n}", f"Town {n}", labels[n], buildings=buildings, last_id=24) for n in range(towns)
        )
        kingdom.capital = "town-0"
        record.played_until -= turns_due
    return record


def besiege(seat: Seat, kingdom: Kingdom, armies: int) -> Settlement:
    """Turn on the war, raise so many armies a side, and have three enemies besiege the last town."""
    campaign = Campaign.objects.get(pk=seat.campaign.pk)
    campaign.war = serialization.as_json(ALL_ON)
    records.save(seat=seat, record=campaign, version=campaign.version)
    seat = Seat(campaign, seat.user)
    records.save(seat=seat, record=(horde := Faction.next_in(campaign, name="Horde")))
    town = campaign.settlement_set.latest("pk")
    raised = Army.objects.bulk_create(
        Army(campaign=campaign, faction=side, name=f"{side} {number:03}", cr="2", size="huge", hp=20)
        for side in (horde, kingdom.faction)
        for number in range(armies)
    )
    Army.objects.filter(pk=raised[-1].pk).update(garrison=town)
    sieges.besiege(seat=seat, settlement=town.key, armies=[army.key for army in raised[:3]])
    return town
