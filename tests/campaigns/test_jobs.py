import pytest
from django.utils import timezone

from campaigns.history import records
from campaigns.jobs import queue, runner
from campaigns.models import Job
from campaigns.tasks import sweep

pytestmark = pytest.mark.database


def tax(seat, kingdom):
    kingdom.xp += 1
    kingdom.save()


def tax_then_crash(seat, kingdom):
    tax(seat, kingdom)
    raise RuntimeError("the granary burned")


@pytest.fixture
def job(war):
    return queue.enqueue(seat=war.seat, name="tax", subject=war.faction("Crown"))


def outcome(war, job):
    job.refresh_from_db()
    return job.state, war.faction("Crown").xp


def test_a_job_delivered_twice_acts_once(war, job):
    runner.run(job.pk, tax)
    runner.run(job.pk, tax)
    assert outcome(war, job) == ("done", 1)


def test_a_worker_that_outlives_its_lease_commits_nothing(war, job):
    slow = runner.claim(job.pk)
    assert runner.claim(job.pk) is None
    Job.objects.update(due=timezone.now())
    fast = runner.claim(job.pk)
    runner.run_claimed(slow, tax)
    assert outcome(war, job) == ("running", 0)
    runner.run_claimed(fast, tax)
    assert outcome(war, job) == ("done", 1)


def test_a_job_whose_subject_has_moved_on_is_dropped(war, job):
    crown = war.faction("Crown")
    crown.unrest = 5
    records.save(seat=war.seat, record=crown, version=crown.version)
    runner.run(job.pk, tax)
    assert outcome(war, job) == ("cancelled", 0)


def test_a_job_that_keeps_failing_stops_with_nothing_done(war, job):
    for _ in range(runner.MAX_ATTEMPTS + 1):
        Job.objects.update(due=timezone.now())
        runner.run(job.pk, tax_then_crash)
    assert outcome(war, job) == ("failed", 0)
    assert (job.attempt, job.error) == (runner.MAX_ATTEMPTS, "RuntimeError: the granary burned")


def test_the_sweep_sends_what_is_due_and_nothing_that_is_leased(war, job, monkeypatch):
    sent = []
    monkeypatch.setattr(queue, "deliver", sent.append)
    sweep()
    runner.claim(job.pk)
    sweep()
    assert sent == [job]
    runner.release_leases()
    sweep()
    assert sent == [job, job]
