"""Orders and dice that have been given but not yet played. Call these under the campaign's lock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from battles import stored
from battles.models import Battle, Draft
from rulesets.dice import Dice, Die, Roll
from rulesets.interface import Answers, Pending

EVERY_FORCE = "*"


def answers(battle: Battle, pending: Pending) -> Answers:
    """The drafted orders, less any that a ruling has made illegal since."""
    return legal(pending, {draft.force: draft.answers for draft in battle.drafts.filter(turn=pending.turn)})


def legal(pending: Pending, given: Answers) -> dict[str, dict[str, str]]:
    """The answers that are among the choices, and differ from what would hold anyway."""
    return {
        decision.force: {
            question.field: value
            for question in decision.questions
            if (value := given.get(decision.force, {}).get(question.field, question.standing)) != question.standing
            and any(choice.value == value for choice in question.choices)
        }
        for decision in pending.decisions
    }


def keep_answers(battle: Battle, turn: str, given: Answers) -> None:
    for force, answer in given.items():
        Draft.objects.update_or_create(battle=battle, turn=turn, force=force, defaults={"answers": dict(answer)})


def known_rolls(battle: Battle, turn: str) -> list[Roll]:
    return [roll for draft in battle.drafts.filter(turn=turn).order_by("pk") for roll in stored.rolls(draft.rolls)]


def played_rolls(battle: Battle, turn: str) -> list[Roll]:
    return [
        roll for rolls in battle.steps.filter(turn=turn).values_list("rolls", flat=True) for roll in stored.rolls(rolls)
    ]


def keep_rolls(battle: Battle, turn: str, rolls: Iterable[Roll], forget: Iterable[Die] = ()) -> None:
    changes: dict[str, dict[tuple[str, str, int], Roll | None]] = defaultdict(dict)
    for die in forget:
        changes[die.force][die.name] = None
    for roll in rolls:
        changes[roll.die.force][roll.die.name] = roll
    for force, changed in changes.items():
        draft, _created = Draft.objects.get_or_create(battle=battle, turn=turn, force=force)
        kept: dict[tuple[str, str, int], Roll | None] = {roll.die.name: roll for roll in stored.rolls(draft.rolls)}
        draft.rolls = stored.as_json([roll for roll in (kept | changed).values() if roll])
        draft.save()


def type_rolls(battle: Battle, turn: str, typed: Mapping[Die, int | None]) -> None:
    """A blank forgets the die. A value that was already known stays as it was, typed or rolled."""
    known = {roll.die: roll.value for roll in known_rolls(battle, turn)}
    changed = {die: value for die, value in typed.items() if value != known.get(die)}
    rolls = [die.showing(value, typed=True) for die, value in changed.items() if value is not None]
    keep_rolls(battle, turn, rolls, forget=changed)


def forget_rolls(battle: Battle) -> None:
    battle.drafts.update(rolls=[])


def bag(battle: Battle, turn: str, *, asking: bool = True) -> Dice:
    def asks(die: Die) -> bool:
        return die.purpose in (*battle.asks.get(die.force, ()), *battle.asks.get(EVERY_FORCE, ()))

    stops = asking and battle.rolls_rest_of != turn
    return Dice(known_rolls(battle, turn), asks=asks if stops else None).after(played_rolls(battle, turn))
