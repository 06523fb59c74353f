"""Real processes: odds come from one that is neither the server nor the jobs' worker."""

import os
import re
import signal
import sys
from pathlib import Path

import pytest
import redis

from tests.remote import RemoteGM
from tests.site import Site, wait_for
from tests.visitor import text

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It finds processes in /proc.")


def open_odds(site):
    gm = RemoteGM(site)
    address = gm.submit(site.address, f"{site.address}/demo/").url + "odds/"

    def battles():
        found = re.search(r"from ([\d,]+) simulated", text(gm.open(address)))
        return int(found[1].replace(",", "")) if found else 0

    return battles


def spawned_by(parent):
    children = [pid for path in Path(f"/proc/{parent.pid}/task").glob("*/children") for pid in path.read_text().split()]
    return [int(pid) for pid in children if is_running(pid)]


def is_running(pid):
    try:
        return "spawn_main" in Path(f"/proc/{pid}/cmdline").read_text()
    except OSError:
        return False


@on_linux
def test_embedded_one_process_does_the_work_comes_back_and_ends_with_the_server(tmp_path):
    with Site(tmp_path) as site:
        site.serve()
        battles = open_odds(site)
        wait_for(battles, "a first estimate")
        [first] = spawned_by(site.processes["serve"])
        os.kill(first, signal.SIGKILL)
        # The first estimate may have been the last, so it is forgotten.
        site.run("shell", "-c", "from battles.models import OddsJob; OddsJob.objects.all().delete()", check=True)
        wait_for(battles, "a new estimate")
        [second] = spawned_by(site.processes["serve"])
        site.kill("serve")
        wait_for(lambda: not is_running(second), "the process to end")


@on_linux
@pytest.mark.services
def test_with_redis_it_has_its_own_queue_and_outlives_a_lost_message(site, broker):
    site.kill("worker")
    battles, queues = open_odds(site), redis.from_url(broker.url)
    assert (battles(), queues.llen("odds") > 0, spawned_by(site.processes["serve"])) == (0, True, [])
    queues.delete("odds")
    site.start("worker")
    wait_for(lambda: battles() > 500, "an estimate that is refined")
    assert len(spawned_by(site.processes["worker"])) == 1
