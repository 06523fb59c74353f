"""A duel's numbers, read off the engine round by round, where no die can change them."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.commands import Order
from rulesets.kingdom.battle.holdings import Holdings, holdings, works
from rulesets.kingdom.battle.state import Battle, Force, Moment
from rulesets.kingdom.battle.steps import attacks, checks, ending, losses, nerve, orders, siege
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import Situation, does, read_by, sources
from rulesets.kingdom.catalogue.entries import Behavior

FACES = 20
SOLVABLE = {
    *(Behavior.SHOOTS, Behavior.STOPS_SHOOTING, Behavior.MAGICAL, Behavior.MOUNTED, Behavior.HURLS, Behavior.FLIES),
    *(Behavior.TUNNELS, Behavior.SEES_INVISIBLE, Behavior.MINDLESS, Behavior.STEADFAST, Behavior.RALLIES),
    *(Behavior.TEACHES, Behavior.AMBUSHES, Behavior.FEINTS, Behavior.ESCAPES, Behavior.FORTIFIED, Behavior.DRINKS),
    *(Behavior.INFECTS, Behavior.SCOURS, Behavior.REGENERATES, Behavior.CURES, Behavior.BREWS, Behavior.FEEDS),
    *(Behavior.FORAGES, Behavior.MENDS, Behavior.UNBURDENED, Behavior.TELEPORTS),
}
"""Behaviors that the solver allows for, or that do nothing in a duel. Any other has the duel simulated."""
MOST_OPENING_ROUNDS = 8

Chances = Mapping[int, float]
"""The chance of each amount of damage."""


class Volley(NamedTuple):
    """The damage that one attack may do."""

    steady: Chances
    stumbling: Chances
    """The chances on a natural 1. Together with `steady`, they sum to 1."""


NO_VOLLEY = Volley({0: 1}, {})


class Exposure(NamedTuple):
    """What can befall one army in one round."""

    volley: Volley
    healing: int
    scouring: int
    threshold: int
    breaks: float
    """The chance that the army fails its rout check, and any second one."""
    parting: Volley
    rises: bool


def exposures(battle: Battle, first: Mapping[str, Order]) -> list[list[Exposure]] | None:
    """List each army's exposure in each round, or return None if dice could change the numbers.

    The last round listed holds from then on. The `first` orders are taken as having got through.
    """
    if any(force.bleeding or force.doom or force.afraid_in >= battle.round for force in battle.forces):
        return None
    play = Play(battle.fork(), Dice(), rehearsal=True, unwatched=True)
    now = play.battle
    rounds = list[list[Exposure]]()
    while len(rounds) < MOST_OPENING_ROUNDS:
        orders.give_orders(play, {} if rounds else first)
        before = now.fork()
        planned = {at.force.key: at for at in attacks.plan_attacks(now)}
        # Whether a power goes with this attack would depend on a stumble in the round before.
        spent = any(one.spent != other.spent for one, other in zip(before.forces, now.forces, strict=True))
        if (rounds and spent) or _depends_on_dice(now, planned):
            return None
        rounds.append([_exposure(now, force, planned.get(now.enemies(force)[0].key)) for force in now.fighting])
        ending.end_round(play)
        if not (first and len(rounds) == 1) and _repeats(before, now):
            return rounds
    return None


def _repeats(before: Battle, after: Battle) -> bool:
    """Say whether every later round has the numbers of this one. `before` has had its orders."""
    charges = not before.melee_rounds and any(
        "first-melee" in _read_by(holdings(before, each)) for each in before.fighting
    )
    awaited = max(max(force.stumbles_in, force.ambushes_in, force.springs_in) for force in after.forces)
    unchanged = [replace(force, moment=Moment()) for force in before.forces] == after.forces
    return (
        before.phase == "melee"
        and unchanged
        and before.rulings == after.rulings
        and awaited < before.round
        and not charges
    )


@lru_cache(256)
def _read_by(ours: Holdings) -> set[str]:
    return read_by(ours.usable)


def _depends_on_dice(battle: Battle, planned: Mapping[str, Situation]) -> bool:
    one, other = battle.fighting
    # A flier that stumbles stays aloft, which changes the attack that is made on it.
    if bool(does(battle, one, Behavior.FLIES)) != bool(does(battle, other, Behavior.FLIES)):
        return True
    return any(
        "hp" in _read_by(ours := holdings(battle, force))
        or any(_acts(battle, force, enemy, each, planned.get(force.key)) for each in ours.hooks.keys() - SOLVABLE)
        for force, enemy in ((one, other), (other, one))
    )


def _acts(battle: Battle, force: Force, enemy: Force, behavior: Behavior, attack: Situation | None) -> bool:
    """Say whether one of an army's behaviors has any effect in this duel."""
    if behavior in losses.AFFLICTIONS:
        return bool(attack and sources(attack, behavior))
    if behavior == Behavior.BESIEGES:
        return bool(works(battle, enemy))
    if behavior == Behavior.BREAKS_ENGINES:
        return bool(siege.engines(battle, enemy))
    return bool(does(battle, force, behavior) or (attack and sources(attack, behavior)))


def _exposure(battle: Battle, force: Force, attack: Situation | None) -> Exposure:
    tries = 2 if does(battle, force, Behavior.RALLIES) else 1
    breaks = (1 - checks.percent(battle, force, "rout", checks.ROUT_DC) / 100) ** tries
    return Exposure(
        volley=_volley(attack) if attack else NO_VOLLEY,
        healing=figures.total(Situation(battle, force), "healing").value,
        scouring=int(bool(does(battle, force, Behavior.SCOURS))),
        threshold=sheet.whole_acr(force.army),
        breaks=breaks,
        parting=_parting(battle, force) if breaks and not force.trapped else NO_VOLLEY,
        rises=bool(does(battle, force, Behavior.REGENERATES)),
    )


def _parting(battle: Battle, force: Force) -> Volley:
    force.status = "routed"
    volleys = [_volley(shot) for shot in nerve.parting_shots(battle, [force])]
    force.status = "fighting"
    return volleys[0] if volleys else NO_VOLLEY


def _volley(at: Situation) -> Volley:
    edge = attacks.aim(at).edge
    shares = figures.total(at, "share")
    bonus, dice = figures.damage(at)
    added: Chances = {bonus.value: 1 / FACES}
    for modifier, effect in dice:
        sums: dict[int, float] = defaultdict(float)
        for amount, chance in added.items():
            for face in range(1, effect.die + 1):
                sums[amount + attacks.counted_face(face, modifier)] += chance / effect.die
        added = sums
    steady: dict[int, float] = defaultdict(float)
    stumbling: dict[int, float] = defaultdict(float)
    for face in range(1, FACES + 1):
        outcomes = stumbling if face == attacks.STUMBLE else steady
        for amount, chance in added.items():
            outcomes[attacks.after_shares(attacks.raw_damage(face, edge, amount), shares)] += chance
    return Volley(steady, stumbling)
