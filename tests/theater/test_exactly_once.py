"""Real processes, disturbed in the middle of an advance. The books must match an undisturbed campaign's."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import redis
from celery import Celery

from tests.remote import RemoteGM
from tests.site import Site, wait_for
from tests.visitor import filled, text

DAYS = 120


def assert_as_if_undisturbed(gm, campaign, *, with_siege=False):
    gm.finish(campaign)
    calm = gm.new_campaign(with_siege=with_siege)
    gm.advance(calm, DAYS)
    gm.finish(calm)
    disturbed, expected = gm.books(campaign, calm)
    assert disturbed == expected
    assert expected[0] == DAYS * 24 * 60
    assert [weeks > 10 for _stage, weeks, _ended in expected[-1]] == [True] * with_siege


def press_from_two_tabs(gm, campaign):
    url = f"{campaign}time/?days={DAYS}"
    form = filled(gm.open(url), {"days": DAYS})
    with ThreadPoolExecutor() as tabs:
        list(tabs.map(lambda _tab: gm.open(url, form), range(2)))


def test_two_tabs_and_a_killed_embedded_server_during_a_siege(tmp_path):
    with Site(tmp_path) as site:
        site.serve()
        gm = RemoteGM(site)
        campaign = gm.new_campaign(with_siege=True)
        press_from_two_tabs(gm, campaign)
        gm.wait_until_day(campaign, 10)
        site.kill("serve")
        assert gm.books(campaign)[0][0] < DAYS * 24 * 60
        site.serve()
        assert_as_if_undisturbed(gm, campaign, with_siege=True)


@pytest.mark.services
def test_two_tabs_and_a_killed_worker_during_a_siege(site):
    gm = RemoteGM(site)
    campaign = gm.new_campaign(with_siege=True)
    press_from_two_tabs(gm, campaign)
    gm.wait_until_day(campaign, 10)
    site.kill("worker")
    assert gm.days_passed(campaign) < DAYS
    site.start("worker")
    assert_as_if_undisturbed(gm, campaign, with_siege=True)


@pytest.mark.services
def test_messages_delivered_twice(site, broker):
    gm = RemoteGM(site)
    campaign = gm.new_campaign()
    gm.advance(campaign, DAYS)
    with (
        Celery(broker=broker.url, set_as_current=False) as sender,
        psycopg.connect(site.environment["DATABASE_URL"], autocommit=True) as database,
    ):
        sent = 0
        while jobs := database.execute("SELECT id, task FROM campaigns_job ORDER BY id DESC LIMIT 3").fetchall():
            for job, task in jobs:
                sender.send_task(task, [job])
                sent += 1
            if gm.days_passed(campaign) is None:
                break
    assert sent > 10
    assert_as_if_undisturbed(gm, campaign)


@pytest.mark.services
def test_redis_down_at_the_start_and_lost_again_in_the_middle(site, broker):
    gm = RemoteGM(site)
    campaign = gm.new_campaign()
    broker.stop()
    assert "Days passed: 0" in text(gm.advance(campaign, DAYS))
    wait_for(lambda: "waiting for the worker" in text(gm.open(campaign)), "the notice")
    broker.start()
    gm.wait_until_day(campaign, 10)
    redis.from_url(broker.url).flushall()
    broker.stop()
    assert gm.days_passed(campaign) < DAYS
    broker.start()
    assert_as_if_undisturbed(gm, campaign)


@pytest.mark.services
def test_beat_keeps_a_schedule(site):
    gm = RemoteGM(site)
    campaign = gm.new_campaign()
    gm.submit(f"{campaign}time/schedule/", days=7)
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        database.execute("UPDATE theater_schedule SET due = now() - interval '3 weeks'")
    wait_for(lambda: "8 Gozran" in text(gm.open(campaign)), "a week to pass")
    gm.finish(campaign)
    assert gm.books(campaign)[0][0] == 7 * 24 * 60
