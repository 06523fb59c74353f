"""An alias of `run_due_jobs`, which the frozen tests in tests/releases import from here."""

from campaigns.jobs.embedded import run_due_jobs

__all__ = ["run_due_jobs"]
