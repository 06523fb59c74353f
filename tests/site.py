"""Real processes on loopback: the server, and whatever it runs beside."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parent.parent
SETTINGS = (
    "DJANGO_SETTINGS_MODULE",
    "DATABASE_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "BANNERET_DATA",
    "BANNERET_HOSTS",
    "BANNERET_URL",
    "BANNERET_SIGN_UP",
    "BANNERET_WEBHOOK_HOSTS",
    # Each process would compile the whole project again.
    "PYTHONDONTWRITEBYTECODE",
)
PATIENCE = 60


def skip_outside_ci(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


@cache
def _migrated():
    """A data folder to copy, since migrating is most of a first start."""
    folder = TemporaryDirectory()
    assert Site(Path(folder.name)).run("migrate").returncode == 0
    return folder


class Site:
    def __init__(self, folder, **environment):
        self.folder, self.port, self.processes = folder, free_port(), {}
        self.address = f"http://127.0.0.1:{self.port}"
        self.program = [sys.executable, ROOT / "manage.py"]
        inherited = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        self.environment = inherited | {"BANNERET_DATA": str(folder / "data"), "PYTHONUTF8": "1"} | environment

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for name in list(self.processes):
            self.kill(name)

    def run(self, *arguments, **options):
        command = [*self.program, *arguments]
        return subprocess.run(
            command, env=self.environment, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options
        )

    def start(self, name, *arguments):
        with (self.folder / f"{name}.log").open("w") as log:
            command = [*self.program, name, *arguments]
            self.processes[name] = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )

    def kill(self, name):
        process = self.processes.pop(name)
        process.kill()
        process.wait()

    def log(self, name="serve"):
        return (self.folder / f"{name}.log").read_text(encoding="utf-8")

    def serve(self):
        data = Path(self.environment["BANNERET_DATA"])
        if "DATABASE_URL" not in self.environment and not data.exists():
            shutil.copytree(_migrated().name + "/data", data)
        self.start("serve", "--port", str(self.port), "--no-browser")
        wait_for(self._is_up, "the server")

    def _is_up(self):
        assert self.processes["serve"].poll() is None, self.log()
        try:
            return build_opener(ProxyHandler({})).open(f"{self.address}/healthz", timeout=PATIENCE).status == 200
        except OSError:
            return False

    def get(self, path):
        """Return the status and the text of a signed-out request, even if it is an error."""
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as link:
            link.request("GET", path)
            response = link.getresponse()
            return response.status, response.read().decode()

    @property
    def owner_link(self):
        found = re.search(r"http://\S+/welcome/\S+", self.log())
        return found and found[0]
