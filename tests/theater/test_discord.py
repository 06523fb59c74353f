"""Posts, against a stand-in on loopback."""

import logging
import socket
from datetime import timedelta

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from battles.models import Battle
from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import Job
from config.hosting import webhook_hosts
from rulesets.core.text import Refusal
from tests.campaigns.test_access import everything_stored
from tests.campaigns.test_secrets import fetch_all, markers_in, planted  # noqa: F401
from tests.discord import TOKEN, Discord
from tests.site import free_port
from tests.theater.test_recaps import recap, won_duel
from tests.visitor import filled, text
from theater.discord import addresses, delivery, webhook
from theater.discord.topics import TOPICS
from theater.models import Channel

pytestmark = pytest.mark.database


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setattr("theater.discord.channels.DELAY", timedelta())
    with Discord() as server:
        settings.WEBHOOK_HOSTS = [server.origin]
        yield server


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(webhook, "ANSWER_SECONDS", 0.5)


def connect(war, discord, *topics, side="table", number=1, **fields):
    fields = {"address": discord.address(number), "topics": list(topics)} | fields
    response = war.gm.submit(war.url("discord-edit", side), fields)
    run_due_jobs()
    return text(response)


def press(war, name, side="table"):
    response = war.gm.post(war.url("discord-act", side, name), follow=True)
    run_due_jobs()
    return text(response)


def wait():
    """Let the channel's wait pass, and return how many seconds it was."""
    seconds = (Channel.objects.get().free_at - timezone.now()).total_seconds()
    Channel.objects.update(free_at=timezone.now())
    Job.objects.filter(task=delivery.TASK).update(due=timezone.now())
    run_due_jobs()
    return seconds


def send(war, url, words):
    response = war.gm.submit(url, text=words)
    run_due_jobs()
    return text(response)


def test_a_test_is_posted_once_in_the_channels_language_and_mentions_nobody(war, discord):
    connect(war, discord, language="fr", address=discord.address() + "?thread_id=77")
    war.gm.post(war.url("discord-act", "table", "test"))
    press(war, "test")
    assert discord.channel() == [f"**{war.campaign}**\nBanneret peut publier ici. Lecteurs\xa0: Toute la table."]
    _method, query, body = discord.requests[0]
    assert (query, body["allowed_mentions"]) == ({"wait": ["true"], "thread_id": ["77"]}, {"parse": []})
    assert "posted" in war.gm.read(war.url("discord"))
    assert not Job.objects.filter(task=delivery.TASK).exists()


def test_the_gms_action_sends_nothing_itself(war, discord):
    connect(war, discord)
    war.gm.post(war.url("discord-act", "table", "test"))
    assert (discord.requests, Job.objects.filter(task=delivery.TASK, state="waiting").count()) == ([], 1)


def test_a_recap_follows_the_aftermath_and_its_undoing(war, discord, player):
    connect(war, discord, "recaps")
    table = won_duel(war)
    assert discord.channel() == []
    table.post("apply")
    settled = discord.channel()
    table.post("undo")
    assert (len(settled), len(discord.channel()), len(discord.channel()[0]) < len(settled[0])) == (1, 1, True)
    table.post("undo")
    assert (discord.channel(), discord.methods()[0], discord.methods()[-1]) == ([], "POST", "DELETE")
    table.resolve(Guard=20, Fangs=2)
    table.post("apply")
    assert [each[:30] for each in discord.channel()] == ["**Duel — A crushing victory fo"]
    assert all(body["allowed_mentions"] == {"parse": []} for _method, _query, body in discord.requests if body)


def test_only_what_comes_after_the_tick_is_posted(war, discord, player):
    won_duel(war).post("apply")
    war.advance(28)
    connect(war, discord, *TOPICS)
    assert discord.requests == []


def test_each_round_is_posted_once_played_and_deleted_once_undone(war, discord, player):
    connect(war, discord, "rounds")
    table = war.duel()
    table.post("melee")
    opening = len(discord.channel())
    table.tool("modifier", name="Zeal", amount=1, whom=f"army:{table.force('Guard').key}", figure="om")
    assert len(discord.channel()) == opening
    table.resolve(Guard=15, Fangs=2)
    table.resolve(Guard=2, Fangs=2)
    assert [each.splitlines()[0] for each in discord.channel()[opening:]] == [
        "**Duel — Melee 1**",
        "**Duel — Melee 2**",
    ]
    table.post("undo")
    table.post("undo")
    assert "hit Red Fangs" not in "".join(discord.channel())
    table.resolve(Guard=15, Fangs=2)
    assert ["hit Red Fangs" in each for each in discord.channel()[opening:]] == [True]


def test_a_turn_is_posted_as_it_ends_and_follows_its_journal(war, discord, player):
    connect(war, discord, "turns")
    player.submit(war.url("journal-new"), text="We burned the bridge, @everyone.")
    war.advance(27)
    assert discord.channel() == []
    war.advance(1)
    passed = war.campaign.chronicleentry_set.first()
    assert "*Anna:* We burned the bridge, @\u200beveryone." in discord.channel()[0]
    player.submit(war.url("journal-edit", war.campaign.journalentry_set.get()), text="We sank the ferry.")
    run_due_jobs()
    assert (["ferry" in each for each in discord.channel()], discord.methods()) == ([True], ["POST", "PATCH"])
    war.undo(passed)
    run_due_jobs()
    assert discord.channel() == []


def test_a_towns_fall_reaches_both_sides_and_its_undoing_too(realm, discord):
    realm.join("Anna", "Guard")
    realm.join("Emil", "Fangs")
    connect(realm, discord, "towns")
    realm.finish(realm.begun("Saltmarket"), "Crown")
    realm.fate("occupy")
    run_due_jobs()
    crown = realm.faction("Crown")
    assert discord.channel() == [f"**Saltmarket fell to {crown}.**", f"**{crown} occupied Saltmarket.**"]
    realm.undo()
    run_due_jobs()
    assert discord.channel() == [f"**Saltmarket fell to {crown}.**"]


def test_players_are_reminded_before_the_deadline_until_they_answer(war, discord, player, opponent):
    war.customs(hours_to_answer=8)
    connect(war, discord, "waiting")
    table = war.duel()
    assert (discord.channel(), Job.objects.get(task=delivery.TASK).due) == (
        [],
        table.battle.deadline - timedelta(hours=2),
    )
    Battle.objects.filter(pk=table.battle.pk).update(deadline=(deadline := timezone.now() + timedelta(hours=1)))
    wait()
    when = f"<t:{deadline.timestamp():.0f}:R>"
    assert discord.channel() == [f"**Duel**\nWaiting for Anna and Emil. The round goes on without them {when}."]
    table.send(opponent, "Fangs")
    assert "Waiting for Anna. " in discord.channel()[0]
    table.send(player, "Guard")
    assert discord.channel() == []


def test_a_recap_is_edited_before_and_after_it_is_sent(war, discord, player):
    connect(war, discord, "recaps")
    table = won_duel(war)
    for words in ("Our *finest* hour", "Our *finest* hour", "Our finest day"):
        send(war, table.url("battle-recap"), words)
    table.post("apply")
    assert (discord.channel(), discord.methods()) == (["Our finest day"], ["POST", "PATCH"])
    assert "at most 2000 characters" in send(war, table.url("battle-recap"), "a" * 2001)
    assert player.post(table.url("battle-recap"), {"text": "Mine"}).status_code == 403
    table.post("undo")
    form = filled(war.gm.get(table.url("battle-recap")), {"text": "Too late"})
    table.post("undo")
    refused = text(war.gm.post(table.url("battle-recap"), form))
    assert ("has been undone since" in refused, "Too late" in refused, discord.channel()) == (True, True, [])


def test_a_message_that_was_deleted_in_discord_can_be_sent_again(war, discord):
    connect(war, discord)
    send(war, war.url("recap"), "First")
    discord.messages.clear()
    send(war, war.url("recap"), "Second")
    assert discord.channel() == ["Second"]


def test_no_planted_secret_reaches_a_channel_or_a_recap(war, discord, planted, player, opponent):  # noqa: F811
    table = planted
    connect(war, discord, *TOPICS)
    connect(war, discord, *TOPICS, side=war.faction("Crown"), number=2)
    opponent.submit(war.url("journal-new"), text="SECRETplot", readers=war.faction("Horde").key)
    player.submit(war.url("journal-new"), text="For the Crown", readers=war.faction("Crown").key)
    table.start()
    table.resolve({table.order("Guard", "target"): table.force("SECRET").key})
    table.tool("modifier", name="SECRETruling", amount=2, whom=f"army:{table.force('Fangs').key}", figure="om")
    table.post("play-out")
    table.post("apply")
    war.advance(21)
    posted = [body.get("content", "") for _method, _query, body in discord.requests]
    written = [recap(war.gm, url) for url in (war.url("recap"), table.url("battle-recap"))]
    written.append(war.gm.get(war.url("history-text")).text)
    assert [found for each in posted + written if (found := markers_in(each, []))] == []
    assert all(len(discord.channel(number)) >= 4 for number in (1, 2))
    assert ["For the Crown" in "".join(discord.channel(number)) for number in (1, 2)] == [False, True]
    assert {"SECRETambush", "SECRETjournal"} <= set(
        markers_in(war.gm.get(war.url("history-text") + "?for=gm").text, [])
    )


def test_the_address_is_in_no_page_log_row_or_backup(war, discord, caplog):
    caplog.set_level(logging.DEBUG)
    answers = [war.gm.submit(war.url("discord-edit", "table"), address=discord.address(), language="de").text]
    connect(war, discord, *TOPICS)
    answers.append(war.gm.submit(war.url("discord-edit", war.faction("Crown")), address=discord.address()).text)
    assert "already used" in answers[-1]
    discord.faults = [(400, {"message": discord.address()})]
    press(war, "test")
    war.gm.post(war.url("discord-act", "table", "retry"))
    pages = fetch_all(war, war.gm, war.url("discord-edit", "table"))
    assert TOKEN not in "".join([*answers, *pages.values(), caplog.text, str(everything_stored())])
    assert "theater.channel" not in pages[war.url("backup")[1:]]


def test_a_429_is_waited_out(war, discord):
    connect(war, discord)
    discord.faults = [
        (429, {"retry_after": 64.5, "global": False}, {"Retry-After": 65}),
        (429, None, {"Retry-After": 30}),
    ]
    press(war, "test")
    press(war, "retry")
    assert discord.methods() == ["POST"]
    assert [round(wait() / 10) for _again in range(2)] == [6, 3]
    assert (len(discord.channel()), Channel.objects.get().posts.get().unanswered) == (1, 0)


def test_a_limit_that_is_used_up_is_not_tried(war, discord):
    connect(war, discord)
    discord.headers = {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset-After": 100}
    send(war, war.url("recap"), "First")
    press(war, "test")
    assert discord.channel() == ["First"]
    wait()
    assert len(discord.channel()) == 2


@pytest.mark.parametrize(("fault", "copies"), [("hang", 1), ((502,), 1), ("mute", 2)])
def test_with_no_answer_it_is_sent_again_once_discord_answers(war, discord, impatient, fault, copies):
    connect(war, discord)
    discord.faults = [fault]
    send(war, war.url("recap"), "First")
    assert "did not answer" in press(war, "test")
    wait()
    assert discord.methods() == ["POST", "GET", "POST", "POST"]
    assert discord.channel()[:-1] == ["First"] * copies
    assert "it may be there twice" in war.gm.read(war.url("discord"))


def test_after_two_without_an_answer_the_gm_is_asked(war, discord, impatient):
    connect(war, discord)
    discord.faults = ["mute", "mute"]
    send(war, war.url("recap"), "First")
    wait()
    wait()
    assert (discord.channel(), "may or may not" in war.gm.read(war.url("discord"))) == (["First"] * 2, True)
    war.gm.post(war.url("discord-give-up", "table", Channel.objects.get().posts.get().pk))
    press(war, "retry")
    assert (len(discord.channel()), "failed" in war.gm.read(war.url("discord"))) == (2, False)


def test_an_unreachable_server_is_tried_less_and_less_then_left_to_the_gm(war, discord, settings):
    settings.WEBHOOK_HOSTS.append(closed := f"http://127.0.0.1:{free_port()}")
    connect(war, discord, address=discord.address().replace(discord.origin, closed))
    press(war, "test")
    waits = [wait() for _again in delivery.RETRY_SECONDS]
    assert (waits[0] < 6, waits[-1] > 3000, Job.objects.filter(task=delivery.TASK).count()) == (True, True, 0)
    assert "could not be reached. Posts waiting: 1. Try again" in war.gm.read(war.url("discord"))
    connect(war, discord)
    assert len(discord.channel()) == 1


def test_a_refused_post_holds_up_no_other_and_can_be_tried_again(war, discord):
    connect(war, discord)
    discord.faults = [(400, {"code": 220001})]
    send(war, war.url("recap"), "First")
    press(war, "test")
    assert (len(discord.channel()), "Discord refused the post" in war.gm.read(war.url("discord"))) == (1, True)
    press(war, "retry")
    assert discord.channel()[-1] == "First"


def test_a_deleted_webhook_is_not_used_again_and_its_posts_wait_for_a_new_one(war, discord):
    connect(war, discord)
    send(war, war.url("recap"), "Before")
    discord.deleted.add(1)
    send(war, war.url("recap"), "Kept")
    war.advance(1)
    assert (discord.methods(), "no longer knows" in war.gm.read(war.url("discord"))) == (["POST", "PATCH"], True)
    assert "Posts are not getting through" in war.gm.read(war.url("overview"))
    connect(war, discord, number=2)
    assert discord.channel(2) == ["Kept"]


def test_a_redirect_is_not_followed(war, discord):
    connect(war, discord)
    discord.faults = [(307, None, {"Location": discord.address(2)})]
    press(war, "test")
    assert (discord.methods(), "is not followed" in war.gm.read(war.url("discord"))) == (["POST"], True)


@pytest.mark.parametrize("changed", [{"SECRET_KEY": "another"}, {"WEBHOOK_HOSTS": []}])
def test_an_address_is_checked_again_before_each_use(war, discord, settings, changed):
    connect(war, discord)
    war.gm.post(war.url("discord-act", "table", "test"))
    for name, value in changed.items():
        setattr(settings, name, value)
    run_due_jobs()
    assert (discord.requests, Channel.objects.get().problem) == ([], "unreadable")


def test_a_channel_is_forgotten_once(war, discord):
    connect(war, discord)
    war.gm.post(war.url("discord-act", "table", "test"))
    form = filled(war.gm.get(war.url("recap") + "?for=table"), {"text": "Orphan"})
    assert ["already been removed" in press(war, "remove") for _again in range(2)] == [False, True]
    assert "have no Discord channel" in text(war.gm.post(war.url("recap") + "?for=table", form))
    assert discord.requests == []


@pytest.fixture
def offline(monkeypatch):
    def refuse(*arguments):
        raise AssertionError("The guard must open no connection.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)


@pytest.mark.parametrize(
    "origin",
    [
        "http://discord.com",
        "https://discord.com:8443",
        "https://discord.com.example.org",
        "https://notdiscord.com",
        "https://discord.com@example.org",
        "https://example.org#@discord.com",
        "https://example.org\\@discord.com",
        "https://d\N{CYRILLIC SMALL LETTER BYELORUSSIAN-UKRAINIAN I}scord.com",
        "https://discord.com/../x",
        "https://localhost",
        "ftp://discord.com",
    ],
)
def test_only_discords_own_hosts_are_accepted(offline, origin):
    with pytest.raises(Refusal) as refused:
        addresses.parse(f"{origin}/api/webhooks/1/{TOKEN}")
    assert TOKEN not in str(refused.value)


@pytest.mark.parametrize(
    "typed", [" https://Discord.com/api/webhooks/1/t-T_1/ ", "https://discord.com/api/v9/webhooks/1/t-T_1?wait=true"]
)
def test_an_address_as_it_is_copied_is_accepted(offline, typed):
    assert addresses.parse(typed).url == "https://discord.com/api/v10/webhooks/1/t-T_1"


def test_an_admin_can_name_other_hosts(offline, settings):
    settings.WEBHOOK_HOSTS = webhook_hosts("Chat.example.org, http://relay.example:8000/")
    assert settings.WEBHOOK_HOSTS == ["https://chat.example.org", "http://relay.example:8000"]
    assert addresses.parse("https://chat.example.org/api/webhooks/1/t").origin == "https://chat.example.org"
    with pytest.raises(ImproperlyConfigured):
        webhook_hosts("https://example.org/path")
