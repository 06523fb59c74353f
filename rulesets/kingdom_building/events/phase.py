"""The Event phase: what ends, what goes on, and what comes."""

from msgspec.structs import replace

from rulesets.core.events import Named
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building import land
from rulesets.kingdom_building.entries import EventType
from rulesets.kingdom_building.events import specials
from rulesets.kingdom_building.events.places import IN_A_TOWN, ON_A_HEX, still_ours
from rulesets.kingdom_building.events.resolving import resolve
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Effect, Kingdom, Ongoing

NONE = "none"
CHOICE = "event"
"""The key of the answer by which the GM chooses the event: a slug, `NONE`, or nothing to have it rolled."""
WITH_ANOTHER = {
    **dict.fromkeys((1, 2), "natural-blessing"),
    **dict.fromkeys((3, 4), "good-weather"),
    97: "bandit-activity",
    98: "squatters",
    99: "monster-attack",
    100: "vandals",
}
"""The rolls for an event's kind that bring one event, and another roll."""
TABLES_UP_TO = ((25, "A"), (50, "B"), (75, "C"), (96, "D"))
MOST_ROLLS = 30


def event_chance(kingdom: Kingdom) -> int:
    return 25 if kingdom.had_event else 75


def _remove_effects(play: Play, ended: list[Effect]) -> None:
    kingdom = play.kingdom
    for source in dict.fromkeys(effect.source for effect in ended):
        # An event that goes on renews its changes, so to the table they have not ended.
        if all(source != f"event:{each.slug}" for each in play.kingdom.ongoing if each.stage == "continuing"):
            play.tell("effect-ended", what=Named(source))
    kingdom.effects = tuple(each for each in kingdom.effects if not any(each is effect for effect in ended))


def _end_effects(play: Play) -> list[Effect]:
    """End what lasted a turn, but for bonuses against continuing events, which are returned: they are needed next."""
    kingdom = play.kingdom
    due = [each for each in kingdom.effects if each.turns == 1]
    spared = [each for each in due if each.gives.keys() == {"continuing_checks"}]
    _remove_effects(play, [each for each in due if each not in spared])
    kingdom.effects = tuple(replace(each, turns=each.turns - 1) if each.turns > 1 else each for each in kingdom.effects)
    for town in kingdom.towns:
        if town.finds:
            kingdom.put_town(replace(town, finds=()))
    return spared


def _play(play: Play, event: Ongoing) -> None:
    kingdom = play.kingdom
    place = kingdom.town(event.town).name if event.town else ", ".join(event.hexes)
    kind = "event-continues" if event.stage == "continuing" else "event"
    play.tell(kind, what=Named(f"event:{event.slug}"), story=Named(f"story:{event.slug}"), place=place or None)
    specials.SPECIALS.get(event.slug, resolve)(play, event)
    play.is_settled = False


def _play_ongoing(play: Play) -> None:
    kingdom = play.kingdom
    earlier, kingdom.ongoing = kingdom.ongoing, ()
    for each in earlier:
        # One event can take the land on which the next one lies.
        if not (event := still_ours(kingdom, each)):
            continue
        if event.stage == "continuing":
            if specials.suits_kingdom(kingdom, kingdom.catalogue.events[event.slug]):
                _play(play, event)
        elif judge := specials.JUDGMENTS.get(event.slug):
            judge(play, event)


def _placed(play: Play, entry: EventType, *, in_a_town: bool, elsewhere: tuple[Ongoing, ...] = ()) -> Ongoing | None:
    """Choose where an event falls, away from those in `elsewhere`. Return None if it cannot apply."""
    kingdom = play.kingdom
    if not specials.suits_kingdom(kingdom, entry):
        return None
    if in_a_town or entry.needs_one_of or entry.slug in IN_A_TOWN:
        struck = {name for each in elsewhere for name in (each.town, *each.hexes) if name}
        suited = [
            town
            for town in kingdom.own_towns
            if not {town.key, town.hex} & struck and specials.suits_town(kingdom, entry, town)
        ]
        town = play.pick(suited) if suited else None
        return Ongoing(entry.slug, town.key, (town.hex,) if town.hex else ()) if town else None
    if entry.slug not in ON_A_HEX:
        return Ongoing(entry.slug)
    names = [name for name in land.claimed(kingdom) if not any(name in each.hexes for each in elsewhere)]
    return Ongoing(entry.slug, hexes=(play.pick(names),)) if names else None


def _is_for_towns(entry: EventType) -> bool:
    return entry.rolls.keys() <= {"C", "D"}


def table_of(kingdom: Kingdom, table: str) -> list[EventType]:
    """List a table's events, one for each face of its die. Homebrew events add faces beyond 100."""
    entries = sorted(
        (each for each in kingdom.catalogue.events.values() if table in each.rolls),
        key=lambda each: (each.rolls[table], each.slug),
    )
    return [each for each in entries for _face in range(each.rolls[table][0], each.rolls[table][1] + 1)]


def _roll_events(play: Play) -> None:
    kingdom = play.kingdom
    played: list[Ongoing] = []
    for _roll in range(MOST_ROLLS):
        kind = play.roll("event-kind", 100).value
        if slug := WITH_ANOTHER.get(kind):
            entry = kingdom.catalogue.events[slug]
            in_a_town = _is_for_towns(entry)
        else:
            table = next(table for last, table in TABLES_UP_TO if kind <= last)
            if not (faces := table_of(kingdom, table)):
                continue
            entry = faces[play.roll("event-table", len(faces)).value - 1]
            in_a_town = table in "CD"
        same = tuple(each for each in played if each.slug == entry.slug)
        if same and entry.is_good:
            return
        if event := _placed(play, entry, in_a_town=in_a_town, elsewhere=same):
            played.append(event)
            _play(play, event)
            if not slug:
                return


def _play_chosen(play: Play, slug: str) -> None:
    entry = play.kingdom.catalogue.event(slug)
    event = _placed(play, entry, in_a_town=_is_for_towns(entry))
    needs_nothing = slug not in specials.SPECIALS and not entry.needs_one_of
    if not (event or needs_nothing):
        raise Refusal(phrase("{event} cannot happen to this kingdom as it is.", event=entry.name))
    _play(play, event or Ongoing(slug))


def play_events(play: Play) -> None:
    kingdom = play.kingdom
    spared = _end_effects(play)
    _play_ongoing(play)
    _remove_effects(play, spared)
    chosen = play.answers.get(CHOICE, "")
    if chosen:
        kingdom.had_event = chosen != NONE
    else:
        kingdom.had_event = play.roll("event-chance", 100).value <= event_chance(kingdom)
    if not kingdom.had_event:
        play.tell("no-event")
    elif chosen:
        _play_chosen(play, chosen)
    else:
        _roll_events(play)
