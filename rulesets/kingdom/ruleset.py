"""The kingdom rules, behind the interface that every ruleset shares."""

from rulesets.interface import Outcome, Ruleset
from rulesets.kingdom import battle_file, decisions, glossary, rounds, transcript
from rulesets.kingdom.commands import Command
from rulesets.kingdom.state import Battle, Force
from rulesets.kingdom.view import view, vitals
from rulesets.kingdom.wordings import WORDINGS
from rulesets.secrets import Allegiance


def outcome(battle: Battle) -> Outcome | None:
    return (
        Outcome(battle.winner, {force.key: force.status for force in battle.forces}) if battle.stage == "over" else None
    )


def allegiances(battle: Battle) -> dict[str, Allegiance]:
    def origin(force: Force) -> str:
        parent = battle.force(force.spawned_by)
        return origin(parent) if parent else force.key

    return {force.key: Allegiance(force.side, origin(force)) for force in battle.forces}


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
    allegiances=allegiances,
    vitals=vitals,
    glossary=glossary.of_battle,
    wordings=WORDINGS,
    purposes=glossary.PURPOSES,
    kinds_of_roll=glossary.KINDS_OF_ROLL,
    players_roll=("attack", "ambush", "rout", "fear"),
    read=battle_file.read,
    write=transcript.write,
    report=battle_file.report,
    summary=battle_file.summary,
)
