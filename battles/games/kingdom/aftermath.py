"""What a kingdom battle does to its armies, their commanders and their kingdoms."""

from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from armies import casualties
from armies.models import Army
from armies.morale import save_or_disband
from armies.raising import services as raising
from battles.engine.aftermath import applying, propose
from battles.models import Battle
from campaigns.access import Seat
from campaigns.accounts import members
from campaigns.history.recorder import Recorder
from campaigns.models import Faction, Penalty, new_key
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import aftermath as rules
from rulesets.kingdom.battle import amending, state
from rulesets.kingdom.campaign.day import Realm
from rulesets.kingdom.campaign.upkeep import POTIONS
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.tables import HIGHEST_MORALE

AFTERMATH_HOOKS: list[Callable[[Recorder, Battle, state.Battle, rules.Aftermath], None]] = []
"""Functions that apply what a battle does to the records of an app above this one."""


def armies_of(battle: Battle, fought: state.Battle) -> dict[str, Army]:
    """Return the army record behind each force. A force spawned in the battle has none yet, and gets its parent's."""
    armies = {
        army.key: army for army in Army.roster(battle.campaign).filter(key__in=[force.key for force in fought.forces])
    }
    for force in fought.forces:
        if force.spawned_by:
            armies[force.key] = armies[force.spawned_by]
    return armies


def proposed(battle: Battle) -> rules.Aftermath:
    return msgspec.convert(battle.aftermath, rules.Aftermath)


def realms_of(battle: Battle, fought: state.Battle) -> dict[str, Realm]:
    """Return the realm of each force whose side keeps books, by the force's key."""
    realms = ((key, army, army.faction.realm()) for key, army in armies_of(battle, fought).items())
    return {key: replace(realm, is_kingdom=is_mourned(army)) for key, army, realm in realms if realm}


def is_mourned(army: Army) -> bool:
    """Say whether an army's defeat costs its side any scores."""
    return army.faction.is_kingdom and not army.mercenary


def keep_amendments(
    fought: state.Battle, realms: dict[str, Realm], fresh: rules.Aftermath, former: object
) -> rules.Aftermath:
    """Return the fresh aftermath with the GM's amendments to a stored `former` one."""
    of_kingdoms = {key for key, realm in realms.items() if realm.is_kingdom}
    return amending.keep_amendments(fought, fresh, msgspec.convert(former, rules.Aftermath), of_kingdoms)


def propose_aftermath(seat: Seat, battle: Battle) -> None:
    fought = battle.state()
    realms = realms_of(battle, fought)
    propose(battle, partial(rules.propose_aftermath, fought, realms), partial(keep_amendments, fought, realms))


def apply_aftermath(seat: Seat, battle: Battle) -> None:
    fought = battle.state()
    aftermath = proposed(battle)
    with applying(seat, battle, amending.tell_amendments(fought, aftermath)) as recorder:
        apply_to_armies(recorder, battle, fought, aftermath)
        for hook in AFTERMATH_HOOKS:
            hook(recorder, battle, fought, aftermath)


def apply_to_armies(recorder: Recorder, battle: Battle, fought: state.Battle, aftermath: rules.Aftermath) -> None:
    campaign = battle.campaign
    armies = armies_of(battle, fought)
    for force, result in zip(fought.forces, aftermath.results, strict=True):
        if force.key not in armies or (force.spawned_by and result.status == "defeated"):
            continue
        army = _spawn_of(armies[force.key], force) if force.spawned_by else armies[force.key]
        if force.spawned_by:
            members.copy_players_and_fog(campaign, armies[force.key].key, army.key)
        _apply_to_army(recorder, army, force, result, won=force.side == fought.winner and result.status == "fighting")
        if toll := rules.toll_for(force, result, campaign.war_rules):
            casualties.record(recorder, army, toll, Faction.current(campaign).filter(key=result.captor).first())
        if result.economy or result.loyalty or result.stability:
            scores = {"economy": result.economy, "loyalty": result.loyalty, "stability": result.stability}
            recorder.save(
                Penalty(campaign=campaign, faction=army.faction, name=army.name, battle_key=battle.key, **scores)
            )
    if winner := Faction.current(campaign).filter(key=fought.winner).first():
        winner.xp += aftermath.earned
        recorder.save(winner)


def _spawn_of(parent: Army, force: state.Force) -> Army:
    """Build an unsaved army for a force that was spawned in the battle, from a copy of its parent."""
    army = Army.objects.get(pk=parent.pk)
    army.pk = None
    army.key = new_key()
    army.commander = None
    army.name = raising.free_name(army.faction, force.army.name[:80])
    raising.copy_unit_type_figures(army)
    army.size = force.army.size
    army.status = Army.Status.READY
    army.notes = ""
    # Take these from the battle's copy: the parent's unit type may have been edited since.
    army.cr = force.army.cr or ""
    army.hit_die = force.army.hit_die
    army.mount_cr = force.army.mount_cr or ""
    army.tactics = []
    army.adjustments = []
    army.tactics_owed = army.potions_drunk = army.morale = army.arrears = army.payments_missed = army.illness = 0
    army.leave_posts()
    army.is_foreign = True
    army.training = ""
    army.drained = False
    return army


def _apply_to_army(recorder: Recorder, army: Army, force: state.Force, result: rules.ForceResult, *, won: bool) -> None:
    commander = army.commander
    catalogue = catalogue_of(army.campaign)
    army.engaged = False
    army.fought_on = recorder.entry.campaign.today.day
    army.days_rested = army.days_camped = 0
    army.resources = [each for each in force.army.resources if each.partition(":")[0] in catalogue.of_kind("resource")]
    army.hp = sheet.same_wounds(result.hp, sheet.hp_max(force.army), army.hp_max)
    army.morale = min(HIGHEST_MORALE, army.morale + result.morale - force.mustered_morale)
    army.tactics_owed += result.tactic_owed
    army.potions_drunk += force.spent.get(f"resource:{POTIONS}", 0)
    army.fed = army.fed or (won and bool(sheet.constant_sources(army.in_rules, catalogue, Behavior.FEEDS)))
    army.infected = result.infected
    army.drained = army.drained or result.drained
    if result.status == "defeated":
        army.status = Army.Status.DEFEATED
        army.hp = 0
    elif result.status == "routed":
        army.status = Army.Status.ROUTED
    if result.fate in ("captured", "killed"):
        army.lose_commander()
    save_or_disband(recorder, army)
    if commander:
        _apply_to_commander(recorder, Commander.objects.get(pk=commander.pk), army, result)


def _apply_to_commander(recorder: Recorder, commander: Commander, army: Army, result: rules.ForceResult) -> None:
    commander.engaged = False
    commander.boons_owed += result.boon_owed
    meet_fate(commander, result.fate, army, result.captor)
    recorder.save(commander)


def meet_fate(commander: Commander, fate: str, army: Army, captor: str) -> None:
    """Mark the commander of this army as killed, or as a captive of the side with this key. Nothing is saved."""
    if fate == "killed":
        commander.status = Commander.Status.KILLED
    elif fate == "captured":
        commander.status = Commander.Status.CAPTURED
        commander.captor = Faction.current(army.campaign).filter(key=captor).first()
        commander.ransom = max(0, sheet.total(army.in_rules, catalogue_of(army.campaign), "consumption").value)
        commander.times_captured += 1
