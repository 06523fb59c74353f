"""From the GM's click to the last of eight players having the new page, on a real server, against its own floor.

    .venv/bin/python benchmarks/live.py

Three armies fight three. Six players have one each and two share, so both sides have players. Each client does what
the page does: it hears its stream, then fetches the page. A browser's painting is not counted. Meanwhile 200 more
streams stay open. It exits with 1 if the target is missed.
"""

import asyncio
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from harness import CSRF, run, server, session_of

MOST_FLOORS = 40
PLAYERS = 8
IDLE_STREAMS = 200
CLICKS = 60
ROUNDS = 5


class Client:
    """A minimal HTTP client, so that the clients take little of the server's two cores."""

    def __init__(self, port: int, session: str) -> None:
        self.port = port
        self.cookie = f"banneret_session={session}; banneret_csrf={CSRF}"

    async def open(self, path: str, form: str = "") -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n"
        head += f"Host: localhost\r\nConnection: close\r\nCookie: {self.cookie}\r\n"
        if "/battles/" in path and not form:
            head += "X-Refresh: 1\r\n"
        if form:
            head += f"HX-Request: true\r\nX-CSRFToken: {CSRF}\r\nContent-Length: {len(form)}\r\n"
            head += "Content-Type: application/x-www-form-urlencoded\r\n"
        writer.write(f"{head}\r\n{form}".encode())
        assert b" 200 " in await reader.readline()
        return reader, writer

    async def fetch(self, path: str, form: str = "") -> str:
        reader, writer = await self.open(path, form)
        page = await reader.read()
        writer.close()
        return page.decode()

    async def follow(self, stream: str, path: str, pages: "asyncio.Queue[tuple[float, str]]") -> None:
        reader, _writer = await self.open(stream)
        while True:
            await reader.readuntil(b"event: changed")
            page = await self.fetch(path)
            pages.put_nowait((perf_counter(), page))


def create_table() -> tuple[Any, list[str], str]:
    from armies.models import Army
    from battles.engine import serialization, start, steps
    from battles.games.kingdom import setup
    from campaigns.access import Seat
    from campaigns.models import Membership, User
    from theater import demo

    gm = User.objects.create_user("benchmark")
    battle = demo.create(gm)
    elsewhere = demo.create(gm).campaign
    seat = Seat(battle.campaign, gm)
    armies = list(Army.roster(battle.campaign))
    for army in armies:
        # So that nobody falls or routs, and every click is one whole round.
        army.adjustments = [{"figure": "hp_max", "amount": 200}]
        army.hp = 200
        army.save()
    battle.setup = serialization.as_json(
        setup.Setup(tuple(setup.Placement(army.key, army.faction.key) for army in armies))
    )
    battle.asks = {army.key: [] for army in armies}
    battle.save()
    start.start_battle(seat=seat, battle=battle, version=battle.version, start_of=setup.opening)
    steps.resolve(seat=seat, battle=battle, version=battle.version)
    users = [gm, *(User.objects.create_user(f"player-{number}") for number in range(PLAYERS))]
    sessions = []
    for number, user in enumerate(users):
        Membership.objects.get_or_create(
            campaign=seat.campaign,
            user=user,
            defaults={"role": "player", "name": user.username, "charges": [armies[number % len(armies)].key]},
        )
        sessions.append(session_of(user))
    return battle, sessions, elsewhere.get_absolute_url()


async def measure(port: int, battle: Any, sessions: list[str], elsewhere: str) -> tuple[list[float], list[float]]:
    clients = [Client(port, session) for session in sessions]
    path = battle.get_absolute_url()
    gm = clients[0]
    queues = [asyncio.Queue[tuple[float, str]]() for _ in clients]
    idle = [await gm.open(f"{elsewhere}stream/") for _ in range(IDLE_STREAMS)]
    stream = f"{battle.campaign.get_absolute_url()}stream/"
    followers = [
        asyncio.create_task(each.follow(stream, path, queue))
        for each, queue in zip(clients[1:], queues[1:], strict=True)
    ]
    version = battle.version
    floors: list[float] = []
    waits: list[float] = []

    async def click(button: str) -> float:
        nonlocal version
        start = perf_counter()
        await gm.fetch(f"{path}{button}/", f"seen_version={version}")
        version += 1
        arrivals = [await queue.get() for queue in queues[1:]]
        assert all(f'id="notice-{version}"' in page for _time, page in arrivals)
        return max(time for time, _page in arrivals) - start

    for queue in queues[1:]:
        await queue.get()
    while len(waits) < CLICKS:
        waits += [await click("resolve") for _ in range(ROUNDS)]
        for _ in range(ROUNDS):
            await click("undo")
        for _ in range(20):
            start = perf_counter()
            await gm.fetch("/floor/")
            floors.append(perf_counter() - start)
    for follower in followers:
        follower.cancel()
    for _reader, writer in idle:
        writer.close()
    return floors, waits


def main() -> int:
    from django.db import connection

    battle, sessions, elsewhere = create_table()
    with server() as port:
        floors, waits = asyncio.run(measure(port, battle, sessions, elsewhere))
    floor = median(floors)
    p95 = quantiles(waits, n=20)[-1]
    print(f"On {connection.vendor}, the floor is {floor * 1000:.1f} ms.")
    print(f"To {PLAYERS} players, at the median: {median(waits) * 1000:.0f} ms, {median(waits) / floor:.0f} floors.")
    print(f"At the 95th percentile: {p95 * 1000:.0f} ms, {p95 / floor:.0f} floors (at most {MOST_FLOORS}).")
    return int(p95 / floor > MOST_FLOORS)


if __name__ == "__main__":
    run(main)
