"""How long a week takes, against the floor: an empty signed-in page with two queries, timed in the same run.

    .venv/bin/python benchmarks/week.py

Every army is wounded and has a commander, so each heals and rolls every day, and is paid. It uses a throwaway SQLite
database, or the empty one that BENCHMARK_DATABASE_URL names. It exits with 1 if a target is missed.
"""

from statistics import median
from typing import Any

from harness import run, timed

MOST_FLOORS = 40
MOST_GROWTH = 12
RUNS = 5


def floor(user: Any) -> float:
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(SERVER_NAME="localhost")
    client.force_login(user)
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/floor/").status_code == 200
        assert len(queries) == 2
    return median(timed(lambda: client.get("/floor/")) for _ in range(200))


def week(user: Any, armies: int) -> float:
    from armies.models import Army
    from campaigns.history import records
    from campaigns.jobs.embedded import run_due_jobs
    from campaigns.models import Campaign, Faction
    from commanders.models import Commander
    from theater.time import clock

    seat = records.create_campaign(user=user, campaign=Campaign(name="Benchmark"))
    ours = {"campaign": seat.campaign, "faction": Faction(campaign=seat.campaign, name="Crown", treasury=10**6)}
    records.save(seat=seat, record=ours["faction"])
    commanders = Commander.objects.bulk_create(Commander(name=f"Captain {number}", **ours) for number in range(armies))
    Army.objects.bulk_create(
        Army(
            name=f"Army of {commander}",
            commander=commander,
            cr="6",
            hit_die=12,
            hp=1 + number % 6,
            resources=["improved-armor"],
            **ours,
        )
        for number, commander in enumerate(commanders)
    )

    def advance() -> None:
        clock.start(seat=seat, days=7, from_minute=0)
        run_due_jobs()

    took = timed(advance)
    assert Faction.objects.get(campaign=seat.campaign).treasury == 10**6 - 4 * armies
    return took


def main() -> int:
    from django.db import connection

    from campaigns.models import User

    user = User.objects.create_user("benchmark")
    week(user, 10)
    runs = [(floor(user), week(user, 100), week(user, 1000)) for _ in range(RUNS)]
    base, hundred, thousand = map(median, zip(*runs, strict=True))
    connection.close()
    print(f"On {connection.vendor}, the floor is {base * 1000:.1f} ms.")
    print(f"A week of 100 armies: {hundred * 1000:.0f} ms, {hundred / base:.0f} floors (at most {MOST_FLOORS}).")
    print(f"A week of 1,000 armies: {thousand / hundred:.1f} times that (at most {MOST_GROWTH}).")
    return int(hundred / base > MOST_FLOORS or thousand / hundred > MOST_GROWTH)


if __name__ == "__main__":
    run(main)
