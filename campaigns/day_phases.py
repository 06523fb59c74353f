"""What happens at the end of a day. Apps register their phases in `ready()`, and `theater.time.clock` runs them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from campaigns.access import Seat
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign
from rulesets.core.calendar import Date
from rulesets.core.text import Text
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


class AfterDay(NamedTuple):
    run: Callable[[Seat], Text]
    stops_at: Callable[[Campaign, int], tuple[int, Text] | None]
    is_settled: Callable[[Campaign], bool] | None


AFTER_DAY: list[AfterDay] = []


def register_after_day(
    run: Callable[[Seat], Text],
    stops_at: Callable[[Campaign, int], tuple[int, Text] | None],
    is_settled: Callable[[Campaign], bool] | None = None,
) -> None:
    """Register something that happens as a day begins, and that may stop time.

    `run` is called in the transaction of the day that has just passed, with the campaign already on the new day. It
    may write chronicle entries, and returns a reason for time to stop, or "".

    `stops_at` foretells that for a preview of so many days: it returns the days until the first stop, from 1, with the
    reason, or None.

    `is_settled` says whether nothing is waiting any more. Without it, only the GM can resume a scheduled advance that
    `run` has paused.
    """
    if (hook := AfterDay(run, stops_at, is_settled)) not in AFTER_DAY:
        AFTER_DAY.append(hook)


def run_after_day(seat: Seat) -> list[tuple[AfterDay, Text]]:
    """Run every hook, and return those that stop time, each with its reason."""
    return [(hook, reason) for hook in AFTER_DAY if (reason := hook.run(seat))]


def first_stop(campaign: Campaign, days: int) -> tuple[int, list[Text]] | None:
    """Return the days until time first stops, with every reason, or None if it does not within so many days."""
    stops = [stop for hook in AFTER_DAY if (stop := hook.stops_at(campaign, days)) and 0 < stop[0] <= days]
    if not stops:
        return None
    soonest = min(ahead for ahead, _reason in stops)
    return soonest, [reason for ahead, reason in stops if ahead == soonest]


def is_settled(campaign: Campaign) -> bool:
    return all(hook.is_settled(campaign) for hook in AFTER_DAY if hook.is_settled)


ON_NEW_DAY: list[Callable[[Seat, Recorder], None]] = []
"""Functions that change records as a day begins. What they do is undone along with the passing of time."""
