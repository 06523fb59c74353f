"""Where enemies have met, and the battle that is offered for it."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from armies.models import Army, Division
from armies.payroll.day import LoadedDay
from battles.engine import serialization
from battles.engine.meetings import forces_named, has_lapsed, prepared_on_the_map
from battles.games.divisions import setup as divisions
from battles.games.kingdom import setup as kingdom
from battles.games.registry import game_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.i18n import current_translator, translate
from campaigns.models import Campaign
from kingdoms.models import Kingdom
from rulesets.core.hex_map import HexMap
from rulesets.core.hexes import Hex
from rulesets.core.text import Refusal, Text, phrase
from rulesets.divisions.campaign import planner
from rulesets.divisions.campaign.encounters import Encounter, Hindrance, encounters
from rulesets.divisions.campaign.state import Formation, Theater, count_present
from rulesets.divisions.state import SECTORS
from rulesets.kingdom.battle.state import Work
from rulesets.kingdom.campaign.marching import Marcher
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.map.towns import settlements_on
from theater.map.words import moment
from theater.models import Map


class Meeting(NamedTuple):
    battle: Battle
    """The meeting's battle, which is unsaved until it has been prepared."""
    place: str
    forces: tuple[str, ...]
    offered: dict[str, Any]
    """The setup that the map gives now."""
    hindrance: Text = ""
    remark: Text = ""

    @property
    def can_be_refilled(self) -> bool:
        return self.battle.status == Battle.Status.DRAFT and self.battle.setup != self.offered and not self.hindrance


def _meeting(
    campaign: Campaign, hex_map: HexMap, place: Hex, ruleset: str, setup: object, forces: Sequence[Army | Division]
) -> Meeting:
    # The same meeting always names the same battle, so that it is prepared only once.
    key = sha256(repr((campaign.minute, place.label, sorted(each.key for each in forces))).encode()).hexdigest()[:10]
    town = hex_map.towns.get(place.label)
    name = translate(phrase("Battle of {place}", place=town.name if town else place.label))[:80]
    offered = serialization.as_json(setup)
    battle = (
        _prepared_earlier(campaign, forces)
        or Battle.current(campaign).filter(key=key).first()
        or Battle(campaign=campaign, key=key, ruleset=ruleset, name=name, setup=offered, met_at=place.label)
    )
    return Meeting(battle, translate(hex_map.name_of(place.label)), tuple(each.name for each in forces), offered)


def _prepared_earlier(campaign: Campaign, forces: Sequence[Army | Division]) -> Battle | None:
    """Find the battle that was prepared for these enemies, though time has passed or others have come up since."""
    for battle in prepared_on_the_map(campaign):
        named = forces_named(battle)
        if len({each.faction.camp for each in forces if each.key in named}) > 1 and not has_lapsed(battle):
            return battle
    return None


def _fort_at(campaign: Campaign, place: Hex, camps: Container[str]) -> tuple[str | None, tuple[Work, ...]]:
    """Return the camp and the works of a kingdom's fort or watchtower in this hex, if one of these camps has one."""
    for each in Kingdom.of(campaign, on_map=True):
        if each.faction.camp in camps and (works := each.works_in(place.label, current_translator())):
            return each.faction.camp, works
    return None, ()


def _of_armies(campaign: Campaign, marches: LoadedMarches) -> Iterator[Meeting]:
    hex_map = marches.hex_map
    by_hex: dict[Hex, list[Marcher]] = defaultdict(list)
    for marcher in marches.marchers.values():
        if not marcher.force.engaged:
            by_hex[marcher.place].append(marcher)
    for place, there in by_hex.items():
        armies = [marches.armies[each.force.key] for each in there]
        sides = {army.faction.camp: army.faction.key for army in reversed(armies)}
        if len(sides) < 2:
            continue
        walls = settlements_on(campaign, hex_map).get(place.label)
        holders = walls.faction.camp if walls and walls.faction.camp in sides else None
        if holders and campaign.war_rules.has_towns_at_stake:
            continue  # The town's own page offers the assault, and the siege.
        settlement = walls.key if walls and holders else ""
        works: tuple[Work, ...] = ()
        if not holders:
            holders, works = _fort_at(campaign, place, sides)
        placements = (
            kingdom.Placement(army.key, sides[army.faction.camp], fortified=army.faction.camp == holders)
            for army in armies
        )
        setup = kingdom.Setup(tuple(placements), terrain=hex_map.terrain_at(place), settlement=settlement, works=works)
        yield _meeting(campaign, hex_map, place, "kingdom", setup, armies)


def _assembled_at(campaign: Campaign, theater: Theater, formation: Formation) -> Text:
    """Describe when a halted column will have assembled, or return "" if it is not assembling."""
    column = formation.column
    forecast = planner.forecast(theater, formation) if column.assemble and not column.route else None
    return moment(campaign, forecast.assembled) if forecast else ""


def _hindrance(campaign: Campaign, theater: Theater, hindrance: Hindrance) -> Text:
    formation = hindrance.formation
    match hindrance.cause:
        case "busy":
            until = moment(campaign, formation.column.busy_until)
            return phrase("{army} is in battle until {time}.", army=formation.name, time=until)
        case "artillery":
            return phrase("{army} is artillery, which cannot hold a front.", army=formation.name)
        case "strung-out":
            if time := _assembled_at(campaign, theater, formation):
                return phrase(
                    "Both sides are strung out. {army} can attack from {time}.", army=formation.name, time=time
                )
            return phrase("Both sides are strung out, and neither can attack until it assembles.")
        case "night":
            return phrase("No battle begins in the night.")


def _caught_on_the_road(campaign: Campaign, theater: Theater, encounter: Encounter) -> Text:
    """Describe what a strung-out defender would fight with, or return "" if both sides are assembled."""
    if not (encounter.defender and (caught := encounter.defender.leader).column.tail):
        return ""
    men = count_present(caught.men, caught.column, theater.numbers)
    words = phrase(
        "{army} is strung out: if it is attacked now, {men} of its {all} men fight.",
        army=caught.name,
        men=men,
        all=caught.men,
    )
    time = _assembled_at(campaign, theater, caught)
    return phrase("{strung_out} It is assembled from {time}.", strung_out=words, time=time) if time else words


def _of_divisions(campaign: Campaign, loaded: LoadedDivisions) -> Iterator[Meeting]:
    theater = loaded.theater
    for encounter in encounters(theater):
        wings = {wing.leader.side: wing for wing in encounter.wings}
        defender = encounter.defender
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
            positions={side: divisions.SectorSetup(wing.field.label, wing.rear.label) for side, wing in wings.items()},
        )
        forces = {key: loaded.divisions[key] for wing in encounter.wings for key in (wing.leader.key, *wing.arrivals)}
        field = (defender or encounter.wings[0]).field
        meeting = _meeting(campaign, theater.hex_map, field, "divisions", setup, list(forces.values()))
        if encounter.hindrance:
            yield meeting._replace(hindrance=_hindrance(campaign, theater, encounter.hindrance))
        else:
            yield meeting._replace(remark=_caught_on_the_road(campaign, theater, encounter))


def meetings(campaign: Campaign, marches: LoadedMarches, loaded_divisions: LoadedDivisions) -> list[Meeting]:
    """List the meetings of enemy armies, then those of enemy divisions."""
    return [*_of_armies(campaign, marches), *_of_divisions(campaign, loaded_divisions)]


def on_the_map(campaign: Campaign, loaded: LoadedDay) -> list[Meeting]:
    found = Map.of(campaign)
    if not found:
        return []
    return meetings(campaign, LoadedMarches(loaded, found.hex_map), LoadedDivisions(found, if_any_placed=True))


def prepare(*, seat: Seat, key: str, refill: bool = False) -> Battle:
    """Save the battle that a meeting offers. With `refill`, a battle already prepared gets the map's present setup."""
    with chronicle.locked(seat.campaign):
        offered = on_the_map(seat.campaign, LoadedDay(seat.campaign))
        if not (meeting := next((each for each in offered if each.battle.key == key), None)):
            raise chronicle.Stale
        if not (battle := meeting.battle).pk:
            if meeting.hindrance:
                raise Refusal(meeting.hindrance)
            game_of(battle).initial_state(battle)
            if removed := Battle.within(seat.campaign).filter(key=key).first():
                battle.pk = removed.pk
                battle.version = removed.version
                battle._state.adding = False
            records.save(seat=seat, record=battle, version=battle.version)
        elif refill and meeting.can_be_refilled:
            battle.setup = meeting.offered
            game_of(battle).initial_state(battle)
            records.save(seat=seat, record=battle, version=battle.version)
        return battle
