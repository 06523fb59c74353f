"""The modifiers and the continuing events of a Kingdom-Manager save."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulesets.core.text import phrase
from rulesets.kingdom_building import land
from rulesets.kingdom_building.events import troubles
from rulesets.kingdom_building.events.places import IN_A_TOWN, ON_A_HEX, still_ours
from rulesets.kingdom_building.files.lenient import Part, slug_of
from rulesets.kingdom_building.state import Effect, Kingdom, Ongoing
from rulesets.kingdom_building.tables import SCORES
from rulesets.kingdom_building.validation import MOST_EFFECTS

MOST_EVENTS = 100
RESOURCES = "map-resources"
"""The id of the modifier in which a save keeps what its resource hexes add to improvements."""


def read_modifiers(save: Part, kingdom: Kingdom) -> Iterator[Effect]:
    # One place is kept for the modifier that the land may need.
    for part in save.parts("modifiers", MOST_EFFECTS - 1):
        if part.text("id") == RESOURCES and kingdom.map:
            continue  # Our sheet works this out from the hexes.
        part.place = label = part.text("label") or "?"
        gives = {stat: amount for stat in (*SCORES, "consumption") if (amount := part.number(stat, -9999, 9999))}
        # One that lasts as long as an event is renewed by that event.
        turns = int(bool(part.text("until")))
        if ends := part.number("expiresTurn", 0, kingdom.turn.number + 9999):
            turns = max(1, ends - kingdom.turn.number)
        part.close("eventId", "turn")
        if gives:
            yield Effect(f"named:{label}", gives, turns=turns)


def _located(kingdom: Kingdom, slug: str, location: str, places: dict[str, str]) -> Ongoing | None:
    """Put an event in the settlement or the hex that its location names, if there is one."""
    name = places.get(location.casefold(), "")
    if town := next((each for each in kingdom.own_towns if each.key == name), None):
        return Ongoing(slug, town.key, (town.hex,) if town.hex else (), "continuing")
    return Ongoing(slug, hexes=(name,), stage="continuing") if name in land.claimed(kingdom) else None


def _event(part: Part, kingdom: Kingdom, places: dict[str, str]) -> Ongoing | None:
    names = (part.text("eventId"), part.text("name"))
    part.place = names[1] or names[0] or "?"
    entry = next(filter(None, (kingdom.catalogue.events.get(slug_of(name)) for name in names)), None)
    is_over = part.text("lasts") in ("once", "next-event")
    if is_over or not (entry and any(outcome.goes_on for outcome in entry.outcomes)):
        part.note(phrase("This event is not one that goes on, and was left out."))
        return None
    location = part.text("location")
    event = _located(kingdom, entry.slug, location, places)
    event = event and still_ours(kingdom, event)
    if not event and entry.slug in (*ON_A_HEX, *IN_A_TOWN):
        seat = kingdom.capital or next(iter(land.claimed(kingdom)), "")
        event = _located(kingdom, entry.slug, "", {"": seat})
        event = event and still_ours(kingdom, event)
        part.note(
            phrase("Its place was not found, so it goes on in the capital.")
            if event
            else phrase("Its place was not found, so it was left out.")
        )
        return event
    if location and not event:
        part.note(phrase("Its place was not found, so it goes on in the whole kingdom."))
    return event or Ongoing(entry.slug, stage="continuing")


def add_events(save: Part, kingdom: Kingdom, places: dict[str, str]) -> None:
    """Give the kingdom its continuing events. `places` has a settlement's key or a hex's name for each location."""
    for part in save.parts("events", MOST_EVENTS):
        if event := _event(part, kingdom, places):
            if event.slug == "squatters":
                event = replace(event, count=next(iter(troubles.empty_lots(kingdom, event.town)), -1))
                troubles.set_squatted(kingdom, event.town, event.count, is_taken=True)
            kingdom.ongoing += (event,)
            part.close("id", "tags", "text", "history", "startedTurn", "handledTurn", "addressedTurn")
