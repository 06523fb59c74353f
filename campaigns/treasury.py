"""Changes that the GM makes to a treasury, and how its ledger reads."""

from collections.abc import Mapping

from django.db.models import QuerySet

from campaigns import chronicle, records
from campaigns.access import Seat
from campaigns.models import Faction, LedgerLine, Penalty
from rulesets.words import Refusal, Text
from rulesets.words import phrase as _

ADJUSTED = chronicle.Deed("treasury-adjusted", _("The treasury of {subject} was adjusted."), "treasury")
REPORTED = chronicle.Deed("kingdom-reported", _("{subject} was brought in line with its kingdom sheet."), "treasury")
LIFTED = chronicle.Deed("penalty-lifted", _("The penalty for the loss of {subject} was lifted."), "treasury")

PURPOSES: dict[str, Text] = {
    "opening": _("Opening balance"),
    "edit": _("Typed in"),
    "adjustment": _("Adjustment"),
    "sheet": _("Taxes and building"),
    "correction": _("Correction"),
    "upkeep": _("Upkeep for a week"),
    "reserve": _("Upkeep for a turn, in reserve"),
    "arrears": _("Arrears paid"),
    "raising": _("Raising"),
    "purchase": _("Purchase"),
    "sale": _("Sale"),
    "training": _("Training"),
    "ransom": _("Ransom"),
}


def adjust(*, seat: Seat, faction: Faction, version: int, amount: int, reason: str) -> None:
    with chronicle.change(seat, ADJUSTED, faction, reason=reason) as recorder:
        records.check_editable(faction, version)
        if not amount:
            raise Refusal(_("An adjustment of 0 changes nothing."), "amount")
        if amount < -max(0, faction.treasury) and not faction.overdraft:
            raise Refusal(
                _("That is more than the treasury holds. To allow a debt, edit {faction}.", faction=faction.name),
                "amount",
            )
        faction.treasury += amount
        recorder.save(faction, "adjustment")


def report(*, seat: Seat, faction: Faction, version: int, figures: Mapping[str, int]) -> None:
    """Take this turn's figures from the group's own kingdom sheet, and book the difference."""
    with chronicle.change(seat, REPORTED, faction) as recorder:
        records.check_editable(faction, version)
        for name, value in figures.items():
            setattr(faction, name, value)
        faction.reported_in = seat.campaign.today.turn
        recorder.save(faction, "sheet")


def lift(*, seat: Seat, penalty: Penalty, version: int) -> None:
    with chronicle.change(seat, LIFTED, penalty) as recorder:
        records.check_editable(penalty, version)
        penalty.retire()
        recorder.save(penalty)


def ledger(faction: Faction) -> QuerySet[LedgerLine]:
    return faction.ledger.filter(entry__retired=False)
