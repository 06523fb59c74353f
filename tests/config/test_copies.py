import shutil
import sqlite3
from contextlib import closing

import pytest

from config import copies
from tests.remote import RemoteGM
from tests.site import Site, wait_for


def test_a_copy_is_made_before_a_migration_and_each_day_and_one_command_puts_it_back(tmp_path):
    with Site(tmp_path) as site:
        database = tmp_path / "data" / "banneret.sqlite3"
        site.serve()
        RemoteGM(site).new_campaign()
        site.kill("serve")
        site.serve()
        wait_for(lambda: copies.list_copies(database, "daily"), "the daily copy")
        assert "-manual.sqlite3" in site.run("copies", "--now").stdout
        assert "Stop it" in site.run("copies", "--restore", "latest").stderr
        site.kill("serve")
        assert copies.list_copies(database, "upgrade") == []

        site.run("migrate", "battles", "0003")
        site.serve()
        site.kill("serve")
        assert [len(copies.list_copies(database, kind)) for kind in ("daily", "upgrade")] == [1, 2]

        for each in database.parent.glob("banneret.sqlite3*"):
            each.write_bytes(b"ruined" * 999)
        assert "banneret copies" in site.run("serve", "--port", "0", "--no-browser").stderr
        assert "is back" in site.run("copies", "--restore", "latest").stdout
        site.run("migrate")
        assert "The War of the Ford" in site.run("backup").stdout


def test_the_hosting_pages_restore_on_a_new_machine(tmp_path):
    old_folder, new_folder = tmp_path / "old", tmp_path / "new"
    old_folder.mkdir()
    (new_folder / "data").mkdir(parents=True)
    with Site(old_folder) as old, Site(new_folder) as new:
        old.serve()
        gm = RemoteGM(old)
        campaign = gm.new_campaign()
        old.run("copies", "--now")

        new.serve()
        new.kill("serve")
        # An earlier release also copied the empty database at this first start.
        new.run("copies", "--now")
        assert "holds a campaign" in new.run("copies", "--restore", "latest").stderr
        shutil.copytree(old_folder / "data/copies", new_folder / "data/copies", dirs_exist_ok=True)
        shutil.copy(old_folder / "data/secret-key", new_folder / "data")
        done = new.run("copies", "--restore", "latest")
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "It holds: The War of the Ford.")
        new.serve()
        assert "Ford Guard" in gm.open(campaign.replace(old.address, new.address)).text


def small_database(path, created, *campaigns):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"CREATE TABLE django_migrations AS SELECT '{created}' AS applied")
        connection.execute("CREATE TABLE campaigns_campaign (id INTEGER PRIMARY KEY, name)")
        connection.executemany("INSERT INTO campaigns_campaign (name) VALUES (?)", zip(campaigns))
    return path


def test_latest_asks_when_the_new_site_has_a_campaign_of_its_own(tmp_path):
    old, new = small_database(tmp_path / "old", "2025", "War"), small_database(tmp_path / "new", "2026", "Demo")
    wanted, stray = copies.copy(old, "manual"), copies.copy(new, "daily")
    with pytest.raises(copies.NoLatestCopy, match=f"{wanted.name}: War\n  {stray.name}: Demo"):
        copies.find_latest(new)
    copies.restore_copy(new, wanted)
    assert copies.copy(new, "daily") == copies.find_latest(new)


def test_a_damaged_latest_copy_is_not_passed_over_in_silence(tmp_path):
    database = small_database(tmp_path / "database", "2025", "War")
    copies.copy(database, "daily")
    copies.copy(database, "daily").write_bytes(b"ruined" * 999)
    with pytest.raises(copies.NoLatestCopy, match="is damaged"):
        copies.find_latest(database)


@pytest.mark.parametrize("campaigns", [[], ["War"]])
def test_only_a_site_with_a_campaign_is_copied_daily(tmp_path, monkeypatch, campaigns):
    database = small_database(tmp_path / "database", "2025", *campaigns)
    monkeypatch.setattr(copies, "database", lambda: database)
    copies.copy_daily()
    assert len(copies.list_copies(database)) == len(campaigns)


def test_only_the_last_few_are_kept(tmp_path):
    with closing(sqlite3.connect(database := tmp_path / "banneret.sqlite3")) as connection:
        connection.execute("CREATE TABLE campaigns_campaign (name)")
    upgrade, *daily = [copies.copy(database, kind) for kind in ["upgrade", *["daily"] * 9]]
    assert copies.list_copies(database) == [upgrade, *daily[2:]]
