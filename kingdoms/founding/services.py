"""Founding a kingdom, and turning a typed one into a built one and back."""

from collections import Counter
from math import ceil

from msgspec.structs import replace

from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, Faction, Settlement
from commanders.models import Commander
from kingdoms import change_types, storage
from kingdoms.models import Kingdom
from rulesets.kingdom_building import defenses, land, placing, sheet, state, towns, typed
from rulesets.kingdom_building.orders.carrying_out import reached
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.tables import ROLES

FORT = "fort"


def has_map(campaign: Campaign) -> bool:
    return campaign.map_set.filter(retired=False).exists()


def new_record(recorder: Recorder, faction: Faction, **fields: object) -> Kingdom:
    """Make a side a built kingdom, and return its empty record, which `storage.save` then saves."""
    campaign = recorder.entry.campaign
    faction.is_built = True
    faction.income = 0
    recorder.save(faction)
    record = Kingdom(campaign=campaign, faction=faction, key=faction.key, played_until=campaign.today.turn)
    for name, value in fields.items():
        setattr(record, name, value)
    if former := Kingdom.objects.filter(faction=faction).first():
        former.drafts.all().delete()
        record.pk = former.pk
    return record


def found(
    *, seat: Seat, record: Faction, alignment: str, renown: str, on_map: bool, in_setup: bool, version: int = 0
) -> None:
    """Save a new side as a built kingdom. Unless it is being set up, its first turn is open."""
    with chronicle.change(seat, change_types.FOUNDED, record) as recorder:
        built = new_record(recorder, record, on_map=on_map, in_setup=in_setup)
        if not in_setup:
            built.played_until -= 1
        kingdom = built.in_rules.fork()
        kingdom.alignment = alignment
        setattr(kingdom, renown, 1)
        storage.save(recorder, built, Play(kingdom))


def _unseat_extra_leaders(recorder: Recorder, faction: Faction) -> None:
    seated: Counter[str] = Counter()
    living = faction.commander_set.filter(retired=False).exclude(status=Commander.Status.KILLED)
    for commander in living.exclude(role="").order_by("pk"):
        seated[commander.role] += 1
        if seated[commander.role] > ROLES[commander.role].seats:
            commander.role = ""
            recorder.save(commander)


def _settle(kingdom: state.Kingdom, town: state.Town, settlement: Settlement, defense: int) -> None:
    """Give a typed settlement its claimed hex, with its fort, and keep every point of its Defense."""
    place = land.hex_named(kingdom, town.hex) if kingdom.map and town.hex else state.Hex(town.name)
    forts = (FORT,) if settlement.buildings.get(FORT) else ()
    kingdom.put_hex(replace(place, status="claimed", improvements=(*place.improvements, *forts)))
    districts = (state.District(),) * ceil(towns.lots(kingdom, town) / placing.LOTS)
    town = replace(town, hex=place.name, districts=max(town.districts, districts, key=len))
    kingdom.put_town(town)
    if missing := defense - defenses.of_town(kingdom, town).value:
        kingdom.effects += (state.Effect(typed.TYPED, {"defense": missing}, town.key),)


def convert(*, seat: Seat, faction: Faction, version: int, alignment: str, on_map: bool) -> None:
    """Turn a typed kingdom into a built one, in setup mode, with the same scores, DC and Defenses."""
    with chronicle.change(seat, change_types.BUILT, faction) as recorder:
        records.require_current_and_editable(faction, version)
        was = {each.key: each.full_defense for each in faction.settlement_set.filter(retired=False)}
        _unseat_extra_leaders(recorder, faction)
        record = new_record(recorder, faction, on_map=on_map, in_setup=True, matches_typed=True)
        kingdom = record.in_rules.fork()
        kingdom.alignment = alignment
        kingdom.infamy = faction.infamy
        for town in kingdom.own_towns:
            _settle(kingdom, town, record.settlements[town.key], was[town.key])
            kingdom.capital = kingdom.capital or town.key
        kingdom.milestones = reached(kingdom)
        storage.save(recorder, record, Play(kingdom))


def revert(*, seat: Seat, kingdom: str, version: int) -> None:
    """Turn a built kingdom into a typed one with its present scores. Undo brings its land back."""
    with chronicle.writing(seat.campaign):
        record = storage.locked_kingdom(seat, kingdom)
        chronicle.expect_version(record, version)
        with chronicle.change(seat, change_types.TYPED, record) as recorder:
            built = record.in_rules
            faction = record.faction
            for stat in storage.TYPED_STATS:
                setattr(faction, stat, sheet.total(typed.in_peace(built), stat).value)
            faction.is_built = False
            if built.war.is_on:
                faction.population = sheet.population(built)
                faction.infamy = built.infamy
            faction.reported_in = seat.campaign.today.turn
            recorder.save(faction)
            for town in built.own_towns:
                place = land.claimed(built).get(town.hex)
                settlement = record.settlements[town.key]
                settlement.buildings = typed.counts_of(town) | (
                    {FORT: 1} if place and FORT in place.improvements else {}
                )
                recorder.save(settlement)
            record.retire()
            recorder.save(record)
