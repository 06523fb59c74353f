"""What the due phase is waiting for, and from whom."""

from functools import cached_property

from campaigns.models import Membership
from kingdoms import log
from kingdoms.access import KingdomView
from kingdoms.models import TurnDraft
from kingdoms.turn import phase
from rulesets.core.dice import Die
from rulesets.core.events import LogLine
from rulesets.core.text import Refusal, Text
from rulesets.kingdom_building import leaders
from rulesets.kingdom_building.glossary import PURPOSES
from rulesets.kingdom_building.orders.kinds import IncomeOrder
from rulesets.kingdom_building.play import CHANCE, Check, Question

EVENT_CHECK = "event-check"


class Waiting:
    """The due phase as one seat finds it."""

    def __init__(self, kingdom: KingdomView) -> None:
        self.kingdom = kingdom
        self.seat = kingdom.seat
        self.draft = kingdom.draft
        self.phase = self.draft.phase
        self.refusal: Text = ""
        self.attempt: phase.Attempt | None = None
        try:
            self.attempt = self._attempt()
        except Refusal as refusal:
            self.refusal = refusal.reason

    @cached_property
    def needs_approval(self) -> bool:
        """Say whether the phase begins by carrying out orders of the plan, which someone must approve."""
        if self.phase == "income":
            return any(isinstance(trial.order, IncomeOrder) for _each, trial in self.kingdom.basket.ready)
        return self.phase == "edicts"

    def _attempt(self) -> phase.Attempt | None:
        """Replay a phase that has been started. Of another, find only the first die, which can be typed at once."""
        draft = self.draft
        if not draft.is_started:
            if self.needs_approval:
                return None
            draft = TurnDraft(phase=self.phase)
        return phase.attempt(self.kingdom.record, draft, lambda die: die.purpose != CHANCE)

    @property
    def die(self) -> Die | None:
        die = self.attempt.die if self.attempt else None
        # An event's check comes only once the table has been told of the event.
        is_early = die and not self.draft.is_started and self.phase == "event" and die.purpose != "event-chance"
        return None if is_early else die

    @property
    def question(self) -> Question | None:
        return self.attempt.question if self.attempt and self.draft.is_started else None

    @property
    def check(self) -> Check | None:
        return self.attempt.play.coming if self.attempt and self.die else None

    @property
    def purpose(self) -> Text:
        if not (self.attempt and self.die):
            return ""
        return self.attempt.play.rolling_for or PURPOSES[self.die.purpose]

    @property
    def role(self) -> Text:
        """Name the role that rolls the die, unless it is the GM's, or vacant."""
        is_held = self.die and self.die.force in leaders.present(self.kingdom.state)
        return self.kingdom.glossary(f"role:{self.die.force}").name if self.die and is_held else ""

    @cached_property
    def players(self) -> list[Membership]:
        """List the players whose die it is."""
        return self.kingdom.players_of(self.die.force) if self.die else []

    @property
    def is_own_die(self) -> bool:
        return self.seat.member in self.players

    @property
    def may_act(self) -> bool:
        if self.seat.is_gm or self.is_own_die:
            return True
        if not self.kingdom.may_carry_out:
            return False
        is_leaders_choice = self.question and self.question.key.startswith(("lose", "demand", "feast"))
        return bool(is_leaders_choice) or (self.needs_approval and not self.draft.is_started)

    @property
    def may_type(self) -> bool:
        return self.seat.is_gm or self.seat.campaign.players_type_dice

    @property
    def lines(self) -> list[LogLine]:
        """List what has happened so far in a phase that has been started."""
        if not (self.attempt and self.draft.is_started):
            return []
        return log.lines_of(self.attempt.play.events[1:], self.kingdom.state.catalogue, self.seat.viewer)
