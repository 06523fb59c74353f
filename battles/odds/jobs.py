"""Odds jobs: each is a question about odds, kept as a row with its answer so far.

Pages ask, and a separate process answers. Unlike a campaign's `Job`, an odds job needs no lease: a batch changes
nothing else, and two workers that did the same batch agree.
"""

import logging
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import lru_cache
from hashlib import sha256
from time import monotonic
from typing import Any, NamedTuple

import msgspec
from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from battles.models import Battle, OddsJob
from campaigns import read_transaction
from campaigns.models import Campaign
from rulesets.core import trials
from rulesets.core.interface import Answers, Brief, Ruleset
from rulesets.core.odds import Odds
from rulesets.core.trials import Trial
from rulesets.registry import RULESETS

TASK = "battles.study"
QUEUE = "odds"
BATCH_SECONDS = 0.2
WANTED_FOR = timedelta(seconds=4)
"""How long work goes on after anyone last asked for it."""
OVERDUE = timedelta(seconds=5)
RETENTION = timedelta(days=1)

logger = logging.getLogger(__name__)
wakers: list[Callable[[], None]] = []
"""Callbacks that, without Redis, tell the odds process that there is work."""


class OddsResults(NamedTuple):
    odds: list[Odds | None]
    """The odds of each trial, or None until its first estimate."""
    state: str
    is_late: bool = False

    @property
    def all(self) -> list[Odds]:
        """Return the odds of every trial, or an empty list until each has its first estimate."""
        return [odds for odds in self.odds if odds] if all(self.odds) else []

    @property
    def is_working(self) -> bool:
        return self.state == OddsJob.State.WORKING


class ChosenOrders(NamedTuple):
    orders: Answers | None
    """The orders, or None until they are chosen."""
    state: str
    is_late: bool = False

    @property
    def is_working(self) -> bool:
        return self.state == OddsJob.State.WORKING


def _encoded(rules: Ruleset[Any, Any], asked: Sequence[Trial]) -> bytes:
    """Encode a question as JSON. The catalogue is stored once: it is most of a state, and the same in every trial."""
    states = [msgspec.structs.asdict(trial.state) for trial in asked]
    shared = [{"catalogue": state.pop("catalogue")} for state in states if "catalogue" in state] or [{}]
    listed = [trial._replace(state=state) for trial, state in zip(asked, states, strict=True)]
    return msgspec.json.encode([rules.name, shared[0], listed], order="sorted")


@lru_cache(16)
def _decoded(question: bytes) -> tuple[Ruleset[Any, Any], list[Trial]]:
    name, shared, listed = msgspec.json.decode(question)
    rules = RULESETS[name]
    return rules, [Trial(msgspec.convert(state | shared, rules.state_type), *rest) for state, *rest in listed]


def _odds(results: bytes) -> list[Odds | None]:
    return msgspec.json.decode(results, type=list[Odds | None])


def _solve_battles(question: bytes, results: bytes, enough: Callable[[], bool]) -> tuple[bytes, bool]:
    rules, asked = _decoded(question)
    found = trials.refine(rules, asked, _odds(results), enough=enough)
    return msgspec.json.encode(found), all(map(Trial.is_settled, asked, found))


def _choose_orders(question: bytes, results: bytes, enough: Callable[[], bool]) -> tuple[bytes, bool]:
    """Do the whole search in one batch, since it has a fixed size."""
    battle, brief = msgspec.json.decode(question, type=tuple[msgspec.Raw, Brief])
    rules, [trial] = _decoded(bytes(battle))
    assert rules.choose_orders
    return msgspec.json.encode(rules.choose_orders(trial.state, brief)), True


SOLVERS: dict[str, Callable[[bytes, bytes, Callable[[], bool]], tuple[bytes, bool]]] = {
    "battle": _solve_battles,
    "orders": _choose_orders,
}
"""For each kind of question, what improves its results until time is up, and says whether they are final."""


def ask(
    campaign: Campaign,
    rules: Ruleset[Any, Any],
    asked: Sequence[Trial],
    *,
    battle: Battle | None = None,
    wanted_for: timedelta | None = None,
) -> OddsResults:
    """Start or prolong the job for these trials, and return what is known so far."""
    nothing = msgspec.json.encode([None] * len(asked))
    job = request(campaign, "battle", _encoded(rules, asked), nothing, battle=battle, wanted_for=wanted_for)
    return OddsResults(_odds(bytes(job.results)), job.state, is_late(job))


def ask_orders(battle: Battle, state: Any, brief: Brief, *, wanted_for: timedelta | None = None) -> ChosenOrders:
    """Start or prolong the job that chooses orders in this state of a battle, and return them if they are chosen."""
    question = msgspec.json.encode([msgspec.Raw(_encoded(battle.rules, [Trial(state)])), brief], order="sorted")
    job = request(battle.campaign, "orders", question, b"null", battle=battle, wanted_for=wanted_for)
    return ChosenOrders(msgspec.json.decode(bytes(job.results)), job.state, is_late(job))


def is_late(job: OddsJob) -> bool:
    return job.state == OddsJob.State.WORKING and job.served_at < timezone.now() - 2 * OVERDUE


def request(
    campaign: Campaign,
    kind: str,
    question: bytes,
    first_results: bytes,
    *,
    battle: Battle | None = None,
    wanted_for: timedelta | None = None,
) -> OddsJob:
    """Start or prolong the job for a question. With a `battle`, work stops as soon as that battle moves on."""
    read_transaction.end()
    now = timezone.now()
    wanted_for = wanted_for or WANTED_FOR
    requester = {"battle_id": battle and battle.pk, "battle_version": battle.version if battle else 0}
    job, is_new = OddsJob.objects.defer("question").get_or_create(
        campaign=campaign,
        digest=sha256(question).hexdigest(),
        defaults={
            "question": question,
            "kind": kind,
            "results": first_results,
            **requester,
            "wanted_until": now + wanted_for,
        },
    )
    is_ours = all(getattr(job, name) == value for name, value in requester.items())
    lapsed = not is_ours or job.wanted_until < now
    if job.state == OddsJob.State.WORKING and (lapsed or job.wanted_until < now + wanted_for / 2):
        job.served_at = now if lapsed else job.served_at
        OddsJob.objects.filter(pk=job.pk).update(**requester, wanted_until=now + wanted_for, served_at=job.served_at)
    if job.state == OddsJob.State.WORKING and (is_new or lapsed):
        transaction.on_commit(lambda: deliver(job.pk, job.batches), robust=True)
    return job


def wanted() -> QuerySet[OddsJob]:
    """Return the jobs that someone still waits for, least recently served first, so no long job delays a short one."""
    current = Q(battle=None) | Q(battle__version=F("battle_version"))
    return OddsJob.objects.filter(current, state=OddsJob.State.WORKING, wanted_until__gte=timezone.now()).order_by(
        "served_at"
    )


def deliver(pk: int, batch: int) -> None:
    if settings.REDIS_URL:
        current_app.send_task(TASK, [pk, batch], queue=QUEUE, expires=60)
    for wake in wakers:
        wake()


def work_on(pk: int, batch: int) -> OddsJob | None:
    """Run one short batch of a job, outside any transaction, and return the job.

    Return None if the job is no longer wanted, or the batch has been done already.
    """
    job = wanted().filter(pk=pk, batches=batch).first()
    if not job:
        return None
    deadline = monotonic() + BATCH_SECONDS
    try:
        results, is_done = SOLVERS[job.kind](bytes(job.question), bytes(job.results), lambda: monotonic() > deadline)
        changes = {"results": results, "state": OddsJob.State.DONE if is_done else job.state}
    except Exception:
        logger.exception("Odds job %s failed", pk)
        changes = {"state": OddsJob.State.FAILED}
    if not OddsJob.objects.filter(pk=pk, batches=batch).update(**changes, batches=batch + 1, served_at=timezone.now()):
        return None
    if changes["state"] == OddsJob.State.WORKING:
        deliver(pk, batch + 1)
    return job


def sweep() -> None:
    """Send again what Redis lost, and forget what is old."""
    for pk, batch in wanted().filter(served_at__lt=timezone.now() - OVERDUE).values_list("pk", "batches"):
        deliver(pk, batch)
    if old := list(OddsJob.objects.filter(served_at__lt=timezone.now() - RETENTION).values_list("pk", flat=True)[:500]):
        OddsJob.objects.filter(pk__in=old).delete()
