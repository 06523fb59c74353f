"""Every address of a campaign, found from the URL configuration so that none can be forgotten."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from tests.visitor import Visitor


def _routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def addresses(war):
    keys = {
        "armies": war.army("Guard"),
        "commanders": war.commander("Aude"),
        "factions": war.faction("Crown"),
        "battles": war.battle().battle,
    }
    for route in _routes(get_resolver().url_patterns):
        if route.startswith("campaigns/"):
            record = keys.get(route.split("/")[2], war.campaign)
            yield "/" + re.sub(r"<[^>]+>", record.key, route.replace("<slug:campaign>", war.campaign.key))


def statuses(visitor, war):
    return {(visitor.post(address).status_code) for address in addresses(war)}


def test_another_gm_finds_nothing(war, rival):
    assert len(list(addresses(war))) > 50
    assert statuses(rival.gm, war) == {404}
    assert {rival.gm.get(address).status_code for address in addresses(war)} == {404, 405}


def test_an_admin_is_no_member(war, admin):
    assert statuses(admin, war) == {404}


def test_a_player_may_not(war, player):
    assert [address for address in addresses(war) if player.post(address).status_code != 403] == [war.url("restore")]
    assert player.post(war.url("restore")).status_code == 404


def test_a_stranger_is_sent_to_sign_in(war):
    assert statuses(Visitor(), war) == {302}


def test_a_record_cannot_be_reached_through_another_campaign(war, rival):
    assert rival.gm.get(rival.url("army", war.army("Guard"))).status_code == 404


@pytest.mark.parametrize("field", ["faction", "commander"])
def test_a_form_refuses_another_campaigns_records(war, rival, field):
    theirs = war.faction("Crown") if field == "faction" else war.commander("Aude")
    assert rival.edit_army("Guard", **{field: theirs.pk}).status_code == 422


def test_a_key_that_the_database_could_not_hold_names_nothing(war):
    assert war.gm.get(war.url("unit-type-new"), {"from": "a\x00b"}).status_code == 404
    assert war.gm.submit(war.url("faction-new"), name="Rebels", new_key="a\x00b").status_code == 422


def test_pages_allow_no_inline_script(war):
    assert "default-src 'self'" in war.gm.get(war.url("overview")).headers["Content-Security-Policy"]


def test_a_name_stays_text(war):
    war.edit_army("Guard", name="<i>Guard</i> {x} %(y)s")
    table = war.duel()
    for page in (table.url(), table.url("battle-log"), war.url("armies"), war.url("chronicle")):
        assert "&lt;i&gt;Guard&lt;/i&gt; {x} %(y)s" in war.gm.get(page).text
        assert "<i>" not in war.gm.get(page).text
