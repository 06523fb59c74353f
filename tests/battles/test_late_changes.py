"""What changes in the campaign while a battle is under way."""

import pytest

from battles.models import Battle
from rulesets.registry import play_file
from tests.armies.test_homebrew import PIKES
from tests.battles.test_skirmish import end, key
from tests.visitor import filled
from tests.war import HTMX, Table


def conditions(table):
    return [force.conditions for force in table.state.forces]


def take_heroics(war, table, fight):
    address = table.url("battle-tool", "heroics") + f"?for={fight.battle.key}"
    war.gm.post(address, filled(war.gm.get(address), {}) | {"seen_version": table.battle.version}, headers=HTMX)


@pytest.mark.parametrize(("winner", "offered", "held"), [("Horde", "−4", ("heroics:-4",)), (None, "+0", ())])
def test_a_heroes_fight_that_is_undone_is_offered_again(war, winner, offered, held):
    table = war.duel()
    ticks = {f"{key(name)}-fights": "on" for name in ("Maud", "sentry")}
    war.gm.submit(war.url("battle-new") + f"?ruleset=skirmish&within={table.battle.key}", ticks)
    fight = Table(war, Battle.objects.first())
    fight.start()
    end(fight, "Crown")
    take_heroics(war, table, fight)
    fight.post("undo")
    if winner:
        end(fight, winner)
    assert f"That fight has changed since Heroics +4 was applied. Heroics {offered}…" in table.read()
    take_heroics(war, table, fight)
    assert (conditions(table), "has changed" in table.read()) == ([held, ()], False)
    assert play_file(war.gm.get(table.url("battle-file")).content).state.forces[0].conditions == held


def test_reinforcements_bring_homebrew_that_is_newer_than_the_battle(war):
    table = war.duel()
    war.gm.submit(war.url("entry-new"), PIKES)
    war.edit_army("Knights", abilities=["pike-hedge"])
    assert table.tool("reinforce", "", army=war.army("Knights").key).status_code == 200
    table.resolve()
    assert "Pike hedge" in table.read()
    replayed = play_file(war.gm.get(table.url("battle-file")).content).state
    assert [(each.hp, each.army.abilities) for each in replayed.forces] == [
        (each.hp, each.army.abilities) for each in table.state.forces
    ]


def test_namesakes_of_two_sides_are_told_apart_in_a_battle(war):
    war.edit_army("Fangs", name="ford guard")
    horde, crown = (war.faction(side).army_set.get(name__natural="Ford Guard") for side in ("Horde", "Crown"))
    war.gm.submit(war.url("battle-new"), {f"{army.key}-fights": "on" for army in (crown, horde)}, name="Duel")
    table = war.battle("Duel")
    table.start()
    table.post("play-out")
    names = ["Ford Guard", "ford guard (The Horde)"]
    assert [force.army.name for force in table.state.forces] == names
    assert [force.key for force in play_file(war.gm.get(table.url("battle-file")).content).state.forces] == names
    table.post("apply")
    horde.refresh_from_db()
    assert (table.battle.status, horde.name) == ("settled", "ford guard")


def test_a_players_sheet_shows_the_battles_figures(war, player):
    table = war.duel()
    table.tool("adjust", "Guard", hp=9, morale=-3, abilities=["darkvision"])
    sheet = player.read(war.url("army", war.army("Guard")))
    assert ("9 / 27" in sheet, "Morale −3" in sheet, "Darkvision" in sheet) == (True, True, True)
