"""Who must decide what, and the command that the answers make."""

from collections.abc import Mapping

from msgspec.structs import replace

from rulesets.core.dice import Die
from rulesets.core.interface import Answers, Choice, Decision, Pending, Question
from rulesets.core.modifiers import Term
from rulesets.core.text import Refusal, Text, phrase
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.skirmish import standing_orders
from rulesets.skirmish.blows import PERCENTILE
from rulesets.skirmish.commands import Attack, Begin, Command, EndTurn, Move, Opportunity, Reorient, Stalemate, Stance
from rulesets.skirmish.glossary import FACINGS, weapon_words
from rulesets.skirmish.state import Battle, Character
from rulesets.skirmish.turns import LONGEST_FIGHT

FACING_CHOICES = tuple(Choice(str(number), Term(name)) for number, name in enumerate(FACINGS))


def turn(battle: Battle) -> tuple[str, Text]:
    if battle.stage == "placing":
        return "placing", phrase("Positions")
    if battle.stage == "over":
        return "aftermath", phrase("Aftermath")
    return f"round-{battle.round}", phrase("Round {number}", number=battle.round)


def pending(battle: Battle) -> Pending | None:
    if battle.stage == "over":
        return None
    if battle.stage == "placing":
        return Pending(*turn(battle), tuple(_placing(battle, each) for each in battle.characters))
    if battle.march:
        enemy = battle.by_key(battle.march.offered[-1])
        answers = (("strike", phrase("Strike")), ("pass", phrase("Let it pass")))
        question = Question(
            "deed", phrase("Opportunity attack"), tuple(Choice(value, Term(name)) for value, name in answers), "strike"
        )
        return Pending(*turn(battle), (Decision(enemy.key, (question,), _attack_die(enemy)),), at_once=True)
    character = battle.active
    weapons = (Choice(str(number), Term(weapon_words(weapon))) for number, weapon in enumerate(character.sheet.weapons))
    questions = (
        Question("hex", phrase("Hex"), (), "", is_open=True),
        Question("facing", phrase("Facing"), (Choice("", Term(phrase("as it goes"))), *FACING_CHOICES), ""),
        Question("weapon", phrase("Weapon"), (Choice("", Term(phrase("the best that reaches"))), *weapons), ""),
        Question(
            "deed",
            phrase("Turn"),
            (Choice("", Term(phrase("Confirm"))), Choice("end", Term(phrase("End the turn")))),
            "",
        ),
    )
    dice = _attack_die(character) if battle.attacks else ()
    return Pending(*turn(battle), (Decision(character.key, questions, dice),), at_once=True)


def _attack_die(character: Character) -> tuple[Die, ...]:
    return (Die(character.key, "attack", character.attacks_rolled, PERCENTILE),)


def _placing(battle: Battle, character: Character) -> Decision:
    questions = (
        Question("hex", phrase("Hex"), (), character.at.label, is_open=True),
        Question("facing", phrase("Facing"), FACING_CHOICES, str(character.facing)),
    )
    return Decision(character.key, questions, (Die(character.key, "initiative", sides=battle.options.initiative_die),))


def command(battle: Battle, answers: Answers) -> Command:
    if battle.stage == "placing":
        return Begin(
            {key: Stance(answer.get("hex") or None, _facing(answer)) for key, answer in answers.items() if answer}
        )
    if battle.march:
        return Opportunity(answers.get(battle.march.offered[-1], {}).get("deed") != "pass")
    if answer := answers.get(battle.active.key):
        return _chosen(battle, answer)
    return Stalemate() if battle.round > LONGEST_FIGHT else standing_orders.next_command(battle)


def command_in_fog(battle: Battle, answers: Answers, viewer: Viewer) -> Command:
    """Read the answers on the board that the viewer sees, so that trying a hex cannot find who hides there."""
    unseen = tuple(each.key for each in battle.characters if not viewer.sees(SecretTag(each.key)))
    chooses = battle.stage == "turn" and battle.active.key not in unseen and answers.get(battle.active.key)
    given = command(battle.without(unseen) if chooses else battle, answers)
    if isinstance(given, Begin) or (chooses and isinstance(given, Move)):
        return replace(given, unseen=unseen)
    return given


def _facing(answer: Mapping[str, str]) -> int | None:
    return int(answer["facing"]) if answer.get("facing") else None


def _chosen(battle: Battle, answer: Mapping[str, str]) -> Command:
    """Turn the active character's answer into a command.

    A hex is attacked if an enemy stands there, and else moved to.
    """
    character = battle.active
    facing = _facing(answer)
    if answer.get("deed") == "end":
        return EndTurn()
    place = battle.grid.find(answer["hex"]) if answer.get("hex", "").strip() else character.at
    if place == character.at:
        if facing is None:
            raise Refusal(phrase("Choose a hex to move to, an enemy to attack, or a way to face."))
        return Reorient(facing)
    if (there := battle.occupant(place)) and there.side != character.side:
        return Attack(there.key, character.sheet.weapons[int(answer["weapon"])].name if answer.get("weapon") else None)
    return Move(place.label, facing)
