import pytest

from battles.tasks import run_next_odds_batch
from kingdoms import treasury
from rulesets.core.modifiers import Total
from tests.visitor import text


def test_every_figure_opens_to_its_parts(crown):
    page = crown.gm.read(crown.page("sheet"))
    assert "Control DC 30 Control DC +20 Base +9 Size +1 Districts" in page
    assert "+4 Treasurer (Odilon)" in page
    assert "Loyalty check +23" in page


def test_a_modifier_counts_until_it_ends_or_is_removed(crown):
    crown.edit("modifier", name="<i>Treaty</i>", economy=3, turns=1)
    crown.edit("modifier", name="Charter", stability=1)
    assert (crown.total("economy"), "<i>" in crown.gm.get(crown.page("sheet")).text) == (32, False)
    crown.quiet_turn()
    assert (crown.total("economy"), crown.total("stability")) == (29, 27)
    crown.edit("remove-modifier", query="n=1")
    assert crown.total("stability") == 26


def test_a_form_that_is_sent_twice_adds_one_modifier_and_keeps_what_was_typed(crown):
    form = {"seen_version": crown.record.version, "name": "Treaty", "economy": 3}
    crown.gm.post(crown.page("edit", "modifier"), form)
    again = crown.gm.post(crown.page("edit", "modifier"), form)
    assert (again.status_code, 'value="Treaty"' in again.text, crown.total("economy")) == (409, True, 32)


def test_a_leader_and_a_commander_are_one_person_with_one_role(crown):
    assert crown.total("stability") == 26
    crown.act("commander", crown.commander("Aude"), "leave")
    assert (crown.total("stability"), crown.total("loyalty")) == (22, 20)
    page = crown.gm.submit(crown.url("commander-edit", crown.commander("Perrin")), role="general")
    assert "That role is held by Aude" in text(page)
    assert "One person holds one role" in text(crown.edit("leaders", {"heir-0-name": "aude"}))
    assert "Grukka serves The Horde" in text(crown.edit("leaders", {"heir-0-name": "Grukka"}))


def test_two_leaders_swap_roles_and_keep_their_own_abilities(crown):
    crown.edit("leaders", {"warden-0-name": "Odilon", "treasurer-0-name": "Brune"})
    assert (crown.commander("Brune").role, crown.commander("Brune").abilities) == ("treasurer", {"con": 4})
    assert (crown.total("economy"), crown.state.unrest) == (25, 1)


def test_a_ruler_chooses_a_score(crown):
    crown.edit("leader", query=f"who={crown.commander('Isaure').key}", first="stability", cha=5)
    assert (crown.total("economy"), crown.total("stability")) == (25, 31)


def test_armies_check_against_the_built_scores_and_fail_in_anarchy(crown):
    crown.edit("modifier", name="Omen", loyalty_checks=4)
    realm = crown.faction("Crown").realm()
    assert (realm.loyalty.value, realm.stability.value, realm.dc) == (27, 25, 30)
    crown.edit("stats", unrest=20)
    check = crown.faction("Crown").realm().check(20, Total(()))
    assert (check.passed, check.result) == (False, 0)


def test_a_built_kingdom_is_never_asked_for_its_figures(crown):
    crown.advance(30)
    assert "kingdom sheet" not in crown.gm.read(crown.url("overview"))
    assert crown.gm.submit(crown.url("faction-edit", crown.record), name="The Throne").status_code == 200
    assert (crown.faction("Throne").is_built, crown.faction("Throne").unrest) == (True, 1)


def forecast(crown):
    crown.gm.get(crown.page("forecast"))
    while run_next_odds_batch():
        pass
    return crown.gm.get(crown.page("forecast")).context["answer"].forecast


def test_the_forecast_follows_the_plan_and_the_armies_pay(crown, monkeypatch):
    monkeypatch.setattr("rulesets.kingdom_building.forecast.RUNS", 20)
    assert "Working it out" in crown.gm.read(crown.page("forecast"))
    usual = forecast(crown)
    assert (usual.runs, len(usual.treasury)) == (20, 12)
    crown.build("arena")
    assert usual.treasury[0][2] - forecast(crown).treasury[0][2] == pytest.approx(40, abs=3)
    crown.decide("withdraw")
    for name in ("Guard", "Archers", "Heron"):
        crown.do(name, "disband")
    # 10 BP a week, for the 4 pay days before the second turn.
    assert forecast(crown).treasury[1][2] - usual.treasury[1][2] == 40
    crown.edit("stats", unrest=30)
    assert usual.anarchy < forecast(crown).anarchy == 1


def test_the_forecast_says_when_the_armies_are_what_ruins_it(realm, monkeypatch):
    monkeypatch.setattr("rulesets.kingdom_building.forecast.RUNS", 20)
    assert forecast(realm).debt == 1
    assert "The debt comes from today’s armies" in realm.gm.read(realm.page("forecast"))
    for amount in (-5000, 10_000):
        side = realm.faction("Crown")
        treasury.adjust(seat=realm.seat, faction=side, version=side.version, amount=amount, reason="Luck")
        forecast(realm)
        assert "The debt comes from" not in realm.gm.read(realm.page("forecast"))
