from campaigns.models.campaign import Campaign, Membership, Record, Versioned, between, new_key
from campaigns.models.chronicle import ChronicleEntry, LedgerLine, Passage
from campaigns.models.faction import Faction, Penalty, Settlement
from campaigns.models.job import Job
from campaigns.models.user import OwnerLink, User

__all__ = [
    "Campaign",
    "ChronicleEntry",
    "Faction",
    "Job",
    "LedgerLine",
    "Membership",
    "OwnerLink",
    "Passage",
    "Penalty",
    "Record",
    "Settlement",
    "User",
    "Versioned",
    "between",
    "new_key",
]
