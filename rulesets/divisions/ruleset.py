"""The rules for a battle of divisions, behind the interface that every ruleset shares."""

from rulesets.core.interface import Outcome, Ruleset
from rulesets.core.text import phrase
from rulesets.core.visibility import Allegiance
from rulesets.divisions import battle_file, decisions, glossary, moves, rounds
from rulesets.divisions.commands import Command
from rulesets.divisions.highlights import HIGHLIGHTS
from rulesets.divisions.state import Battle
from rulesets.divisions.view import view, vitals


def outcome(battle: Battle) -> Outcome | None:
    statuses = {each.key: battle.status(each) for each in battle.divisions}
    return Outcome(battle.winner, statuses) if battle.stage == "over" else None


def allegiances(battle: Battle) -> dict[str, Allegiance]:
    """Return each force's side and origin.

    Whoever plays a side's first division speaks, and rolls, for the whole side.
    """
    divisions = {each.key: Allegiance(each.side, each.origin or each.key) for each in battle.divisions}
    return divisions | {each.side: each for each in reversed(divisions.values())}


DIVISIONS: Ruleset[Battle, Command] = Ruleset(
    name="divisions",
    state_format=1,
    state_type=Battle,
    command_type=Command,
    pending=decisions.pending,
    apply=rounds.apply,
    view=view,
    outcome=outcome,
    turn=decisions.turn,
    command=decisions.command,
    rehearse=moves.rehearse,
    forces=battle_file.forces,
    allegiances=allegiances,
    vitals=vitals,
    strength=phrase("Morale"),
    glossary=glossary.Glossary,
    wordings=glossary.WORDINGS,
    purposes=glossary.PURPOSES,
    kinds_of_roll=glossary.KINDS_OF_ROLL,
    players_roll=tuple(glossary.PURPOSES),
    read=battle_file.read,
    write=battle_file.write,
    report=battle_file.report,
    summary=battle_file.summary,
    highlights=HIGHLIGHTS,
)
