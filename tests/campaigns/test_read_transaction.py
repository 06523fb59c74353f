"""A page shows the campaign as it stood at one moment, whatever is committed while it is being read."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest
from django.db import connection, connections

from campaigns import read_transaction
from tests.kingdoms.test_missions import add
from tests.visitor import Visitor, text

pytestmark = [pytest.mark.database, pytest.mark.django_db(transaction=True)]


def on_its_own_connection(work):
    def closing_after():
        try:
            return work()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(closing_after).result(timeout=60)


@pytest.mark.parametrize(("page", "shown"), [("town", "Lift the siege"), ("mission-odds", "Victory, if won")])
def test_a_siege_that_is_lifted_while_its_page_is_read(realm, monkeypatch, tmp_path, page, shown):
    add(realm, realm.siege(), "capture")
    subject = [realm.town()] if page == "town" else [realm.siege(), realm.mission()]
    address, reader, lifted = realm.url(page, *subject), Visitor(realm.seat.user), []

    def lift_once_reading_has_begun(execute, sql, *rest):
        result = execute(sql, *rest)
        if not lifted and 'FROM "campaigns_membership"' in sql:
            lifted.append(on_its_own_connection(lambda: realm.at("Saltmarket", "lift")))
        return result

    def read():
        with connection.execute_wrapper(lift_once_reading_has_begun):
            return reader.get(address)

    if connection.vendor == "sqlite":
        # The tests' database is in memory, where a reader blocks a writer.
        with closing(sqlite3.connect(tmp_path / "copy")) as copy:
            connection.connection.backup(copy)
        monkeypatch.setitem(connections.settings, "default", connection.settings_dict | {"NAME": tmp_path / "copy"})
    answer = on_its_own_connection(read)
    assert on_its_own_connection(realm.siege) is None
    assert shown in text(answer)


def test_a_loader_runs_once_for_a_page_and_afresh_after_it_writes():
    calls = count()
    load = read_transaction.once(lambda _key: next(calls))
    with read_transaction.reading():
        assert [load("a"), load("a"), load("b")] == [0, 0, 1]
        read_transaction.end()
        assert [load("a"), load("a")] == [2, 3]
    with read_transaction.reading():
        assert load("a") == 4
