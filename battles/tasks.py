from celery import shared_task

from battles import by_post, steps
from battles.council import commanding, studies
from battles.games import game_of
from battles.models import Battle
from campaigns.access import Seat
from campaigns.jobs import runner


@runner.task(steps.ROUT)
def resolve_rout(seat: Seat, battle: Battle) -> None:
    steps.advance(seat, battle, job=steps.ROUT)


@runner.task(steps.PLAY_OUT)
def play_out(seat: Seat, battle: Battle) -> None:
    steps.play_out(seat, battle)


@runner.task(steps.RECKON)
def reckon_aftermath(seat: Seat, battle: Battle) -> None:
    game_of(battle).reckon(seat, battle)


@runner.task(steps.SETTLE)
def apply_aftermath(seat: Seat, battle: Battle) -> None:
    game_of(battle).settle(seat, battle)


@shared_task(name="battles.keep_deadlines")
def keep_deadlines() -> None:
    by_post.keep_deadlines()


@shared_task(name=studies.TASK)
def study(pk: int, batch: int) -> None:
    if (worked_on := studies.work_on(pk, batch)) and worked_on.battle_id:
        commanding.consult(worked_on.battle_id)


def run_next_study() -> bool:
    """Without Redis, this stands in for the queue."""
    waiting = studies.wanted().values_list("pk", "batches").first()
    if waiting:
        study.apply(waiting, throw=True)
    return waiting is not None


@shared_task(name="battles.sweep_studies")
def sweep_studies() -> None:
    studies.sweep()
