import sqlite3
from contextlib import closing

import pytest

from config import copies
from tests.remote import RemoteGM
from tests.site import Site, wait_for


@pytest.mark.slow
def test_a_copy_is_made_before_a_migration_and_each_day_and_one_command_puts_it_back(tmp_path):
    with Site(tmp_path) as site:
        database = tmp_path / "data" / "banneret.sqlite3"
        site.serve()
        wait_for(lambda: copies.listed(database, "daily"), "the daily copy")
        RemoteGM(site).new_campaign()
        assert "-manual.sqlite3" in site.run("copies", "--now").stdout
        assert "Stop it" in site.run("copies", "--restore", "latest").stderr
        site.kill("serve")
        assert copies.listed(database, "upgrade") == []

        site.run("migrate", "battles", "0003")
        site.serve()
        site.kill("serve")
        assert [len(copies.listed(database, kind)) for kind in ("daily", "upgrade")] == [1, 2]

        for each in database.parent.glob("banneret.sqlite3*"):
            each.write_bytes(b"ruined" * 999)
        assert "banneret copies" in site.run("serve", "--port", "0", "--no-browser").stderr
        assert "is back" in site.run("copies", "--restore", "latest").stdout
        site.run("migrate")
        assert "The War of the Ford" in site.run("backup").stdout


def test_only_the_last_few_are_kept(tmp_path):
    with closing(sqlite3.connect(database := tmp_path / "banneret.sqlite3")) as connection:
        connection.execute("CREATE TABLE campaigns_campaign (name)")
    upgrade, *daily = [copies.copy(database, kind) for kind in ["upgrade", *["daily"] * 9]]
    assert copies.listed(database) == [upgrade, *daily[2:]]
