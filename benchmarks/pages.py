"""Each page on its first visit after a change, at a usual size and at ten times that, on a real server.

    .venv/bin/python benchmarks/pages.py [a word of the pages' names]

Requests go round all the pages in turn, so that the machine's ups and downs touch them alike. A round and a step of a
kingdom's turn are sent as their pages send them, and timed with their answers. It exits with 1 if a target is missed.
"""

import gzip
import re
import sys
from collections import defaultdict
from functools import partial
from statistics import median
from typing import Any
from urllib.parse import urlencode

from harness import Browser, run, server, session_of, timed

USUAL = (30, 50, 104)
"""The armies, battles and weeks of a usual campaign."""
KINGDOM = (40, 3, 15)
"""The hexes, the towns and the armies a side of a usual kingdom at war."""
GROWTH = 10
PASSES = 8
MOST_FLOORS = {"army sheet": 3, "overview": 5, "a round": 4, "kingdom’s sheet": 5, "a step of a turn": 8}
USUAL_MOST_FLOORS = 10
MOST_SLOWER = 2
GROW_WITH_OUTPUT = ("history", "roster file", "ledger file")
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
    "journal",
    "recap",
    "history",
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
    shared["roster file"] = f"{home}armies/export/csv/"
    fought = campaign.battle_set.filter(status="settled").first().get_absolute_url()
    kingdom = army.faction.get_absolute_url()
    own = {"first page": "/", "typed kingdom": kingdom, "ledger": f"{kingdom}ledger/", "fog of war": f"{home}fog/"}
    own |= {"a week’s preview": f"{home}time/?days=7", "a player’s place": f"{home}players/{member.key}/"}
    own |= {"players": f"{home}players/", "commander": army.commander.get_absolute_url()}
    own |= {name: f"{home}{name}/" for name in ("armies/new", "unit-types", "bestiary")}
    own |= {"report": f"{fought}report/", "battle’s recap": f"{fought}recap/", "ledger file": f"{kingdom}ledger/csv/"}
    own |= {"encounter builder": f"{home}battles/encounter/"}
    own |= {f"setup, {name}": f"{home}battles/new/?ruleset={name}" for name in RULESETS}
    return {name: (gm, path) for name, path in (shared | own).items()} | {
        f"player’s {name}": (player, path) for name, path in shared.items()
    }


def kingdom_pages(user: Any, kingdom: Any, town: Any) -> dict[str, tuple[Any, str]]:
    home = kingdom.campaign.get_absolute_url()
    paths = {f"kingdom’s {name}": kingdom.url(name) for name in ("sheet", "land", "turn", "plan")}
    paths |= {"kingdom’s town": kingdom.url("town", "town-0"), "at war, overview": home}
    paths |= {"war": f"{home}war/", "siege": town.war_url, "levy": f"{home}war/levy/{kingdom.key}/"}
    return {name: (user, path) for name, path in paths.items()}


def change(path: str) -> None:
    """Make a change to the campaign that a page belongs to, as a GM would between two visits."""
    from campaigns.access import Seat
    from campaigns.history import records
    from campaigns.models import Faction

    sides = Faction.objects.filter(name="Crown")
    if side := sides.filter(campaign__key__in=path.split("/")[2:3]).first():
        side.treasury += 1
        records.save(seat=Seat(side.campaign), record=side, version=side.version)


def time_round(gm: Browser, battle: Any) -> float:
    path = battle.get_absolute_url()
    battle.refresh_from_db()
    form = orders_on(gm.fetch(path)) | {"seen_version": battle.version}
    return timed(gm.fetch, f"{path}resolve/", urlencode(form, doseq=True))


def time_turn_step(gm: Browser, kingdom: Any) -> float:
    """Time the turn's main button, with its check passed or no event chosen, and the page that follows."""
    form = dict(re.findall(r'name="(seen|plan)"\s+value="([^"]*)"', unpacked(gm.fetch(kingdom.url("turn")))))
    press = partial(gm.fetch, kingdom.url("play"), urlencode(form | {"die.due": 20, "event": "none"}), redirects=True)
    return timed(press) + timed(gm.fetch, kingdom.url("turn"))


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
        found = re.findall(r'"(/static/[^"#]+)["#]|(?:from |import |url\()"(?:\./)?([\w/]+\.(?:js|woff2))"', text)
        wanted = {whole or f"{address.rpartition('/')[0]}/{beside}" for whole, beside in found} - seen
        waiting += wanted
        seen |= wanted
    return total


def build_all(size: int) -> tuple[Any, Any, dict[str, tuple[Any, str]]]:
    """Build a long campaign and a kingdom at war, and return the first's battle, the kingdom, and their pages."""
    from building import besiege, build, build_kingdom

    from campaigns.access import Seat
    from campaigns.models import User

    gm = User.objects.create_user(f"gm{size}")
    battle = build(gm, *(size * each for each in USUAL))
    hexes, towns, armies = (size * each for each in KINGDOM)
    kingdom = build_kingdom(gm, hexes, towns, turns_due=PASSES)
    town = besiege(Seat(kingdom.campaign, gm), kingdom, armies)
    return battle, kingdom, pages_of(battle) | kingdom_pages(gm, kingdom, town)


def main() -> int:
    from django.db import connection, transaction

    with transaction.atomic():
        sites = [build_all(size) for size in (1, GROWTH)]
    times = defaultdict(list)
    lengths = {}
    sessions = {user: session_of(user) for _battle, _kingdom, pages in sites for user, _path in pages.values()}
    with server() as port:
        browsers = {user: Browser(port, session) for user, session in sessions.items()}
        for _pass in range(PASSES):
            for size, (battle, kingdom, pages) in enumerate(sites):
                gm = browsers[pages["battle"][0]]
                times["a round", size].append(time_round(gm, battle))
                times["a step of a turn", size].append(time_turn_step(gm, kingdom))
                for name, (user, path) in pages.items():
                    if all(word in name for word in sys.argv[1:]):
                        change(path)
                        times[name, size].append(timed(browsers[user].fetch, path))
                        lengths[name, size] = len(unpacked(browsers[user].last))
                        times["floor", size].append(timed(browsers[user].fetch, "/floor/"))
        kilobytes = weight(gm, battle.get_absolute_url()) / 1000

    floor = median(times.pop(("floor", 0)) + times.pop(("floor", 1)))
    missed = kilobytes > MOST_KB
    print(f"On {connection.vendor}, the floor is {floor * 1000:.1f} ms. A battle’s page weighs {kilobytes:.0f} kB.")
    for name in dict.fromkeys(name for name, _size in times):
        usual, large = (median(times[name, size]) for size in (0, 1))
        page = name.removeprefix("player’s ").removeprefix("at war, ")
        most_slower = max(MOST_SLOWER, lengths[name, 1] / lengths[name, 0] if page in GROW_WITH_OUTPUT else 0)
        misses = usual / floor > MOST_FLOORS.get(page, USUAL_MOST_FLOORS) or large / usual > most_slower
        verdict = "  missed" if misses else ""
        print(f"{name:26} {usual / floor:5.1f} floors, and {large / usual:4.1f} times that{verdict}")
        missed |= misses
    return int(missed)


if __name__ == "__main__":
    run(main)
