"""Who a text is written for. It may hold only what every one of them may see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from campaigns.access import Seat
from campaigns.fog import Fog
from campaigns.models import Campaign, Faction, Membership, User
from rulesets.core.events import Event, SeenEvent, Wording, is_visible, seen_events
from rulesets.core.modifiers import Glossary
from rulesets.core.visibility import PUBLIC, Viewer, shared_by


@dataclass(frozen=True)
class Audience:
    campaign: Campaign
    readers: Sequence[Viewer]
    user: User | None = None
    """The one reader, where the text is only theirs, so that it can hold their private journal."""

    @classmethod
    def of_seat(cls, seat: Seat) -> "Audience":
        return cls(seat.campaign, [seat.viewer], seat.user)

    @classmethod
    def of_players(cls, fog: Fog, side: Faction | None = None) -> "Audience":
        """Make the audience of all the players, or of one side's. Where there are none, a newcomer stands for them."""
        players = [player for player in fog.players if not side or side.key in fog.sides_of(player)]
        newcomer = Membership(charges=[side.key] if side else [])
        return cls(fog.campaign, [fog.viewer(player) for player in players or [newcomer]])

    @cached_property
    def viewer(self) -> Viewer:
        return self.readers[0] if len(self.readers) == 1 else shared_by(self.readers)

    def seen(self, events: Sequence[Event], wordings: Mapping[str, Wording], glossary: Glossary) -> list[SeenEvent]:
        """Return the events that every reader knows of, even if each knows of it as a secret of their own side."""
        known = [
            replace(event, reveals=PUBLIC)
            for event in events
            if event.kind in wordings and all(is_visible(event, wordings[event.kind], each) for each in self.readers)
        ]
        return seen_events(known, wordings, glossary, self.viewer)
