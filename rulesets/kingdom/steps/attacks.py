"""Step 5: who can attack whom, and what a roll does. Parting shots are rolled here too."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.dice import Roll, Throw
from rulesets.events import Fact
from rulesets.kingdom import figures, powers
from rulesets.kingdom.circumstances import Situation, does, has_ranged_attacks
from rulesets.kingdom.entries import Behavior
from rulesets.kingdom.holdings import usable
from rulesets.kingdom.state import Battle, Force
from rulesets.kingdom.steps.orders import spend
from rulesets.kingdom.steps.play import Play, against_dv, entry, figure
from rulesets.modifiers import Modifier, Total
from rulesets.secrets import WORKINGS, Mark


class Blow(NamedTuple):
    at: Situation
    target: Force
    damage: int


def is_ranged(battle: Battle, force: Force, target: Force) -> bool:
    if target.moment.withdrawal == "caught":
        return False
    return battle.phase == "ranged" or force.moment.shoots_only or target.moment.withdrawal == "at-range"


def out_of_reach(battle: Battle, force: Force, target: Force) -> bool:
    """A flier that stays aloft can only be shot at, or met by another flier."""
    aloft = battle.phase == "melee" and not target.moment.attacks and does(battle, target, Behavior.FLIES)
    return bool(aloft) and not does(battle, force, Behavior.FLIES)


def _cannot_shoot(battle: Battle, force: Force) -> str:
    if not has_ranged_attacks(battle, force):
        return "cannot-shoot"
    stopped = does(battle, force, Behavior.STOPS_SHOOTING)
    return f"busy:{stopped[0].key}" if stopped else ""


def _hindrance(battle: Battle, force: Force) -> str:
    """The key of the reason why the army makes no attack, if there is one."""
    target = battle.force(force.target)
    if force.moment.holds:
        return force.moment.holds
    if force.afraid_in == battle.round:
        return "afraid"
    if force.stumbles_in == battle.round:
        return "stumbled"
    if not (target and target.fighting):
        return "target-gone"
    for digger, other in ((force, target), (target, force)):
        if does(battle, digger, Behavior.BURROWS) and not does(battle, other, Behavior.TUNNELS):
            return "underground"
    return _cannot_shoot(battle, force) if is_ranged(battle, force, target) else ""


def plan_attacks(battle: Battle) -> list[Situation]:
    """Settle who attacks, and how. Each army that does not is left with the reason."""
    for force in battle.fighting:
        force.moment.holds = _hindrance(battle, force)
        force.moment.attacks = not force.moment.holds
    planned = []
    for force in battle.fighting:
        if force.moment.attacks and (target := battle.force(force.target)):
            ranged = is_ranged(battle, force, target)
            if not ranged and out_of_reach(battle, force, target):
                ranged = True
                force.moment.holds = _cannot_shoot(battle, force) and "target-aloft"
            if not force.moment.holds:
                planned.append(Situation(battle, force, target, ranged, "attack"))
    for at in planned:
        for held in usable(battle, at.force):
            if held.entry.power and held.entry.power.automatic and powers.is_ready(battle, at.force, held):
                spend(at.force, held)
    return planned


def attack(play: Play) -> list[Blow]:
    battle = play.battle
    planned = plan_attacks(battle)
    for force in battle.fighting:
        if force.moment.holds:
            play.tell("no-attack", force, reason=entry(force, force.moment.holds))
    return strike(play, planned)


def strike(play: Play, attacks: Sequence[Situation]) -> list[Blow]:
    """Roll attacks that happen at the same moment. Their damage is not yet dealt."""
    rolls = play.dice.roll(Throw(at.force.key, at.roll) for at in attacks)
    sums = [(figures.total(at, "om"), figures.total(at.seen_by(_target(at), at.force), "dv")) for at in attacks]
    extras = [
        figures.damage_dice(at) if roll.value + om.value > dv.value else []
        for at, roll, (om, dv) in zip(attacks, rolls, sums, strict=True)
    ]
    throws = [
        Throw(at.force.key, effect.purpose, effect.die)
        for at, dice in zip(attacks, extras, strict=True)
        for _, effect in dice
    ]
    extra_rolls = iter(play.dice.roll(throws))
    return [
        _resolve(play, at, roll, om, dv, [(modifier, next(extra_rolls)) for modifier, _effect in dice])
        for at, roll, (om, dv), dice in zip(attacks, rolls, sums, extras, strict=True)
    ]


def _target(at: Situation) -> Force:
    assert at.enemy
    return at.enemy


def _resolve(play: Play, at: Situation, roll: Roll, om: Total, dv: Total, extras: list[tuple[Modifier, Roll]]) -> Blow:
    force, target = at.force, _target(at)
    margin = roll.value + om.value - dv.value
    hit = margin > 0
    rolled = (replace(modifier, amount=extra.value * modifier.amount // 100) for modifier, extra in extras)
    raw = Total((Modifier("margin", margin, Mark(target.key, "dv")), *figures.total(at, "damage").parts, *rolled))
    shares = figures.total(at, "share").counted
    whole = max(raw.value if hit else 0, int(roll.value == 20))
    damage = _shared(whole, shares)
    if stumbles := roll.value == 1 and at.roll == "attack":
        force.stumbles_in = play.battle.round + 1
    manner = "parting" if at.roll == "parting" else "ranged" if at.ranged else "melee"
    play.tell(
        f"{manner}-{'damage' if damage else 'harmless' if hit else 'miss'}",
        force,
        **against_dv(force, target, roll, om, dv),
        damage=figure(target, "hp", damage),
        raw=Fact(raw.counted, Mark(target.key, "dv"), Mark(force.key, WORKINGS)) if hit else None,
        extras=Fact(tuple(extra for _modifier, extra in extras), Mark(force.key, "dice")) if extras else None,
        shares=figure(force, WORKINGS, shares) if whole else None,
        before=Fact(whole, Mark(target.key, "dv"), Mark(force.key, WORKINGS)),
        twenty=figure(force, "dice", roll.value)
        if roll.value == 20 and damage and not (hit and raw.value > 0)
        else None,
        stumble=figure(force, "dice", roll.value) if stumbles else None,
    )
    return Blow(at, target, damage)


def _shared(damage: int, shares: Total) -> int:
    for share in shares.parts:
        if not damage or share.amount <= -100:
            return 0
        damage = max(1, damage * (100 + share.amount) // 100)
    return damage
