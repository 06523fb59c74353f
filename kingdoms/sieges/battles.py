"""Preparing an assault, a sortie or a relief, and what a battle then does to its town."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from armies.models import Army
from battles.engine import serialization
from battles.games.kingdom.setup import Placement, Setup, initial_state, setup_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Settlement
from campaigns.models.campaign import MASS_COMBAT
from kingdoms import change_types
from kingdoms.sieges import services as sieges
from kingdoms.sieges.front import Front, is_hostile
from rulesets.core import limits
from rulesets.core.text import Phrase, Refusal, phrase
from rulesets.kingdom.battle import state
from rulesets.kingdom.battle.aftermath import Aftermath
from rulesets.kingdom.war.conquest import breach
from rulesets.kingdom.war.sieges import engines_of

Move = Literal["assault", "sortie", "relief"]
NAMES: dict[Move, Phrase] = {
    "assault": phrase("Assault on {town}"),
    "sortie": phrase("Sortie from {town}"),
    "relief": phrase("Relief of {town}"),
}


def battle_for(
    front: Front, settlement: Settlement, move: Move, outside: Sequence[Army], others: Sequence[Army]
) -> Battle:
    """Build the unsaved battle in which the town's enemies, `outside`, meet these others. Only an assault has walls."""
    siege = front.sieges.get(settlement.pk)
    attacker = siege.faction if siege else outside[0].faction
    defender = others[0].faction if others and is_hostile(others[0], settlement) else settlement.faction
    is_assault = move == "assault"
    place = front.hex_map.locate(front.place_of(settlement)) if front.hex_map else None
    setup = Setup(
        (
            *(Placement(army.key, attacker.key) for army in outside),
            *(Placement(army.key, defender.key, fortified=is_assault) for army in others),
        ),
        terrain="urban" if is_assault else front.hex_map.terrain_at(place) if front.hex_map and place else "plains",
        settlement=settlement.key if is_assault else "",
        siege=siege.key if siege else "",
        move=move,
    )
    name = translate(NAMES[move].filled({"town": settlement.name}))[: limits.CHARACTERS_IN_A_NAME]
    return Battle(campaign=front.campaign, ruleset=MASS_COMBAT, name=name, setup=serialization.as_json(setup))


def battles_at(front: Front, settlement: Settlement) -> list[Battle]:
    """List the unfinished battles that were prepared from this town's page."""
    siege = front.sieges.get(settlement.pk)
    unfinished = Battle.current(front.campaign).filter(setup__has_key="move").exclude(status=Battle.Status.SETTLED)
    return [
        each
        for each in unfinished
        if setup_of(each).settlement == settlement.key or (siege and setup_of(each).siege == siege.key)
    ]


def prepare(*, seat: Seat, settlement: str, move: Move, armies: Collection[str]) -> Battle | ChronicleEntry:
    """Prepare a battle for a town, or bring up to date the one that is prepared. An undefended town falls instead."""
    with chronicle.writing(seat.campaign):
        front = Front.of(seat.campaign)
        town = front.settlement(settlement)
        siege = front.sieges.get(town.pk)
        if not front.rules.has_towns_at_stake or (siege.has_fallen if siege else move != "assault"):
            raise chronicle.Stale
        earlier = next((each for each in battles_at(front, town) if setup_of(each).move == move), None)
        if earlier and earlier.status != Battle.Status.DRAFT:
            return earlier
        outside = front.besiegers(siege) if siege else sieges.chosen(sieges.attackers(front, town), armies)
        others = sieges.chosen(front.relievers(siege), armies) if siege and move == "relief" else front.defenders(town)
        if not others and move == "sortie":
            raise Refusal(phrase("{town} has no garrison to make a sortie.", town=town.name))
        if not others and outside:
            with chronicle.change(seat, change_types.FELL, town) as recorder:
                sieges.fall(recorder, front, town, siege.faction if siege else outside[0].faction, outside)
            return recorder.entry
        battle = battle_for(front, town, move, outside, others)
        if earlier:
            _refill(earlier, setup_of(battle))
            battle = earlier
        initial_state(battle)
        records.save(seat=seat, record=battle, version=battle.version)
        return battle


def _refill(battle: Battle, fresh: Setup) -> None:
    """Give a prepared battle today's armies, and keep what the GM has set for those that it had."""
    former = setup_of(battle)
    placed = {each.army: each for each in former.placements}
    placements = tuple(placed.get(each.army, each) for each in fresh.placements)
    battle.setup = serialization.as_json(replace(former, placements=placements, siege=fresh.siege))


def after_battle(recorder: Recorder, battle: Battle, fought: state.Battle, aftermath: Aftermath) -> None:
    """Leave the breaches of a battle in its town's walls, and let the town fall or the siege end if they must."""
    if not battle.campaign.war_rules.has_towns_at_stake:
        return
    front = Front.of(battle.campaign)
    setup = setup_of(battle)
    of_siege = front.besieged_in(setup.siege)
    stormed = front.settlement_or_none(setup.settlement)
    statuses = {result.army: result.status for result in aftermath.results}
    present = [army for army in front.loaded.armies if army.key in statuses]
    # Besiegers who draw back from the walls are still in their camp. In the open, they have given it up.
    beaten = ("routed",) if stormed else ("routed", "withdrawn")
    driven_off = (army for army in present if army.siege_id and statuses[army.key] in beaten)
    recorder.update_all([(army, {"siege": None}) for army in driven_off])
    if stormed:
        _leave_breaches(recorder, front, stormed, battle, fought)
    winner = next((each for each in front.loaded.factions.values() if each.key == fought.winner), None)
    if (town := stormed or of_siege) and winner and winner.camp != town.faction.camp:
        inside = [army for army in front.garrison(town) if not (stormed and army in present)]
        if (stormed or setup.move == "sortie") and not inside:
            sides = {force.key: force.side for force in fought.forces}
            victors = [army for army in present if sides[army.key] == winner.key and statuses[army.key] == "fighting"]
            sieges.fall(recorder, front, town, winner, victors)
    sieges.reconcile(recorder)


def _leave_breaches(
    recorder: Recorder, front: Front, settlement: Settlement, battle: Battle, fought: state.Battle
) -> None:
    first: state.Battle = battle.state_after(battle.steps.earliest("number"))
    before, after = (
        sum(part.defense for fort in each.fortifications for part in fort.parts) for each in (first, fought)
    )
    engines = max(
        sum(engines_of(force.army, fought.catalogue) for force in each.forces if not force.fortification)
        for each in (first, fought)
    )
    if points := breach(before - after, engines, front.rules):
        town = front.town(settlement)
        town.batter(points)
        front.save_town(recorder, settlement)
        siege = front.sieges.get(settlement.pk)
        front.tell(
            recorder,
            "breached",
            settlement,
            siege.faction if siege else None,
            after=town.defense,
            full=town.full_defense,
        )
