"""A site on PostgreSQL, Redis, a worker and beat, while those restart, stall or stay away."""

import re
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
import redis
from celery.beat import ScheduleEntry

from config.beat_scheduler import LONGEST_QUEUE, BoundedScheduler
from config.celery import app
from tests.remote import Remote, RemoteGM
from tests.services import running_site
from tests.site import wait_for
from tests.visitor import filled, text

pytestmark = pytest.mark.services
WEEK = 7 * 24 * 60


def query(site, sql):
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        found = database.execute(sql)
        return found.fetchall() if found.description else None


def test_the_first_request_after_postgresql_restarts_is_answered_and_time_goes_on(own_postgres, broker, tmp_path):
    with running_site(tmp_path, own_postgres.url, broker) as site:
        gm = RemoteGM(site)
        campaign = gm.new_campaign()
        with ThreadPoolExecutor(10) as tabs:
            list(tabs.map(gm.open, [campaign] * 20))
        gm.advance(campaign, 100)
        gm.wait_until_day(campaign, 3)
        own_postgres.stop()
        own_postgres.start()
        assert [site.get("/healthz")[0] for _request in range(12)] == [200] * 12
        gm.finish(campaign)
        assert gm.books(campaign)[0][0] == 100 * 24 * 60


def test_an_action_is_saved_while_redis_stalls_and_carried_out_afterwards(site, broker):
    gm = RemoteGM(site)
    campaign = gm.new_campaign()
    gm.advance(campaign, 7)
    gm.finish(campaign)
    with broker.stalled():
        assert "Days passed: 0" in text(gm.advance(campaign, 7))
        wait_for(lambda: "waiting for the worker" in text(gm.open(campaign)), "the notice")
    gm.finish(campaign)
    assert gm.books(campaign)[0][0] == 2 * WEEK


def test_beat_plays_a_round_at_its_deadline_and_logs_nothing_meanwhile(site):
    gm = RemoteGM(site)
    battle = gm.submit(site.address, f"{site.address}/demo/").url
    campaign = battle.split("battles/")[0]
    gm.submit(f"{campaign}players/customs/", hours_to_answer=24)
    invitation = gm.open(f"{campaign}players/links/join/", filled(gm.open(campaign), {"next": "/"}))
    Remote(site).submit(site.address + re.search(r"/join/[\w-]+/", invitation.text)[0], name="Anna")
    [(member,)] = query(site, "SELECT key FROM campaigns_membership WHERE name = 'Anna'")
    [(army,)] = query(site, "SELECT key FROM armies_army WHERE name = 'Ford Guard'")
    gm.submit(f"{campaign}players/{member}/", armies=army)
    gm.submit(battle, f"{battle}start/", seen_version=1)

    def let_deadline_pass():
        before = query(site, "SELECT count(*) FROM battles_step")
        query(site, "UPDATE battles_battle SET deadline = now() WHERE deadline IS NOT NULL")
        wait_for(lambda: query(site, "SELECT 1 FROM battles_battle WHERE deadline > now()"), "the next deadline")
        assert query(site, "SELECT count(*) FROM battles_step") > before

    let_deadline_pass()
    let_deadline_pass()
    assert query(site, "SELECT 1 FROM battles_step WHERE events::text LIKE '%attack%'")
    assert "INFO" not in site.log("worker") + site.log("beat")


def test_beat_leaves_few_messages_for_a_worker_that_is_away(broker, settings, tmp_path):
    settings.REDIS_URL, queue = broker.url, redis.from_url(broker.url)
    scheduler = BoundedScheduler(app, schedule_filename=str(tmp_path / "schedule"))
    entry = ScheduleEntry("sweep", "campaigns.sweep", schedule=5, app=app)
    with app.connection_for_write(broker.url) as connection:
        for _tick in range(3 * LONGEST_QUEUE):
            scheduler.apply_entry(entry, app.amqp.Producer(connection))
        assert queue.llen("celery") == LONGEST_QUEUE
        queue.delete("celery")
        scheduler.apply_entry(entry, app.amqp.Producer(connection))
        assert queue.llen("celery") == 1
    scheduler.close()
