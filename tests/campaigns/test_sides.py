"""Who is on whose side, and what a player keeps when their character falls."""

import pytest

from tests.battles.test_aftermath import finish
from tests.visitor import Visitor


def knows(visitor, war, army):
    return "Morale check" in visitor.read(war.url("army", war.army(army)))


def test_players_of_one_kingdom_on_opposite_sides_get_only_a_glimpse(war, player):
    rebel, bystander = war.join("Bert", "Knights"), war.join("Cleo", "Archers")
    table = war.duel("Guard", "Knights", "Fangs", **{f"{war.army('Knights').key}-side": war.faction("Horde").key})
    assert (knows(player, war, "Knights"), knows(rebel, war, "Guard")) == (False, False)
    assert (knows(rebel, war, "Fangs"), knows(rebel, war, "Archers"), knows(bystander, war, "Knights")) == (True,) * 3
    assert rebel.get(war.url("army", war.army("Trolls"))).status_code == 404
    display = Visitor().read(war.link("display"))
    assert ("Ford Guard" in display, " / 27" in display) == (True, False)
    table.tool("end")
    table.post("apply")
    assert (knows(player, war, "Knights"), knows(rebel, war, "Fangs")) == (True, False)


@pytest.mark.parametrize(("roll", "standing", "fate"), [(5, "Killed", "is killed"), (50, "Captive", "is captured")])
@pytest.mark.parametrize("allies_see", ["everything", "glimpse"])
def test_a_fallen_commanders_player_keeps_their_side_and_history(war, roll, standing, fate, allies_see):
    player = war.join("Anna")
    war.place("Anna", commanders=[war.commander("Aude").key])
    war.show("Guard", "glimpse", allies=allies_see)
    table = finish(war, "Guard", roll)
    table.post("apply")
    overview = player.read(war.url("overview"))
    assert (f"Aude {standing}" in overview, "Ford Guard" in overview, "will appear here" in overview) == (
        True,
        True,
        False,
    )
    assert (knows(player, war, "Guard"), knows(player, war, "Knights")) == (True, True)
    assert f"Aude · Status Free → {standing}" in player.read(war.url("chronicle"))
    assert f"Aude {fate}" in player.read(table.url())
    assert "Knights of the Heron" in Visitor().read(war.link("display"))


def test_a_commander_with_no_army_gives_a_side(war):
    player = war.join("Anna")
    war.place("Anna", commanders=[war.commander("Aude").key])
    war.edit_army("Guard", commander="")
    assert knows(player, war, "Knights")


def test_the_report_that_is_safe_to_post_downloads_nothing_else(war, player):
    table = war.duel()
    public, whole = (war.gm.get(table.url("battle-report") + query).text for query in ("", "?whole=1"))
    assert (table.url("battle-file") in public, table.url("battle-file") in whole) == (False, True)
    assert "Battle file (GM only)" in whole


def test_a_long_entry_leads_to_all_of_its_days(war, player):
    war.fund(5000)
    war.advance(7 * 30)
    entry = war.campaign.chronicleentry_set.first()
    chronicle = player.get(war.url("chronicle")).text
    assert ("Only a part of this is shown" in chronicle, war.url("chronicle-entry", entry) in chronicle) == (True, True)
    assert "Turn 1, week 1, day 7" in player.read(war.url("chronicle-entry", entry))
