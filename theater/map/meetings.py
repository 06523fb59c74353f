"""Where enemies have met, and the battle that is offered for it."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from armies.books import OpenBooks
from battles import stored
from battles.divisions import setup as divisions
from battles.games import game_of
from battles.kingdom import setup as kingdom
from battles.models import Battle
from campaigns import chronicle, records
from campaigns.access import Seat
from campaigns.models import Campaign, Settlement
from campaigns.speech import say
from rulesets.chart import Chart, Town
from rulesets.divisions.campaign import planner
from rulesets.divisions.campaign.encounters import Encounter, encounters
from rulesets.divisions.campaign.state import Theater
from rulesets.divisions.state import SECTORS
from rulesets.hexes import Hex
from rulesets.kingdom.campaign.marching import Marcher
from rulesets.words import Refusal, Text
from rulesets.words import phrase as _
from theater.map.columns import OpenTheater
from theater.map.marches import OpenMarches
from theater.map.words import moment
from theater.models import Map


class Meeting(NamedTuple):
    battle: Battle
    """Not saved, unless it has been prepared."""
    place: str
    forces: tuple[str, ...]
    hindrance: Text = ""


def _meeting(
    campaign: Campaign, chart: Chart, place: Hex, ruleset: str, setup: object, forces: dict[str, str]
) -> Meeting:
    # The same meeting always names the same battle, so that it is prepared only once.
    key = sha256(repr((campaign.minute, place.label, sorted(forces))).encode()).hexdigest()[:10]
    town = chart.towns.get(place.label)
    name = say(_("Battle of {place}", place=town.name if town else place.label))[:80]
    battle = Battle.current(campaign).filter(key=key).first()
    offered = Battle(campaign=campaign, key=key, ruleset=ruleset, name=name, setup=stored.as_json(setup))
    return Meeting(battle or offered, say(chart.name_of(place.label)), tuple(forces.values()))


def _settlement(campaign: Campaign, town: Town) -> Settlement | None:
    """By its name too, since the place may have been painted first."""
    every = list(Settlement.current(campaign))
    namesakes = (each for each in every if each.name.casefold() == town.name.casefold())
    return next((each for each in every if each.key == town.settlement), None) or next(namesakes, None)


def _of_armies(campaign: Campaign, marches: OpenMarches) -> Iterator[Meeting]:
    chart, by_hex = marches.chart, defaultdict[Hex, list[Marcher]](list)
    for marcher in marches.marchers.values():
        if not marcher.troop.engaged:
            by_hex[marcher.place].append(marcher)
    for place, there in by_hex.items():
        armies = [marches.armies[each.troop.key] for each in there]
        sides = {army.faction.camp: army.faction.key for army in reversed(armies)}
        if len(sides) < 2:
            continue
        town = chart.towns.get(place.label)
        walls = _settlement(campaign, town) if town else None
        holders = walls.faction.camp if walls and walls.faction.camp in sides else None
        placements = (
            kingdom.Placement(army.key, sides[army.faction.camp], fortified=army.faction.camp == holders)
            for army in armies
        )
        settlement = walls.key if walls and holders else ""
        setup = kingdom.Setup(tuple(placements), terrain=chart.terrain_at(place), settlement=settlement)
        yield _meeting(campaign, chart, place, "kingdom", setup, {army.key: army.name for army in armies})


def _hindrance(campaign: Campaign, theater: Theater, encounter: Encounter) -> Text:
    for wing in encounter.wings:
        leader, forecast = wing.leader, planner.forecast(theater, wing.leader)
        if leader.column.busy_until > theater.minute:
            return _(
                "{army} is in battle until {time}.", army=leader.name, time=moment(campaign, leader.column.busy_until)
            )
        if leader.column.tail and forecast and leader.column.assemble and not leader.column.route:
            return _(
                "{army} is strung out, and cannot fight until {time}.",
                army=leader.name,
                time=moment(campaign, forecast.assembled),
            )
        if leader.column.tail:
            return _("{army} is strung out, and cannot fight until it assembles.", army=leader.name)
        if leader.is_artillery:
            return _("{army} is artillery, which cannot hold a front.", army=leader.name)
    return "" if encounter.can_begin else _("No battle begins in the night.")


def _of_divisions(campaign: Campaign, opened: OpenTheater) -> Iterator[Meeting]:
    theater = opened.theater
    for encounter in encounters(theater):
        wings, defender = {wing.leader.side: wing for wing in encounter.wings}, encounter.defender
        sectors = SECTORS[3] if encounter.ground != "village" else SECTORS[1]
        setup = divisions.Setup(
            tuple(wings),
            tuple(
                divisions.Entrant(key, side, late)
                for side, wing in wings.items()
                for key, late in wing.arrivals.items()
            ),
            defender.leader.side if defender else "",
            dict.fromkeys(sectors if encounter.ground != "open" else (), encounter.ground),
            theater.rain,
            encounter.rounds,
            positions={side: divisions.Position(wing.field.label, wing.rear.label) for side, wing in wings.items()},
        )
        names = {key: opened.names[key] for wing in encounter.wings for key in (wing.leader.key, *wing.arrivals)}
        field = (defender or encounter.wings[0]).field
        meeting = _meeting(campaign, theater.chart, field, "divisions", setup, names)
        yield meeting._replace(hindrance=_hindrance(campaign, theater, encounter))


def meetings(campaign: Campaign, marches: OpenMarches, opened: OpenTheater) -> list[Meeting]:
    return [*_of_armies(campaign, marches), *_of_divisions(campaign, opened)]


def on_the_map(campaign: Campaign, books: OpenBooks) -> list[Meeting]:
    found = Map.of(campaign)
    return meetings(campaign, OpenMarches(books, found.chart), OpenTheater(found)) if found else []


def prepare(*, seat: Seat, key: str) -> Battle:
    with chronicle.locked(seat.campaign):
        offered = on_the_map(seat.campaign, OpenBooks(seat.campaign))
        if not (meeting := next((each for each in offered if each.battle.key == key), None)):
            raise chronicle.Stale
        if not (battle := meeting.battle).pk:
            if meeting.hindrance:
                raise Refusal(meeting.hindrance)
            game_of(battle).lay_out(battle)
            if removed := Battle.within(seat.campaign).filter(key=key).first():
                battle.pk, battle.version, battle._state.adding = removed.pk, removed.version, False
            records.save(seat=seat, record=battle, version=battle.version)
        return battle
