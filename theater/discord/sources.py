"""What a text that the GM sends by hand is about, and whether that has been undone since."""

from typing import NamedTuple

from battles.change_types import SETTLED
from battles.engine import log
from battles.models import Battle, Step
from campaigns.history.chronicle import change_types_of
from campaigns.models import Campaign, ChronicleEntry
from rulesets.core.calendar import MINUTES_A_DAY
from rulesets.core.visibility import Viewer
from theater.story import recaps


class Source(NamedTuple):
    """What a post is about."""

    topic: str
    name: str
    stamp: str = ""
    """For a text that the GM wrote, the step or the entry whose undoing takes it back."""


def of_battle(battle: Battle) -> Source:
    told = [step for turn in log.turns(battle, Viewer()) for step in turn.steps] or battle.step_refs
    return Source("recaps", battle.key, f"step:{told[-1].stamp}" if told else "")


def of_span(campaign: Campaign, days: range) -> Source:
    told_of = [slug for kind in ("time", "kingdom", "war") for slug in change_types_of(kind)] + [SETTLED.slug]
    entries = ChronicleEntry.current(campaign).filter(minute__lt=days.stop * MINUTES_A_DAY, deed__in=told_of)
    stamp = f"entry:{entries.values_list('key', flat=True).first() or ''}"
    turn = campaign.date_of(days.start).turn
    if turn < campaign.today.turn and days == recaps.days_of_turn(campaign, turn):
        return Source("turns", str(turn), stamp)
    return Source("spans", f"{days.start}-{days[-1]}", stamp)


def standing_stamps(campaign: Campaign, stamps: set[str]) -> set[str]:
    """Return those of the stamps of texts by hand that have not been undone."""
    keys = [stamp.removeprefix("entry:") for stamp in stamps]
    entries = ChronicleEntry.current(campaign).filter(key__in=keys).values_list("key", flat=True)
    found = {"entry:", "test", *(f"entry:{key}" for key in entries)}
    if any(stamp.startswith("step:") for stamp in stamps):
        found |= {
            f"step:{each}" for each in Step.objects.filter(battle__campaign=campaign).values_list("stamp", flat=True)
        }
    return stamps & found
