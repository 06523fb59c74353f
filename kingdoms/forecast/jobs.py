"""Asking for a forecast, and working on one a batch at a time."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from armies.payroll.day import LoadedDay
from battles.models import OddsJob
from battles.odds import jobs as odds_jobs
from kingdoms.access import KingdomView
from kingdoms.plan.orders import ArmyOrder
from rulesets.core.calendar import DAYS_A_WEEK
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom_building import forecast, state
from rulesets.kingdom_building.orders.kinds import Order

KIND = "kingdom"


class Question(msgspec.Struct):
    kingdom: state.Kingdom
    plan: list[tuple[Order, bool]]
    army_pay: list[int]
    pay_days: list[int] = []


class Answer(NamedTuple):
    forecast: forecast.Forecast | None
    """The result so far, or None before the first batch."""
    pay: upkeep.PayForecast
    whole_pay: int
    """What today's armies cost over all the turns."""
    state: str
    is_late: bool

    @property
    def is_working(self) -> bool:
        return self.state == OddsJob.State.WORKING

    @property
    def is_ruined_by_pay(self) -> bool:
        """Say whether the likely treasury ends in a debt that is less than the armies' pay."""
        return bool(self.forecast and -self.whole_pay <= self.forecast.likely_treasury < 0)


def _pay_days(kingdom: KingdomView) -> list[int]:
    """Count the pay days before each of the coming turns. A turn that is due already has none."""
    record = kingdom.record
    today = record.campaign.today
    due = record.turns_owed + bool(record.in_rules.turn.phase)
    days = [today.day, *(today.first_day_of(today.turn + ahead) for ahead in range(1, forecast.TURNS + 1))]
    pay_days = [last // DAYS_A_WEEK - first // DAYS_A_WEEK for first, last in pairwise(days)]
    return ([0] * due + pay_days)[: forecast.TURNS]


def _plan(kingdom: KingdomView) -> Iterator[tuple[Order, bool]]:
    """Yield the plan's orders, each about an army as its cost. One that only the GM can allow is left out."""
    for proposal, trial in kingdom.basket.items:
        if not isinstance(order := trial.order, ArmyOrder):
            yield order, proposal.overruled
        elif not trial.needs_gm:
            yield trial.muster, proposal.overruled


def ask(kingdom: KingdomView) -> Answer:
    """Start or prolong the forecast of the kingdom and the plan that this seat sees, and return what is known."""
    loaded = LoadedDay(kingdom.seat.campaign)
    realm = loaded.realms[kingdom.faction.pk]
    assert realm
    pay = upkeep.forecast(loaded.today, realm, 0, 1)
    plan = list(_plan(kingdom))
    pay_days = _pay_days(kingdom)
    army_pay = [weeks and weeks * pay.weekly + pay.each_turn for weeks in pay_days]
    asked = Question(replace(kingdom.basket.before, history=()), plan, army_pay, pay_days)
    question = msgspec.json.encode(asked, order="deterministic")
    pay = pay._replace(weekly=pay.weekly + forecast.weekly_pay(plan))
    job = odds_jobs.request(kingdom.seat.campaign, KIND, question, b"[]")
    runs = _runs(bytes(job.results))
    return Answer(forecast.summarize(runs) if runs else None, pay, sum(army_pay), job.state, odds_jobs.is_late(job))


def _runs(results: bytes) -> list[forecast.Run]:
    return msgspec.json.decode(results, type=list[forecast.Run])


@lru_cache(4)
def _decoded(question: bytes) -> Question:
    return msgspec.json.decode(question, type=Question)


def solve(question: bytes, results: bytes, enough: Callable[[], bool]) -> tuple[bytes, bool]:
    """Play more futures, at least one, and say whether there are enough of them."""
    asked = _decoded(question)
    runs = _runs(results)
    while len(runs) < forecast.RUNS:
        runs.append(forecast.run(asked.kingdom, asked.plan, asked.army_pay, len(runs), asked.pay_days))
        if enough():
            break
    return msgspec.json.encode(runs), len(runs) >= forecast.RUNS
