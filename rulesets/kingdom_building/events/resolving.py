"""Playing an event from its data: its changes, its checks, and what follows from them."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rulesets.core.dice import Roll
from rulesets.core.modifiers import Modifier
from rulesets.core.text import Text
from rulesets.kingdom_building import land, sheet
from rulesets.kingdom_building.entries import AMOUNT, EVENT_STATS, EventType, Outcome
from rulesets.kingdom_building.glossary import STATS
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Ongoing

MOST_EXPLOSIONS = 50


def entry_of(play: Play, event: Ongoing) -> EventType:
    return play.kingdom.catalogue.events[event.slug]


def roll_amount(play: Play, amount: str, rolls: list[Roll], about: Text = "") -> int:
    """Work out an amount such as -1d4, adding its dice to `rolls`."""
    parts = AMOUNT.fullmatch(amount)
    assert parts
    if parts["fixed"]:
        return int(amount)
    sides = int(parts["sides"])
    thrown = [play.roll("event-amount", sides, int(parts["dice"] or 1), about=about)]
    while parts["explodes"] and thrown[-1].value == sides and len(thrown) < MOST_EXPLOSIONS:
        thrown.append(play.roll("event-amount", sides, about=about))
    rolls += thrown
    return sum(roll.value for roll in thrown) * (-1 if parts["sign"] == "-" else 1)


def change(play: Play, event: Ongoing, amounts: Mapping[str, str | int], *, is_brief: bool = False) -> None:
    """Make an event's changes. A harmful event's changes to scores last a turn, unless the option says otherwise."""
    rolls: list[Roll] = []
    changes = {
        stat: roll_amount(play, str(amounts[stat]), rolls, STATS[stat]) for stat in EVENT_STATS if stat in amounts
    }
    stays = entry_of(play, event).is_good or play.kingdom.options.event_effects == "lasting"
    if changes:
        play.change(f"event:{event.slug}", changes, town=event.town, turns=int(is_brief or not stays), rolls=rolls)


def apply(play: Play, event: Ongoing, outcome: Outcome) -> None:
    change(play, event, outcome.changes)
    change(play, event, outcome.brief, is_brief=True)


def begin(play: Play, event: Ongoing) -> None:
    """Make the changes that come before any check."""
    apply(play, event, entry_of(play, event).always)


def _things_there(play: Play, event: Ongoing) -> Counter[str]:
    """Count the buildings and improvements where an event falls, which may be the whole kingdom."""
    kingdom = play.kingdom
    found: Counter[str] = Counter()
    for town in kingdom.own_towns:
        if town.key == event.town or town.hex in event.hexes or not (event.town or event.hexes):
            found.update(building.slug for building in town.working)
            found["squatters"] += sum(len(district.squatted) for district in town.districts)
    ours = land.claimed(kingdom)
    found.update(slug for name in event.hexes if name in ours for slug in ours[name].improvements)
    return found


def passes(play: Play, event: Ongoing, score: str, extra: Sequence[Modifier] = ()) -> bool:
    """Roll one of an event's checks."""
    kingdom = play.kingdom
    parts = list(extra)
    if bonuses := entry_of(play, event).check_bonuses:
        there = _things_there(play, event)
        parts.append(Modifier("surroundings", sum(bonus * there[slug] for slug, bonus in bonuses.items())))
    if event.stage == "continuing":
        parts += sheet.total(kingdom, "continuing_checks").parts
    ours = land.claimed(kingdom)
    parts.append(Modifier("cut-off", -max((ours[name].turns_apart for name in event.hexes if name in ours), default=0)))
    return play.check(score, "event-check", parts, duty="event").passed


def count_failures(play: Play, event: Ongoing, extra: Sequence[Modifier] = ()) -> int:
    return sum(not passes(play, event, score, extra) for score in entry_of(play, event).checks)


def go_on(play: Play, event: Ongoing) -> None:
    play.kingdom.ongoing += (replace(event, stage="continuing"),)
    play.tell("event-goes-on")


def expect(play: Play, event: Ongoing) -> None:
    """Remember that an event that is over still expects something of the kingdom by the next Event phase."""
    play.kingdom.ongoing += (replace(event, stage="awaiting"),)


def conclude(play: Play, event: Ongoing, failures: int) -> None:
    """Apply what follows from this many failed checks, and keep the event if it goes on."""
    outcomes = entry_of(play, event).outcomes
    outcome = outcomes[min(failures, len(outcomes) - 1)] if outcomes else Outcome()
    apply(play, event, outcome)
    if outcome.goes_on:
        go_on(play, event)
    elif event.stage == "continuing":
        play.tell("event-ends")


def resolve(play: Play, event: Ongoing, extra: Sequence[Modifier] = ()) -> int:
    """Play all that an event's data says, and return the number of checks that failed."""
    begin(play, event)
    failures = count_failures(play, event, extra)
    conclude(play, event, failures)
    return failures
