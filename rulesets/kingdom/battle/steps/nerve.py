"""Steps 7 and 8: fear, rout and parting shots."""

from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.attacks import out_of_reach, strike
from rulesets.kingdom.battle.steps.checks import ROUT_DC, Check, check_morale, dc_against
from rulesets.kingdom.battle.steps.ending import is_decided
from rulesets.kingdom.battle.steps.losses import fall, give_way, hp_left, hurt
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.catalogue.circumstances import Situation, does
from rulesets.kingdom.catalogue.entries import Behavior


def let_leavers_go(play: Play) -> None:
    for force in play.battle.fighting:
        let_leaver_go(play, force)


def let_leaver_go(play: Play, force: Force) -> None:
    if force.moment.leaving and not force.doom:
        force.status = "withdrawn"
        play.tell("withdrawn", force)


def _at_risk(battle: Battle) -> list[Force]:
    return [force for force in battle.fighting if not force.doom] if not is_decided(battle) else []


def _wavers(force: Force) -> bool:
    """Say whether an army must make a rout check: it was hurt this round, and its hp are at most its ACR."""
    return force.moment.hurt and not force.moment.broken and 1 <= force.hp <= sheet.whole_acr(force.army)


def _fear_checks(battle: Battle) -> list[Check]:
    return [
        Check(force, dc_against(enemy), entry(enemy, source), enemy)
        for force in _at_risk(battle)
        for key, source in force.moment.frightened_by
        if (enemy := battle.force(key))
    ]


def is_tested(battle: Battle) -> bool:
    """Say whether any army must check for fear or rout, or has broken, in this round."""
    return any(force.moment.frightened_by or force.moment.broken or _wavers(force) for force in _at_risk(battle))


def check_nerve(play: Play) -> None:
    """Roll the checks for fear and rout, then the parting shots at the armies that rout."""
    battle = play.battle
    fear_checks = _fear_checks(battle)
    results = check_morale(play, "fear", fear_checks)
    broken = [force for force in _at_risk(battle) if force.moment.broken]
    for force in broken:
        play.tell("breaks", force)
    failed = _roll_rout_checks(play, list(filter(_wavers, _at_risk(battle))))
    rallying = [(force, rallies[0]) for force in failed if (rallies := does(battle, force, Behavior.RALLIES))]
    for force, held in rallying:
        play.tell("rallies", force, subject=entry(force, held.key))
    again = [force for force, _held in rallying]
    failed_again = _roll_rout_checks(play, again)
    failed_only_try = {force.key for force in failed} - {force.key for force in again}
    lost = failed_only_try | {force.key for force in broken + failed_again}
    for force in battle.fighting:
        if force.key in lost:
            lose_nerve(play, force)
    _take_parting_shots(play, [force for force in battle.forces if force.key in lost and force.status == "routed"])
    for check, passed in zip(fear_checks, results, strict=True):
        if not passed:
            take_fright(play, check.force)


def take_fright(play: Play, force: Force) -> None:
    force.afraid_in = play.battle.round + 1


def lose_nerve(play: Play, force: Force) -> None:
    """Rout an army, or have it surrender if it is trapped."""
    if force.trapped:
        force.status = "defeated"
        play.tell("surrenders", force)
    else:
        give_way(play, force, "routed", play.battle.round + 1)


def _roll_rout_checks(play: Play, forces: list[Force]) -> list[Force]:
    """Roll a rout check for each army, and return the armies that fail."""
    results = check_morale(play, "rout", [Check(force, ROUT_DC, hp_left(force)) for force in forces])
    return [force for force, passed in zip(forces, results, strict=True) if not passed]


def strikes(battle: Battle, force: Force, routed: Force) -> bool:
    """Say whether `force` takes a parting shot at a routed army."""
    if routed.struck_by is not None:
        return force.key in routed.struck_by
    adjacent = battle.phase == "melee" and (force.target == routed.key or routed.target == force.key)
    in_range = adjacent or battle.options.parting_shots == "all"
    return force.side != routed.side and in_range and not out_of_reach(battle, force, routed)


def parting_shots(battle: Battle, routed: list[Force]) -> list[Situation]:
    return [
        Situation(battle, force, fleeing, roll="parting")
        for force in battle.fighting
        for fleeing in routed
        if strikes(battle, force, fleeing)
    ]


def _take_parting_shots(play: Play, routed: list[Force]) -> None:
    for blow in strike(play, parting_shots(play.battle, routed)):
        hurt(blow.target, blow.damage)
    fall(play, routed, play.battle.round + 1)
