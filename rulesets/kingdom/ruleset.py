"""The kingdom rules, behind the interface that every ruleset shares."""

from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.core.interface import Answers, Brief, Outcome, Ruleset
from rulesets.core.odds import Ending, Odds, tally
from rulesets.core.text import phrase
from rulesets.core.visibility import Allegiance
from rulesets.kingdom import glossary
from rulesets.kingdom.battle import decisions, rounds
from rulesets.kingdom.battle.aftermath import commander_risk
from rulesets.kingdom.battle.commands import Command
from rulesets.kingdom.battle.converters import CONVERTERS
from rulesets.kingdom.battle.highlights import HIGHLIGHTS
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.ending import is_decided
from rulesets.kingdom.battle.view import view, vitals
from rulesets.kingdom.battle.wordings import WORDINGS
from rulesets.kingdom.files import battle_file, writing


def outcome(battle: Battle) -> Outcome | None:
    if battle.stage != "over":
        return None
    return Outcome(battle.winner, {force.key: force.status for force in battle.forces})


def allegiances(battle: Battle) -> dict[str, Allegiance]:
    def origin(force: Force) -> str:
        parent = battle.force(force.spawned_by)
        return origin(parent) if parent else force.key

    return {force.key: Allegiance(force.side, origin(force)) for force in battle.forces}


def solve(battle: Battle, answers: Answers) -> Odds | None:
    # Only the process that works out odds pays for loading NumPy.
    from rulesets.kingdom.odds import duel

    if battle.stage == "over":
        return replace(
            tally([_ending(battle, battle)], (force.side for force in battle.forces)), battles=0, simulator=""
        )
    return duel.solve(battle, decisions.orders_in(answers))


def run_out(battle: Battle, answers: Answers, dice: Dice) -> Ending:
    return _ending(battle, rounds.run_out(battle, decisions.command(battle, answers), dice))


def run_batch(battle: Battle, answers: Answers, count: int, seed: int) -> Odds | None:
    from rulesets.kingdom.odds.batch.rounds import simulate

    return simulate(battle, decisions.orders_in(answers), count, seed)


def choose_orders(battle: Battle, brief: Brief) -> Answers:
    from rulesets.kingdom.odds import search

    return search.choose_orders(battle, brief)


def _ending(start: Battle, end: Battle) -> Ending:
    forces = end.forces[: len(start.forces)]
    return Ending(
        end.winner,
        {force.key: (force.status, force.hp) for force in forces},
        end.round - start.round,
        stalemate=end.round > rounds.LONGEST_BATTLE and end.winner is None and not is_decided(end),
        points_lost={old.key: old.hp_in_hand - new.hp_in_hand for old, new in zip(start.forces, forces, strict=True)},
        commanders_lost={force.key: commander_risk(end, force) / 100 for force in forces},
    )


KINGDOM: Ruleset[Battle, Command] = Ruleset(
    name="kingdom",
    state_format=2,
    converters=CONVERTERS,
    state_type=Battle,
    command_type=Command,
    pending=decisions.pending,
    apply=rounds.apply,
    view=view,
    outcome=outcome,
    turn=decisions.turn,
    command=decisions.command,
    rehearse=rounds.rehearse,
    forces=lambda battle: {force.key: force.army.name for force in battle.forces},
    allegiances=allegiances,
    vitals=vitals,
    strength=phrase("hp"),
    glossary=glossary.of_battle,
    wordings=WORDINGS,
    purposes=glossary.PURPOSES,
    kinds_of_roll=glossary.KINDS_OF_ROLL,
    players_roll=("attack", "ambush", "rout", "fear"),
    solve=solve,
    run_out=run_out,
    run_batch=run_batch,
    choose_orders=choose_orders,
    read=battle_file.read,
    write=writing.write,
    report=battle_file.report,
    summary=battle_file.summary,
    highlights=HIGHLIGHTS,
)
