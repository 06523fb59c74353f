"""Live updates, on real servers."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Barrier

import psycopg
import pytest

from tests.remote import Remote, RemoteGM
from tests.site import Site, wait_for
from tests.visitor import filled, text


class Evening:
    def __init__(self, site):
        self.site, self.gm = site, RemoteGM(site)
        self.battle = self.gm.submit(site.address, f"{site.address}/demo/").url
        self.campaign = self.battle.split("battles/")[0]
        self.invitation = re.search(r"/join/[\w-]+/", self.press("players/links/join/").text)[0]

    def press(self, route, **fields):
        form = filled(self.gm.open(f"{self.site.address}/account/"), {})
        return self.gm.open(self.campaign + route, form | fields)

    def seat(self, name, army="Ford Guard", site=None):
        player = Remote(site or self.site)
        player.submit(player.site.address + self.invitation, name=name)
        player.member = re.findall(r'id="member-(\w+)"', self.gm.open(f"{self.campaign}players/").text)[-1]
        address = f"{self.campaign}players/{player.member}/"
        player.army = re.search(rf'value="(\w+)"[^>]*>\s*{army}', self.gm.open(address).text)[1]
        self.gm.submit(address, armies=player.army)
        player.campaign = self.campaign.replace(self.site.address, player.site.address)
        return player

    def start(self):
        self.gm.open(f"{self.battle}start/", filled(self.gm.open(self.battle), {"seen_version": 1}))


def next_event(stream):
    """None once the stream has ended."""
    lines = [stream.readline().decode() for _ in range(3)]
    assert not lines[0] or re.fullmatch(r"event: \w+\ndata: [\d.]+\n\n", "".join(lines))
    return lines[0].removeprefix("event: ").strip() or None


def next_change(stream):
    """Skip a few heartbeats, which a slow machine may let through first."""
    return next((event for event in (next_event(stream) for _ in range(4)) if event != "alive"), None)


def listen(player):
    drawn = re.search(r'data-drawn="([\d.]+)"', player.open(player.campaign).text)[1]
    return player.stream(f"{player.campaign}stream/?drawn={drawn}")


@pytest.fixture
def evening(tmp_path):
    with Site(tmp_path) as site:
        site.serve()
        yield Evening(site)
        assert "Traceback" not in site.log()


def test_a_change_is_announced_and_a_removed_members_stream_ends(evening):
    anna, bram = evening.seat("Anna"), evening.seat("Bram")
    with listen(anna) as hers, listen(bram) as his:
        assert [next_event(hers), next_event(his)] == ["alive", "alive"]
        evening.start()
        assert [next_event(hers), next_event(his)] == ["changed", "changed"]
        evening.press(f"players/{anna.member}/remove/")
        assert [next_event(hers), next_event(his)] == [None, "changed"]
        # A stream must not keep the server from stopping.
        evening.site.processes["serve"].terminate()
        assert set(iter(lambda: next_event(his), None)) <= {"changed"}


def test_a_page_drawn_before_a_change_is_told_at_once(evening):
    anna = evening.seat("Anna")
    with anna.stream(f"{anna.campaign}stream/?drawn=1.0") as stream:
        assert next_event(stream) == "changed"


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
def test_200_streams_hold_no_thread_and_no_connection(evening):
    anna, process = evening.seat("Anna"), Path(f"/proc/{evening.site.processes['serve'].pid}")

    def held():
        files = [each for each in (process / "fd").iterdir() if each.resolve().name.endswith(".sqlite3-wal")]
        return len(list((process / "task").iterdir())) + len(files)

    with ExitStack() as opened:
        streams = [opened.enter_context(anna.stream(f"{anna.campaign}stream/?drawn=9999999999.0")) for _ in range(200)]
        assert set(map(next_event, streams)) == {"alive"}
        wait_for(lambda: held() < 15, "the threads and connections to go")
        evening.start()
        assert set(map(next_change, streams)) == {"changed"}


def send_at_once(evening, players):
    evening.start()
    together = Barrier(len(players))

    def send(player):
        form = filled(player.open(f"{player.site.address}/account/"), {})
        address = evening.battle.replace(evening.site.address, player.site.address)
        together.wait()
        player.open(f"{address}orders/", form | {"force": player.army, "turn": "tactics", "ready": 1})

    with ThreadPoolExecutor(len(players)) as phones:
        list(phones.map(send, players))
    assert "Every player is ready." in text(evening.gm.open(evening.battle))


ARMIES = ("Ford Guard", "Greenwood Archers", "Red Fangs", "Wolf Riders")


def test_players_who_send_at_once_all_succeed(evening):
    send_at_once(evening, [evening.seat(f"Player of {army}", army) for army in ARMIES])


@pytest.mark.services
def test_two_web_processes_share_their_changes_through_redis(site, broker, tmp_path):
    (tmp_path / "second").mkdir()
    shared = {name: site.environment[name] for name in ("DATABASE_URL", "REDIS_URL", "BANNERET_DATA")}
    evening = Evening(site)
    with Site(tmp_path / "second", **shared) as second, ExitStack() as opened:
        second.serve()
        players = [evening.seat(f"Player of {army}", army, (second, site)[n % 2]) for n, army in enumerate(ARMIES)]
        anna = players[0]
        stream = opened.enter_context(listen(anna))
        # Its process has only now subscribed, and so cannot know that nothing was missed.
        assert [next_event(stream), next_event(stream)] == ["alive", "changed"]
        for _ in range(200):
            opened.enter_context(anna.stream(f"{anna.campaign}stream/"))
        with psycopg.connect(shared["DATABASE_URL"]) as postgres:
            busy = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
            assert postgres.execute(busy).fetchone()[0] < 20
        send_at_once(evening, players)
        assert next_event(stream) == "changed"

        broker.stop()
        evening.press("players/links/display/")
        broker.start()
        wait_for(lambda: broker.subscribers("banneret:live"), "the second process to subscribe again")
        evening.press(f"players/{anna.member}/remove/")
        wait_for(lambda: next_event(stream) is None, "the removed member's stream to end")
