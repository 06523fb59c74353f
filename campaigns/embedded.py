"""The frozen tests of tests/releases import this from here."""

from campaigns.jobs.embedded import run_due_jobs

__all__ = ["run_due_jobs"]
