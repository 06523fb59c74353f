"""Pay at the end of each week, and the rallying of routed armies as a turn opens."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.calendar import DAYS_A_WEEK, Date
from rulesets.core.events import Event, Named, Value
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import signed
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay, Payment, Realm, deserts
from rulesets.kingdom.campaign.recovery import count_absences
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.tables import LOWEST_MORALE

DAYS_LED = 3
"""The days that a commander must spend with an army in each period of pay."""
POTIONS = "healing-potions"


def consumption(force: CampaignArmy, catalogue: Catalogue, day: int) -> Total:
    """Return an army's Consumption for one period, without what is owed for potions."""
    army = force.army
    usual = max(0, sheet.total(army, catalogue, "consumption").value)
    parts = [Modifier("consumption", usual)]
    if force.forages and force.is_led(day) and sheet.constant_sources(army, catalogue, Behavior.FORAGES):
        parts.append(Modifier("foraged", usual // 2 - usual))
    if force.now.fed and Total(tuple(parts)).value:
        parts.append(Modifier("fed", -1))
    if force.pay_rate > 1:
        parts.append(Modifier("mercenaries", (force.pay_rate - 1) * usual))
    return Total(tuple(parts))


def bill(force: CampaignArmy, catalogue: Catalogue, day: int) -> Total:
    """Return what an army costs for one period: its Consumption, and the potions that it has drunk."""
    usual = consumption(force, catalogue, day)
    parts = (*usual.parts, Modifier("prepaid", -usual.value)) if force.now.weeks_prepaid else usual.parts
    if not force.now.potions_drunk:
        return Total(parts)
    potions = catalogue.held("resource", POTIONS)
    price = sheet.scaled(potions.entry.consumption, potions, force.army)
    return Total((*parts, Modifier("potions", force.now.potions_drunk * price)))


def pay(today: CampaignDay) -> None:
    """Pay each army if a week ends today. An army in reserve is paid instead if a turn does."""
    ends_week = today.date.ends_week
    ends_turn = today.date.ends_turn
    for force in today.standing:
        if not (ends_turn if force.in_reserve else ends_week):
            continue
        if force.realm:
            _pay(today, force, force.realm)
        force.now.potions_drunk = 0
        force.now.weeks_prepaid = max(0, force.now.weeks_prepaid - 1)
        force.now.fed = False
        force.now.days_unled = 0


def _pay(today: CampaignDay, force: CampaignArmy, realm: Realm) -> None:
    now = force.now
    day = today.date.day
    period = today.date.day_of_turn + 1 if force.in_reserve else DAYS_A_WEEK
    leaderless = not force.has_commander or period - now.days_unled < min(DAYS_LED, period)
    due = bill(force, today.catalogue, day)
    if leaderless and force.pays_twice and not force.pay_withheld:
        twice = Total((*due.parts, Modifier("paid-twice", consumption(force, today.catalogue, day).value)))
        if realm.affords(twice.value):
            due = twice
            leaderless = False
    if due.value and (force.pay_withheld or not realm.affords(due.value)):
        now.arrears += due.value
        now.payments_missed += 1
        today.tell(
            "withheld" if force.pay_withheld else "unpaid",
            force,
            **_in_coins(due, realm),
            arrears=now.arrears * realm.rate,
            morale=signed(today.morale(force)),
        )
    elif now.weeks_prepaid and not due.value:
        today.tell("prepaid", force)
    else:
        realm.treasury -= due.value * realm.rate
        today.payments.append(Payment(realm.key, force.key, due.value * realm.rate))
        today.tell("paid-for-turn" if force.in_reserve else "paid", force, **_in_coins(due, realm))
    if leaderless:
        now.morale -= 1
        today.tell("leaderless", force, morale=signed(today.morale(force)))


def _in_coins(due: Total, realm: Realm) -> dict[str, Value]:
    coins = Total(tuple(replace(part, amount=part.amount * realm.rate) for part in due.parts))
    return {"bill": coins, "unit": Named("bp" if realm.rate == 1 else "gp")}


def lose_deserters(today: CampaignDay) -> None:
    for force in today.standing:
        # An army in a battle stays until its aftermath, which looks at its Morale again.
        if not force.engaged and deserts(today.morale(force)):
            today.tell("deserted", force, morale=signed(today.morale(force)))
            force.now.status = "disbanded"
        elif not force.engaged and force.is_mercenary and force.now.payments_missed:
            today.tell("deserted", force, hired=Named("mercenaries"))
            force.now.status = "disbanded"
        force.now.morale = max(LOWEST_MORALE, force.now.morale)


def rally(today: CampaignDay) -> None:
    routed = [force for force in today.standing if force.now.status == "routed" and not force.engaged]
    for force in routed:
        if not force.realm:
            force.now.status = "ready"
            today.tell("rallied", force)
    for force, passed, facts in today.check("rally", routed):
        force.now.status = "ready" if passed else "routed"
        today.tell("rallied" if passed else "not-rallied", force, **facts)


def preview_days(today: CampaignDay, days: int) -> Iterator[tuple[Date, list[Event]]]:
    """Run the pay, and what follows from it, for so many days, and yield each day's date and events.

    No die bears on these, so the result is exact.
    """
    for _day in range(days):
        today.events = []
        count_absences(today)
        pay(today)
        lose_deserters(today)
        yield today.date, today.events
        today.date = today.date.after(1)


class PayForecast(NamedTuple):
    """What a realm's armies will cost, in the realm's coins."""

    weekly: int
    each_turn: int
    """The cost of the armies in reserve, which are paid once a turn."""
    balances: list[int]
    """The treasury after each coming week's upkeep, if everything is paid."""
    weeks: int | None
    """How many weeks can be paid in full, or None if all of them can."""


def forecast(today: CampaignDay, realm: Realm, income: int, weeks: int) -> PayForecast:
    """Forecast a realm's treasury for so many weeks. `income` comes in as each turn opens."""
    # Both are keyed by whether the armies are in reserve.
    usual = {False: 0, True: 0}
    next_due = {False: 0, True: 0}
    prepaid: Counter[int] = Counter()
    for force in today.standing:
        if force.realm is realm and not force.pay_withheld:
            day = today.date.day
            times = 2 if force.pays_twice and not force.is_led(day) else 1
            cost = consumption(force, today.catalogue, day)
            unfed_cost = sum(part.amount for part in cost.parts if part.source != "fed")
            second_pay = (times - 1) * cost.value
            usual[force.in_reserve] += times * unfed_cost * realm.rate
            next_due[force.in_reserve] += (bill(force, today.catalogue, day).value + second_pay) * realm.rate
            if not force.in_reserve:
                # The first week's advance is in its bill already.
                prepaid.update(dict.fromkeys(range(1, force.now.weeks_prepaid), unfed_cost * realm.rate))
    balance = realm.treasury
    balances: list[int] = []
    weeks_paid = None
    for ends_week, ends_turn in _pay_days(today.date, weeks):
        balance += prepaid[len(balances)] if ends_week else 0
        for in_reserve, is_due in ((False, ends_week), (True, ends_turn)):
            if is_due:
                balance -= next_due[in_reserve]
                next_due[in_reserve] = usual[in_reserve]
                # Checked at each payment: a turn's income can hide a shortfall before the week is out.
                if balance < 0 and weeks_paid is None and (ends_week or usual[True]):
                    weeks_paid = len(balances)
        if ends_week:
            balances.append(balance)
        if ends_turn:
            balance += income
    return PayForecast(usual[False], usual[True], balances, weeks_paid)


def _pay_days(today: Date, weeks: int) -> Iterator[tuple[bool, bool]]:
    """Yield, for each day of these weeks on which anyone is paid, whether it ends a week and whether it ends a turn."""
    first = today.day + today.days_to_upkeep - 1
    week_ends = range(first, first + weeks * DAYS_A_WEEK, DAYS_A_WEEK)
    last_days = (today.first_day_of(turn) - 1 for turn in count(today.turn + 1))
    turn_ends = set(takewhile(lambda day: day <= week_ends.stop - DAYS_A_WEEK, last_days))
    for day in sorted(turn_ends.union(week_ends)):
        yield day in week_ends, day in turn_ends
