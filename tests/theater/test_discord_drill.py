"""Real processes post to the stand-in, and are killed in the middle of a request."""

import pytest

from tests.discord import TOKEN, Discord
from tests.remote import RemoteGM
from tests.site import Site, wait_for

END_LEASE = (
    "from django.utils.timezone import now; from campaigns.models import Job; from theater.models import Channel;"
    "Channel.objects.update(free_at=now()); Job.objects.update(due=now())"
)


def drill(site, discord, killed, restart):
    gm = RemoteGM(site)
    campaign = gm.new_campaign()
    gm.submit(f"{campaign}settings/discord/table/", address=discord.address(), topics=[])
    discord.faults = [(429, {"retry_after": 0.5}), "hang"]
    gm.submit(f"{campaign}recap/?for=table", text="First")
    wait_for(lambda: len(discord.requests) == 2, "the second try")

    # While Discord hangs, the GM's own jobs go on.
    gm.advance(campaign, 2)
    gm.finish(campaign)
    gm.submit(f"{campaign}recap/?for=table", text="Second")
    assert len(discord.requests) == 2

    site.kill(killed)
    assert site.run("shell", "-c", END_LEASE).returncode == 0
    restart()
    wait_for(lambda: len(discord.channel()) == 2, "both posts")
    assert (discord.channel(), discord.methods()) == (["First", "Second"], ["POST"] * 4)
    assert TOKEN not in site.log(killed)


def test_a_killed_server_loses_no_post(tmp_path):
    with Discord() as discord, Site(tmp_path, BANNERET_WEBHOOK_HOSTS=discord.origin) as site:
        site.serve()
        drill(site, discord, "serve", site.serve)


@pytest.mark.services
def test_a_killed_worker_loses_no_post(site):
    with Discord() as discord:
        site.environment["BANNERET_WEBHOOK_HOSTS"] = discord.origin
        for name in ("serve", "worker"):
            site.kill(name)
        site.serve()
        site.start("worker")
        drill(site, discord, "worker", lambda: site.start("worker"))
