"""Writing a kingdom back to its records: its own row, its side, its settlements, its leaders and the map."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.utils.translation import gettext as _
from msgspec.structs import replace

from armies.models import Army
from battles.engine.serialization import as_json
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Faction, Settlement
from campaigns.names import numbered
from commanders.models import Commander
from kingdoms.models import Kingdom
from rulesets.core import hex_map
from rulesets.kingdom_building import land, state, typed, validation
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.tables import SCORES

OWN_COLUMNS = ("hexes", "effects", "history")
STORED_ELSEWHERE = (
    "key",
    "name",
    "treasury",
    "unrest",
    "xp",
    "leaders",
    "towns",
    "losses",
    "foreign",
    "war",
    "manpower_used",
    "besieged",
)
TYPED_STATS = (*SCORES, "control_dc")
FREE_CITIES = "free-cities"
"""The key of the side that holds the settlements that kingdoms have lost."""


def locked_kingdom(seat: Seat, key: str) -> Kingdom:
    """Load a kingdom afresh. Call this under the campaign's lock."""
    if not (found := Kingdom.of(seat.campaign, key=key)):
        raise chronicle.Stale
    return found[0]


@contextmanager
def editing(seat: Seat, key: str, version: int | None = None) -> Iterator[tuple[Kingdom, Play]]:
    """Yield a kingdom for the GM to change freely, and save it as one entry. Raise Stale if it has left `version`."""
    with chronicle.writing(seat.campaign):
        record = locked_kingdom(seat, key)
        if version not in (None, record.version):
            raise chronicle.Stale
        with chronicle.change(seat, chronicle.EDITED, record) as recorder, chronicle.joining(recorder):
            play = Play(record.for_orders(), is_setup=True)
            yield record, play
            play.events.clear()
            save(recorder, record, play)


def save(recorder: Recorder, record: Kingdom, play: Play) -> None:
    """Save the kingdom in play, with its payments and its events. `record.in_rules` must be the kingdom before."""
    kingdom = play.kingdom
    before = record.in_rules
    faction = record.faction
    if record.matches_typed:
        typed.match(kingdom, {stat: getattr(faction, stat) for stat in TYPED_STATS})
    validation.check_kingdom(kingdom)

    recorder.book(faction, play.payments)
    if play.payments or (faction.treasury, faction.unrest, faction.xp) != (
        kingdom.treasury,
        kingdom.unrest,
        kingdom.xp,
    ):
        faction.treasury = kingdom.treasury
        faction.unrest = kingdom.unrest
        faction.xp = kingdom.xp
        recorder.save(faction)
    _save_leaders(recorder, record, before, kingdom)
    for town in kingdom.towns:
        if town not in before.towns:
            _save_town(recorder, record, town)
    if kingdom.map and record.map_record:
        _paint(recorder, record, kingdom.map, before, kingdom)

    document = as_json(replace(kingdom, catalogue=(), map=None, leaders=(), towns=()))
    for column in OWN_COLUMNS:
        setattr(record, column, document.pop(column, []))
    record.rest = {name: value for name, value in document.items() if name not in ("catalogue", *STORED_ELSEWHERE)}
    recorder.save(record)
    recorder.record_events(play.events, {faction.key: faction.name})


def _save_leaders(recorder: Recorder, record: Kingdom, before: state.Kingdom, kingdom: state.Kingdom) -> None:
    roles = {each.key: each.role for each in before.leaders}
    changed = {each.key: each for each in kingdom.leaders if each.dead or each.role != roles.get(each.key, "")}
    people = list(Commander.current(record.campaign).filter(key__in=changed))
    # Everyone leaves office first, so that no seat is ever held twice.
    for commander in people:
        commander.role = ""
        recorder.save(commander)
    for commander in people:
        if changed[commander.key].dead:
            _kill(recorder, commander)
        commander.role = changed[commander.key].role
        recorder.save(commander)


def _kill(recorder: Recorder, commander: Commander) -> None:
    if army := Army.objects.filter(commander=commander).first():
        army.lose_commander()
        recorder.save(army)
        commander.refresh_from_db()
    commander.set_free()
    commander.status = Commander.Status.KILLED
    commander.engaged = False


def free_cities(recorder: Recorder) -> Faction:
    """Return the side that holds lost settlements, creating it or bringing it back if necessary."""
    campaign = recorder.entry.campaign
    side = Faction.within(campaign).filter(key=FREE_CITIES).first()
    if not side or side.retired:
        side = side or Faction.next_in(campaign, key=FREE_CITIES, kind=Faction.Kind.FACTION)
        side.name = numbered(_("Free cities"), Faction.current(campaign).values_list("name", flat=True))
        side.retired = False
        recorder.save(side)
    return side


def _save_town(recorder: Recorder, record: Kingdom, town: state.Town) -> None:
    campaign = record.campaign
    # A settlement whose founding was undone keeps its row, and the plan that founds it again keeps its key.
    settlement = (
        record.settlements.get(town.key) or Settlement.within(campaign).filter(key=town.key, retired=True).first()
    )
    settlement = settlement or Settlement(campaign=campaign, key=town.key, faction=record.faction)
    settlement.retired = False
    settlement.name = town.name
    if town.is_free == (settlement.faction_id == record.faction_id):
        settlement.faction = free_cities(recorder) if town.is_free else record.faction
    write_town(recorder, settlement, town)


def write_town(recorder: Recorder, settlement: Settlement, town: state.Town, kept: Mapping[str, int] = {}) -> None:
    """Save a settlement with the buildings of `town`, and with `kept`: counts that a built kingdom has no use for."""
    settlement.buildings = typed.counts_of(town) | dict(kept)
    settlement.plan = {name: value for name, value in as_json(town).items() if name not in ("key", "name")}
    recorder.save(settlement)
    turn_out_reserves(recorder, settlement)


def turn_out_reserves(recorder: Recorder, settlement: Settlement) -> None:
    """Return to the field the reserves that a settlement can no longer house."""
    for army in settlement.reserves.filter(retired=False).order_by("-pk"):
        if army.faction_id != settlement.faction_id or not army.fits_in(settlement):
            army.reserve = None
            recorder.save(army)


def _paint(
    recorder: Recorder, record: Kingdom, painted: hex_map.HexMap, before: state.Kingdom, kingdom: state.Kingdom
) -> None:
    """Paint new roads and settlements on the campaign's map, so that armies march on them and meet at them."""
    towns = dict(painted.towns)
    for town in kingdom.towns:
        if town not in before.towns and painted.locate(town.hex):
            towns.pop(painted.place_of(town.key, town.name), None)
            towns[town.hex] = hex_map.Town(town.name, town.key)
    repainted = replace(land.with_ways(painted, set(kingdom.hexes) - set(before.hexes)), towns=towns)
    if repainted != painted:
        record.map_record.painted = as_json(repainted)
        recorder.save(record.map_record)
