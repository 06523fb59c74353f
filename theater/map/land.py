"""Generating a land under a campaign's forces and settlements."""

from secrets import randbelow

import msgspec

from armies.models import Army, Division
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.models import Campaign, Settlement
from rulesets.core.hex_map import HexMap, Town
from rulesets.core.land.generator import generate
from rulesets.kingdom.campaign.marching import March
from theater.change_types import LAND_GENERATED
from theater.map.towns import settlements_on
from theater.models import Map


def fresh_seed() -> str:
    return str(randbelow(900_000) + 100_000)


def standing_forces(campaign: Campaign) -> list[Army | Division]:
    return [*Army.standing(campaign), *Division.standing(campaign)]


def hexes_ahead(force: Army | Division) -> list[str]:
    """List the hexes that a force and its patrols have yet to cross."""
    if isinstance(force, Army):
        return msgspec.convert(force.march, March).route
    column = force.on_the_road
    ridden = (each.route[: each.step + 1] if each.is_returning else each.route for each in column.patrols)
    return [*(label for route in ridden for label in route), *column.route]


def unplaced_settlements(campaign: Campaign, hex_map: HexMap) -> list[Settlement]:
    placed = {each.key for each in settlements_on(campaign, hex_map).values()}
    return [each for each in Settlement.current(campaign) if each.key not in placed]


def generated(campaign: Campaign, hex_map: HexMap, seed: str, *, adds_settlements: bool) -> HexMap:
    """Return a new land for this map, which keeps its settlements, and dry ground under every force and its route."""
    kept = {label: hex_map.towns[label] for label in settlements_on(campaign, hex_map)}
    labels = (label for force in standing_forces(campaign) for label in (force.place, *hexes_ahead(force)))
    unplaced = unplaced_settlements(campaign, hex_map)
    return generate(
        msgspec.structs.replace(hex_map, towns=kept),
        seed,
        occupied={place for place in map(hex_map.locate, labels) if place},
        unplaced=[Town(each.name, each.key) for each in unplaced] if adds_settlements else [],
        # A namesake would become that settlement.
        reserved_names=[each.name for each in unplaced],
    )


def replace(*, seat: Seat, seed: str, adds_settlements: bool, version: int) -> None:
    with chronicle.change(seat, LAND_GENERATED, seed) as recorder:
        if not (found := Map.of(seat.campaign)):
            raise chronicle.Stale
        records.require_current_and_editable(found, version)
        land = generated(seat.campaign, found.hex_map, seed, adds_settlements=adds_settlements)
        found.painted = msgspec.to_builtins(land)
        recorder.save(found)
