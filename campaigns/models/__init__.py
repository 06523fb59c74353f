from campaigns.models.campaign import Campaign, Record, Versioned, between, new_key
from campaigns.models.chronicle import ChronicleEntry, LedgerLine, Passage
from campaigns.models.faction import Faction, Penalty, Revelation, Settlement
from campaigns.models.job import Job
from campaigns.models.pictures import Portrait
from campaigns.models.table import Disclosure, Link, Membership
from campaigns.models.user import Attempt, OwnerLink, User

__all__ = [
    "Attempt",
    "Campaign",
    "ChronicleEntry",
    "Disclosure",
    "Faction",
    "Job",
    "LedgerLine",
    "Link",
    "Membership",
    "OwnerLink",
    "Passage",
    "Penalty",
    "Portrait",
    "Record",
    "Revelation",
    "Settlement",
    "User",
    "Versioned",
    "between",
    "new_key",
]
