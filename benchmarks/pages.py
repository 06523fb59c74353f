"""The pages of a usual campaign and of one ten times its size, on a real server, against its own floor.

    .venv/bin/python benchmarks/pages.py

Requests go round all the pages in turn, so that the machine's ups and downs touch them alike. A round is sent as the
GM's page sends it, with new dice, and timed with its answer. It exits with 1 if a target is missed.
"""

import gzip
import re
from collections import defaultdict
from statistics import median
from typing import Any
from urllib.parse import urlencode

from harness import Browser, run, server, session_of, timed

USUAL = (30, 50, 104)
"""The armies, battles and weeks of a usual campaign."""
GROWTH = 10
PASSES = 10
MOST_FLOORS = {"army sheet": 3, "overview": 4, "a round": 5}
MOST_SLOWER = 1.5
MOST_KB = 150
LISTS = (
    "armies",
    "commanders",
    "battles",
    "chronicle",
    "barracks",
    "divisions",
    "map",
    "armies/print",
    "armies/export",
)


def pages_of(battle: Any) -> dict[str, tuple[Any, str]]:
    """Return the pages to time, by name, each with the user who asks for it and its path."""
    from campaigns.models import Membership, User
    from rulesets.registry import RULESETS

    campaign = battle.campaign
    home = campaign.get_absolute_url()
    army = campaign.army_set.get(name="Army 000")
    gm = campaign.membership_set.get().user
    player = User.objects.create_user(f"player-{campaign.key}")
    member = Membership.objects.create(campaign=campaign, user=player, role="player", name="Anna", charges=[army.key])
    shared = {"overview": home, "army sheet": army.get_absolute_url(), "battle": battle.get_absolute_url()}
    shared |= {name: f"{home}{name}/" for name in LISTS}
    kingdom = army.faction.get_absolute_url()
    own = {"first page": "/", "kingdom": kingdom, "ledger": f"{kingdom}ledger/", "fog of war": f"{home}fog/"}
    own |= {"a week’s preview": f"{home}time/?days=7", "a player’s place": f"{home}players/{member.key}/"}
    own |= {"players": f"{home}players/", "commander": army.commander.get_absolute_url()}
    own |= {name: f"{home}{name}/" for name in ("armies/new", "unit-types", "bestiary", "battles/encounter")}
    own |= {f"setup, {name}": f"{home}battles/new/?ruleset={name}" for name in RULESETS}
    return {name: (gm, path) for name, path in (shared | own).items()} | {
        f"player’s {name}": (player, path) for name, path in shared.items()
    }


def unpacked(sent: bytes) -> str:
    return (gzip.decompress(sent) if sent.startswith(b"\x1f\x8b") else sent).decode(errors="replace")


def orders_on(board: bytes) -> dict[str, Any]:
    """Return the form that the board would send, with every order as it stands and every die blank."""
    page = unpacked(board)
    standing = dict(re.findall(r'name="was\.([^"]+)" value="([^"]*)"', page))
    blank = dict.fromkeys(re.findall(r'name="(die\.[^"]+)"', page), "")
    assert blank
    return standing | {f"was.{name}": value for name, value in standing.items()} | blank


def weight(browser: Browser, path: str) -> int:
    """Return the bytes of a page and of all that it loads, as the server sends them to an empty cache."""
    total = 0
    waiting = [path]
    seen = {path}
    while waiting:
        sent = browser.fetch(address := waiting.pop())
        total += len(sent)
        text = unpacked(sent)
        found = re.findall(r'"(/static/[^"]+)"|(?:from |import |url\()"(?:\./)?([\w/]+\.(?:js|woff2))"', text)
        wanted = {whole or f"{address.rpartition('/')[0]}/{beside}" for whole, beside in found} - seen
        waiting += wanted
        seen |= wanted
    return total


def main() -> int:
    from building import build
    from django.db import connection, transaction

    from campaigns.models import User

    with transaction.atomic():
        battles = [
            build(User.objects.create_user(f"gm{size}"), *(size * each for each in USUAL)) for size in (1, GROWTH)
        ]
    pages = list(map(pages_of, battles))
    times = defaultdict(list)
    sessions = {user: session_of(user) for each in pages for user, _path in each.values()}
    with server() as port:
        browsers = {user: Browser(port, session) for user, session in sessions.items()}
        for _pass in range(PASSES):
            for size, battle in enumerate(battles):
                for name, (user, path) in pages[size].items():
                    times[name, size].append(timed(browsers[user].fetch, path))
                    times["floor", 0].append(timed(browsers[user].fetch, "/floor/"))
                gm = browsers[pages[size]["battle"][0]]
                path = battle.get_absolute_url()
                battle.refresh_from_db()
                form = orders_on(gm.fetch(path)) | {"seen_version": battle.version}
                times["a round", size].append(timed(gm.fetch, f"{path}resolve/", urlencode(form, doseq=True)))
        kilobytes = weight(gm, path) / 1000
    floor = median(times["floor", 0])
    missed = kilobytes > MOST_KB
    print(f"On {connection.vendor}, the floor is {floor * 1000:.1f} ms. A battle’s page weighs {kilobytes:.0f} kB.")
    for name in (*pages[0], "a round"):
        usual, large = (median(times[name, size]) for size in (0, 1))
        misses = usual / floor > MOST_FLOORS.get(name, usual / floor) or large / usual > MOST_SLOWER
        verdict = "  missed" if misses else ""
        print(f"{name:24} {usual / floor:5.1f} floors, and {large / usual:4.1f} times that{verdict}")
        missed |= misses
    return int(missed)


if __name__ == "__main__":
    run(main)
