from celery import shared_task

from battles.engine import auto_command, auto_resolve, steps
from battles.games.registry import game_of
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from campaigns.access import Seat
from campaigns.jobs import runner


@runner.task(steps.ROUT)
def resolve_rout(seat: Seat, battle: Battle) -> None:
    steps.advance(seat, battle, job=steps.ROUT)


@runner.task(steps.PLAY_OUT)
def play_out(seat: Seat, battle: Battle) -> None:
    steps.play_out(seat, battle)


@runner.task(steps.PLAY_ON)
def play_on(seat: Seat, battle: Battle) -> None:
    steps.play_out(seat, battle, by_person=False)


@runner.task(steps.PROPOSE_AFTERMATH)
def propose_aftermath(seat: Seat, battle: Battle) -> None:
    game_of(battle).propose_aftermath(seat, battle)


@runner.task(steps.APPLY_AFTERMATH)
def apply_aftermath(seat: Seat, battle: Battle) -> None:
    game_of(battle).apply_aftermath(seat, battle)


@shared_task(name="battles.keep_deadlines")
def keep_deadlines() -> None:
    auto_resolve.enforce_deadlines()


@shared_task(name=odds_jobs.TASK)
def run_odds_batch(pk: int, batch: int) -> None:
    if (worked_on := odds_jobs.work_on(pk, batch)) and worked_on.battle_id:
        auto_command.draft_orders(worked_on.battle_id)


def run_next_odds_batch() -> bool:
    """Run a batch of the next odds job, and say whether there was one. Without Redis, this replaces the queue."""
    waiting = odds_jobs.wanted().values_list("pk", "batches").first()
    if waiting:
        run_odds_batch.apply(waiting, throw=True)
    return waiting is not None


@shared_task(name="battles.sweep_studies")
def sweep_odds_jobs() -> None:
    odds_jobs.sweep()
