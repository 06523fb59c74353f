"""A database from before there were players, brought up to date."""

import pytest
from django.core.management import call_command

from campaigns.models import Passage


@pytest.mark.django_db(transaction=True)
def test_a_battle_under_way_can_be_given_to_players(war):
    war.set(war.army("Guard"), hp=3)
    war.advance(1)
    for passage in Passage.objects.all():
        for event in passage.events:
            for name in event["facts"].keys() & {"bonus", "result", "dc"}:
                event["facts"][name][1][1] = "books"
        passage.save()
    table = war.duel()
    call_command("migrate", "battles", "0001", verbosity=0)
    call_command("migrate", "campaigns", "0001", verbosity=0)
    call_command("migrate", verbosity=0)
    assert [each.kinds.split() for each in Passage.objects.all()] == [[event["kind"] for event in passage.events]]
    player = war.join("Anna", "Guard")
    assert table.send(player, "Guard").status_code == 200
    history = player.read(war.url("army", war.army("Guard")))
    assert ("Ford Guard healed" in history, "DC 32" in history) == (True, False)
