"""Orders and dice that have been given but not yet played. Call these under the campaign's lock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from battles.engine import participants, serialization
from battles.models import Battle, Draft, Pause
from campaigns.fog import Fog
from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.interface import Answers, Pending

EVERY_FORCE = "*"


def answers(battle: Battle, pending: Pending) -> Answers:
    """Return the drafted orders, without any that a ruling has since made illegal."""
    return legal(pending, {draft.force: draft.answers for draft in battle.drafts.filter(turn=pending.turn)})


def legal(pending: Pending, given: Answers) -> dict[str, dict[str, str]]:
    """Return the answers that are among the choices, and that differ from the standing ones."""
    return {
        decision.force: {
            question.field: value
            for question in decision.questions
            if (value := given.get(decision.force, {}).get(question.field, question.standing)) != question.standing
            and question.allows(value)
        }
        for decision in pending.decisions
    }


def save_answers(battle: Battle, turn: str, given: Answers) -> None:
    rows = [Draft(battle=battle, turn=turn, force=force, answers=dict(answer)) for force, answer in given.items()]
    Draft.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["battle", "turn", "force"], update_fields=["answers"]
    )


def amend_answers(battle: Battle, pending: Pending, changes: Answers) -> None:
    """Change only these answers, so that two people who give orders at once do not undo each other's."""
    drafted = answers(battle, pending)
    merged = legal(pending, {force: {**given, **changes.get(force, {})} for force, given in drafted.items()})
    save_answers(battle, pending.turn, {force: given for force, given in merged.items() if given != drafted[force]})


def ready_forces(battle: Battle, turn: str) -> set[str]:
    return set(battle.drafts.filter(turn=turn, ready=True).values_list("force", flat=True))


def reopen(battle: Battle) -> None:
    battle.drafts.update(ready=False)


def missing_dice(battle: Battle, pause: Pause) -> list[Die]:
    return pause.missing(known_rolls(battle, pause.turn))


def known_rolls(battle: Battle, turn: str) -> list[Roll]:
    return [
        roll for draft in battle.drafts.filter(turn=turn).order_by("pk") for roll in serialization.rolls(draft.rolls)
    ]


def played_rolls(battle: Battle, turn: str) -> list[Roll]:
    if all(step.turn != turn for step in battle.step_refs):
        return []
    played = battle.steps.filter(turn=turn).values_list("rolls", flat=True)
    return [roll for rolls in played for roll in serialization.rolls(rolls)]


def save_rolls(battle: Battle, turn: str, rolls: Iterable[Roll], forget: Iterable[Die] = ()) -> None:
    changes: dict[str, dict[tuple[str, str, int], Roll | None]] = defaultdict(dict)
    for die in forget:
        changes[die.force][die.name] = None
    for roll in rolls:
        changes[roll.die.force][roll.die.name] = roll
    for force, changed in changes.items():
        draft, _created = Draft.objects.get_or_create(battle=battle, turn=turn, force=force)
        kept: dict[tuple[str, str, int], Roll | None] = {
            roll.die.name: roll for roll in serialization.rolls(draft.rolls)
        }
        draft.rolls = serialization.as_json([roll for roll in (kept | changed).values() if roll])
        draft.save()


def type_rolls(battle: Battle, turn: str, typed: Mapping[Die, int | None]) -> None:
    """Store typed dice, and forget those left blank.

    A value that was already known stays as it was, typed or rolled.
    """
    known = {roll.die: roll.value for roll in known_rolls(battle, turn)}
    changed = {die: value for die, value in typed.items() if value != known.get(die)}
    rolls = [die.showing(value, typed=True) for die, value in changed.items() if value is not None]
    save_rolls(battle, turn, rolls, forget=changed)


def forget_rolls(battle: Battle) -> None:
    battle.drafts.update(rolls=[])


def asked(battle: Battle, fog: Fog) -> dict[str, list[str]]:
    """Return the purposes of the dice to stop for, by force.

    A player rolls for their own forces, unless the GM has said otherwise.
    """
    played = participants.players_of(battle, fog)
    return {force: list(battle.rules.players_roll) for force in played} | dict(battle.asks)


def dice_for(battle: Battle, turn: str, fog: Fog | None) -> Dice:
    """Return the dice for a turn, with the rolls already known.

    Without the `fog`, which says who plays what, they never stop to ask for a die.
    """
    wanted = asked(battle, fog) if fog and battle.rolls_rest_of != turn else {}

    def asks(die: Die) -> bool:
        return die.purpose in (*wanted.get(die.force, ()), *wanted.get(EVERY_FORCE, ()))

    return Dice(known_rolls(battle, turn), asks=asks).after(played_rolls(battle, turn))
