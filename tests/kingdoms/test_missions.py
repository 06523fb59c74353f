"""The party's missions, in a prepared battle, between rounds, in a siege and in the encounter builder."""

import re

from bs4 import BeautifulSoup

from battles.games.kingdom.setup import initial_state
from rulesets.registry import play_file
from tests.battles.test_encounter import opened, prepared, worked_out
from tests.visitor import filled, text
from tests.war import HTMX, Table


def add(campaign, scene, like="", **fields):
    return campaign.gm.submit(f"{campaign.url('mission-new', scene)}?like={like}", fields)


def chances(said):
    return [int(each) for each in re.findall(r"(\d+)%", said)]


def test_a_mission_before_the_battle_shows_both_odds_is_settled_in_a_press_and_undone(realm):
    ford = realm.battle()
    add(realm, ford.battle, "capture")
    assert "Won — Its commander is captured (Red Fangs), Morale checks −2 (The Horde)" in ford.read()
    won, lost = chances(realm.worked_out(realm.url("mission-odds", ford.battle, realm.mission())))
    assert won > lost
    realm.settle(ford.battle)
    assert "nothing was done" in realm.settle(ford.battle, "lost")
    assert (realm.commander("Grukka").captor.name, len(initial_state(ford.battle).rulings)) == ("The Crown", 1)
    realm.undo()
    assert (realm.army("Fangs").commander.name, initial_state(ford.battle).rulings) == ("Grukka", ())


def test_the_log_and_the_file_tell_of_what_was_settled_beforehand(realm):
    ford = realm.battle()
    realm.gm.submit(ford.url("battle-edit"), {"modifier0-amount": 2, "modifier0-name": "Home ground"})
    add(realm, ford.battle, "pass")
    realm.settle(ford.battle)
    ford.start()
    said = ford.read()
    assert "Home ground: +2 to OM and DV for The Crown" in said
    assert "Mission won: Hold the pass. Red Fangs will arrive in round 4." in said
    assert "Undo it back to its setup first" in text(
        realm.undo(realm.campaign.chronicleentry_set.get(deed="mission-settled"))
    )
    ford.post("play-out")
    again = play_file(realm.gm.get(ford.url("battle-file")).content).state
    assert [(force.status, force.hp) for force in again.forces] == [
        (force.status, force.hp) for force in ford.state.forces
    ]
    for _press in range(2):
        ford.post("undo")
    assert ford.battle.status == "draft"


def test_between_rounds_the_battles_undo_takes_it_back(realm):
    ford = realm.battle()
    ford.start()
    ford.resolve()
    add(realm, ford.battle, "kill")
    address = realm.url("mission-settle", ford.battle, realm.mission(), "won")
    assert "Grukka was killed" in text(realm.gm.post(address, {"seen_version": ford.battle.version}, headers=HTMX))
    assert (realm.commander("Grukka").status, ford.force("Fangs").army.commander) == ("killed", None)
    ford.post("undo")
    assert (realm.commander("Grukka").status, realm.mission().result) == ("free", "")
    realm.settle(ford.battle)
    realm.finish(ford, "Crown", Fangs="defeated")
    assert realm.commander("Grukka").status == "killed"


def test_in_a_siege_some_stakes_last_and_the_others_count_in_its_next_battle_only(realm):
    defense = realm.town().defense
    realm.settle(realm.siege())
    assert realm.town().defense == defense // 2
    table = realm.begun("Saltmarket")
    assert table.force("Levy").conditions == ("ambush",)
    assert "Ford Levy gained: Ambush" in table.read()
    assert "The GM gave" not in table.read()
    assert sum(part.defense for part in table.state.fortifications[0].parts) == defense // 2
    realm.finish(table, "Horde")
    assert realm.begun("Saltmarket").force("Levy").conditions == ()


def test_poisoned_stores(realm):
    add(realm, realm.siege(), "stores")
    for name, is_told in (("Poison", True), ("gate", False)):
        odds = realm.worked_out(realm.url("mission-odds", realm.siege(), realm.mission(name)))
        assert ("Stores count only if the siege goes on" in odds) == is_told
    realm.settle(realm.siege(), mission="Poison")
    assert realm.town().eaten == 4


def test_a_mission_of_the_gms_own_keeps_what_was_typed_when_a_stake_is_wrong(realm):
    ford, fangs = realm.battle().battle, f"army:{realm.army('Fangs').key}"
    stakes = {
        "name": "Foul the well",
        "won0-kind": "hp",
        "won0-whom": fangs,
        "lost2-kind": "ambush",
        "lost2-whom": fangs,
    }
    refused = add(realm, ford, **stakes)
    assert "Type a number other than 0" in text(refused)
    realm.gm.post(realm.url("mission-new", ford), filled(refused, {"won0-amount": -5}))
    assert "Won — hp −5 (Red Fangs) Lost — Lies in ambush (Red Fangs)" in realm.battle().read()
    realm.gm.press(realm.url("army-remove", realm.army("Fangs")), realm.army("Fangs"))
    assert "Foul the well The Crown Won" in realm.settle(ford)


def test_a_skirmish_played_here_settles_a_mission(typed):
    ford = typed.battle()
    add(typed, ford.battle, "heroes")
    page = BeautifulSoup(typed.gm.get(ford.url()).text, "html.parser")
    address = page.select_one("#missions a[href*=skirmish]")["href"]
    heroes = typed.campaign.battle_set.filter(ruleset="skirmish").first()
    ticks = {
        name: value for name, value in filled(typed.gm.get(typed.url("battle-edit", heroes)), {}).items() if "-" in name
    }
    typed.gm.post(address, filled(typed.gm.get(address), {}) | ticks)
    fight = typed.campaign.battle_set.get(mission_key=typed.mission().key)
    table = Table(typed, fight)
    table.start()
    table.tool("end", winner=typed.faction("Crown").key)
    assert "The fight for “The heroes’ own fight” is over" in typed.gm.read(typed.url("overview"))
    assert "The heroes won." in ford.read()
    typed.settle(ford.battle)
    assert {force.conditions for force in initial_state(ford.battle).forces} == {("heroics:4",), ()}


def test_the_encounter_builder_gives_a_missions_odds_and_prepares_it_with_a_sides_modifier(realm):
    page = opened(
        realm, "200 ogres and 200 hill giants and 100 trolls", **{"mission": "rally", "b-modifier-amount": -1}
    )
    won, lost = chances(text(worked_out(realm, page, 0)))
    assert won > lost
    battle = prepared(realm, page)
    assert [each.name for each in battle.missions.all()] == ["Rally the line"]
    assert [(each.name, each.amount) for each in initial_state(battle).rulings] == [("Circumstances", -1)]
    realm.undo()
    assert realm.mission("Rally") is None


def test_an_enemys_mission_is_in_no_log_or_recap_of_the_players(realm):
    realm.set(realm.campaign, fog_preset="scouted")
    anna, ford = realm.join("Anna", "Guard"), realm.battle()
    for side, name in (("Horde", "Knives in the dark"), ("Crown", "Beacons")):
        add(realm, ford.battle, name=name, faction=realm.faction(side).pk)
        realm.settle(ford.battle, mission=name)
    ford.start()
    ford.resolve()
    kills = {"won0-kind": "killed", "won0-whom": f"army:{realm.army('Guard').key}"}
    add(realm, ford.battle, name="Knives at noon", faction=realm.faction("Horde").pk, **kills)
    realm.settle(ford.battle, mission="noon")
    told = anna.read(realm.url("chronicle"))
    assert ("News from behind the lines" in told, "Knives" in told) == (True, False)
    ford.post("play-out")
    for page in ("battle-report", "battle-recap"):
        assert ["Beacons" in anna.read(ford.url(page)), "Knives" in anna.read(ford.url(page))] == [True, False]
    assert "Knives" in realm.gm.read(ford.url("battle-log"))
