"""Step 4: withdrawals, and the same contest when an army strikes and slips away."""

from rulesets.core.dice import Throw
from rulesets.core.play import figure
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.checks import bonus
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.catalogue.circumstances import Situation, does, sources
from rulesets.kingdom.catalogue.entries import Behavior


def withdraw(play: Play) -> None:
    battle = play.battle
    withdrawing = [force for force in battle.fighting if does(battle, force, Behavior.WITHDRAWS)]
    for force, won in zip(withdrawing, _contests(play, withdrawing), strict=True):
        break_off(play, force, all(won), any(won))


def break_off(play: Play, force: Force, won_all: bool, won_any: bool) -> None:
    """Settle a withdrawal, from the contests with the army's pursuers."""
    moment = force.moment
    if won_all and force.withdraw_to == "leave":
        force.status = "withdrawn"
        play.tell("withdrawn", force)
    elif won_all:
        moment.withdrawal = "at-range"
        moment.shoots_only = True
        play.tell("keeps-range", force)
    else:
        moment.withdrawal = "caught"
        if play.battle.options.failed_withdrawal == "stays" and not won_any:
            moment.holds = "pinned"
        elif force.withdraw_to == "leave":
            moment.holds = "leaving"
            moment.leaving = True
        else:
            moment.shoots_only = True


def rehearse(battle: Battle) -> None:
    """Show a withdrawing army as it means to act, and leave its pursuers their attack."""
    for force in battle.fighting:
        if does(battle, force, Behavior.WITHDRAWS):
            if force.withdraw_to == "leave":
                force.moment.holds = "leaving"
            else:
                force.moment.shoots_only = True


def tries_to_slip_away(battle: Battle, force: Force) -> bool:
    return bool(does(battle, force, Behavior.SLIPS_AWAY)) and not force.moment.leaving


def slip_away(play: Play) -> None:
    battle = play.battle
    raiders = [force for force in battle.fighting if tries_to_slip_away(battle, force) and battle.enemies(force)]
    for force, won in zip(raiders, _contests(play, raiders), strict=True):
        force.moment.leaving = all(won)


def _contests(play: Play, forces: list[Force]) -> list[list[bool]]:
    """Roll the contests to withdraw, and return for each army whether it shakes off each enemy that targets it."""
    battle = play.battle
    won: dict[str, list[bool]] = {force.key: [] for force in forces}
    rolled = []
    for force in forces:
        for enemy in battle.attackers(force):
            if escapes := sources(Situation(battle, force, enemy), Behavior.ESCAPES):
                play.tell("shakes-off", force, enemy=enemy, waiver=entry(force, escapes[0].key))
                won[force.key].append(True)
            elif enemy.moment.lets_go:
                play.tell("lets-go", enemy, enemy=force)
                won[force.key].append(True)
            else:
                rolled.append((force, enemy))
    throws = [throw for force, enemy in rolled for throw in (Throw(force.key, "withdraw"), Throw(enemy.key, "pursue"))]
    rolls = play.dice.roll(throws)
    for (force, enemy), roll, enemy_roll in zip(rolled, rolls[::2], rolls[1::2], strict=True):
        ours, theirs = bonus(battle, force, "withdraw", enemy), bonus(battle, enemy, "pursue", force)
        away = roll.value + ours.value > enemy_roll.value + theirs.value
        won[force.key].append(away)
        play.tell(
            "shakes-off" if away else "caught",
            force,
            enemy=enemy,
            roll=roll,
            bonus=figure(force, "morale", ours),
            result=figure(force, "morale", roll.value + ours.value),
            enemy_roll=enemy_roll,
            enemy_bonus=figure(enemy, "morale", theirs),
            enemy_result=figure(enemy, "morale", enemy_roll.value + theirs.value),
        )
    return list(won.values())
