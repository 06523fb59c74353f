"""Fixtures for a site on PostgreSQL and Redis, with a real worker."""

import os
import shutil
import subprocess
from secrets import token_hex

import psycopg
import pytest
import redis

from tests.site import Site, free_port, skip_outside_ci, wait_for


class Redis:
    def __init__(self, folder):
        self.folder, self.port, self.process = folder, free_port(), None
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        """It saves nothing, so it always starts empty."""
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_for(self._answers, "Redis")

    def _answers(self):
        try:
            return redis.from_url(self.url).ping()
        except redis.ConnectionError:
            return False

    def subscribers(self, channel):
        return redis.from_url(self.url).pubsub_numsub(channel)[0][1]

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def broker(tmp_path):
    if not (os.environ.get("TEST_DATABASE_URL") and shutil.which("redis-server")):
        skip_outside_ci("This needs redis-server, and a PostgreSQL in TEST_DATABASE_URL. .ci/run provides both.")
    broker = Redis(tmp_path)
    broker.start()
    yield broker
    broker.stop()


@pytest.fixture
def site(broker, tmp_path):
    server, name = os.environ["TEST_DATABASE_URL"], f"banneret_{token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        with Site(tmp_path, DATABASE_URL=f"{server.rpartition('/')[0]}/{name}", REDIS_URL=broker.url) as site:
            site.serve()
            site.start("worker")
            site.start("beat")
            yield site
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
