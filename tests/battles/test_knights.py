"""A battle of knights, through its pages. In the demo, Sir Ambrose leads the other two against spearmen."""

import re

import pytest

from armies.models import Foe, Knight
from battles.models import Battle
from rulesets.registry import play_file
from tests.battles.test_zones import adjust, end, send
from tests.visitor import Visitor, text
from tests.war import Table


def knight(name):
    return Knight.objects.get(name__contains=name)


def order(name, **answers):
    return {f"order.{knight(name).key}.{field}": value for field, value in answers.items()}


def die(turn, name, purpose, *faces):
    return {f"die.{turn}.{knight(name).key}.{purpose}.{number}": face for number, face in enumerate(faces)}


def begin(war):
    table = war.battle("Lindmere")
    table.start()
    return table


def to_the_choices(table, battle_roll):
    """Nobody is hit in the charge, and round 2's event is undecided."""
    table.post("resolve")
    misses = [
        die("round-1", name, each, face)
        for name in ("Ambrose", "Gareth", "Lucan")
        for each, face in (("attack", 1), ("foe", 19))
    ]
    table.post("resolve", {name: face for each in misses for name, face in each.items()})
    table.post("resolve")
    table.post("resolve", die("round-2", "Ambrose", "event", 3, 3, 4))
    table.post("resolve", die("round-2", "Ambrose", "battle", battle_roll))


def test_glory_wounds_and_passions_go_to_the_sheets_and_can_be_undone(war):
    table = begin(war)
    table.ask_for("skill")
    table.post("resolve", order("Ambrose", passion="Loyalty"))
    table.post("answer", die("tactics", "Ambrose", "passion", 15))
    table.ask_for()
    table.post(
        "resolve",
        {name: "stay-back" for each in ("Gareth", "Lucan") for name in order(each, deed="")}
        | die("round-1", "Ambrose", "attack", 1)
        | die("round-1", "Ambrose", "foe", 19),
    )
    adjust(table, knight("Gareth").key, hp=3)
    end(table, "Crown")
    table.post("resolve")
    assert "Base 30 × rounds 1 × outcome 2 × odds 1" in table.read()
    table.post("apply", {"result2-glory": 7})
    ambrose, gareth = knight("Ambrose"), knight("Gareth")
    assert (ambrose.glory, ambrose.passions) == (4260, [{"name": "Loyalty", "score": 16, "check": True}])
    assert (gareth.hp, gareth.chirurgery, gareth.status, knight("Lucan").glory) == (3, True, "recovering", 1007)
    table.post("undo")
    assert (knight("Ambrose").glory, knight("Gareth").hp) == (4200, 32)


@pytest.mark.parametrize(("battle_roll", "offered"), [(15, True), (16, False)])
def test_a_player_is_offered_only_what_the_battle_roll_allows(war, battle_roll, offered):
    anna = war.join("Anna")
    war.place("Anna", knights=knight("Lucan").key)
    table = begin(war)
    to_the_choices(table, battle_roll)
    assert ("Seek a special event" in anna.read(table.url())) == offered
    send(table, anna, ready=1, **order("Lucan", deed="withdraw"))
    table.post("resolve")
    assert table.state.knight(knight("Lucan").key).at_rear == offered


@pytest.mark.parametrize("hidden", ["Gareth", "Ambrose"])
def test_a_hidden_knight_and_the_enemys_figures_are_on_no_page(war, hidden):
    anna = war.join("Anna")
    war.place("Anna", knights=knight("Lucan").key)
    war.show(knight(hidden), "nothing", allies="nothing")
    table = begin(war)
    to_the_choices(table, 15)
    pages = [anna.get(table.url(name)) for name in ("battle", "battle-log", "battle-report")]
    pages += [anna.get(war.url("barracks")), Visitor().get(war.link("display"))]
    secret = f"{hidden}|{knight(hidden).key}|2,200"
    assert [number for number, page in enumerate(pages) if re.search(secret, page.text)] == []
    assert len(set(re.findall(secret, war.gm.get(table.url()).text))) == 3


def test_a_battle_keeps_the_tables_and_foes_that_it_began_with(war):
    tables, spearman = war.url("knight-tables"), war.url("foe-edit", "spearman")
    war.gm.submit(tables, {"rule.odd-lance.on": "on", "event.13.modifier": 7})
    war.gm.submit(spearman, weapon=3)
    table = begin(war)
    war.gm.submit(tables, {"event.13.modifier": ""})
    war.gm.submit(spearman, weapon=4)
    catalogue = table.state.catalogue
    assert (catalogue.tables, catalogue.foes["spearman"].weapon) == (
        {"rule.odd-lance.on": 1, "event.13.modifier": 7},
        3,
    )
    assert "less than or equal to 100" in text(war.gm.submit(tables, {"fate.fumble.killed": 101}))


def test_a_prepared_battle_says_when_its_champion_has_been_removed(war):
    war.gm.submit(war.url("foe-new"), name="The Red Knight", weapon=22)
    table, foe = war.battle("Lindmere"), Foe.objects.get()
    war.gm.submit(table.url("battle-edit"), {"foe-champion": foe.key})
    war.gm.press(war.url("foe-remove", foe.key), foe)
    assert "has been removed" in text(war.gm.get(table.url()))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [({"own-fighters": 50, "enemy-fighters": 50, "rounds": 8}, "it is a skirmish"), ({"rounds": 13}, "equal to 12")],
)
def test_a_setup_that_cannot_be_played_is_refused(war, changes, reason):
    assert reason in text(war.gm.submit(war.battle("Lindmere").url("battle-edit"), changes))


def test_a_downloaded_battle_plays_to_the_same_place(war):
    table = begin(war)
    to_the_choices(table, 15)
    table.post("resolve", order("Ambrose", deed="rally") | order("Lucan", deed="loot"))
    played = play_file(war.gm.get(table.url("battle-file")).content).state
    assert [(each.name, each.hp, each.pounds) for each in played.knights] == [
        (each.name, each.hp, each.pounds) for each in table.state.knights
    ]
    assert (played.stage, played.bands[0].followers) == (table.state.stage, table.state.bands[0].followers)


def test_the_knights_fight_is_offered_to_the_kingdom_battle(war):
    battle = war.duel()
    war.gm.submit(war.url("battle-new") + f"?ruleset=knights&within={battle.battle.key}")
    fight = Table(war, Battle.objects.first())
    fight.start()
    end(fight, "Crown")
    fight.post("resolve")
    assert "Heroics +4" in battle.read()


def test_a_knight_set_below_0_hp_is_logged_dying_and_fights_on_when_set_back(war):
    table, lucan = begin(war), knight("Lucan")
    adjust(table, lucan.key, hp=-3)
    assert "The GM changed Sir Lucan: dying." in table.read()
    adjust(table, lucan.key, status="fighting")
    assert table.read().count("The GM changed") == 1
    adjust(table, lucan.key, hp=2)
    assert table.state.knight(lucan.key).status == "unconscious"
    adjust(table, lucan.key, hp=lucan.hp)
    assert (table.state.knight(lucan.key).status, "Sir Lucan: in the fight" in table.read()) == ("fighting", True)


def test_a_knight_whom_the_gm_knocked_out_is_not_woken_by_a_change_of_hp(war):
    table, lucan = begin(war), knight("Lucan")
    adjust(table, lucan.key, status="unconscious")
    adjust(table, lucan.key, hp=20)
    assert table.state.knight(lucan.key).status == "unconscious"


@pytest.fixture
def won(war):
    """Sir Ambrose has commanded the army and a battalion, and Sir Lucan has looted."""
    posts = dict.fromkeys(("own-commander-knight", "own-battalion1-knight"), knight("Ambrose").key)
    war.gm.submit(war.battle("Lindmere").url("battle-edit"), posts)
    table = begin(war)
    to_the_choices(table, 15)
    table.post(
        "resolve", order("Ambrose", deed="stay-out") | order("Gareth", deed="stay-out") | order("Lucan", deed="loot")
    )
    end(table, "Crown")
    table.post("resolve")
    return table


def test_the_working_of_glory_adds_up_with_command_and_after_an_amendment(war, won):
    for said in (
        "Sir Ambrose earned 226 Glory. Fighting 66 + command 160 + feats 0.",
        "Base 30 × rounds 1.1 × outcome 2 × odds 1 = 66.",
        "Command of the army: base 30 × rounds 2 × outcome 2 = 120.",
        "Command of a battalion: base 30 × rounds 2 × outcome 2 ÷ 3 = 40.",
    ):
        assert won.read().count(said) >= 2, "It is on his card and in the log"
    won.post("apply", {"result0-glory": 200})
    assert "Sir Ambrose earned 200 Glory. 226 by the rules, −26 by the GM. Fighting 66" in won.read()


def test_plunder_is_shown_in_the_aftermath_and_can_be_amended(war, won):
    assert f"Plunder, in pounds: {won.state.knight(knight('Lucan').key).pounds}." in won.read()
    won.post("apply", {"result2-pounds": 40})
    assert knight("Lucan").pounds == 40


@pytest.mark.parametrize(
    ("name", "value", "reason"), [("glory", 10**7, "from 0 to 9995800"), ("hp", 99, "hp must be from 0")]
)
def test_an_amendment_that_the_knights_sheet_would_refuse_is_refused(won, name, value, reason):
    assert (reason in text(won.post("apply", {f"result0-{name}": value})), won.battle.status) == (True, "over")


def test_a_new_setup_ticks_only_the_knights_of_its_own_side(war):
    gareth = knight("Gareth")
    war.set(gareth, faction=war.faction("Horde"))
    address = war.url("battle-new") + "?ruleset=knights"
    assert "Sir Gareth (The Horde)" in war.gm.read(address)
    war.gm.submit(address, name="Ours")
    table = war.battle("Ours")
    assert ("Sir Lucan" in table.read(), "Sir Gareth" in table.read()) == (True, False)
    assert "Sir Gareth serves The Horde, and would fight against it" in war.battle("Lindmere").read()


def test_a_knights_card_shows_amended_glory_before_it_is_applied(won):
    won.post("amend", {"result0-glory": 200})
    assert "226 by the rules, −26 by the GM" in won.read()


def test_a_knight_who_is_set_to_dead_has_no_hp(war, won):
    refused = won.post("apply", {"result0-status": "dead", "result0-hp": 5})
    assert ("A dead knight has 0 hp" in text(refused), won.battle.status) == (True, "over")
    won.post("apply", {"result0-status": "dead"})
    assert (knight("Ambrose").status, knight("Ambrose").hp) == ("dead", 0)
    address = war.url("fighter-edit", "knights", knight("Gareth"))
    assert "A dead knight has 0 hp" in text(war.gm.submit(address, {"status": "dead", "hp": 5}))
    war.gm.submit(address, {"status": "dead"})
    assert (knight("Gareth").status, knight("Gareth").hp) == ("dead", 0)
