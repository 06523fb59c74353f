"""Step 5: who can attack whom, and what a roll does. Parting shots are rolled here too."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.dice import Roll, Throw
from rulesets.core.events import Fact
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.play import figure
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.kingdom.battle import figures, powers
from rulesets.kingdom.battle.holdings import holdings
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.orders import spend
from rulesets.kingdom.battle.steps.play import Play, against_dv, entry
from rulesets.kingdom.catalogue.circumstances import Situation, does, has_ranged_attacks
from rulesets.kingdom.catalogue.entries import Behavior

STUMBLE = 1
NATURAL_HIT = 20


class Blow(Struct, frozen=True):
    at: Situation
    target: Force
    damage: int


def is_ranged(battle: Battle, force: Force, target: Force) -> bool:
    if target.moment.withdrawal == "caught":
        return False
    return battle.phase == "ranged" or force.moment.shoots_only or target.moment.withdrawal == "at-range"


def out_of_reach(battle: Battle, force: Force, target: Force) -> bool:
    """Say whether the target is a flier that stays aloft, which only shots and other fliers can reach."""
    aloft = battle.phase == "melee" and not target.moment.attacks and does(battle, target, Behavior.FLIES)
    return bool(aloft) and not does(battle, force, Behavior.FLIES)


def _cannot_shoot(battle: Battle, force: Force) -> str:
    if not has_ranged_attacks(battle, force):
        return "cannot-shoot"
    stopped = does(battle, force, Behavior.STOPS_SHOOTING)
    return f"busy:{stopped[0].key}" if stopped else ""


def reason_not_to_attack(battle: Battle, force: Force) -> str:
    """Return the key of the reason why the army makes no attack, or "" if it attacks."""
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
    """Decide who attacks, and how. Each army that does not attack gets the reason in `moment.holds`."""
    for force in battle.fighting:
        force.moment.holds = reason_not_to_attack(battle, force)
        force.moment.attacks = not force.moment.holds
    planned = [
        at
        for force in battle.fighting
        if force.moment.attacks
        and (target := battle.force(force.target))
        and (at := plan_attack(battle, force, target))
    ]
    for at in planned:
        use_automatic_powers(battle, at.force)
    return planned


def plan_attack(battle: Battle, force: Force, target: Force) -> Situation | None:
    """Return the attack of an army that means to make one, or None if its target is aloft and it cannot shoot."""
    ranged = is_ranged(battle, force, target)
    if not ranged and out_of_reach(battle, force, target):
        ranged = True
        force.moment.holds = _cannot_shoot(battle, force) and "target-aloft"
    return None if force.moment.holds else Situation(battle, force, target, ranged, "attack")


def use_automatic_powers(battle: Battle, force: Force) -> None:
    for held in holdings(battle, force).automatic:
        if powers.is_ready(battle, force, held):
            spend(force, held)


def attack(play: Play) -> list[Blow]:
    battle = play.battle
    planned = plan_attacks(battle)
    for force in battle.fighting:
        if force.moment.holds:
            play.tell("no-attack", force, reason=entry(force, force.moment.holds))
    return strike(play, planned)


class Aim(Struct, frozen=True):
    """An attack, before its die is rolled."""

    at: Situation
    target: Force
    om: Total
    dv: Total
    edge: int
    """OM less DV, which the die is added to, to give the margin."""


def aim(at: Situation) -> Aim:
    assert at.enemy
    om, dv = figures.total(at, "om"), figures.total(at.seen_by(at.enemy, at.force), "dv")
    return Aim(at, at.enemy, om, dv, om.value - dv.value)


def strike(play: Play, attacks: Sequence[Situation]) -> list[Blow]:
    """Roll attacks that happen at the same moment. Their damage is not yet dealt."""
    rolls = play.dice.roll([Throw(at.force.key, at.roll) for at in attacks])
    aims = list(zip(map(aim, attacks), rolls, strict=True))
    extras = [figures.damage(each.at) if roll.value + each.edge > 0 else figures.NO_DAMAGE for each, roll in aims]
    throws = [
        Throw(at.force.key, effect.purpose, effect.die)
        for at, (_bonus, dice) in zip(attacks, extras, strict=True)
        for _modifier, effect in dice
    ]
    extra_rolls = iter(play.dice.roll(throws))
    return [
        _resolve(play, each, roll, bonus, [(modifier, next(extra_rolls)) for modifier, _effect in dice])
        for (each, roll), (bonus, dice) in zip(aims, extras, strict=True)
    ]


def counted_face(face: int, modifier: Modifier) -> int:
    """Return the part of an extra die's face that counts. The modifier's amount is a percentage."""
    return face * modifier.amount // 100


def raw_damage(face: int, edge: int, added: int) -> int:
    """Return the damage of an attack roll, before any share is taken. `added` comes on top of a hit's margin."""
    margin = face + edge
    least = 1 if face == NATURAL_HIT else 0
    return max(margin + added, least) if margin > 0 else least


def after_shares(damage: int, shares: Total) -> int:
    """Change damage by each share's percentage in turn. At least 1 is left, unless a share takes it all."""
    for share in shares.parts:
        if share.idle:
            continue
        if not damage or share.amount <= -100:
            return 0
        damage = max(1, damage * (100 + share.amount) // 100)
    return damage


def _event_kind(blow: Blow, *, hit: bool) -> str:
    manner = "ranged" if blow.at.ranged else "melee"
    if blow.at.roll == "parting":
        manner = "parting"
    if blow.damage:
        return f"{manner}-damage"
    return f"{manner}-harmless" if hit else f"{manner}-miss"


def _resolve(play: Play, aimed: Aim, roll: Roll, added: Total, extras: list[tuple[Modifier, Roll]]) -> Blow:
    at = aimed.at
    force = aimed.at.force
    target = aimed.target
    for modifier, extra in extras:
        added = Total((*added.parts, replace(modifier, amount=counted_face(extra.value, modifier))))
    whole = raw_damage(roll.value, aimed.edge, added.value)
    shares = figures.total(at, "share") if whole else Total(())
    blow = Blow(at, target, after_shares(whole, shares))
    if stumbles := roll.value == STUMBLE and at.roll == "attack":
        force.stumbles_in = play.battle.round + 1
    if play.unwatched:
        return blow
    margin = roll.value + aimed.edge
    hit = margin > 0
    raw = Total((Modifier("margin", margin, SecretTag(target.key, "dv")), *added.parts))
    saved_by_twenty = roll.value == NATURAL_HIT and blow.damage and not (hit and raw.value > 0)
    play.tell(
        _event_kind(blow, hit=hit),
        force,
        **against_dv(force, target, roll, aimed.om, aimed.dv),
        damage=figure(target, "hp", blow.damage),
        raw=Fact(raw.counted, SecretTag(target.key, "dv"), SecretTag(force.key, WORKINGS)) if hit else None,
        extras=Fact(tuple(extra for _modifier, extra in extras), SecretTag(force.key, "dice")) if extras else None,
        shares=figure(force, WORKINGS, shares) if whole else None,
        before=Fact(whole, SecretTag(target.key, "dv"), SecretTag(force.key, WORKINGS)),
        twenty=figure(force, "dice", roll.value) if saved_by_twenty else None,
        stumble=figure(force, "dice", roll.value) if stumbles else None,
    )
    return blow
