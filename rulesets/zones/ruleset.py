"""The rules for three zones, behind the interface that every ruleset shares."""

from rulesets.core.interface import Outcome, Ruleset
from rulesets.core.text import phrase
from rulesets.core.visibility import Allegiance
from rulesets.kingdom import glossary as kingdom
from rulesets.zones import battle_file, decisions, glossary, odds, rounds
from rulesets.zones.commands import Command
from rulesets.zones.highlights import HIGHLIGHTS
from rulesets.zones.state import Battle, Caster, Unit
from rulesets.zones.view import view, vitals


def outcome(battle: Battle) -> Outcome | None:
    return Outcome(battle.winner, {unit.key: unit.status for unit in battle.units}) if battle.stage == "over" else None


def _forces(battle: Battle) -> list[Unit | Caster]:
    return [*battle.units, *battle.casters]


ZONES: Ruleset[Battle, Command] = Ruleset(
    name="zones",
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
    forces=lambda battle: {each.key: each.name for each in _forces(battle)},
    allegiances=lambda battle: {each.key: Allegiance(each.side, each.origin or each.key) for each in _forces(battle)},
    vitals=vitals,
    strength=phrase("Morale"),
    glossary=glossary.of_battle,
    wordings=glossary.WORDINGS,
    purposes=kingdom.PURPOSES | glossary.PURPOSES,
    kinds_of_roll=glossary.KINDS_OF_ROLL,
    players_roll=("battle", "test"),
    awaits_ruling=lambda battle: battle.stage == "verdicts",
    solve=lambda battle, answers: odds.solve(battle),
    read=battle_file.read,
    write=battle_file.write,
    report=battle_file.report,
    summary=battle_file.summary,
    highlights=HIGHLIGHTS,
)
