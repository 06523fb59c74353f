"""Engines against walls, diggers under them, and the wrecking of engines."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.play import figure
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.holdings import own_works, works
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.play import Play, against_dv
from rulesets.kingdom.catalogue.catalogue import Held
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


def wear_down(battle: Battle, target: Force, amount: int) -> None:
    if own := own_works(battle, target):
        worn = min(amount, own.number)
        amount -= worn
        target.conditions = _lowered(target.conditions, own, worn)
    forts = []
    for fort in battle.fortifications:
        parts = []
        for part in fort.parts:
            worn = min(amount, part.defense) if fort.name == target.fortification and part.kind != UNBREAKABLE else 0
            amount -= worn
            parts.append(replace(part, defense=part.defense - worn))
        forts.append(replace(fort, parts=tuple(parts)))
    battle.fortifications = tuple(forts)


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
