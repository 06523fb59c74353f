import pytest

from tests.visitor import link, text


def choose(war, preset):
    return war.gm.post(war.url("fog-preset"), {"preset": preset}, follow=True)


@pytest.mark.parametrize(
    ("preset", "sees_name", "sees_stats", "sees_ledger"),
    [("open", True, True, True), ("scouted", True, False, True), ("met", False, False, False)],
)
def test_what_each_preset_shows(war, player, preset, sees_name, sees_stats, sees_ledger):
    choose(war, preset)
    trolls = player.get(war.army("Trolls").get_absolute_url())
    assert (trolls.status_code == 200, "Regeneration" in trolls.text) == (sees_name, sees_stats)
    assert (player.get(war.url("ledger", war.faction("Crown"))).status_code == 200) == sees_ledger
    assert player.get(war.faction("Horde").get_absolute_url()).status_code == 404


def test_an_exception_outlasts_a_change_of_preset_until_it_is_removed(war, player):
    page = war.gm.get(war.url("fog"))
    assert "Other players see" not in page.text
    assert "Other players see" in war.gm.read(war.url("fog") + link(page, "Bridge Trolls").partition("#")[0])
    war.show("Trolls", "nothing")
    choose(war, "open")
    assert "Trolls" not in player.read(war.url("armies"))
    war.gm.post(war.url("fog-remove", war.army("Trolls")))
    assert "Trolls" in player.read(war.url("armies"))


def test_an_unknown_preset_is_refused(war):
    assert "is not a valid preset" in text(choose(war, "mist"))


def test_whom_an_exception_may_concern_is_listed_by_side(war):
    page = war.gm.read(war.url("fog"))
    order = ["The Crown The whole side", "Ford Guard", "The Horde The whole side", "Red Fangs"]
    assert sorted(order, key=page.index) == order
