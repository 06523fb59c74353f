"""A kingdom's sheet, turn and forecast, on a real server, against its own floor.

    .venv/bin/python benchmarks/kingdom.py

Each page is timed on its first visit after a change. A step is the press and the page that answers it. It exits with 1
if a target is missed.
"""

import gzip
import re
from collections import defaultdict
from statistics import median
from time import perf_counter, sleep
from typing import Any
from urllib.parse import urlencode

from harness import Browser, run, server, session_of, timed

SIZES = ((40, 3), (400, 30))
"""The hexes and towns of a usual kingdom, and of one ten times that."""
FORECAST_SIZE = (100, 6)
TURNS = 3
MOST_FLOORS = {"sheet": 5, "a step": 8}
MOST_SLOWER = 3
MOST_SECONDS = 2


def build(user: Any, hexes: int, towns: int) -> Any:
    """Found a kingdom with a full council, a farm in every other hex, and 24 buildings in each town."""
    from battles.engine.serialization import as_json
    from campaigns.history import records
    from campaigns.models import Campaign, Faction
    from kingdoms import storage
    from kingdoms.founding.services import found
    from kingdoms.leaders.services import Seating, seat_council
    from rulesets.core.hex_map import HexMap
    from rulesets.kingdom_building import state, tables
    from theater.models import Map

    seat = records.create_campaign(user=user, campaign=Campaign(name=f"{hexes} hexes"))
    hex_map = HexMap.blank(20, hexes // 20 + 4)
    records.save(seat=seat, record=Map(campaign=seat.campaign, painted=as_json(hex_map)))
    side = Faction.next_in(seat.campaign, name="Crown", treasury=10_000)
    found(seat=seat, record=side, alignment="neutral", renown="fame", on_map=True, in_setup=False)
    seatings = [Seating(role, role, 5, None, None, "") for role in tables.ROLES]
    seat_council(seat=seat, kingdom=side.key, version=1, seatings=seatings)
    labels = [each.label for each in hex_map.grid.hexes()][:hexes]
    with storage.editing(seat, side.key) as (record, play):
        kingdom = play.kingdom
        kingdom.hexes = tuple(state.Hex(name, improvements=("farm",) * (n % 2)) for n, name in enumerate(labels))
        small = [slug for slug, each in kingdom.catalogue.buildings.items() if each.lots == 1 and each.sits == "lot"]
        buildings = tuple(state.Building(n + 1, slug, lots=(n,)) for n, slug in enumerate(small[:24]))
        kingdom.towns = tuple(
            state.Town(f"town-{n}", f"Town {n}", labels[n], buildings=buildings, last_id=24) for n in range(towns)
        )
        kingdom.capital = "town-0"
        record.played_until -= TURNS
    return record


def step(browser: Browser, record: Any, page: bytes) -> bytes:
    """Press the turn's main button, having passed the check or chosen no event, and fetch the page that follows."""
    form = dict(re.findall(r'name="(seen|plan)"\s+value="([^"]*)"', gzip.decompress(page).decode()))
    browser.fetch(record.url("play"), urlencode(form | {"die.due": 20, "event": "none"}), redirects=True)
    return browser.fetch(record.url("turn"))


def forecast_seconds(browser: Browser, record: Any) -> float:
    """Ask for a forecast as its page does, until it is whole."""
    start = perf_counter()
    while b"aria-busy" in gzip.decompress(browser.fetch(record.url("forecast"))):
        sleep(0.3)
    return perf_counter() - start


def main() -> int:
    from campaigns.models import User

    user = User.objects.create_user("gm")
    *kingdoms, forecasted = (build(user, *size) for size in (*SIZES, FORECAST_SIZE))
    session = session_of(user)
    times = defaultdict(list)
    with server() as port:
        browser = Browser(port, session)
        pages = [browser.fetch(record.url("turn")) for record in kingdoms]
        for _step in range(4 * TURNS):
            for size, record in enumerate(kingdoms):
                start = perf_counter()
                pages[size] = step(browser, record, pages[size])
                times["a step", size].append(perf_counter() - start)
                paths = {name: record.url(name) for name in ("sheet", "land")} | {"town": record.url("town", "town-0")}
                for name, path in paths.items():
                    times[name, size].append(timed(browser.fetch, path))
                    times["floor", 0].append(timed(browser.fetch, "/floor/"))
        seconds = forecast_seconds(browser, forecasted)

    floor = median(times["floor", 0])
    missed = seconds > MOST_SECONDS
    print(f"The floor is {floor * 1000:.1f} ms. A forecast of 100 hexes takes {seconds:.1f} s.")
    for name in ("sheet", "a step", "land", "town"):
        usual, large = (median(times[name, size]) for size in (0, 1))
        misses = name in MOST_FLOORS and (usual / floor > MOST_FLOORS[name] or large / usual > MOST_SLOWER)
        print(
            f"{name:8} {usual / floor:5.1f} floors, and {large / usual:4.1f} times that{'  missed' if misses else ''}"
        )
        missed |= misses
    return int(missed)


if __name__ == "__main__":
    run(main)
