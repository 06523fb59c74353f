"""The phase that is due, played from its draft as far as the known dice and answers take it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from campaigns.access import Seat
from campaigns.history.recorder import Recorder
from kingdoms import storage
from kingdoms.models import Kingdom, Proposal, TurnDraft
from kingdoms.plan import services as plan
from rulesets.core.dice import Dice, DiceNeeded, Die, Roll
from rulesets.kingdom_building import turn
from rulesets.kingdom_building.orders.kinds import IncomeOrder
from rulesets.kingdom_building.play import AnswerNeeded, Play, Question

APPROVED = "approved"
"""The key of the answer that lists the approved orders. Without it, the whole plan is tried."""
ENFORCE = "enforce"


class PhaseDice(Dice):
    def _known_roll(self, die: Die) -> Roll | None:
        """Forget a roll that was kept for a die of another shape: after an undo, another event may come."""
        known = self.known.get(die.name)
        return known if known and known.die == die else None


@dataclass
class Attempt:
    """How far a phase got. With no `die` and no `question`, it got to its end."""

    play: Play
    die: Die | None = None
    question: Question | None = None
    done: list[Proposal] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return not (self.die or self.question)


def _proposals(record: Kingdom, draft: TurnDraft) -> list[Proposal]:
    found = Proposal.current(record.campaign).filter(faction=record.faction)
    return list(found.filter(key__in=draft.answers[APPROVED].split()) if APPROVED in draft.answers else found)


def attempt(record: Kingdom, draft: TurnDraft, asks: Callable[[Die], bool] | None) -> Attempt:
    """Play the due phase in memory, up to the first die that `asks` wants, or the first question.

    With no `asks`, nobody is there: every die is rolled, and every question takes its default.
    """
    kingdom = record.for_orders()
    if not kingdom.turn.phase:
        turn.open_turn(kingdom)
    if ENFORCE in draft.answers:
        kingdom.enforces = bool(draft.answers[ENFORCE])
    found = Attempt(Play(kingdom, PhaseDice(draft.known_rolls, asks=asks), draft.answers, is_attended=bool(asks)))
    play = found.play
    play.tell(f"{draft.phase}-phase", kingdom=kingdom.name, number=kingdom.turn.number)
    try:
        if draft.phase == "edicts":
            found.done = plan.play_orders(play, record.faction, _proposals(record, draft))
            if not found.done:
                play.tell("no-edicts")
        elif draft.phase == "income":
            trades = (each for each in _proposals(record, draft) if isinstance(each.order, IncomeOrder))
            found.done = plan.play_orders(play, record.faction, trades)
        turn.play_phase(play)
    except DiceNeeded as stop:
        found.die = stop.dice[0]
    except AnswerNeeded as stop:
        found.question = stop.question
    return found


def commit(seat: Seat, recorder: Recorder, record: Kingdom, finished: Attempt) -> None:
    """Save a phase that has been played to its end."""
    if finished.play.kingdom.turn.number != record.in_rules.turn.number:
        record.played_until += 1
        record.drafts.filter(turn__lt=record.in_rules.turn.number).delete()
    storage.save(recorder, record, finished.play)
    plan.finish(seat, recorder, record.faction, finished.done)
