"""Generating the demo's land, who holds its towns, and the unit of its distances."""

import json

import pytest
from bs4 import BeautifulSoup

from armies.models import Army
from tests.theater.umpire import order
from tests.visitor import filled, text
from theater.models import Map


def land(war):
    return Map.of(war.campaign).hex_map


def drawn(response):
    return BeautifulSoup(response.text, "html.parser").select_one("#theater")


def use(war, preview):
    return war.gm.post(
        war.url("map-generate"), filled(preview, {"seen_version": Map.of(war.campaign).version}), follow=True
    )


def test_a_land_is_shown_first_keeps_settlements_and_forces_and_can_be_undone(war):
    order(war, war.army("Fangs"), to="B4")
    before = land(war)
    preview = war.gm.get(war.url("map-generate"), {"seed": "1"})
    assert "stay where they are: Highbridge. Places that will be removed: Saltmarket." in text(preview)
    assert land(war) == before
    use(war, preview)
    after = land(war)
    assert (after.terrain, after.towns["F4"]) == (drawn(preview)["data-terrain"], before.towns["F4"])
    assert "water" not in {after.terrain_at(after.find(label)) for label in war.army("Fangs").march["route"]}
    war.undo()
    assert land(war) == before


@pytest.mark.parametrize("fields", [{"seen_version": 99}, {"seed": "x" * 41}, {"seed": "a\x00b"}])
def test_a_stale_or_damaged_request_generates_nothing(war, fields):
    before = land(war)
    page = war.gm.post(war.url("map-generate"), {"seed": "1", "seen_version": Map.of(war.campaign).version} | fields)
    assert (page.status_code, land(war)) == (200, before)


@pytest.mark.parametrize(("asked", "is_placed"), [({}, False), ({"adds_settlements": "on"}, True)])
def test_a_settlement_that_is_off_the_map_is_placed_only_if_the_gm_asks(war, asked, is_placed):
    war.gm.submit(war.url("settlement-new", war.faction("Horde")), name="Skull Rock")
    use(war, war.gm.get(war.url("map-generate"), {"seed": "1"} | asked))
    assert ("Skull Rock" in [town.name for town in land(war).towns.values()]) is is_placed


def test_a_new_map_starts_generated_or_blank(war):
    war.gm.press(war.url("map-remove"), Map.of(war.campaign))
    war.gm.submit(war.url("map-size"))
    assert ("w" in land(war).terrain, "Highbridge" in [town.name for town in land(war).towns.values()]) == (True, True)
    war.undo()
    assert "Paint the map" in text(war.gm.submit(war.url("map-size"), start="blank"))
    assert set(land(war).terrain) == {"."}


def test_a_player_learns_who_holds_a_town_by_standing_next_to_it(war, player):
    def colors(visitor):
        towns = json.loads(drawn(visitor.get(war.url("map")))["data-towns"])
        return [towns[label].get("color") for label in ("F4", "D7")]

    war.gm.submit(war.url("settlement-new", war.faction("Horde")), name="Saltmarket")
    assert (colors(war.gm), colors(player)) == (["azure", "gules"], ["azure", None])
    order(war, war.army("Guard"), deed="place", to="E7")
    assert colors(player) == ["azure", "gules"]


def test_distances_follow_the_campaigns_unit_and_are_stored_in_km(war):
    assert "A hex is 6 miles." in text(war.gm.submit(war.url("map-size"), miles=6))
    assert (land(war).km, "6 miles" in war.gm.read(war.url("chronicle"))) == (10, True)
    war.set(war.campaign, distances="km")
    assert "A hex is 15 km." in text(war.gm.submit(war.url("map-size"), km=15))
    asked = {"force": war.army("Guard").key, "deed": "march", "to": "D7"}
    assert "Distance 60 km" in text(war.gm.get(war.url("map"), asked))


def test_an_empty_map_tells_the_gm_what_to_do(war):
    for army in Army.current(war.campaign):
        war.set(army, retired=True)
    assert "Once you have raised an army" in war.gm.read(war.url("map"))


def test_the_size_of_a_hex_mentions_divisions_only_where_they_are_played(war):
    war.set(war.campaign, rulesets=["kingdom"])
    assert "divisions" not in war.gm.read(war.url("map-size"))
    war.set(war.campaign, rulesets=["kingdom", "divisions"])
    assert "for divisions" in war.gm.read(war.url("map-size"))
