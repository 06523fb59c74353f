"""The skirmish rules, behind the interface that every ruleset shares."""

from rulesets.core.interface import Outcome, Ruleset
from rulesets.core.text import phrase
from rulesets.core.visibility import Allegiance
from rulesets.skirmish import battle_file, decisions, glossary, plans, turns
from rulesets.skirmish.commands import Command
from rulesets.skirmish.highlights import HIGHLIGHTS
from rulesets.skirmish.state import Battle
from rulesets.skirmish.view import view, vitals


def outcome(battle: Battle) -> Outcome | None:
    statuses = {each.key: battle_file.status(each) for each in battle.characters}
    return Outcome(battle.winner, statuses) if battle.stage == "over" else None


SKIRMISH: Ruleset[Battle, Command] = Ruleset(
    name="skirmish",
    state_format=1,
    state_type=Battle,
    command_type=Command,
    pending=decisions.pending,
    apply=turns.apply,
    view=view,
    outcome=outcome,
    turn=decisions.turn,
    command=decisions.command,
    command_in_fog=decisions.command_in_fog,
    rehearse=plans.rehearse,
    forces=lambda battle: {each.key: each.name for each in battle.characters},
    allegiances=lambda battle: {each.key: Allegiance(each.side, each.origin or each.key) for each in battle.characters},
    vitals=vitals,
    strength=phrase("hp"),
    glossary=glossary.of_battle,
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
