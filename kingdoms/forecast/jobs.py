"""Asking for a forecast, and working on one a batch at a time."""

from collections.abc import Callable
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


class Answer(NamedTuple):
    forecast: forecast.Forecast | None
    """The result so far, or None before the first batch."""
    pay: upkeep.PayForecast
    state: str
    is_late: bool

    @property
    def is_working(self) -> bool:
        return self.state == OddsJob.State.WORKING


def _army_pay(kingdom: KingdomView, pay: upkeep.PayForecast) -> list[int]:
    """List what the armies cost before each of the coming turns. A turn that is due already costs nothing more."""
    record = kingdom.record
    today = record.campaign.today
    due = record.turns_owed + bool(record.in_rules.turn.phase)
    days = [today.day, *(today.first_day_of(today.turn + ahead) for ahead in range(1, forecast.TURNS + 1))]
    pay_days = (last // DAYS_A_WEEK - first // DAYS_A_WEEK for first, last in pairwise(days))
    return ([0] * due + [weeks * pay.weekly + pay.each_turn for weeks in pay_days])[: forecast.TURNS]


def ask(kingdom: KingdomView) -> Answer:
    """Start or prolong the forecast of the kingdom and the plan that this seat sees, and return what is known."""
    basket = kingdom.basket
    loaded = LoadedDay(kingdom.seat.campaign)
    realm = loaded.realms[kingdom.faction.pk]
    assert realm
    pay = upkeep.forecast(loaded.today, realm, 0, 1)
    pay = pay._replace(weekly=pay.weekly + basket.weekly)
    for_armies = sum(trial.cost for _each, trial in basket.ready if isinstance(trial.order, ArmyOrder))
    start = replace(basket.before, treasury=basket.before.treasury - for_armies, history=())
    plan = [(trial.order, each.overruled) for each, trial in basket.items if not isinstance(trial.order, ArmyOrder)]
    question = msgspec.json.encode(Question(start, plan, _army_pay(kingdom, pay)), order="deterministic")
    job = odds_jobs.request(kingdom.seat.campaign, KIND, question, b"[]")
    runs = _runs(bytes(job.results))
    return Answer(forecast.summarize(runs) if runs else None, pay, job.state, odds_jobs.is_late(job))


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
        runs.append(forecast.run(asked.kingdom, asked.plan, asked.army_pay, len(runs)))
        if enough():
            break
    return msgspec.json.encode(runs), len(runs) >= forecast.RUNS
