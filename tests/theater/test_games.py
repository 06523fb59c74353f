"""A campaign shows only the games that it plays."""

import json

import pytest
from bs4 import BeautifulSoup

from campaigns.models import Campaign
from rulesets.kingdom.options import BOOK, HOUSE_RULES
from tests.visitor import text
from theater.backup import restoring, writing


def menu(visitor, url, selector=".sections a"):
    return [
        " ".join(each.text.split()) for each in BeautifulSoup(visitor.get(url).text, "html.parser").select(selector)
    ]


def play(war, *games):
    war.gm.submit(war.url("settings"), rulesets=games)
    war.campaign.refresh_from_db()


@pytest.mark.parametrize(("rules", "options"), [("book", BOOK), ("house", HOUSE_RULES)])
def test_a_new_campaign_has_mass_combat_and_the_rules_that_were_chosen(war, rules, options):
    war.gm.submit("/", name="Stolen Lands", rules=rules)
    made = Campaign.objects.get(name="Stolen Lands")
    assert (made.rulesets, made.house_rules, made.distances) == (["kingdom"], options, "hexes")


def test_the_rules_must_be_chosen_only_for_mass_combat(war):
    refusal = text(war.gm.submit("/", name="Stolen Lands"))
    assert "Choose one." in refusal
    assert "Parting shots come from every enemy, in any round come from enemies in melee" in refusal
    assert "Tick at least one game." in text(war.gm.submit("/", name="Stolen Lands", rulesets=[]))
    war.gm.submit("/", name="Logres", rulesets=["knights"])
    assert list(Campaign.objects.exclude(pk=war.campaign.pk).values_list("name", flat=True)) == ["Logres"]


def test_menus_and_setups_show_only_the_games_that_are_on(war, player):
    assert menu(war.gm, war.url("overview")) == ["Kingdom", "Armies", "Battles", "Map", "Chronicle", "Settings"]
    assert "Barracks" in menu(player, war.url("armies"), ".tabs a")
    play(war, "kingdom")
    assert menu(war.gm, war.url("armies"), ".tabs a") == [
        "Armies",
        "Commanders",
        "Army templates",
        "Bestiary",
        "Rulebook",
    ]
    assert menu(player, war.url("armies"), ".tabs a") == ["Armies", "Commanders"]
    assert "Three zones" not in war.gm.read(war.url("battle-new"))
    assert "Sir Ambrose" not in war.gm.read(war.url("member", war.member("Anna"))) + war.gm.read(war.url("fog"))
    assert "Heroes’ fight" not in war.battle().read()
    play(war, "knights")
    assert menu(war.gm, war.url("overview"))[:2] == ["Sides", "Armies"]
    assert "Spearmen" not in war.gm.read(war.url("barracks"))
    assert "The knights’ army" in war.gm.read(war.url("battle-new"))


def test_the_address_of_a_game_that_is_off_works_and_saving_there_turns_it_on(war):
    play(war, "kingdom")
    assert "The Pass at Greyfell" in war.battle("Greyfell").read()
    assert "Pikes" in text(war.gm.submit(war.url("fighter-new", "units"), name="Pikes"))
    war.campaign.refresh_from_db()
    assert war.campaign.rulesets == ["kingdom", "zones"]


def test_a_backup_from_before_games_were_chosen_keeps_those_that_it_used(war):
    document = json.loads(writing.write(war.campaign))
    del document["records"]["campaigns.campaign"][0]["rulesets"]
    restored = restoring.restore(user=war.seat.user, content=json.dumps(document).encode())
    assert restored.rulesets == ["kingdom", "zones", "skirmish", "knights"]


def test_kingdom_leads_to_ones_own_side_once_it_is_shown(war, opponent):
    assert war.gm.get(war.url("kingdom")).url == war.faction("Crown").get_absolute_url()
    assert "has not shown you" in opponent.read(war.url("kingdom"))
    war.gm.post(war.url("fog-preset"), {"preset": "scouted"})
    assert opponent.get(war.url("kingdom")).url == war.faction("Horde").get_absolute_url()
