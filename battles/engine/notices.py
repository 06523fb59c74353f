"""Lines of a battle's log that come from the app, and not from the battle's rules."""

from collections.abc import Iterable, Mapping

from battles.engine import serialization
from battles.models import Battle
from campaigns.models import Membership
from rulesets.core.events import Event, Fact, Wording
from rulesets.core.text import phrase
from rulesets.core.visibility import ORDERS, PUBLIC, SecretTag

ORDERS_CHANGED = "gm-changed-orders"
WORDINGS = {
    ORDERS_CHANGED: Wording(phrase("The GM changed the orders of {force}."), tone="gm"),
    "deadline-passed": Wording(phrase("The deadline passed, and play went on by itself."), tone="gm"),
    "no-orders-sent": Wording(phrase("No orders came from {players} for {force}."), tone="gm"),
    "no-dice-sent": Wording(phrase("No dice came from {players} for {force}."), tone="gm"),
}


def deadline_passed(
    silent: Iterable[str], players: Mapping[str, list[Membership]], names: Mapping[str, str], *, of_dice: bool
) -> list[Event]:
    """Return the events that say that a deadline passed, and whose `silent` forces had not answered."""
    events = [Event("deadline-passed", PUBLIC)]
    for force in silent:
        facts = {"players": ", ".join(map(str, players[force])), "force": names[force]}
        tagged = {name: Fact(value, SecretTag(force)) for name, value in facts.items()}
        events.append(Event("no-dice-sent" if of_dice else "no-orders-sent", SecretTag(force), tagged))
    return events


def changed_by_gm(battle: Battle) -> dict[str, set[str]]:
    """Return, by force, the fields of the coming orders that the GM has changed over their player's head."""
    return {
        event.reveals.force: set(str(event.facts["fields"].value).split("\n"))
        for event in serialization.events(battle.notices)
        if event.kind == ORDERS_CHANGED and event.reveals
    }


def note_changed_orders(battle: Battle, changed: Mapping[str, Iterable[str]], *, by_gm: bool) -> None:
    """Note which orders the GM has just changed, or forget those that a player has changed since."""
    battle.refresh_from_db(fields=["notices"])
    before = changed_by_gm(battle)
    after = dict(before)
    for force, fields in changed.items():
        known = before.get(force, set())
        after[force] = known | set(fields) if by_gm else known - set(fields)
    after = {force: fields for force, fields in after.items() if fields}
    if after != before:
        names = battle.rules.forces(battle.state())
        events = [event for event in serialization.events(battle.notices) if event.kind != ORDERS_CHANGED]
        for force, noted in after.items():
            facts = {"force": Fact(names[force], SecretTag(force)), "fields": Fact("\n".join(sorted(noted)))}
            events.append(Event(ORDERS_CHANGED, SecretTag(force, ORDERS), facts))
        battle.notices = serialization.as_json(events)
        battle.save(update_fields=["notices"])
