"""How long the forecast of a kingdom of 100 hexes takes, asked for as its page does, on a real server.

.venv/bin/python benchmarks/forecast.py
"""

import gzip
from statistics import median
from time import sleep
from typing import Any

from harness import Browser, run, server, session_of, timed

HEXES, TOWNS = 100, 6


def wait_for_forecast(browser: Browser, kingdom: Any) -> None:
    while b"aria-busy" in gzip.decompress(browser.fetch(kingdom.url("forecast"))):
        sleep(0.3)


def main() -> int:
    from building import build_kingdom

    from campaigns.models import User

    user = User.objects.create_user("gm")
    # The first forecast also waits for the process that works on them to start.
    kingdoms = [build_kingdom(user, HEXES, TOWNS) for _each in range(2)]
    session = session_of(user)
    with server() as port:
        browser = Browser(port, session)
        first, later = (timed(wait_for_forecast, browser, kingdom) for kingdom in kingdoms)
        floor = median(timed(browser.fetch, "/floor/") for _each in range(50))
    print(f"The floor is {floor * 1000:.1f} ms. A forecast takes {later / floor:.0f} floors ({later:.1f} s).")
    print(f"The server’s first takes {first / floor:.0f} floors ({first:.1f} s).")
    return 0


if __name__ == "__main__":
    run(main)
