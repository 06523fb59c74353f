import re

import pytest

from tests.campaigns.test_access import routes
from tests.visitor import text


@pytest.fixture
def warden(crown):
    return crown.seat_player("Wanda", "warden")


@pytest.fixture
def treasurer(crown):
    return crown.seat_player("Theo", "treasurer")


def test_each_player_rolls_their_own_roles_die(crown, warden, treasurer):
    assert "Roll your dice The Crown · turn 7" in warden.read(crown.url("overview"))
    assert "Waiting for Wanda" in treasurer.read(crown.page("turn"))
    assert "nothing was done" in crown.step(20, by=treasurer)
    assert "Rolled 12 (d20, typed)" in crown.step(12, by=warden)
    assert "nothing was done" in crown.step(by=treasurer)
    crown.step()
    assert "Taxes brought 16 BP" in crown.step(20, by=treasurer)


def test_the_gm_can_roll_for_a_player_and_give_a_check_to_another_role(crown, warden, treasurer):
    assert "Roll for Wanda" in crown.gm.read(crown.page("turn"))
    crown.edit("settings", stability="treasurer")
    assert "Roll for Theo" in crown.gm.read(crown.page("turn"))
    crown.step()
    assert crown.record.phase == "edicts"


def test_a_player_who_may_not_type_dice_has_them_rolled(crown, warden):
    crown.set(crown.campaign, players_type_dice=False)
    assert "d20, typed" not in crown.step(20, by=warden)
    assert crown.record.phase == "edicts"


def test_players_share_one_plan_and_carry_it_out_only_if_the_gm_lets_them(crown, warden, treasurer):
    crown.order("claim", warden, now=True, hex="F2")
    assert "Claim F2 · 1 BP Wanda" in treasurer.read(crown.page("plan"))
    assert [crown.decide(name, by=warden).status_code for name in ("allow", "approve")] == [403, 403]
    crown.until("edicts")
    crown.step(by=warden)
    assert crown.hex("F2").status == "cleared"
    crown.edit("settings", players_carry_out="on")
    crown.step(by=treasurer)
    assert crown.hex("F2").status == "claimed"


def test_a_player_cannot_choose_the_event_or_settle_it(crown):
    ruler = crown.seat_player("Rhea", "ruler")
    crown.edit("settings", event="ruler", players_carry_out="on")
    crown.until("event")
    assert "nothing was done" in crown.step(by=ruler, event="economic-boom")
    crown.step(event="feud")
    assert "settled it in person" not in crown.step(20, by=ruler, help="party")


def test_setup_mode_is_the_gms_alone(crown, warden):
    crown.edit("settings", in_setup="on")
    crown.build("castle", warden)
    assert (crown.capital.count("castle"), len(crown.plan)) == (0, 1)


def test_an_enemy_finds_no_page_and_one_who_is_shown_the_sheet_sees_no_plan(crown):
    enemy = crown.join("Emil", "Fangs")
    crown.build("castle")
    pages = ("sheet", "leaders", "land", "print", "file", "turn", "plan", "forecast")
    assert {enemy.get(crown.page(name)).status_code for name in pages} == {404}
    assert "turn 7" not in enemy.read(crown.url("overview")) + enemy.read(crown.url("chronicle"))
    crown.show(crown.faction("Crown"), "page")
    assert [enemy.get(crown.page(name)).status_code for name in pages] == [200] * 5 + [404] * 3
    assert "Castle" not in enemy.read(crown.page("town", crown.capital.key))


def test_a_leader_reads_the_turns_in_the_chronicle_and_an_enemy_does_not(crown, warden):
    enemy = crown.join("Emil", "Fangs")
    crown.quiet_turn()
    crown.edit("settings", is_unattended="on")
    crown.advance(30)
    assert "Taxes brought 13 BP" in warden.read(crown.url("chronicle"))
    assert "Taxes" not in enemy.read(crown.url("chronicle"))


def test_nothing_hidden_reaches_a_player(crown, warden):
    crown.edit("hex", query="hex=F2", hidden=["lair"], notes="SECRETnote")
    crown.edit("hex", query="hex=K2", known_as="SECRETplace", improvements=["mine"], features=["ruin"])
    crown.gm.submit(crown.url("kingdom-entry", "event"), name_en="SECRETevent", table_B=5)
    crown.gm.submit(crown.url("army-new"), name="SECRETarmy", faction=crown.faction("Crown").pk)
    crown.show("SECRETarmy", "nothing")
    crown.order("resource", army=crown.army("SECRETarmy").key, resource="ranged-weapons")
    crown.campaign.penalty_set.create(faction=crown.faction("Crown"), name="SECRETarmy", economy=-1)
    crown.until("event")
    addresses = [
        "/"
        + route.replace("<campaign>", crown.campaign.key)
        .replace("<key>", crown.record.key)
        .replace("<town>", crown.capital.key)
        for route in routes()
        if re.fullmatch(r"campaigns/<campaign>/(map/|chronicle/|(kingdoms|factions)/<key>/[\w/]*(<town>/)?)?", route)
    ]
    addresses += [f"{crown.page('land')}?hex={name}" for name in ("F2", "K2", "D2", "D7")]
    pages = [page.text for page in map(warden.get, addresses) if page.status_code == 200]
    assert len(pages) > 15
    assert re.findall(r"SECRET\w*|[Ll]air\b|feature-(?:ruin|resource)|ironwood|Saltmarket", "".join(pages)) == []
    assert "SECRETnote" in crown.gm.read(f"{crown.page('land')}?hex=F2")


def test_a_players_map_is_blank_beyond_what_they_have_explored(crown, warden):
    def terrain(visitor):
        return re.search(r'data-terrain="([^"]*)"', visitor.get(crown.url("map")).text)[1]

    whole = terrain(crown.gm)
    assert ("m" in whole, "m" in terrain(warden), "f" in terrain(warden)) == (True, False, True)
    assert terrain(crown.join("Emil", "Fangs")) == whole
    assert set(terrain(crown.join("Newcomer"))) == {"."}
    crown.edit("settings", hides_land=[])
    assert terrain(warden) == whole


def test_anyone_who_rules_can_roll_a_score(crown, warden):
    for _twice in range(2):
        page = warden.post(crown.page("check"), {"score": "loyalty", "die": 5, "modifier": 2, "drawn": 1}, follow=True)
    assert crown.gm.read(crown.url("chronicle")).count("Outside the turn: the Loyalty check succeeded") == 1
    assert "Loyalty check +23" in text(page)
