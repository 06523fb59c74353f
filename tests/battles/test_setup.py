from battles.models import Battle
from campaigns.models import Settlement
from tests.visitor import filled, text


def test_a_battle_needs_two_sides_and_keeps_what_was_ticked(war):
    ticked = {f"{war.army(name).key}-fights": "on" for name in ("Guard", "Archers")}
    response = war.gm.submit(war.url("battle-new"), ticked, name="Drill")
    assert "at least two sides" in text(response)
    assert all(filled(response, {})[name] for name in ticked)


def test_an_army_can_fight_for_another_side(war):
    war.gm.submit(war.url("faction-new"), name="Rebels")
    table = war.duel("Guard", "Archers", "Fangs", **{f"{war.army('Archers').key}-side": war.faction("Rebels").key})
    assert len(table.state.sides) == 3


def test_targets_are_proposed_in_pairs(war):
    table = war.battle()
    table.start()
    assert [table.state.force(force.target).army.name for force in table.state.forces] == [
        "Red Fangs",
        "Wolf Riders",
        "Ford Guard",
        "Greenwood Archers",
    ]


def test_a_prepared_battle_locks_nothing_and_a_started_one_does(war):
    war.edit_army("Guard", hp=9)
    url = war.url("army-edit", war.army("Guard"))
    form = filled(war.gm.get(url), {"hp": 20})
    war.battle().start()
    assert war.battle().force("Guard").hp == 9
    assert "is in a battle" in text(war.gm.get(url, follow=True))
    assert "is in a battle" in text(war.gm.post(url, form | {"seen_version": war.army("Guard").version}))


def test_an_army_cannot_start_a_second_battle(war):
    war.battle().start()
    response = war.battle("Siege").start()
    assert "Greenwood Archers, Red Fangs are already fighting in Battle of the Ford" in text(response)
    assert (war.battle("Siege").battle.status, war.army("Knights").engaged) == (Battle.Status.DRAFT, False)


def test_armies_that_are_busy_in_one_battle_share_one_warning(war):
    war.battle().start()
    siege = war.battle("Siege")
    for page in (war.gm.read(siege.url()), text(siege.start())):
        assert page.count("already fighting") == 1


def test_a_settlement_gives_its_defenders_one_fortification(war):
    war.gm.submit(war.url("settlement-edit", Settlement.objects.get()), castle=1)
    table = war.battle("Siege")
    table.start()
    assert table.read().count("Highbridge: Defense 15") == 2


def test_a_fortification_with_nobody_behind_it_is_pointed_out(war):
    assert "Nobody is behind" in text(war.gm.submit(war.battle().url("battle-edit"), work_walls=4))


def test_a_bad_value_of_an_army_that_does_not_fight_is_ignored(war):
    archers = f"{war.army('Archers').key}-conditions"
    table = war.duel("Guard", "Fangs", **{archers: "heroics", f"{archers}.heroics": "999"})
    assert (table.battle.name, len(table.state.forces)) == ("Duel", 2)
