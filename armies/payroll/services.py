"""Arrears, the order of pay, and reserves."""

from collections.abc import Mapping, Sequence

from armies.change_types import ARREARS_PAID, CALLED_UP, PAY_ORDERED, STATIONED
from armies.models import Army
from campaigns.access import Seat
from campaigns.history import chronicle, records
from campaigns.models import Faction, Settlement
from rulesets.core.text import Refusal


def in_pay_order(faction: Faction) -> list[Army]:
    return list(Army.standing(faction.campaign).filter(faction=faction).order_by(*Army.PAY_ORDER))


def pay_arrears(*, seat: Seat, faction: Faction, only: Army | None = None) -> Sequence[Army]:
    """Pay the armies' arrears in the order of pay, each in full or not at all. Return the armies still owed."""
    with chronicle.change(seat, ARREARS_PAID, only or faction) as recorder:
        owed = [army for army in in_pay_order(faction) if army.arrears and only in (None, army)]
        if not owed:
            raise chronicle.Stale
        refusals = {}
        for army in owed:
            try:
                recorder.pay(faction, army.arrears, "arrears", army.name)
            except Refusal as refusal:
                refusals[army] = refusal
                continue
            army.arrears = army.payments_missed = 0
            recorder.save(army)
        if len(refusals) == len(owed):
            raise refusals[min(owed, key=lambda army: army.arrears)]
        return list(refusals)


def order_pay(*, seat: Seat, faction: Faction, places: Mapping[str, int]) -> None:
    with chronicle.change(seat, PAY_ORDERED, faction) as recorder:
        armies = sorted(in_pay_order(faction), key=lambda army: places.get(army.key, len(places) + 1))
        recorder.update_all([(army, {"pay_order": place}) for place, army in enumerate(armies, 1)])


def station(*, seat: Seat, army: Army, version: int, settlement: Settlement | None) -> None:
    """Put the army in reserve at a settlement, or call it up if `settlement` is None."""
    with chronicle.change(seat, STATIONED if settlement else CALLED_UP, army) as recorder:
        records.require_current_and_editable(army, version)
        army.reserve = settlement
        army.days_unled = 0
        army.march = {}
        recorder.save(army)
