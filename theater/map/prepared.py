"""Calling off the battles that were prepared for a meeting which has since broken up."""

from battles.engine import meetings
from campaigns.history.recorder import Recorder
from rulesets.core.events import Event, Fact


def call_off_lapsed(recorder: Recorder) -> None:
    """Remove the prepared battles whose sides have parted, within the same change, so that undo brings them back.

    A battle that holds the GM's notes, or a heroes' fight, is kept, and its page says that the sides have parted.
    """
    for battle in meetings.prepared_on_the_map(recorder.entry.campaign).filter(notes=""):
        if meetings.has_lapsed(battle) and not battle.heroes_fights.filter(retired=False).exists():
            recorder.update_all([(battle, {"retired": True})])
            recorder.record_events([Event("called-off", facts={"battle": Fact(battle.name)})], {})
