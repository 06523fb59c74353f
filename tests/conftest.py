"""A fixed cast: the GM of the demo campaign, a player on each side, another GM, and an admin."""

import gc
import json
import threading
from contextlib import contextmanager
from functools import partial
from random import Random

import pytest
from django.conf import settings as django_settings
from django.db import connection
from django.db.models import JSONField
from django.utils import translation

from campaigns import read_transaction
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.live import broadcast
from campaigns.models import Campaign, Faction, User
from config.management.commands.serve import OBJECTS_BETWEEN_COLLECTIONS
from config.translations import compile_stale
from kingdoms.treasury import ledger
from tests.kingdoms.campaigner import Campaigner
from tests.kingdoms.court import Court
from tests.services import broker, own_postgres, site  # noqa: F401
from tests.snapshots import played_once
from tests.theater.umpire import Umpire
from tests.visitor import Visitor
from tests.war import War
from theater import demo


def pytest_addoption(parser):
    parser.addoption("--installed", help="an installed banneret command, for tests/config/test_installed.py")
    parser.addoption("--windows", help="a folder that .ci/windows.py has prepared, for tests/config/test_first_use.py")


@pytest.fixture(scope="session", autouse=True)
def _rare_collections():
    """As in the server."""
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


@pytest.fixture(scope="session", autouse=True)
def _translations():
    compile_stale(django_settings.LOCALE_PATHS[0])


@pytest.fixture(autouse=True)
def _english():
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def _every_write_is_announced(monkeypatch):
    """Fail a test whose code writes under a campaign's lock, and tells no open page."""
    lock, announce, state = chronicle.locked, broadcast.announce, threading.local()

    def note_write(execute, sql, *rest):
        if sql.startswith("SAVEPOINT"):
            state.at_savepoint[sql.split()[-1]] = state.wrote
        elif sql.startswith("ROLLBACK TO"):
            state.wrote = state.at_savepoint.get(sql.split()[-1], False)
        elif sql.startswith(("INSERT", "UPDATE", "DELETE")):
            state.wrote = sql
        return execute(sql, *rest)

    def note_announcement(campaign):
        state.announced = True
        announce(campaign)

    @contextmanager
    def checked_lock(campaign):
        if note_write in connection.execute_wrappers:
            with lock(campaign):
                yield
            return
        state.wrote = state.announced = False
        state.at_savepoint = {}
        with lock(campaign), connection.execute_wrapper(note_write):
            yield
        assert state.announced or not state.wrote, f"Not announced: {state.wrote}"

    monkeypatch.setattr(chronicle, "locked", checked_lock)
    monkeypatch.setattr(broadcast, "announce", note_announcement)


@pytest.fixture(autouse=True)
def _no_page_writes_as_it_reads(monkeypatch):
    """Fail a test whose page writes in its read transaction. That would fail if someone else had just written."""
    reading = read_transaction.reading

    def refuse_write(execute, sql, *rest):
        assert sql.startswith(("SELECT", "(SELECT", "BEGIN", "SET")) or not read_transaction.is_open(), sql
        return execute(sql, *rest)

    @contextmanager
    def checked_reading():
        with connection.execute_wrapper(refuse_write), reading():
            yield

    monkeypatch.setattr(read_transaction, "reading", checked_reading)


@pytest.fixture(autouse=True)
def _seeded_dice(request, monkeypatch):
    """A test that leaves a die to the app gets the same one on every run."""
    random = Random(request.node.name)
    monkeypatch.setattr("rulesets.core.dice.SystemRandom", lambda: random)


@pytest.fixture(autouse=True)
def _stored_json_loses_its_order(monkeypatch):
    """PostgreSQL reorders keys. Reversing them on SQLite makes code that relies on their order fail every time."""
    read = JSONField.from_db_value

    def reversing(field, *stored):
        return json.loads(json.dumps(read(field, *stored)), object_pairs_hook=lambda pairs: dict(reversed(pairs)))

    monkeypatch.setattr(JSONField, "from_db_value", reversing)


def _seat_at(create, name):
    """A demo is played in once. In an empty database, its rows are copied after that, which is much quicker."""
    if User.objects.exists():
        return Seat(create(user := User.objects.create_user(name)).campaign, user)
    played_once(name, lambda: create(User.objects.create_user(name)))
    return Seat(Campaign.objects.get(), User.objects.get())


@pytest.fixture
def war(db):
    seat = _seat_at(partial(demo.create, with_other_games=True, is_built=False), "gm")
    yield War(seat, Visitor(seat.user))
    # Whatever a test has done, each ledger adds up to its treasury.
    for faction in Faction.objects.filter(retired=False):
        assert sum(line.amount for line in ledger(faction)) == faction.treasury


@pytest.fixture
def crown(db):
    """The demo as a GM first sees it: the Crown is built, and its seventh turn is to be played."""
    seat = _seat_at(demo.create, "chancellor")
    yield (court := Court(seat, Visitor(seat.user)))
    court.check_books()


@pytest.fixture
def realm(db):
    """The demo with its war: the Crown besieges Saltmarket, has a levy mustering, and holds a captive."""
    seat = _seat_at(partial(demo.create, at_war=True), "warlord")
    yield (campaign := Campaigner(seat, Visitor(seat.user)))
    campaign.check_books()


@pytest.fixture
def typed(war):
    """A typed Crown and the Horde, with every rule of war on and no map."""
    campaign = Campaigner(war.seat, war.gm)
    campaign.gm.press(campaign.url("map-remove"), campaign.campaign.map_set.get())
    campaign.gm.press(campaign.url("war-on"), campaign.campaign)
    return campaign


@pytest.fixture
def umpire(db):
    seat = _seat_at(demo.create_divisions, "umpire")
    return Umpire(seat, Visitor(seat.user))


@pytest.fixture
def player(war):
    return war.join("Anna", "Guard")


@pytest.fixture
def opponent(war):
    return war.join("Emil", "Fangs")


@pytest.fixture
def rival(db):
    user = User.objects.create_user("rival")
    return War(Seat(demo.create(user, with_other_games=True, is_built=False).campaign, user), Visitor(user))


@pytest.fixture
def admin(db):
    return Visitor(User.objects.create_superuser("admin"))
