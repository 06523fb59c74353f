"""A full disk, made with a limit on the size of the files that one process may write."""

import errno
import os
import re
import sqlite3
import stat
from urllib.error import HTTPError

import pytest
from django.db import OperationalError
from django.utils import timezone

from campaigns.files import disk
from campaigns.files.atomic import replacing
from campaigns.jobs import runner
from campaigns.models import Job, User
from campaigns.models.job import LATE
from config import data_folder
from tests.remote import Remote, RemoteGM
from tests.site import ROOT, Site, wait_for
from theater.backup import checks
from theater.backup.restoring import restore

RECORDED = ROOT / "tests/releases/0.1.0/backup.json"
resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process.")


def limit_files(pid, most):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (most, resource.RLIM_INFINITY))


def fail_as_sqlite_does(*arguments):
    cause = sqlite3.OperationalError("database or disk is full")
    cause.sqlite_errorcode = sqlite3.SQLITE_FULL
    raise OperationalError(*cause.args) from cause


@pytest.fixture(autouse=True)
def _failures_are_forgotten(monkeypatch):
    monkeypatch.setattr(disk, "_last_failure", disk._last_failure)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    def write_half():
        with replacing(target) as partial:
            partial.write_text("ha")
            raise OSError(errno.ENOSPC, "No space")

    (target := tmp_path / "war.json").write_text("whole")
    with pytest.raises(OSError, match="No space"):
        write_half()
    assert (target.read_text(), list(tmp_path.iterdir())) == ("whole", [target])


def test_a_replaced_file_keeps_its_permissions_and_its_link(tmp_path):
    (target := tmp_path / "war.json").touch(0o600)
    (link := tmp_path / "link").symlink_to(target)
    with replacing(link) as partial:
        partial.write_text("new")
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode), link.is_symlink()) == ("new", 0o600, True)


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with replacing(pipe) as partial:
        assert partial == pipe
    assert pipe.is_fifo()


def test_a_secret_key_that_was_cut_short_is_not_kept(tmp_path, monkeypatch):
    def write_half(path, text):
        path.write_bytes(text[:3].encode())
        raise OSError(errno.ENOSPC, "No space")

    with monkeypatch.context() as patch:
        patch.setattr(type(tmp_path), "write_text", write_half)
        with pytest.raises(Exception, match="No space"):
            data_folder.secret_key(tmp_path)
    assert len(data_folder.secret_key(tmp_path)) > 50
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600


def test_a_job_waits_for_room_however_long_and_its_page_says_why(war):
    war.advance(1, jobs=False)
    Job.objects.update(created=timezone.now() - 2 * LATE, attempt=runner.MAX_ATTEMPTS)
    assert "is waiting its turn" in war.gm.read(war.url("overview"))
    with pytest.raises(OperationalError):
        runner.run(Job.objects.get().pk, fail_as_sqlite_does)
    assert Job.objects.get().state in Job.UNFINISHED
    assert "is waiting: the server’s disk is full" in war.gm.read(war.url("overview"))


def test_a_full_disk_is_not_blamed_on_the_backup(db, monkeypatch):
    monkeypatch.setattr(checks, "check", fail_as_sqlite_does)
    with pytest.raises(OperationalError):
        restore(user=User.objects.create_user("gm"), content=RECORDED.read_bytes())


def test_pages_commands_and_healthz_name_the_disk_and_nothing_is_lost(tmp_path):
    def run_on_full_disk(*arguments):
        done = site.run(*arguments, preexec_fn=lambda: limit_files(0, 40_000))
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        return done.stderr

    with Site(tmp_path) as site:
        site.serve()
        gm = RemoteGM(site)
        campaign = gm.new_campaign()
        key = site.run("restore", RECORDED).stdout.split("/")[-2]
        backup = ("backup", key, "-o", good := tmp_path / "good.json")
        site.run(*backup)
        whole = good.read_bytes()
        assert "good.json cannot be written" in run_on_full_disk(*backup)
        assert good.read_bytes() == whole
        assert "The disk is full" in run_on_full_disk("copies", "--now")

        gm.advance(campaign, 100)
        limit_files(site.processes["serve"].pid, 40_000)
        assert "disk is full" in wait_for(lambda: site.get("/healthz")[0] == 503 and site.get("/healthz")[1], "a 503")
        with pytest.raises(HTTPError, match="507") as refused:
            Remote(site).submit(f"{site.address}/sign-in/", username="gm", password="ford-at-dawn")
        assert "disk is full" in refused.value.read().decode()
        assert not re.search("Job .* failed", site.log())

        limit_files(site.processes["serve"].pid, resource.RLIM_INFINITY)
        gm.finish(campaign)
        assert gm.books(campaign)[0][0] == 100 * 24 * 60
        wait_for(lambda: site.get("/healthz")[0] == 200, "a 200")
