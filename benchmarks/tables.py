"""Twenty tables of six at once, on two web processes with PostgreSQL and Redis: is any request or update lost?

    BENCHMARK_DATABASE_URL=postgres://… BENCHMARK_REDIS_URL=redis://… .venv/bin/python benchmarks/tables.py

Each GM resolves a round every five seconds, for two minutes. Five players, spread over both processes, hear their
stream and fetch the page. It exits with 1 for any error, or if a round or a player's last page is missing.
"""

import asyncio
import os
import re
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from harness import run, server, session_of
from live import Client

TABLES = 20
PLAYERS = 5
SECONDS_A_ROUND = 5
ROUNDS = 24
GRACE_SECONDS = 60


def create_table(number: int) -> tuple[Any, list[str]]:
    from building import quick_battle

    from campaigns.models import Membership, User

    gm = User.objects.create_user(f"gm-{number}")
    battle = quick_battle(gm)
    users = [User.objects.create_user(f"player-{number}-{each}") for each in range(PLAYERS)]
    armies = sorted(battle.forces)
    for place, user in enumerate(users):
        Membership.objects.create(
            campaign=battle.campaign, user=user, role="player", charges=[armies[place % len(armies)]]
        )
    return battle, list(map(session_of, [gm, *users]))


async def play(number: int, battle: Any, clients: list[Client], waits: list[float]) -> None:
    path = battle.get_absolute_url()
    clicked: dict[int, float] = {}

    async def watch(player: Client) -> None:
        """Follow the stream as a browser does, with one fetch for changes that have piled up."""
        seen = battle.version
        last = battle.version + ROUNDS
        stream, writer = await player.open(f"{battle.campaign.get_absolute_url()}stream/")
        while seen < last:
            heard = await stream.read(2**16)
            assert heard, "A stream ended"
            if b"event: changed" in heard:
                shown = int(re.findall(r'id="notice-(\d+)"', await player.fetch(path))[0])
                waits.extend(perf_counter() - clicked[version] for version in range(seen + 1, shown + 1))
                seen = shown
        writer.close()

    async def resolve() -> None:
        start = perf_counter() + SECONDS_A_ROUND * (1 + number / TABLES)
        for each in range(ROUNDS):
            await asyncio.sleep(start + each * SECONDS_A_ROUND - perf_counter())
            clicked[battle.version + each + 1] = perf_counter()
            await clients[0].fetch(f"{path}resolve/", f"seen_version={battle.version + each}")

    await asyncio.wait_for(
        asyncio.gather(resolve(), *map(watch, clients[1:])), ROUNDS * SECONDS_A_ROUND + GRACE_SECONDS
    )


async def play_all(tables: list[tuple[Any, list[str]]], ports: list[int]) -> tuple[list[float], list[object], float]:
    waits: list[float] = []
    start = perf_counter()
    games = (
        play(number, battle, [Client(ports[(number + seat) % 2], each) for seat, each in enumerate(sessions)], waits)
        for number, (battle, sessions) in enumerate(tables)
    )
    errors: list[object] = [each for each in await asyncio.gather(*games, return_exceptions=True) if each]
    return waits, errors, perf_counter() - start


def main() -> int:
    from battles.models import Step

    tables = list(map(create_table, range(TABLES)))
    redis = os.environ["BENCHMARK_REDIS_URL"]
    before = Step.objects.count()
    with server(REDIS_URL=redis) as one, server(REDIS_URL=redis) as other:
        waits, errors, took = asyncio.run(play_all(tables, [one, other]))
    rounds = Step.objects.count() - before
    due = TABLES * ROUNDS
    print(f"{rounds} of {due} rounds in {took:.0f} s. Players saw {len(waits)} of {due * PLAYERS}. Errors: {errors}")
    print(f"From a click to a player’s page: {median(waits):.2f} s, and {quantiles(waits, n=20)[-1]:.2f} s at p95.")
    return int(bool(errors) or (rounds, len(waits)) != (due, due * PLAYERS))


if __name__ == "__main__":
    run(main)
