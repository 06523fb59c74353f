"""Changes that the GM makes to a treasury, and the labels of its ledger."""

from collections.abc import Mapping
from fractions import Fraction

from django.db.models import Count, Q, QuerySet, Sum

from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.history.recorder import Recorder
from campaigns.models import ChronicleEntry, Faction, LedgerLine, Penalty
from kingdoms.change_types import ADJUSTED, LIFTED, REPORTED
from rulesets.core.text import Refusal, Text, phrase

KINGDOM_PURPOSES: dict[str, Text] = {
    "claim": phrase("Claim"),
    "improvement": phrase("Improvement"),
    "site": phrase("Site for a settlement"),
    "district": phrase("New district"),
    "building": phrase("Building"),
    "demolition": phrase("Demolition"),
    "repair": phrase("Repair"),
    "withdrawal": phrase("Gold taken from the treasury"),
    "deposit": phrase("Deposit"),
    "item": phrase("Magic item"),
    "consumption": phrase("Consumption"),
    "taxes": phrase("Taxes"),
    "works": phrase("Mines and other income"),
    "adventurers": phrase("Hired adventurers"),
    "event": phrase("Event"),
    "realm": phrase("Upkeep"),
}
"""What a built kingdom's rules pay for. The name of such a line is a key of their glossary."""
PURPOSES: dict[str, Text] = KINGDOM_PURPOSES | {
    "opening": phrase("Opening balance"),
    "edit": phrase("Set by the GM"),
    "adjustment": phrase("Adjustment"),
    "sheet": phrase("Taxes and building"),
    "correction": phrase("Correction"),
    "upkeep": phrase("Army Consumption, a week"),
    "reserve": phrase("Army Consumption, a turn in reserve"),
    "arrears": phrase("Arrears paid"),
    "raising": phrase("Raising"),
    "purchase": phrase("Purchase"),
    "sale": phrase("Sale"),
    "training": phrase("Training"),
    "ransom": phrase("Ransom"),
    "hiring": phrase("Mercenaries hired"),
    "walls": phrase("Walls repaired"),
    "sack": phrase("Loot from a sack"),
    "pillage": phrase("Pillage"),
    "to-gp": phrase("Converted from BP to gp"),
    "to-bp": phrase("Converted from gp to BP"),
}
CONVERSIONS: dict[str, Text] = {"to-gp": phrase("BP"), "to-bp": phrase("gp")}
"""The unit of the lines that come before a line with this purpose."""


def save_faction(*, seat: Seat, record: Faction, version: int = 0) -> None:
    """Save a side. If it becomes a party or ceases to be one, convert the sums that were not typed anew."""
    with chronicle.change(seat, chronicle.EDITED if record.pk else chronicle.CREATED, record) as recorder:
        records.require_current_and_editable(record, version)
        if (stored := record.as_stored()) and stored.rate != record.rate:
            _convert(recorder, stored, record)
        recorder.save(record)


def _convert(recorder: Recorder, stored: Faction, faction: Faction) -> None:
    def converted(coins: int) -> int:
        return round(Fraction(coins * faction.rate, stored.rate))

    difference = converted(stored.treasury) - stored.treasury
    recorder.explain(faction, difference, "to-gp" if faction.rate > stored.rate else "to-bp")
    if faction.treasury == stored.treasury:
        faction.treasury = converted(stored.treasury)
    if faction.income == stored.income:
        faction.income = converted(stored.income)


def adjust(*, seat: Seat, faction: Faction, version: int, amount: int, reason: str) -> None:
    with chronicle.change(seat, ADJUSTED, faction, reason=reason) as recorder:
        records.require_current_and_editable(faction, version)
        if not amount:
            raise Refusal(phrase("An adjustment of 0 changes nothing."), "amount")
        faction.treasury += amount
        recorder.save(faction, "adjustment")


def report(*, seat: Seat, faction: Faction, version: int, figures: Mapping[str, int]) -> None:
    """Take this turn's figures from the group's own kingdom sheet, and book the difference."""
    with chronicle.change(seat, REPORTED, faction) as recorder:
        records.require_current_and_editable(faction, version)
        for name, value in figures.items():
            setattr(faction, name, value)
        faction.reported_in = seat.campaign.today.turn
        recorder.save(faction, "sheet")


def lift(*, seat: Seat, penalty: Penalty, version: int) -> None:
    with chronicle.change(seat, LIFTED, penalty) as recorder:
        records.require_current_and_editable(penalty, version)
        penalty.retire()
        recorder.save(penalty)


def _undone(faction: Faction) -> QuerySet[ChronicleEntry]:
    return ChronicleEntry.objects.filter(campaign=faction.campaign_id, retired=True)


def count_and_sum(faction: Faction) -> tuple[int, int]:
    """Count and sum the lines of `ledger`. Taking the undone ones from the whole is twice as quick as filtering."""
    ours = Q(faction=faction)
    whole = faction.ledger.aggregate(count=Count("*"), sum=Sum("amount", default=0))
    undone = LedgerLine.objects.filter(entry__in=_undone(faction)).aggregate(
        count=Count("pk", filter=ours), sum=Sum("amount", filter=ours, default=0)
    )
    return whole["count"] - undone["count"], whole["sum"] - undone["sum"]


def ledger(faction: Faction) -> QuerySet[LedgerLine]:
    """Return the faction's ledger lines, without those of entries that were undone."""
    # Few entries are undone, so this is much quicker than joining each line to its own.
    return faction.ledger.exclude(entry__in=_undone(faction))
