"""Engines against walls, diggers under them, and the wrecking of engines."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.play import figure
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.holdings import own_works, works
from rulesets.kingdom.battle.state import Battle, Force, Work
from rulesets.kingdom.battle.steps.play import Play, against_dv
from rulesets.kingdom.catalogue.catalogue import HIGHEST_VALUE, Held
from rulesets.kingdom.catalogue.circumstances import Situation, does
from rulesets.kingdom.catalogue.entries import Behavior

ENGINE_DIE = 4
UNBREAKABLE = "moat"


def engines(battle: Battle, force: Force) -> Held | None:
    return next((held for held in does(battle, force, Behavior.BESIEGES) if held.number), None)


def defense(battle: Battle, force: Force) -> int:
    return sum(work.defense for work in works(battle, force))


def engines_at_work(battle: Battle, force: Force, target: Force) -> int:
    """Count the army's engines that have something to batter in this round."""
    held = engines(battle, force)
    if not (held and target.fighting and battle.phase == "melee"):
        return 0
    return held.number if any(work.kind != UNBREAKABLE for work in works(battle, target)) else 0


def bombard(play: Play) -> None:
    battle = play.battle
    sieges = [
        (force, target, count)
        for force in battle.fighting
        if (target := battle.force(force.target)) and (count := engines_at_work(battle, force, target))
    ]
    rolls = play.dice.roll(
        Throw(force.key, "siege", ENGINE_DIE) for force, _target, count in sieges for _ in range(count)
    )
    for force, target, _count in sieges:
        ours = tuple(roll for roll in rolls if roll.die.force == force.key)
        before = defense(battle, target)
        wear_down(battle, target, sum(roll.value for roll in ours))
        play.tell(
            "bombards",
            force,
            enemy=target,
            rolls=Fact(ours, SecretTag(force.key, "dice")),
            before=figure(target, WORKINGS, before),
            after=figure(target, WORKINGS, defense(battle, target)),
        )


def worn(parts: Iterable[Work], damage: int) -> tuple[Work, ...]:
    """Return these works after damage, which comes off the outermost, but never off a moat.

    Negative damage strengthens the outermost.
    """
    left = []
    for part in parts:
        lost = 0 if part.kind == UNBREAKABLE else min(damage, part.defense)
        damage -= lost
        left.append(replace(part, defense=min(HIGHEST_VALUE, part.defense - lost)) if lost else part)
    return tuple(left)


def wear_down(battle: Battle, target: Force, amount: int) -> None:
    if own := own_works(battle, target):
        lost = min(amount, own.number)
        amount -= lost
        target.conditions = _lowered(target.conditions, own, lost)
    battle.fortifications = tuple(
        replace(fort, parts=worn(fort.parts, amount)) if fort.name == target.fortification else fort
        for fort in battle.fortifications
    )


def _lowered(references: Iterable[str], held: Held, by: int) -> tuple[str, ...]:
    """Return the references with one entry's number lowered, or without that entry if nothing is left of it."""
    slug = held.entry.slug
    left = held.number - by
    lowered = []
    for reference in references:
        if reference.partition(":")[0] != slug:
            lowered.append(reference)
        elif left:
            lowered.append(f"{slug}:{left}")
    return tuple(lowered)


def can_wreck(battle: Battle, force: Force, target: Force) -> bool:
    return bool(does(battle, force, Behavior.BREAKS_ENGINES) and engines(battle, target))


def wreck_engines(play: Play, hits: Iterable[Situation]) -> None:
    battle = play.battle
    tries = [(replace(at, roll="wreck"), at.enemy) for at in hits if at.enemy and can_wreck(battle, at.force, at.enemy)]
    wrecked = []
    rolls = play.dice.roll(Throw(at.force.key, "attack") for at, _target in tries)
    for (at, target), roll in zip(tries, rolls, strict=True):
        om, dv = figures.total(at, "om"), figures.total(at.seen_by(target, at.force), "dv")
        if succeeds := roll.value + om.value > dv.value:
            wrecked.append(target)
        play.tell(
            "engine-wrecked" if succeeds else "engine-spared",
            at.force,
            **against_dv(at.force, target, roll, om, dv),
        )
    for target in wrecked:
        lose_engine(battle, target)


def lose_engine(battle: Battle, force: Force) -> None:
    if held := engines(battle, force):
        force.army = replace(force.army, resources=_lowered(force.army.resources, held, 1))
