"""The tactical phase: free choices, then ambushes."""

from collections.abc import Mapping

from rulesets.core.dice import Throw
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.commands import Order
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.orders import legal_strategies, legal_tactics, orders_by_army, set_target
from rulesets.kingdom.battle.steps.play import Play, against_dv, entry
from rulesets.kingdom.catalogue.circumstances import Situation, does, has_ranged_attacks
from rulesets.kingdom.catalogue.entries import Behavior


def anyone_shoots(battle: Battle) -> bool:
    return any(has_ranged_attacks(battle, force) for force in battle.fighting)


def ambushers(battle: Battle) -> list[Force]:
    return [force for force in battle.fighting if does(battle, force, Behavior.AMBUSHES)]


def take_positions(play: Play, orders: Mapping[str, Order]) -> None:
    battle = play.battle
    for force, order in orders_by_army(battle, orders):
        try:
            set_target(battle, force, order)
            force.tactic = order.tactic or force.tactic
            force.opening_strategy = order.strategy or force.opening_strategy
            require_one_of(force.tactic, legal_tactics(battle, force), phrase("tactic"))
            require_one_of(force.opening_strategy, legal_strategies(battle, force), phrase("strategy"))
        except Refusal as refusal:
            raise refusal.within(force.army.name) from None
        play.tell("deployed", force, subject=entry(force, f"tactic:{force.tactic}"), enemy=battle.force(force.target))
    battle.phase = "ranged" if anyone_shoots(battle) else "melee"


def spring_ambushes(play: Play) -> None:
    battle = play.battle
    pairs = [(force, target) for force in ambushers(battle) if (target := battle.force(force.target))]
    surprised = []
    rolls = play.dice.roll(Throw(force.key, "ambush") for force, _target in pairs)
    for (force, target), roll in zip(pairs, rolls, strict=True):
        at = Situation(battle, force, target, roll="ambush")
        om, dv = figures.total(at, "om"), figures.total(at.seen_by(target, force), "dv")
        sprung = roll.value + om.value > dv.value
        if sprung:
            force.ambushes_in = battle.round
            surprised.append(target)
        play.tell(
            "ambush-sprung" if sprung else "ambush-foiled",
            force,
            **against_dv(force, target, roll, om, dv),
        )
    for target in surprised:
        target.tactic = "standard"
