"""Fixtures for a site on PostgreSQL and Redis, with a real worker."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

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

    @contextmanager
    def stalled(self):
        """Leave it accepting connections, and answering none."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Postgres:
    """A server of one test's own, which it can stop without disturbing the others."""

    def __init__(self, programs, folder):
        self.programs, self.folder, self.port = programs, folder, free_port()
        self.url = f"postgres://banneret@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--username=banneret", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")

    def _run(self, program, *arguments, check=True):
        command = [self.programs / program, *arguments, f"--pgdata={self.folder}/data"]
        subprocess.run(command, cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL, check=check)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", f"--log={self.folder}/log", f"--options={options}")

    def stop(self, check=True):
        self._run("pg_ctl", "stop", "--mode=fast", check=check)


@pytest.fixture
def own_postgres():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if not found[0]:
        skip_outside_ci("This needs PostgreSQL's initdb and pg_ctl.")
    with TemporaryDirectory() as folder:
        postgres = Postgres(Path(found[0]).parent, folder)
        postgres.start()
        yield postgres
        postgres.stop(check=False)


@pytest.fixture
def broker(tmp_path):
    if not (os.environ.get("TEST_DATABASE_URL") and shutil.which("redis-server")):
        skip_outside_ci("This needs redis-server, and a PostgreSQL in TEST_DATABASE_URL. .ci/run provides both.")
    broker = Redis(tmp_path)
    broker.start()
    yield broker
    broker.stop()


@contextmanager
def running_site(folder, database_url, broker):
    with Site(folder, DATABASE_URL=database_url, REDIS_URL=broker.url) as site:
        site.serve()
        site.start("worker")
        site.start("beat")
        yield site


@pytest.fixture
def site(broker, tmp_path):
    server, name = os.environ["TEST_DATABASE_URL"], f"banneret_{token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        with running_site(tmp_path, f"{server.rpartition('/')[0]}/{name}", broker) as site:
            yield site
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
