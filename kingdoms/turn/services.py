"""Playing a phase, starting it again, taking steps back, and rolling a check outside the turn."""

from dataclasses import dataclass

from battles.engine.serialization import as_json
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.undo import undo
from campaigns.models import ChronicleEntry
from kingdoms import storage
from kingdoms.access import KingdomView
from kingdoms.change_types import CHECKED, PHASES
from kingdoms.models import TurnDraft
from kingdoms.turn import phase
from kingdoms.turn.waiting import EVENT_CHECK, Waiting
from rulesets.core.dice import Dice, Die, complete_rolls
from rulesets.core.events import Event
from rulesets.core.modifiers import Modifier
from rulesets.core.text import Refusal, phrase, require_one_of
from rulesets.kingdom_building.events.phase import CHOICE
from rulesets.kingdom_building.play import CHANCE, PARTY, Play
from rulesets.kingdom_building.tables import ADVENTURERS, SCORES


@dataclass(frozen=True)
class Move:
    """What someone sent from the turn's page."""

    seen: str
    """The draft that the page showed."""
    die: int | None = None
    answer: str = ""
    help: str = ""
    event: str = ""
    enforce: bool = False
    plan: str = ""
    """The digest of the plan that the page showed."""
    rolls_the_rest: bool = False


def _start(waiting: Waiting, move: Move) -> None:
    answers = waiting.draft.answers = {phase.APPROVED: ""}
    if waiting.needs_approval:
        basket = waiting.kingdom.basket
        if move.plan != basket.digest:
            raise Refusal(phrase("The plan changed just now, so nothing was done. Look it over, and approve it again."))
        answers[phase.APPROVED] = " ".join(proposal.key for proposal, _trial in basket.ready)
    if waiting.seat.is_gm:
        if waiting.phase == "upkeep":
            answers[phase.ENFORCE] = "yes" if move.enforce else ""
        if waiting.phase == "event":
            answers[CHOICE] = move.event


def _take(waiting: Waiting, move: Move) -> None:
    """Put a move's die or answer in the draft."""
    draft = waiting.draft
    die, question, check = waiting.die, waiting.question, waiting.check
    if not draft.is_started:
        _start(waiting, move)
    if move.help and check and check.help_key and waiting.seat.is_gm:
        require_one_of(move.help, (PARTY, *map(str, ADVENTURERS)), phrase("choice"))
        draft.answers[check.help_key] = move.help
    elif question:
        require_one_of(move.answer, question.choices, phrase("choice"))
        draft.answers[question.key] = move.answer
    elif die:
        typed = move.die if waiting.may_type else None
        kept = [roll for roll in draft.known_rolls if roll.die.name != die.name or (typed is None and roll.die == die)]
        if all(roll.die != die for roll in kept):
            kept += complete_rolls([die], {die: typed})
        draft.rolls = as_json(kept)
        draft.types_dice |= typed is not None and waiting.seat.is_gm


def play(*, seat: Seat, kingdom: str, move: Move) -> None:
    """Take a move, and play the due phase on until it ends or needs someone else."""
    with chronicle.writing(seat.campaign):
        record = storage.locked_kingdom(seat, kingdom)
        view = KingdomView(seat, record)
        waiting = Waiting(view) if record.phase else None
        if not (waiting and waiting.may_act and move.seen == str(waiting.draft)):
            raise chronicle.Stale
        _take(waiting, move)
        draft = waiting.draft

        def asks(die: Die) -> bool:
            if die.purpose == CHANCE or (move.rolls_the_rest and seat.is_gm):
                return False
            # An event's check always waits, since the table may want to hire help or send the party.
            return draft.types_dice or die.purpose == EVENT_CHECK or bool(view.players_of(die.force))

        played = phase.attempt(record, draft, asks)
        draft.rolls = as_json(list(played.play.dice.known.values()))
        draft.is_started = not played.is_complete
        draft.types_dice &= draft.is_started
        draft.version += 1
        draft.save()
        if played.is_complete:
            with chronicle.change(seat, PHASES[draft.phase], record) as recorder:
                phase.commit(seat, recorder, record, played)


def restart(*, seat: Seat, kingdom: str, seen: str) -> None:
    """Forget the due phase's dice and answers."""
    with chronicle.writing(seat.campaign):
        draft = TurnDraft.of(storage.locked_kingdom(seat, kingdom))
        if seen != str(draft):
            raise chronicle.Stale
        draft.is_started = draft.types_dice = False
        draft.rolls = []
        draft.version += 1
        draft.save()


def undo_back_to(*, seat: Seat, kingdom: str, entry: ChronicleEntry) -> None:
    """Undo an entry of a kingdom's turns, with all that was played there after it. Do all of it, or none."""
    with chronicle.writing(seat.campaign):
        played = ChronicleEntry.current(seat.campaign).filter(
            pk__gte=entry.pk, deed__in=chronicle.change_types_of("kingdom"), mentions__contains=f" {kingdom} "
        )
        if entry not in played:
            raise chronicle.Stale
        for each in played:
            undo(seat=seat, entry=each)
        TurnDraft.objects.filter(kingdom__campaign=seat.campaign, kingdom__key=kingdom).update(is_started=False)


def roll_check(*, seat: Seat, kingdom: str, score: str, modifier: int, die: int | None, key: str) -> list[Event]:
    """Roll a check that the GM has called for, and return what happened. A second press with this key does nothing."""
    require_one_of(score, SCORES, phrase("score"))
    with chronicle.writing(seat.campaign):
        if ChronicleEntry.within(seat.campaign).filter(key=key).exists():
            return []
        record = storage.locked_kingdom(seat, kingdom)
        checking = Play(record.in_rules.fork())
        if die is not None:
            checking.dice = Dice([Die(checking.roller(score), "own").showing(die, typed=True)])
        checking.check(score, "own", [Modifier("circumstances", modifier)])
        with chronicle.change(seat, CHECKED, record, always=True) as recorder:
            recorder.entry.key = key
            recorder.record_events(checking.events, {record.key: record.faction.name})
        return checking.events
