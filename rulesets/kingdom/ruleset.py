"""The kingdom rules, behind the interface that every ruleset shares."""

from rulesets.interface import Outcome, Ruleset
from rulesets.kingdom import battle_file, decisions, glossary, rounds
from rulesets.kingdom.commands import Command
from rulesets.kingdom.state import Battle
from rulesets.kingdom.view import view
from rulesets.kingdom.wordings import WORDINGS


def outcome(battle: Battle) -> Outcome | None:
    return (
        Outcome(battle.winner, {force.key: force.status for force in battle.forces}) if battle.stage == "over" else None
    )


KINGDOM: Ruleset[Battle, Command] = Ruleset(
    name="kingdom",
    state_format=1,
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
    glossary=glossary.of_battle,
    wordings=WORDINGS,
    purposes=glossary.PURPOSES,
    kinds_of_roll=glossary.KINDS_OF_ROLL,
    read=battle_file.read,
    report=battle_file.report,
    summary=battle_file.summary,
)
