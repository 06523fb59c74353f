"""Lines of a battle's log that come from the app, and not from the battle's rules."""

from collections.abc import Iterable, Mapping

from campaigns.models import Membership
from rulesets.core.events import Event, Fact, Wording
from rulesets.core.text import phrase
from rulesets.core.visibility import PUBLIC, SecretTag

WORDINGS = {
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
