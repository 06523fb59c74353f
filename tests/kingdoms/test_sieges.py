"""Garrisons, sieges and the taking of towns, through their pages."""

import re

import pytest

from battles.models import Battle
from campaigns.models import ChronicleEntry
from rulesets.kingdom_building import land, sheet
from tests.visitor import text
from theater.models import Advance


@pytest.fixture
def ringed(typed):
    """The Horde before a typed Highbridge, with no map."""
    typed.gm.submit(typed.url("settlement-edit", typed.town("Highbridge")), people=4000, stores=2, worth=300)
    typed.post("Archers", "Highbridge")
    typed.at("Highbridge", "besiege", "Trolls", "Fangs")
    return typed


@pytest.fixture
def fallen(realm):
    realm.at("Saltmarket", "march-out")
    return realm


def test_garrison_is_an_action_on_an_army_and_on_a_town_and_says_why_not(realm):
    reason = "Greenwood Archers is at E3, and Highbridge is at F4. March it there first."
    assert reason in text(realm.gm.get(realm.url("army-act", realm.army("Archers"), "garrison"), follow=True))
    assert reason in realm.gm.read(realm.url("town", realm.town("Highbridge")))
    assert "held by an enemy" in realm.post("Guard", "Saltmarket")
    realm.do("Guard", "garrison")
    assert realm.army("Guard").garrison.name == "Highbridge"
    realm.gm.post(realm.url("map-order"), {"force": realm.army("Guard").key, "deed": "march", "to": "E4"})
    realm.advance(1)
    assert (realm.army("Guard").place, realm.army("Guard").garrison) == ("E4", None)


def test_a_march_to_an_enemys_town_stops_time_and_offers_the_siege(realm):
    realm.gm.post(realm.url("map-order"), {"force": realm.army("Fangs").key, "deed": "march", "to": "F4"})
    realm.set(realm.army("Guard"), place="A1")
    realm.set(realm.army("Volunteers"), ready_on=99)
    assert "Time will stop" in realm.gm.read(realm.url("advance") + "?days=20")
    realm.advance(20)
    assert (realm.army("Fangs").place, realm.campaign.today.day < 7) == ("F4", True)
    assert "At the gates of Highbridge: Red Fangs." in realm.gm.read(realm.url("map"))
    assert "came under siege" in text(realm.at("Highbridge", "besiege", "Fangs"))
    assert "during the siege" in realm.build("house") + realm.levy()
    assert realm.gm.get(realm.url("map")).text.count('class="siege-lines"') == 2


def test_a_built_kingdom_loses_taxes_and_gains_unrest_under_siege(realm):
    realm.set(realm.army("Fangs"), place="F4")
    realm.set(realm.army("Guard"), place="A1")
    realm.at("Highbridge", "besiege", "Fangs")
    assert "Siege of Highbridge: +1 Unrest" in realm.step(20)
    realm.step()
    assert "Sieges kept" in realm.step(20)


def test_too_few_cannot_besiege_and_a_siege_ends_when_they_become_so(ringed):
    ringed.at("Highbridge", "lift")
    assert "needs a strength of 400, and those armies have 200" in text(ringed.at("Highbridge", "besiege", "Riders"))
    ringed.at("Highbridge", "besiege", "Riders", "Trolls")
    ringed.post("Trolls", "Highbridge", "leave")
    assert (ringed.siege("Highbridge"), ringed.army("Riders").siege) == (None, None)
    assert "the besiegers were too few" in ringed.gm.read(ringed.url("town", ringed.town("Highbridge")))


def test_weeks_batter_and_starve_and_an_offer_stops_time(ringed):
    ringed.set(ringed.faction("Crown"), control_dc=999)
    said = ringed.gm.read(ringed.url("advance") + "?days=28")
    assert "to the end of week 4: stores 2 to 0, Defense 7 to about 1" in said
    assert "The chance of that is >99%" in said
    ringed.advance(27)
    siege, town = ringed.siege("Highbridge"), ringed.town("Highbridge")
    assert (ringed.campaign.today.day, siege.weeks, siege.hunger, siege.stage) == (21, 3, 1, "offering")
    assert (town.defense, ringed.army("Archers").hp) == (1, ringed.army("Archers").hp_max - 4)
    assert "Highbridge offers to surrender" in ringed.gm.read(ringed.url("overview"))
    ringed.undo()
    assert (ringed.siege("Highbridge").weeks, ringed.town("Highbridge").defense) == (0, 7)


def test_the_table_can_roll_a_sieges_dice(ringed):
    ringed.set(ringed.town("Highbridge"), eaten=2)
    ringed.advance(7, asks=["bombard", "hunger"])
    ringed.steer({f"die.day.{ringed.army('Trolls').key}.bombard.{number}": 1 for number in (0, 1)})
    ringed.steer({f"die.day.{ringed.town('Highbridge').key}.hunger.0": 20})
    assert (ringed.town("Highbridge").damage, ringed.siege("Highbridge").stage) == (2, "holding")
    assert not Advance.under_way(ringed.campaign)


def test_a_typed_kingdom_gains_unrest_each_turn_of_a_siege(ringed):
    ringed.set(ringed.town("Highbridge"), stores=9)
    ringed.weeks(4)
    assert ringed.faction("Crown").unrest == 2


def test_after_the_siege_walls_are_repaired_and_stores_come_back_as_previewed(ringed):
    ringed.weeks(1)
    damage = ringed.town("Highbridge").damage
    ringed.at("Highbridge", "lift")
    preview = ringed.gm.read(ringed.url("advance") + "?days=7")
    ringed.weeks(1)
    assert (ringed.town("Highbridge").damage, ringed.town("Highbridge").eaten) == (damage - 1, 0)
    assert f"Left afterwards {ringed.faction('Crown').treasury} BP" in preview
    assert ringed.faction("Crown").ledger.get(purpose="walls").amount == -1


@pytest.mark.parametrize(
    ("move", "armies", "fighting", "walls"),
    [("assault", (), "Archers", 1), ("sortie", (), "Archers", 0), ("relief", ("Heron",), "Heron", 0)],
)
def test_each_battle_is_prepared_in_one_press_and_once(ringed, move, armies, fighting, walls):
    battles = Battle.objects.count()
    ringed.at("Highbridge", move, *armies)
    table = ringed.begun("Highbridge", move, *armies)
    assert Battle.objects.count() == battles + 1
    assert {force.key for force in table.state.forces} == {
        ringed.army(each).key for each in ("Trolls", "Fangs", fighting)
    }
    assert len(table.state.fortifications) == walls


def test_the_odds_of_storming_rise_as_the_walls_and_the_garrison_weaken(realm):
    said = realm.worked_out(realm.url("town-odds", realm.town()))
    rows = said.split(" In ")
    first, last = (int(each.split("%")[0].split()[-1].strip("<>")) for each in (rows[0].split("Now")[1], rows[-1]))
    assert first < last


def test_a_failed_assault_leaves_a_breach_of_2_an_engine_at_most(ringed):
    table = ringed.begun("Highbridge")
    table.tool("field", **{f"work_{number}": 0 for number in (0, 2, 3)})
    ringed.finish(table, "Crown", Fangs="routed")
    assert (ringed.town("Highbridge").damage, ringed.army("Fangs").siege) == (4, None)
    assert ringed.siege("Highbridge").stage == "holding"


def test_a_relief_that_drives_the_besiegers_off_ends_the_siege(ringed):
    ringed.finish(ringed.begun("Highbridge", "relief", "Heron"), "Crown", Fangs="withdrawn", Trolls="routed")
    assert ringed.siege("Highbridge") is None


def test_a_won_assault_asks_the_winner_in_the_aftermath(ringed):
    table = ringed.begun("Highbridge")
    ringed.finish(table, "Horde", Archers="routed")
    assert "Highbridge has fallen to The Horde. Choose its fate" in table.read()
    ringed.fate("occupy", "Highbridge")
    assert ringed.town("Highbridge").faction.name == "The Horde"
    assert (ringed.faction("Crown").unrest, ringed.army("Trolls").garrison.name) == (5, "Highbridge")
    assert "Undo that first" in text(table.post("undo"))
    ringed.undo()
    table.post("undo")
    assert (table.battle.status, ringed.siege("Highbridge").stage) == ("over", "holding")


def test_a_town_with_no_defenders_falls_to_an_assault_with_no_battle(typed):
    battles = Battle.objects.count()
    typed.at("Highbridge", "assault", "Riders")
    assert (typed.siege("Highbridge").stage, Battle.objects.count()) == ("fallen", battles)


def test_a_garrison_that_surrenders_can_be_taken_whole(realm):
    realm.at("Saltmarket", "prisoners")
    assert (realm.army("Iron Jaws").status, realm.commander("Varzug").captor.name) == ("defeated", "The Crown")
    assert "200 soldiers of The Horde" in realm.gm.read(realm.url("war"))


def test_occupying_moves_the_border_and_the_sheet_as_one_entry_that_is_undone(fallen):
    def figures():
        return sheet.size(fallen.state), fallen.total("economy"), fallen.state.unrest, fallen.manpower().population

    before, entries = figures(), ChronicleEntry.objects.count()
    assert "does not touch its realm" in fallen.gm.read(fallen.url("town", fallen.town()))
    assert "Saltmarket was occupied" in fallen.fate("occupy", typed=1)
    assert ChronicleEntry.objects.count() == entries + 1
    assert all(now > was for now, was in zip(figures(), before, strict=True))
    assert fallen.state.town_in("D7").name == "Saltmarket"
    assert "does not touch its realm" in fallen.gm.read(fallen.url("town", fallen.town()))
    fallen.undo()
    assert (figures(), fallen.siege().stage, fallen.town().faction.name) == (before, "fallen", "The Horde")


def test_a_second_press_chooses_nothing(fallen):
    address, sent = fallen.url("town-fate", fallen.town()), {"seen_version": fallen.siege().version, "choice": "sack"}
    fallen.gm.post(address, sent)
    assert "nothing was done" in text(fallen.gm.post(address, sent | {"choice": "raze"}, follow=True))
    assert fallen.state.infamy == 1


def test_a_town_that_does_not_touch_its_realm_goes_back_without_a_garrison(fallen):
    fallen.fate("occupy", typed=20)
    fallen.weeks(1)
    assert fallen.town().faction.name == "The Crown"
    for name in ("Ford Levy", "Scouts"):
        fallen.set(fallen.army(name), place="C4", garrison=None)
    assert "will be lost at the end of the week" in fallen.gm.read(fallen.url("overview"))
    fallen.weeks(1)
    assert (fallen.town().faction.name, "D7" in land.claimed(fallen.state)) == ("The Horde", False)


def test_a_sack_pays_a_tenth_once_and_damages_buildings(fallen):
    treasury, standing = fallen.state.treasury, sum(fallen.town().buildings.values())
    fallen.set(fallen.town(), worth=125)
    fallen.fate("sack")
    assert (fallen.state.treasury, fallen.state.infamy) == (treasury + 12, 1)
    assert 1 <= standing - sum(fallen.town().buildings.values()) <= 6
    fallen.set(fallen.army("Iron Jaws"), place="A1")
    fallen.at("Saltmarket", "assault", "Ford Levy")
    assert "It brings 0 BP" in fallen.gm.read(fallen.url("town", fallen.town()))


@pytest.mark.parametrize(
    ("choice", "unrest", "infamy"), [("raze", 10, 3), ("sack", 2, 1), ("leave", 0, 0), ("occupy", 4, 0)]
)
def test_what_a_built_kingdom_loses_with_its_capital(realm, choice, unrest, infamy):
    realm.set(realm.army("Guard"), place="A1")
    realm.set(realm.army("Fangs"), place="F4")
    realm.at("Highbridge", "assault", "Fangs")
    before = realm.state
    realm.fate(choice, "Highbridge")
    assert (realm.state.unrest - before.unrest, realm.faction("Horde").infamy) == (unrest, infamy)
    assert bool(realm.town("Highbridge").buildings) == (choice != "raze")
    assert ("F4" in land.claimed(realm.state)) == bool(realm.state.capital) == (choice != "occupy")
    assert realm.army("Volunteers").status == ("disbanded" if choice in ("raze", "occupy") else "mustering")
    for page in (realm.url("overview"), realm.url("chronicle"), realm.page("sheet"), realm.page("land")):
        assert "free city" not in realm.gm.read(page)
    realm.undo()
    assert realm.state == before


def test_a_kingdom_that_loses_its_capital_is_asked_to_name_another(fallen):
    fallen.fate("occupy", typed=20)
    fallen.set(fallen.army("Guard"), place="A1")
    fallen.set(fallen.army("Fangs"), place="F4")
    fallen.at("Highbridge", "assault", "Fangs")
    fallen.fate("occupy", "Highbridge")
    assert "The Crown has no capital." in fallen.gm.read(fallen.url("overview"))
    fallen.order("capital", town=fallen.town().key, now=True)
    assert fallen.capital.name == "Saltmarket"


def test_a_pillage_takes_a_week_unopposed_and_destroys_one_improvement(realm):
    realm.set(realm.army("Fangs"), place="G5")
    realm.set(realm.faction("Horde"), kind="kingdom")
    assert "for 7 days. So far: 0" in text(realm.do("Fangs", "pillage"))
    realm.set(realm.faction("Horde"), overdraft=True)
    realm.weeks(1)
    treasury = realm.faction("Horde").treasury
    realm.do("Fangs", "pillage")
    assert (realm.hex("G5").improvements, realm.faction("Horde").treasury) == ((), treasury + 1)
    assert "The Horde pillaged G5, for 1 BP." in realm.gm.read(realm.url("chronicle"))
    realm.undo()
    assert realm.hex("G5").improvements == ("farm",)


def test_each_side_sees_only_what_it_would_know(realm):
    anna, emil, stranger = realm.join("Anna", "Ford Levy"), realm.join("Emil", "Iron Jaws"), realm.join("Odo")
    realm.set(realm.town(), stores=77)
    realm.weeks(1)
    address = realm.url("town", realm.town())
    for page in (address, realm.url("war"), realm.url("chronicle"), realm.url("map"), realm.url("overview")):
        assert "Iron Jaws" not in anna.read(page)
        assert "74" not in anna.read(page).split()
        assert "Open the gate" not in emil.read(page)
        assert "Saltmarket" not in text(stranger.get(page))
    assert "Weeks of siege 3" in anna.read(address)
    assert "Open the gate" in anna.read(address)
    assert "Weeks of stores 74 / 77" in emil.read(address)
    assert "Ford Levy" in emil.read(address)
    assert "week 3 of the siege" in anna.read(realm.url("chronicle"))
    assert stranger.get(address).status_code == emil.get(realm.url("town", realm.town("Highbridge"))).status_code == 404


def test_only_the_winners_players_choose_the_fate(fallen):
    anna, emil = fallen.join("Anna", "Ford Levy"), fallen.join("Emil", "Iron Jaws")
    assert "Choose its fate" in anna.read(fallen.url("overview"))
    fallen.fate("raze", by=emil)
    assert fallen.siege()
    assert "Saltmarket was occupied" in fallen.fate("occupy", by=anna)
    assert "Saltmarket was occupied" in emil.read(fallen.url("chronicle"))


def test_the_enemy_learns_what_a_mission_did_but_not_its_name(realm):
    anna, emil = realm.join("Anna", "Ford Levy"), realm.join("Emil", "Iron Jaws")
    realm.settle(realm.siege())
    assert ["Open the gate" in each.read(realm.url("chronicle")) for each in (anna, emil)] == [True, False]
    assert "Saltmarket has Defense" in emil.read(realm.url("chronicle"))


def test_a_week_of_siege_is_in_the_chronicle_of_a_garrison_that_it_left_untouched(realm):
    emil = realm.join("Emil", "Iron Jaws")
    realm.set(realm.town(), stores=30)
    realm.weeks(1)
    realm.weeks(1)
    assert "week 4 of the siege" in emil.read(realm.url("chronicle"))


def test_a_razed_town_calls_for_no_new_assault_and_cannot_be_razed_again(realm):
    emil = realm.join("Emil", "Iron Jaws")
    realm.finish(realm.begun("Saltmarket"), "Crown", **{"Iron Jaws": "defeated"})
    realm.fate("raze")
    assert "At the gates" not in realm.gm.read(realm.url("overview"))
    realm.at("Saltmarket", "assault", "Ford Levy")
    assert "nothing was done" in realm.fate("raze")
    realm.fate("occupy")
    assert "The Crown occupied Saltmarket." in emil.read(realm.url("town", realm.town()))


def test_an_army_in_a_siege_cannot_pillage(typed):
    typed.post("Guard", "Highbridge")
    typed.at("Highbridge", "besiege", "Fangs", "Trolls", "Riders")
    assert all("tied down by a siege" in text(typed.do(army, "pillage")) for army in ("Guard", "Fangs"))
    assert "was pillaged. Undo" in text(typed.do("Fangs", "pillage", overruled="on"))


def test_a_players_ledger_names_the_town_that_their_side_sacked(fallen):
    anna = fallen.seat_player("Anna", "warden")
    fallen.fate("sack")
    assert re.search(r"Loot from a sack\W+Saltmarket", anna.read(fallen.url("ledger", fallen.faction("Crown"))))


def test_the_chronicle_names_every_building_that_a_sack_damages(fallen):
    fallen.set(fallen.town(), buildings={"market": 1})
    fallen.fate("sack")
    assert "Market × 1" in fallen.gm.read(fallen.url("chronicle"))
