"""Plays one command: the order of a round's steps, and what may be done when."""

from rulesets.core.dice import Dice
from rulesets.core.events import Event
from rulesets.core.play import public
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.battle.commands import CheckNerve, Command, Deploy, Fight, Order, Stalemate
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.battle.steps import attacks, deployment, ending, losses, nerve, orders, siege, taunts, withdrawals
from rulesets.kingdom.battle.steps.overrides import override
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import behaviors
from rulesets.kingdom.catalogue.entries import Behavior

LONGEST_BATTLE = 1000
"""The number of rounds after which standing orders end in a stalemate."""

STAGES: dict[type, tuple[str, ...]] = {Deploy: ("tactics",), Fight: ("orders",), CheckNerve: ("nerve",)}
BETWEEN_ROUNDS = ("tactics", "orders")


def apply(battle: Battle, command: Command, dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.stage == "over":
        raise Refusal(phrase("The battle is over."))
    if battle.stage not in STAGES.get(type(command), BETWEEN_ROUNDS):
        raise Refusal(phrase("That cannot be done at this point of the battle."))
    play = Play(battle.fork(), dice)
    with play.interruptible():
        _carry_out(play, command)
    return play.battle, play.events


def run_out(battle: Battle, first: Command, dice: Dice) -> Battle:
    """Play this command, then standing orders to the end: `apply` in a loop, less its copies and events."""
    play = Play(battle.fork(), dice, unwatched=True)
    _carry_out(play, first)
    while play.battle.stage != "over":
        _carry_out(play, command_for(play.battle, {}))
    return play.battle


def command_for(battle: Battle, given: dict[str, Order]) -> Command:
    """Return the command that is due at the battle's present stage, with these orders."""
    if battle.stage == "nerve":
        return CheckNerve()
    if battle.stage == "tactics":
        return Deploy(given)
    return Stalemate() if battle.round > LONGEST_BATTLE else Fight(given)


def _carry_out(play: Play, command: Command) -> None:
    match command:
        case Deploy():
            deployment.take_positions(play, command.orders)
            deployment.spring_ambushes(play)
            play.battle.stage = "orders"
        case Fight():
            _fight(play, command)
        case CheckNerve():
            nerve.check_nerve(play)
            ending.end_round(play)
        case Stalemate():
            play.tell("stalemate", rounds=public(play.battle.round - 1))
            ending.end_battle(play, None)
        case _:
            override(play, command)


def _fight(play: Play, command: Fight) -> None:
    battle = play.battle
    losses.bleed(play)
    if not ending.is_decided(battle):
        orders.give_orders(play, command.orders)
        present = behaviors(battle)
        if Behavior.TAUNTS in present:
            taunts.taunt(play)
        if Behavior.WITHDRAWS in present:
            withdrawals.withdraw(play)
        if Behavior.BESIEGES in present:
            siege.bombard(play)
        blows = attacks.attack(play)
        if Behavior.BREAKS_ENGINES in present:
            siege.wreck_engines(play, [blow.at for blow in blows if blow.damage])
        losses.take_losses(play, blows)
        if Behavior.SLIPS_AWAY in present:
            withdrawals.slip_away(play)
        nerve.let_leavers_go(play)
    if nerve.is_tested(battle):
        battle.stage = "nerve"
    else:
        ending.end_round(play)


def rehearse(battle: Battle, command: Command) -> Battle:
    """Return the field as it would stand at the attacks, if every order got through. No die is rolled."""
    play = Play(battle.fork(), Dice(), rehearsal=True)
    if isinstance(command, Deploy):
        deployment.take_positions(play, command.orders)
    elif isinstance(command, Fight):
        orders.give_orders(play, command.orders)
    withdrawals.rehearse(play.battle)
    attacks.plan_attacks(play.battle)
    return play.battle
