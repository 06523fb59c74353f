"""The captives that one seat may know of."""

from dataclasses import dataclass
from typing import Any

from armies.models import Casualties
from campaigns.access import Seat
from campaigns.models import Faction
from campaigns.web.actions import offered
from commanders.models import Commander
from kingdoms.captives.actions import FOR_COMMANDERS, FOR_PRISONERS, prisoners_words
from kingdoms.models import Demand
from rulesets.core.text import Text


@dataclass(frozen=True)
class Captive:
    key: str
    name: Text
    side: Faction
    captor: Faction
    actions: list[tuple[str, Any]]
    """The choices that this seat has."""
    demand: Demand | None

    @property
    def asked(self) -> Any:
        """Return the title of what a player has asked for."""
        return dict(self.actions).get(self.demand.action) if self.demand else None


def captives(seat: Seat) -> list[Captive]:
    """List the commanders and the prisoners that the seat's sides hold, or have lost."""
    campaign = seat.campaign
    if not campaign.war_rules.captives:
        return []
    held: list[Commander | Casualties] = [
        each
        for records in (campaign.commander_set, campaign.casualties_set)
        for each in records.filter(retired=False, captor__isnull=False).prefetch_related("faction", "captor")
    ]
    demands = {each.subject: each for each in Demand.current(campaign)} if held else {}
    found = []
    for each in held:
        assert each.captor
        name, actions = (
            (prisoners_words(each), FOR_PRISONERS) if isinstance(each, Casualties) else (each.name, FOR_COMMANDERS)
        )
        if seat.is_on(each.captor):
            found.append(
                Captive(each.key, name, each.faction, each.captor, offered(actions, each), demands.get(each.key))
            )
        elif seat.is_on(each.faction):
            found.append(Captive(each.key, name, each.faction, each.captor, [], None))
    return found
