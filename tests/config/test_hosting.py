import re
from datetime import timedelta
from http.client import HTTPConnection

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from campaigns.models import Job, User
from tests.site import Site, free_port
from tests.visitor import Visitor, filled, text

PUBLIC = "https://war.example.org"


def test_behind_a_proxy_the_deployment_checks_pass_and_only_https_is_served(tmp_path):
    def get(path, **headers):
        (link := HTTPConnection("127.0.0.1", site.port)).request(
            "GET", path, headers={"Host": "war.example.org"} | headers
        )
        return link.getresponse()

    with Site(tmp_path, BANNERET_URL=PUBLIC) as site:
        assert site.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0
        site.serve()
        assert f"{PUBLIC}/welcome/" in site.log()
        assert get("/sign-in/").getheader("Location") == f"{PUBLIC}/sign-in/"
        page = get("/sign-in/", **{"X-Forwarded-Proto": "https"})
        assert (page.status, "Secure" in page.getheader("Set-Cookie")) == (200, True)
        assert (
            b"cannot be answered" in get("/sign-in/", Host="other.example.org", **{"X-Forwarded-Proto": "https"}).read()
        )


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("DATABASE_URL", "mysql://127.0.0.1/war", "must look like postgres://"),
        ("DATABASE_URL", "postgres://gm:hush@127.0.0.1:{port}/war", "cannot be opened: .*refused"),
        ("BANNERET_DATA", "{folder}/file/data", "cannot be made"),
        ("BANNERET_URL", "war.example.org", "must look like https://"),
    ],
)
def test_a_bad_setting_gives_one_clear_line(tmp_path, setting, value, said):
    (tmp_path / "file").touch()
    site = Site(tmp_path, **{setting: value.format(port=free_port(), folder=tmp_path)})
    done = site.run("serve", "--no-browser", "--port", "0")
    assert (done.returncode, bool(re.fullmatch(f".*{said}.*\n", done.stderr)), "hush" in done.stderr) == (
        1,
        True,
        False,
    )


def test_healthz_reports_on_the_database(db, monkeypatch):
    def refuse():
        raise OperationalError

    assert Visitor().get("/healthz").status_code == 200
    with monkeypatch.context() as patch:
        patch.setattr(connection, "cursor", refuse)
        assert Visitor().get("/healthz").status_code == 503


def test_the_status_page_shows_overdue_jobs_and_a_broker_that_is_down(war, admin, settings):
    war.advance(1, jobs=False)
    assert "Redis not used Overdue jobs 0" in admin.read("/status/")
    Job.objects.update(created=timezone.now() - timedelta(minutes=5))
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    assert re.search("Redis does not answer Overdue jobs 1 .* theater.daily_recovery", admin.read("/status/"))


def test_an_open_site_takes_a_few_sign_ups_from_one_address_and_none_is_an_admin(db, settings):
    settings.SIGN_UP_IS_OPEN = True
    passwords = dict.fromkeys(("password1", "password2"), "ford-at-dawn")
    pages = [text(Visitor().submit("/sign-up/", passwords, username=f"gm{number}")) for number in range(6)]
    assert ("Start your own" in pages[0], "Too many tries" in pages[-1]) == (True, True)
    assert list(User.objects.values_list("is_staff", flat=True)) == [False] * 5


def test_an_admins_link_sets_a_forgotten_password_once(war, admin):
    asked = {"action": "make_password_links", "_selected_action": war.seat.user.pk}
    link, gm = (
        re.search(r"/new-password/\S+/", text(admin.post("/admin/campaigns/user/", asked, follow=True)))[0],
        Visitor(),
    )
    form = gm.get(link, follow=True)
    chosen = filled(form, dict.fromkeys(("new_password1", "new_password2"), "ford-at-dusk"))
    assert "The War of the Ford" in text(gm.post(form.request["PATH_INFO"], chosen, follow=True))
    assert "no longer works" in Visitor().read(link)


def test_error_pages_are_styled_and_translated(db):
    page = Visitor().get("/nowhere/", headers={"Accept-Language": "fr"})
    assert (page.status_code, "css/base.css" in page.text, "Il n’y a rien ici" in page.text) == (404, True, True)
