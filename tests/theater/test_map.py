"""Kingdom armies on the demo's map. The Guard holds Highbridge, at F4, and the Fangs are four hexes east by road."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.games.kingdom.setup import setup_of
from battles.models import Battle
from tests.theater.umpire import order, paint
from tests.visitor import Visitor, text
from theater.models import Map, Picture


def march(war, army, to, visitor=None, **fields):
    return order(war, war.army(army), visitor, to=to, **fields)


def picture(kind="PNG", size=(40, 30), **options):
    Image.new("RGB", size, "green").save(written := io.BytesIO(), kind, **options)
    return written.getvalue()


def upload(war, content):
    return war.gm.post(war.url("map-picture-change"), {"file": SimpleUploadedFile("map.png", content)})


def test_an_order_shows_its_route_and_its_day_before_it_is_given(war, player):
    asked = {"force": war.army("Guard").key, "deed": "march", "to": "saltmarket"}
    page = player.get(war.url("map"), asked)
    assert re.search(
        r"Saltmarket \(D7\) Distance 4 hexes \(48 miles\) Days on the march 2 Arrives at the end of .* day 2",
        text(page),
    )
    assert ('class="way"' in page.text, war.army("Guard").march) == (True, {})


def test_an_army_marches_as_time_passes_heals_nothing_and_undo_takes_it_back(war, player):
    war.set(war.army("Guard"), hp=3)
    march(war, "Guard", "B4", player)
    war.advance(2)
    assert (war.army("Guard").place, war.army("Guard").hp, war.army("Guard").march) == ("B4", 3, {})
    assert "arrived at B4" in player.read(war.url("chronicle"))
    war.undo()
    assert war.army("Guard").place == "F4"


def test_rough_ground_halves_the_pace_and_progress_carries_over(war):
    war.set(war.army("Archers"), speed=1)
    march(war, "Archers", "E2")
    places = [(war.advance(1), war.army("Archers").place)[1] for _day in range(2)]
    assert places == ["E3", "E2"]


def test_time_stops_where_enemies_meet_and_the_battle_has_its_ground_and_its_walls(war):
    paint(war, terrain=("h", "F4"))
    march(war, "Fangs", "B4")
    assert "Time will stop for a meeting with the enemy: Turn 1, week 1, day 3" in war.gm.read(
        war.url("advance") + "?days=7"
    )
    war.advance(7)
    assert (war.campaign.today.day, war.army("Fangs").place) == (2, "F4")
    [offer] = re.findall(r"/campaigns/\S+/meetings/\w+/", war.gm.get(war.url("overview")).text)
    assert war.gm.post(offer).url == war.gm.post(offer).url
    setup = setup_of(Battle.objects.get(name="Battle of Highbridge"))
    assert (setup.terrain, setup.settlement) == ("hills", war.campaign.settlement_set.get().key)
    assert {each.army: each.fortified for each in setup.placements} == {
        war.army("Guard").key: True,
        war.army("Fangs").key: False,
    }


def test_two_enemies_cannot_pass_through_each_other_but_allies_do(war):
    for army, to in (("Fangs", "B4"), ("Guard", "K4")):
        march(war, army, to)
    war.advance(2)
    assert war.army("Fangs").place == war.army("Guard").place
    war.undo()
    for side in ("Crown", "Horde"):
        war.gm.submit(war.url("faction-edit", war.faction(side)), alliance="The Peace")
    war.advance(2)
    assert (war.army("Fangs").place, war.army("Guard").place) == ("F4", "J4")


@pytest.mark.parametrize(
    ("to", "reason"), [("B9", "cannot cross open water"), ("Z99", "runs from A1 to N9"), ("F4", "already there")]
)
def test_an_impossible_march_is_refused_and_what_was_typed_stays(war, to, reason):
    refused = march(war, "Guard", to)
    assert (reason in text(refused), f'value="{to}"' in refused.text, war.army("Guard").march) == (True, True, {})


def test_a_player_orders_only_their_own_army_and_places_none(war, player):
    assert player.post(war.url("map-order"), {"force": war.army("Archers").key, "deed": "halt"}).status_code == 404
    march(war, "Guard", "A1", player, deed="place")
    assert war.army("Guard").place == "F4"


def test_a_glimpsed_enemy_shows_only_next_to_ones_own_and_never_with_its_route(war, player):
    def seen():
        return player.get(war.url("map")).text

    war.show("Fangs", "glimpse")
    assert "Red Fangs" not in seen()
    march(war, "Fangs", "G4", deed="place")
    assert "Red Fangs" in seen()
    war.show("Fangs", "everything")
    march(war, "Fangs", "M1")
    assert ("to M1" in seen(), 'class="route"' in seen(), "order" in player.read(war.url("chronicle"))) == (
        False,
        False,
        False,
    )
    war.show("Fangs", "nothing")
    assert "Fangs" not in seen()
    assert "Fangs" not in player.get(war.url("map"), {"as": war.faction("Horde").key}).text


def test_the_map_grows_to_100_by_100_and_never_shrinks_from_under_an_army(war):
    assert "Bridge Trolls would be off the map, at L4" in text(war.gm.submit(war.url("map-size"), width=11))
    assert war.gm.submit(war.url("map-size"), width=101).status_code == 422
    war.gm.submit(war.url("map-size"), width=100, height=100)
    march(war, "Guard", "CV100")
    hex_map = Map.of(war.campaign).hex_map
    assert (war.army("Guard").march["route"][-1], hex_map.terrain_at(hex_map.locate("A1"))) == ("CV100", "mountains")


@pytest.mark.parametrize(
    "damage", [{"terrain": "x" * 126}, {"roads": "."}, {"towns": "["}, {"towns": '{"Z9": {"name": "Far"}}'}]
)
def test_damaged_paint_is_refused(war, damage):
    assert war.gm.submit(war.url("map-paint"), damage).status_code == 422


def test_the_map_can_be_removed_and_brought_back(war):
    march(war, "Fangs", "B4")
    war.gm.press(war.url("map-remove"), Map.of(war.campaign))
    assert ("A map is optional" in war.gm.read(war.url("map")), war.army("Fangs").march) == (True, {})
    war.undo()
    assert (bool(Map.of(war.campaign)), war.army("Fangs").place) == (True, "J4")


def test_a_picture_is_reencoded_and_is_only_for_those_who_can_open_the_map(war, player):
    upload(war, picture("JPEG", (5000, 50), comment=b"SECRET") + b"<script>")
    served = player.get(war.url("map-picture"))
    assert (served["Content-Type"], Image.open(io.BytesIO(served.content)).width) == ("image/webp", 4096)
    assert not re.search(rb"SECRET|<script>", served.content)
    assert player.get(war.url("map-picture"), headers={"If-None-Match": served["ETag"]}).status_code == 304
    assert Visitor().get(war.url("map-picture")).status_code == 302
    war.gm.submit(war.url("map-size"), is_shown=[])
    assert (player.get(war.url("map-picture")).status_code, "shown no map" in player.read(war.url("map"))) == (
        404,
        True,
    )


@pytest.mark.parametrize("content", [b"<svg onload='x'/>", picture()[:60], picture("TIFF")], ids=["svg", "cut", "tiff"])
def test_what_is_not_a_picture_is_refused_and_the_old_one_stays(war, content):
    upload(war, picture())
    stamp = Picture.objects.get().stamp
    assert ("not a picture that can be read" in text(upload(war, content)), Picture.objects.get().stamp) == (
        True,
        stamp,
    )


def test_a_picture_that_would_fill_the_memory_is_refused(war):
    Image.new("1", (8000, 8000)).save(written := io.BytesIO(), "PNG")
    assert "too many pixels" in text(upload(war, written.getvalue()))
    for kind, side, most in (("JPEG", 5000, 24), ("WEBP", 4000, 15)):
        Image.new("L", (side, side)).save(written := io.BytesIO(), kind, progressive=True, method=0)
        assert f"the limit is {most} million. As a PNG" in text(upload(war, written.getvalue()))


def test_a_place_that_was_painted_first_gets_the_walls_of_its_namesake(war):
    war.gm.submit(war.url("settlement-new", war.faction("Horde")), name="saltmarket")
    for army in ("Guard", "Fangs"):
        march(war, army, "D7", deed="place")
    war.gm.post(*re.findall(r"/campaigns/\S+/meetings/\w+/", war.gm.get(war.url("map")).text))
    assert (
        setup_of(Battle.objects.get(name="Battle of Saltmarket")).settlement
        == war.campaign.settlement_set.get(name="saltmarket").key
    )


def test_a_preview_counts_no_pay_beyond_the_meeting(war):
    march(war, "Fangs", "B4")
    assert "To be paid 0 BP" in war.gm.read(war.url("advance") + "?days=7")
