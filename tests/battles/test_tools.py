import pytest

from battles.games.kingdom.tools import TOOLS
from tests.visitor import text


def test_adjusting_an_army_changes_the_battle_and_not_the_campaign(war):
    table = war.duel()
    table.tool(
        "adjust",
        "Guard",
        {"conditions": ["heroics"], "conditions.heroics": "-4"},
        hp=10,
        morale=-2,
        abilities=["rend"],
        boons=[],
    )
    force = table.force("Guard")
    assert (force.hp, force.army.morale, force.conditions, force.army.abilities, force.army.commander.boons) == (
        10,
        -2,
        ("heroics:-4",),
        ("rend",),
        (),
    )
    assert "The GM changed the hp of Ford Guard from 27 to 10." in table.read()
    assert war.army("Guard").hp == 27


@pytest.mark.parametrize(("tool", "army"), [("adjust", "Archers"), ("field", "")])
def test_a_tool_sent_unchanged_makes_no_step(war, tool, army):
    table = war.battle("Siege")
    table.start()
    assert table.tool(tool, army).status_code == 200
    assert table.battle.steps.count() == 1


def test_taking_an_armys_last_hp_can_end_the_battle(war):
    table = war.duel()
    table.tool("adjust", "Fangs", hp=0)
    assert "Victory goes to The Crown" in table.read()


def test_bad_input_stays_in_the_dialog(war):
    table = war.duel()
    response = table.tool("adjust", "Guard", hp=0, status="routed", strategy="reckless", abilities=["mindless"])
    assert (response.status_code, "HX-Retarget" in response.headers, table.force("Guard").hp) == (422, False, 27)


def test_the_field_and_the_house_rules_can_change_between_rounds(war):
    table = war.duel()
    table.tool("field", conditions=["fog"], work_walls=4, parting_shots="all")
    table.tool("adjust", "Guard", fortified="on")
    table.resolve(Guard=20, Fangs=20)
    assert (table.force("Guard").hp, table.force("Fangs").hp, table.state.options.parting_shots) == (
        27 - 2,
        32 - 5,
        "all",
    )


def test_a_named_modifier_shows_in_the_breakdown_until_it_is_removed(war):
    table = war.duel()
    table.tool(
        "modifier",
        name="Rousing speech",
        whom=f"side:{war.faction('Crown').key}",
        figure="om",
        amount=2,
        lasts="battle",
    )
    assert "+2 Rousing speech" in table.read()
    table.tool("lift")
    assert "+2 Rousing speech" not in table.read()


def test_reinforcements_are_engaged_until_undo_sends_them_home(war):
    table = war.duel()
    table.tool("reinforce", army=war.army("Knights").key)
    assert (table.force("Knights").side, war.army("Knights").engaged) == (war.faction("Crown").key, True)
    table.post("undo")
    assert (len(table.state.forces), war.army("Knights").engaged) == (2, False)


def test_no_tool_works_once_the_battle_is_over(war):
    table = war.duel()
    assert "Reason: Nightfall" in text(table.tool("end", reason="Nightfall"))
    assert {war.gm.get(table.url("battle-tool", tool)).status_code for tool in TOOLS} == {409}
