"""The rules for knights, behind the interface that every ruleset shares."""

from rulesets.core.interface import Outcome, Ruleset
from rulesets.core.text import phrase
from rulesets.core.visibility import Allegiance
from rulesets.knights import battle_file, decisions, glossary, rounds
from rulesets.knights.commands import Command
from rulesets.knights.highlights import HIGHLIGHTS
from rulesets.knights.state import Battle
from rulesets.knights.view import view, vitals
from rulesets.knights.wordings import WORDINGS


def outcome(battle: Battle) -> Outcome | None:
    statuses: dict[str, str] = {knight.key: knight.status for knight in battle.knights}
    return Outcome(battle.winner, statuses) if battle.stage == "over" else None


KNIGHTS: Ruleset[Battle, Command] = Ruleset(
    name="knights",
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
    forces=battle_file.forces,
    allegiances=lambda battle: {
        each.key: Allegiance(battle.sides[0].key, each.origin or each.key) for each in battle.knights
    },
    vitals=vitals,
    strength=phrase("hp"),
    glossary=glossary.Glossary,
    wordings=WORDINGS,
    purposes=glossary.PURPOSES,
    kinds_of_roll=glossary.KINDS_OF_ROLL,
    players_roll=("attack", "battle", "fate", "skill", "passion"),
    read=battle_file.read,
    write=battle_file.write,
    report=battle_file.report,
    summary=battle_file.summary,
    highlights=HIGHLIGHTS,
)
