"""What happens at the end of a day. Apps register their phases in `ready()`, and `theater.time.clock` runs them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from rulesets.core.calendar import Date
from rulesets.kingdom.campaign.day import CampaignDay


class Phase(NamedTuple):
    order: int
    """The phase with the lowest order runs first."""
    every: Literal["day", "week", "turn"]
    run: Callable[[CampaignDay], None]


_phases: set[Phase] = set()


def register(*phases: Phase) -> None:
    _phases.update(phases)


def due_on(date: Date) -> list[Phase]:
    """List the phases that end this day, in order."""
    is_due = {"day": True, "week": date.ends_week, "turn": date.ends_turn}
    return sorted((phase for phase in _phases if is_due[phase.every]), key=lambda phase: phase.order)
