"""Who a text is written for. It may hold only what every one of them may see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.access import Seat
from campaigns.fog import Fog
from campaigns.models import Campaign, Faction, Membership, User
from rulesets.core.events import Event, SeenEvent, Wording, known_to_all, seen_events
from rulesets.core.modifiers import Glossary
from rulesets.core.visibility import OWN, SecretTag, Viewer, shared_by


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

    def is_on_either(self, *sides: str) -> bool:
        """Say whether every reader is on one of the sides with these keys."""
        return all(any(reader.sees(SecretTag(side, OWN)) for side in sides) for reader in self.readers)

    def seen(self, events: Sequence[Event], wordings: Mapping[str, Wording], glossary: Glossary) -> list[SeenEvent]:
        """Return the events that every reader knows of, even if each knows of it as a secret of their own side."""
        return seen_events(known_to_all(events, wordings, self.readers), wordings, glossary, self.viewer)
