"""Pay at the end of each week, and the rallying of routed armies as a turn opens."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.calendar import DAYS_A_WEEK, Date
from rulesets.core.events import Event, Named, Value
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.text import signed
from rulesets.kingdom.army import sheet
from rulesets.kingdom.campaign.books import Books, Payment, Realm, Troop, deserts
from rulesets.kingdom.campaign.recovery import count_absences
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.tables import LOWEST_MORALE

DAYS_LED = 3
"""The days that a commander must spend with an army in each period of pay."""
POTIONS = "healing-potions"


def consumption(troop: Troop, catalogue: Catalogue, day: int) -> Total:
    """Return an army's Consumption for one period, without what is owed for potions."""
    army = troop.army
    usual = max(0, sheet.total(army, catalogue, "consumption").value)
    parts = [Modifier("consumption", usual)]
    if troop.forages and troop.is_led(day) and sheet.always(army, catalogue, Behavior.FORAGES):
        parts.append(Modifier("foraged", usual // 2 - usual))
    if troop.now.fed and Total(tuple(parts)).value:
        parts.append(Modifier("fed", -1))
    return Total(tuple(parts))


def bill(troop: Troop, catalogue: Catalogue, day: int) -> Total:
    """Return what an army costs for one period: its Consumption, and the potions that it has drunk."""
    parts = consumption(troop, catalogue, day).parts
    if not troop.now.potions_drunk:
        return Total(parts)
    potions = catalogue.held("resource", POTIONS)
    price = sheet.scaled(potions.entry.consumption, potions, troop.army)
    return Total((*parts, Modifier("potions", troop.now.potions_drunk * price)))


def pay(books: Books) -> None:
    """Pay each army at the end of a week. An army in reserve is paid only at the end of a turn."""
    for troop in books.standing:
        if troop.in_reserve and not books.date.ends_turn:
            continue
        if troop.realm:
            _pay(books, troop, troop.realm)
        troop.now.potions_drunk = 0
        troop.now.fed = False
        troop.now.days_unled = 0


def _pay(books: Books, troop: Troop, realm: Realm) -> None:
    now = troop.now
    day = books.date.day
    period = books.date.day_of_turn + 1 if troop.in_reserve else DAYS_A_WEEK
    leaderless = not troop.has_commander or period - now.days_unled < DAYS_LED
    due = bill(troop, books.catalogue, day)
    if leaderless and troop.pays_twice and not troop.pay_withheld:
        twice = Total((*due.parts, Modifier("paid-twice", consumption(troop, books.catalogue, day).value)))
        if realm.affords(twice.value):
            due = twice
            leaderless = False
    if due.value and (troop.pay_withheld or not realm.affords(due.value)):
        now.arrears += due.value
        now.payments_missed += 1
        books.tell(
            "withheld" if troop.pay_withheld else "unpaid",
            troop,
            **_in_coins(due, realm),
            arrears=now.arrears * realm.rate,
            morale=signed(books.morale(troop)),
        )
    else:
        realm.treasury -= due.value * realm.rate
        books.payments.append(Payment(realm.key, troop.key, due.value * realm.rate))
        books.tell("paid-for-turn" if troop.in_reserve else "paid", troop, **_in_coins(due, realm))
    if leaderless:
        now.morale -= 1
        books.tell("leaderless", troop, morale=signed(books.morale(troop)))


def _in_coins(due: Total, realm: Realm) -> dict[str, Value]:
    coins = Total(tuple(replace(part, amount=part.amount * realm.rate) for part in due.parts))
    return {"bill": coins, "unit": Named("bp" if realm.rate == 1 else "gp")}


def lose_deserters(books: Books) -> None:
    for troop in books.standing:
        # An army in a battle stays until its aftermath, which looks at its Morale again.
        if not troop.engaged and deserts(books.morale(troop)):
            books.tell("deserted", troop, morale=signed(books.morale(troop)))
            troop.now.status = "disbanded"
        troop.now.morale = max(LOWEST_MORALE, troop.now.morale)


def rally(books: Books) -> None:
    routed = [troop for troop in books.standing if troop.now.status == "routed" and not troop.engaged]
    for troop in routed:
        if not troop.realm:
            troop.now.status = "ready"
            books.tell("rallied", troop)
    for troop, passed, facts in books.check("rally", routed):
        troop.now.status = "ready" if passed else "routed"
        books.tell("rallied" if passed else "not-rallied", troop, **facts)


def foresee(books: Books, days: int) -> Iterator[tuple[Date, list[Event]]]:
    """Run the pay, and what follows from it, for so many days, and yield each day's date and events.

    No die bears on these, so the result is exact.
    """
    for _day in range(days):
        books.events = []
        count_absences(books)
        if books.date.ends_week:
            pay(books)
        lose_deserters(books)
        yield books.date, books.events
        books.date = books.date.after(1)


class PayForecast(NamedTuple):
    """What a realm's armies will cost, in the realm's coins."""

    weekly: int
    each_turn: int
    """The cost of the armies in reserve, which are paid once a turn."""
    balances: list[int]
    """The treasury after each coming week's upkeep, if everything is paid."""

    @property
    def weeks(self) -> int | None:
        """Return how many weeks can be paid in full, or None if all of them can."""
        return next((week for week, balance in enumerate(self.balances) if balance < 0), None)


def forecast(books: Books, realm: Realm, income: int, weeks: int) -> PayForecast:
    """Forecast a realm's treasury for so many weeks. `income` comes in as each turn opens."""
    # Both are keyed by whether the armies are in reserve.
    usual = {False: 0, True: 0}
    next_due = {False: 0, True: 0}
    for troop in books.standing:
        if troop.realm is realm and not troop.pay_withheld:
            day = books.date.day
            times = 2 if troop.pays_twice and not troop.is_led(day) else 1
            cost = consumption(troop, books.catalogue, day)
            unfed_cost = sum(part.amount for part in cost.parts if part.source != "fed")
            second_pay = (times - 1) * cost.value
            usual[troop.in_reserve] += times * unfed_cost * realm.rate
            next_due[troop.in_reserve] += (bill(troop, books.catalogue, day).value + second_pay) * realm.rate
    balance = realm.treasury
    balances = []
    for week in range(weeks):
        date = books.date.after(books.date.days_to_upkeep - 1 + week * DAYS_A_WEEK)
        for in_reserve in (False, True) if date.ends_turn else (False,):
            balance -= next_due[in_reserve]
            next_due[in_reserve] = usual[in_reserve]
        balances.append(balance)
        if date.ends_turn:
            balance += income
    return PayForecast(usual[False], usual[True], balances)
