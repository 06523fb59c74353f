"""Playing a battle a step at a time, under any ruleset."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

import msgspec

from battles.engine import auto_command, drafts, notices, participants, serialization
from battles.models import Battle, Pause, Step, StepRef
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.jobs import queue
from campaigns.models import ChronicleEntry
from rulesets.core.dice import Dice, DiceNeeded, Die, complete_rolls
from rulesets.core.interface import Answers, Pending, Played
from rulesets.core.text import Refusal, phrase

ROUT = "battles.resolve_rout"
PLAY_OUT = "battles.play_out"
PLAY_ON = "battles.play_on"
PROPOSE_AFTERMATH = "battles.reckon_aftermath"
APPLY_AFTERMATH = "battles.apply_aftermath"
AFTERMATH = "aftermath"
"""The name of the turn that follows the last one."""
MOST_COMMANDED_TURNS = 20
"""The turns of one playing out for which the app chooses orders. A battle that drags on keeps the last ones."""

TypedDice = Mapping[str, Mapping[Die, int | None]]
"""Typed dice, by turn. None leaves a die for the app to roll."""


def require_idle(battle: Battle, status: str = Battle.Status.FIGHTING) -> None:
    """Raise a Refusal unless the battle has this status, and waits for neither dice nor a job."""
    if battle.status != status or battle.paused or queue.outstanding(battle):
        raise Refusal(phrase("That cannot be done at this point of the battle."))


def begin(battle: Battle, state: Any, entry: ChronicleEntry) -> None:
    battle.catalogue = serialization.as_json(state).get("catalogue")
    record(battle, [Played(*battle.rules.turn(state), None, state, [], [])], entry=entry)
    battle.status = Battle.Status.FIGHTING
    battle.bump_version()
    auto_command.draft_orders_on_commit(battle)


def record(
    battle: Battle,
    played: Sequence[Played[Any, Any]],
    *,
    by_person: bool = True,
    answers: Answers | None = None,
    entry: ChronicleEntry | None = None,
) -> None:
    """Store steps. The first gets `by_person`, the answers that were consumed, the entry, and any waiting notices."""
    first = battle.step_refs[-1].number + 1 if battle.step_refs else 0
    steps = [
        Step(
            battle=battle,
            number=number,
            turn=each.turn,
            title=serialization.as_json(each.title),
            command=serialization.as_json(each.command),
            format=battle.rules.state_format,
            state={name: value for name, value in msgspec.to_builtins(each.state).items() if name != "catalogue"},
            events=msgspec.to_builtins(each.events),
            rolls=msgspec.to_builtins(each.rolls),
            by_person=False,
        )
        for number, each in enumerate(played, first)
    ]
    steps[0].by_person = by_person
    steps[0].answers = answers or {}
    steps[0].entry = entry
    steps[0].events = [*battle.notices, *steps[0].events]
    battle.notices = []
    Step.objects.bulk_create(steps, batch_size=100)
    battle.step_refs.extend(StepRef(step.pk, step.stamp, step.number, step.turn) for step in steps)
    battle.note_forces(played[-1].state)
    if answers:
        battle.drafts.filter(turn=played[0].turn, force__in=answers).update(answers={})


def continue_battle(seat: Seat, battle: Battle) -> None:
    """Update the battle's status after a step, and enqueue whatever comes next without a person."""
    pending = battle.snapshot().pending
    battle.paused = None
    battle.status = Battle.Status.FIGHTING if pending else Battle.Status.OVER
    battle.bump_version()
    if pending is None or pending.automatic:
        queue.enqueue(seat=seat, name=ROUT if pending else PROPOSE_AFTERMATH, subject=battle)
    else:
        auto_command.draft_orders_on_commit(battle)


def pause(battle: Battle, turn: str, dice: Dice, stop: DiceNeeded, *, command: Any = None, job: str = "") -> None:
    """Stop the battle until the dice that `stop` asks for are in."""
    # What the app has already rolled is kept too, so that running the step again changes no roll.
    drafts.save_rolls(battle, turn, dice.used)
    battle.paused = serialization.as_json(Pause(turn, stop.dice, tuple(stop.events), command, job))
    battle.bump_version()


def pending_in(battle: Battle) -> Pending:
    pending = battle.snapshot().pending
    assert pending
    return pending


def advance(seat: Seat, battle: Battle, *, command: Any = None, job: str = "") -> None:
    """Play the drafted orders, or `command` if one is given. Pause if a die must be typed."""
    state = battle.state()
    pending = pending_in(battle)
    answers = drafts.answers(battle, pending)
    dice = drafts.dice_for(battle, pending.turn, seat.fog)
    command = command or battle.rules.command(state, answers)
    try:
        played = battle.rules.step(state, command, dice)
    except DiceNeeded as stop:
        pause(battle, pending.turn, dice, stop, command=command, job=job)
    else:
        record(battle, [played], by_person=not job, answers=answers)
        # Being ready for one step of a turn says nothing of the next.
        if battle.rules.turn(played.state)[0] == played.turn:
            drafts.reopen(battle)
        continue_battle(seat, battle)


def draft(*, seat: Seat, battle: Battle, version: int, answers: Answers, typed: TypedDice) -> None:
    """Store orders and typed dice for later, without playing them."""
    with chronicle.writing_at(seat.campaign, battle, version):
        require_idle(battle)
        pending = pending_in(battle)
        drafts.amend_answers(battle, pending, answers)
        if not pending.at_once and any(answers.values()):
            played = participants.players_of(battle, seat.fog)
            notices.note_changed_orders(
                battle, {force: answers[force] for force in answers if force in played}, by_gm=True
            )
        for turn, dice in typed.items():
            drafts.type_rolls(battle, turn, dice)


def resolve(*, seat: Seat, battle: Battle, version: int) -> None:
    with chronicle.writing_at(seat.campaign, battle, version):
        require_idle(battle)
        advance(seat, battle)


def answer(
    *,
    seat: Seat,
    battle: Battle,
    version: int,
    typed: Mapping[Die, int | None],
    roll_the_rest: bool = False,
    awaited: Container[str] = (),
) -> None:
    """Take the dice that a paused battle asked for, and go on with the step once every die is in.

    A die that is not typed is rolled, unless its force is `awaited`.
    """
    with chronicle.writing_at(seat.campaign, battle, version):
        paused = battle.pause
        if not paused:
            raise chronicle.Stale
        missing = drafts.missing_dice(battle, paused)
        given = [die for die in missing if typed.get(die) is not None or die.force not in awaited]
        drafts.save_rolls(battle, paused.turn, complete_rolls(given, typed))
        if given != missing:
            return
        if roll_the_rest:
            battle.rolls_rest_of = paused.turn
        if paused.job:
            battle.paused = None
            battle.bump_version()
            queue.enqueue(seat=seat, name=paused.job, subject=battle)
        else:
            advance(seat, battle, command=msgspec.convert(paused.command, battle.rules.command_type))


def override(*, seat: Seat, battle: Battle, version: int, command: Any, entry: ChronicleEntry | None = None) -> None:
    """Play an override of the GM's. The drafts for the coming round stay."""
    with chronicle.writing_at(seat.campaign, battle, version):
        require_idle(battle)
        played = battle.rules.step(battle.state(), command, Dice())
        if played.events:
            # Orders given for a ranged round are not orders for a melee.
            if battle.rules.turn(played.state) != (played.turn, played.title):
                drafts.reopen(battle)
            record(battle, [played], entry=entry)
            continue_battle(seat, battle)


def order_play_out(*, seat: Seat, battle: Battle, version: int) -> None:
    """Enqueue the job that plays the battle to its end."""
    with chronicle.writing_at(seat.campaign, battle, version):
        require_idle(battle)
        state = battle.state()
        # Orders that the rules refuse must be refused to the GM now, not to a job later.
        battle.rules.rehearse(state, battle.rules.command(state, drafts.answers(battle, pending_in(battle))))
        battle.bump_version()
        queue.enqueue(seat=seat, name=PLAY_OUT, subject=battle)


def play_out(seat: Seat, battle: Battle, *, by_person: bool = True) -> None:
    """Play until the end or a ruling: the drafted orders first, then standing orders, with no stop for dice.

    While the app commands a force, play one turn and enqueue the next, so that its thinking never holds the lock long.
    """
    rules = battle.rules
    pending = pending_in(battle)
    answers = drafts.answers(battle, pending)
    commands = auto_command.commanded_forces(battle, pending) and (
        by_person or _turns_played_out(battle) < MOST_COMMANDED_TURNS
    )
    if commands:
        answers = auto_command.with_orders_chosen_now(battle, pending, answers)
    played = []
    goes_on = False
    for step in rules.play_out(battle.state(), lambda turn: drafts.dice_for(battle, turn, None), answers):
        played.append(step)
        if rules.awaits_ruling(step.state):
            break
        if commands and rules.outcome(step.state) is None and rules.turn(step.state)[0] != pending.turn:
            goes_on = True
            break
    record(battle, played, by_person=by_person, answers=answers)
    if goes_on:
        battle.bump_version()
        queue.enqueue(seat=seat, name=PLAY_ON, subject=battle)
    else:
        continue_battle(seat, battle)


def _turns_played_out(battle: Battle) -> int:
    first = battle.steps.filter(by_person=True).values_list("number", flat=True).latest("number")
    return len({step.turn for step in battle.step_refs if step.number >= first})


def roll_again(*, seat: Seat, battle: Battle, version: int) -> None:
    """Forget the dice that undo kept. For an aftermath that is waiting, roll it anew, keeping its amendments."""
    with chronicle.writing_at(seat.campaign, battle, version):
        require_idle(battle, Battle.Status.OVER if battle.aftermath else Battle.Status.FIGHTING)
        drafts.forget_rolls(battle)
        battle.drop_steps(turn=AFTERMATH)
        battle.refresh_from_db(fields=["aftermath", "earlier_aftermaths"])
        if battle.aftermath:
            battle.earlier_aftermaths.append(battle.aftermath)
        battle.aftermath = None
        battle.rolls_rest_of = ""
        continue_battle(seat, battle)


def set_asks(*, seat: Seat, battle: Battle, asks: dict[str, list[str]]) -> None:
    """Set which dice the app stops for. This is a preference, not a move, so the version stays."""
    with chronicle.writing(seat.campaign):
        battle.asks = asks
        battle.save(update_fields=["asks"])


def retry(*, seat: Seat, battle: Battle, version: int) -> None:
    with chronicle.writing_at(seat.campaign, battle, version):
        if job := queue.outstanding(battle):
            battle.bump_version()
            queue.enqueue(seat=seat, name=job.task, subject=battle)
