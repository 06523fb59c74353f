"""Settling a mission. Some stakes change the campaign at once, and the others a battle."""

from collections.abc import Collection, Iterable, Iterator

from armies.models import Army
from battles.engine import serialization, steps
from battles.games.kingdom.aftermath import meet_fate
from battles.games.kingdom.setup import initial_state
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Faction
from commanders.models import Commander
from kingdoms import change_types
from kingdoms.missions.scene import Scene, missions_of
from kingdoms.models import Mission
from kingdoms.sieges import services as sieges
from rulesets.core.events import Event, Fact
from rulesets.core.visibility import OWN, PUBLIC, SecretTag
from rulesets.kingdom.battle import state
from rulesets.kingdom.battle.aftermath import Aftermath
from rulesets.kingdom.battle.commands import SettleMission, Stake
from rulesets.kingdom.battle.steps.missions import changed_hp, changed_morale, without_entry
from rulesets.kingdom.war import missions as rules
from rulesets.kingdom.war.towns import tidy

BEYOND_THE_FIELD = ("captured", "killed", "stores")
"""The kinds of stake that a battle's aftermath would not carry into the campaign."""


def ready_made(slug: str, stakes: rules.Stakes) -> dict[str, object]:
    """Return the fields of a ready-made mission."""
    return {
        "name": translate(rules.READY_MADE[slug].name),
        "if_won": serialization.as_json(stakes.won),
        "if_lost": serialization.as_json(stakes.lost),
    }


def add_ready_made(recorder: Recorder, battle: Battle, side: Faction, slugs: Collection[str]) -> None:
    """Give a battle that has just been prepared these ready-made missions, where they make sense in it."""
    for slug, stakes in rules.ready_made(initial_state(battle), side.key).items():
        if slug in slugs:
            recorder.save(Mission(campaign=battle.campaign, faction=side, battle=battle, **ready_made(slug, stakes)))


def opening_commands(battle: Battle, field: state.Battle) -> Iterator[SettleMission]:
    """Yield the results of the missions that were settled before a battle began."""
    if not battle.campaign.war_rules.missions:
        return
    for mission in missions_of(battle).exclude(result=""):
        won = mission.result == Mission.Result.WON
        stakes = [each for each in mission.stakes(won=won) if not (mission.siege_key and rules.outlasts_battle(each))]
        if stakes or not mission.siege_key:
            yield rules.command_for(field, mission.name, stakes, won=won, side=mission.faction.key)


def spend_siege_missions(recorder: Recorder, battle: Battle, fought: state.Battle, aftermath: Aftermath) -> None:
    """Tie to a battle the missions of its siege that it has used, so that they count once."""
    if battle.setup.get("siege"):
        used = missions_of(battle).filter(battle=None).exclude(result="")
        recorder.update_all([(mission, {"battle": battle}) for mission in used])


def settle(*, seat: Seat, scene: Scene, key: str, version: int, won: bool) -> ChronicleEntry:
    """Record a mission's result. `version` is the scene's. In a battle under way, the battle's Undo takes it back."""
    with chronicle.writing_at(seat.campaign, scene.record, version):
        mission = scene.missions.filter(key=key, result="").first()
        if not (mission and scene.is_open):
            raise chronicle.Stale
        change_type = change_types.MISSION_IN_BATTLE if scene.is_under_way else change_types.MISSION_SETTLED
        stakes = mission.stakes(won=won)
        field = scene.field
        with chronicle.change(seat, change_type, mission) as recorder:
            mission.result = Mission.Result.WON if won else Mission.Result.LOST
            if scene.battle:
                mission.battle = scene.battle
                mission.siege_key = ""
            recorder.save(mission)
            _tell(recorder, scene, mission)
            for stake in stakes:
                if stake.kind in BEYOND_THE_FIELD or (scene.siege and rules.outlasts_battle(stake)):
                    _apply(recorder, scene, stake)
            if scene.siege:
                sieges.reconcile(recorder)
        if scene.battle and scene.is_under_way and field:
            command = rules.command_for(field, mission.name, stakes, won=won, side=mission.faction.key)
            steps.override(seat=seat, battle=scene.battle, version=version, command=command, entry=recorder.entry)
    return recorder.entry


def _tell(recorder: Recorder, scene: Scene, mission: Mission) -> None:
    facts = {"name": Fact(mission.name, PUBLIC)}
    if scene.settlement:
        recorder.mention(scene.settlement)
        facts["settlement"] = Fact(scene.settlement.key)
    recorder.record_events([Event(f"mission-{mission.result}", SecretTag(mission.faction.key, OWN), facts)], {})


def _armies(scene: Scene, stake: Stake) -> Iterable[Army]:
    """Return the standing armies that a stake names, read afresh."""
    sides = {force.key: force.side for force in scene.field.forces} if scene.field else {}
    there = Army.standing(scene.campaign).filter(key__in=scene.armies)
    if stake.army:
        return there.filter(key=stake.army)
    return [army for army in there if sides.get(army.key, army.faction.key) == stake.side]


def _apply(recorder: Recorder, scene: Scene, stake: Stake) -> None:
    if stake.kind in ("defense", "stores"):
        _apply_to_town(recorder, scene, stake)
        return
    for army in _armies(scene, stake):
        if not scene.is_under_way:
            army.require_editable()
        if stake.kind == "hp":
            army.hp = changed_hp(army.hp, army.hp_max, stake.amount)
        elif stake.kind == "morale":
            army.morale = changed_morale(army.morale, stake.amount)
        elif stake.kind == "loses":
            army.resources = list(without_entry(tuple(army.resources), "resource", stake.entry))
        elif army.commander and army.is_led:
            _take_commander(recorder, scene, army, stake.kind)
        recorder.save(army)


def _take_commander(recorder: Recorder, scene: Scene, army: Army, fate: str) -> None:
    army.lose_commander()
    recorder.save(army)
    commander = Commander.current(scene.campaign).get(key=army.last_commander)
    commander.engaged = False
    captor = next((side.key for side in scene.sides if side.camp != army.faction.camp), "")
    meet_fate(commander, fate, army, captor)
    recorder.save(commander)


def _apply_to_town(recorder: Recorder, scene: Scene, stake: Stake) -> None:
    if not (settlement := scene.settlement):
        return
    front = scene.front
    town = front.town(settlement)
    if stake.kind == "stores":
        town.eat(-stake.amount)
        front.tell(recorder, "stores-changed", settlement, None, stores=tidy(town.stores))
    else:
        town.batter(-stake.amount)
        besieger = scene.siege.faction if scene.siege else None
        front.tell(recorder, "walls-changed", settlement, besieger, after=town.defense, full=town.full_defense)
    front.save_town(recorder, settlement)
