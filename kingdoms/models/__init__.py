from kingdoms.models.entry import BuildingEntry, EventEntry, ImprovementEntry, KingdomEntry, catalogue_of
from kingdoms.models.kingdom import Kingdom
from kingdoms.models.turn import Proposal, TurnDraft
from kingdoms.models.war import Demand, Mission

__all__ = [
    "BuildingEntry",
    "Demand",
    "EventEntry",
    "ImprovementEntry",
    "Kingdom",
    "KingdomEntry",
    "Mission",
    "Proposal",
    "TurnDraft",
    "catalogue_of",
]
