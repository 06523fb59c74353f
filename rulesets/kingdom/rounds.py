"""Plays one command: the order of a round's steps, and what may be done when."""

from rulesets.dice import Dice, DiceNeeded
from rulesets.events import Event
from rulesets.kingdom.commands import CheckNerve, Command, Deploy, Fight, Stalemate
from rulesets.kingdom.state import Battle
from rulesets.kingdom.steps import attacks, deployment, ending, losses, nerve, orders, siege, taunts, withdrawals
from rulesets.kingdom.steps.overrides import override
from rulesets.kingdom.steps.play import Play, public
from rulesets.words import Refusal
from rulesets.words import phrase as _

LONGEST_BATTLE = 1000
"""In rounds. Beyond it, standing orders end in a stalemate."""

STAGES: dict[type, tuple[str, ...]] = {Deploy: ("tactics",), Fight: ("orders",), CheckNerve: ("nerve",)}
BETWEEN_ROUNDS = ("tactics", "orders")


def apply(battle: Battle, command: Command, dice: Dice) -> tuple[Battle, list[Event]]:
    if battle.stage == "over":
        raise Refusal(_("The battle is over."))
    if battle.stage not in STAGES.get(type(command), BETWEEN_ROUNDS):
        raise Refusal(_("That cannot be done at this point of the battle."))
    play = Play(battle.fork(), dice)
    try:
        _carry_out(play, command)
    except DiceNeeded as stop:
        stop.events = play.events
        raise
    return play.battle, play.events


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
        taunts.taunt(play)
        withdrawals.withdraw(play)
        if battle.phase == "melee":
            siege.bombard(play)
        blows = attacks.attack(play)
        siege.wreck_engines(play, [blow.at for blow in blows if blow.damage])
        losses.take_losses(play, blows)
        withdrawals.slip_away(play)
        nerve.let_leavers_go(play)
    if nerve.is_tested(battle):
        battle.stage = "nerve"
    else:
        ending.end_round(play)


def rehearse(battle: Battle, command: Command) -> Battle:
    """The field as it would stand at the attacks, if every order got through. No die is rolled."""
    play = Play(battle.fork(), Dice(), rehearsal=True)
    if isinstance(command, Deploy):
        deployment.take_positions(play, command.orders)
    elif isinstance(command, Fight):
        orders.give_orders(play, command.orders)
    withdrawals.rehearse(play.battle)
    attacks.plan_attacks(play.battle)
    return play.battle
