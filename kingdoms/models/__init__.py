from kingdoms.models.entry import BuildingEntry, EventEntry, ImprovementEntry, KingdomEntry, catalogue_of
from kingdoms.models.kingdom import Kingdom
from kingdoms.models.turn import Proposal, TurnDraft

__all__ = [
    "BuildingEntry",
    "EventEntry",
    "ImprovementEntry",
    "Kingdom",
    "KingdomEntry",
    "Proposal",
    "TurnDraft",
    "catalogue_of",
]
