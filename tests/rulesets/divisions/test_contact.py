"""Divisions in contact, and columns that halt between two hexes."""

import msgspec
import pytest

from rulesets.core.hex_map import HexMap
from rulesets.divisions.campaign import planner
from rulesets.divisions.campaign.encounters import encounters
from rulesets.divisions.campaign.state import Column, count_present
from rulesets.divisions.setup import ground_for
from rulesets.divisions.state import SECTORS
from tests.rulesets.divisions.field import Road


def facing(road, one="E1", other="F1", **figures):
    return road.add("A", one, **figures), road.add("X", other, side="Red", **figures)


@pytest.mark.parametrize(("km", "speeds"), [(2, (2, 2)), (2, (2, 4)), (1, (50, 50))])
def test_enemies_on_one_road_halt_face_to_face_however_often_they_are_ordered_on(km, speeds):
    road = Road(km=km)
    blue, red = facing(road)
    blue.speed, red.speed = speeds
    for _order in range(3):
        road.order(blue, "march", "Z1")
        road.order(red, "march", "A1")
        assert road.wait(1)[0].contact
        assert (blue.place.label, red.place.label, blue.column.route, red.column.route) == ("E1", "F1", [], [])
    assert blue.column.progress + red.column.progress == pytest.approx(km)


def test_a_column_never_marches_through_an_enemy_that_stands_still():
    road = Road()
    blue, _red = facing(road)
    for _order in range(2):
        road.order(blue, "march", "Z1")
        road.wait(2)
    assert (blue.place.label, blue.column.interruption.cause, blue.column.interruption.goal) == ("E1", "enemy", "Z1")


@pytest.mark.parametrize("first", [0, 1])
def test_a_division_in_contact_draws_off_and_an_enemy_as_fast_follows_it(first):
    road = Road()
    blue, red = facing(road)
    road.theater.formations.sort(key=lambda each: each is not (blue, red)[first])
    road.order(blue, "march", "A1")
    road.order(red, "march", "B1")
    road.wait(3)
    assert (blue.place.label, red.place.label) == ("B1", "C1")


def test_a_halt_keeps_the_distance_covered():
    road = Road(km=8)
    road.order(column := road.add("A"), "march", "B1")
    road.wait(3)
    road.order(column, "halt")
    road.wait(4)
    road.order(column, "march", "B1")
    assert planner.forecast(road.theater, column).km == pytest.approx(2)
    road.wait(1)
    assert (column.place.label, column.fatigue) == ("B1", 2)


@pytest.mark.parametrize("first", ["B1", "A2"])
def test_of_two_ways_as_long_it_goes_on_by_the_one_that_it_has_begun(first):
    road = Road()
    road.theater.hex_map = HexMap.blank(4, 4, 8)
    road.order(column := road.add("A"), "march", first)
    road.wait(3)
    road.order(column, "halt")
    road.order(column, "march", "B2")
    assert (column.column.route, column.column.progress) == ([first, "B2"], pytest.approx(3))


def test_by_day_a_division_with_orders_to_march_away_can_still_be_brought_to_battle():
    road = Road()
    blue, _red = facing(road)
    road.order(blue, "march", "A1")
    [met] = encounters(road.theater)
    assert (met.hindrance, met.wings[0].arrivals) == (None, {"A": 0})


def test_a_column_that_never_assembles_is_attacked_with_only_its_head_up():
    road = Road()
    blue, red = facing(road)
    blue.column = Column(tail=1, assemble=False)
    [met] = encounters(road.theater)
    assert (met.hindrance, met.defender.leader, met.wings[0].arrivals) == (None, blue, {"A": 0})
    assert [count_present(8000, Column(tail=tail), road.theater.numbers) for tail in (1, 0.25, 0)] == [800, 6000, 8000]
    red.column = Column(tail=1)
    assert next(encounters(road.theater)).hindrance == ("strung-out", red)


def test_no_division_is_offered_to_two_battles():
    road = Road()
    for key, place, side in (("X", "A1", "Red"), ("A", "B1", "Blue"), ("B", "C1", "Blue")):
        road.add(key, place, side=side)
    for key, place, side in (("C", "D1", "Blue"), ("Y", "E1", "Red")):
        road.add(key, place, side=side)
    assert [key for met in encounters(road.theater) for wing in met.wings for key in wing.arrivals] == [*"XABCY"]


def test_a_beaten_side_does_not_fall_back_over_a_river_with_no_bridge():
    def rear(roads):
        road = Road(length=7, roads=roads, rivers="...r...")
        facing(road)
        return next(encounters(road.theater)).wings[0].rear.label

    assert (rear("." * 7), rear("2" * 7)) == ("E1", "C1")


def test_the_clock_stops_once_at_dawn_for_enemies_who_became_ready_in_the_night():
    road = Road(hour=22)
    blue, red = facing(road)
    blue.column, red.column = Column(tail=0.5), Column(tail=0.5)
    assert [hour % 24 for hour, alarms in enumerate(road.wait(48), 23) if alarms.contact] == [5]


def test_an_enemy_that_stays_in_sight_is_reported_again_without_stopping_the_clock():
    road = Road()
    _blue, red = facing(road)
    red.column = Column(tail=1)
    alarms = road.wait(4 * 24)
    first, second, *_more, last = road.reports()
    assert (first.is_marching, second.is_marching, second.minute) == (True, False, 8 * 60)
    assert road.theater.minute - last.minute <= 12 * 60
    assert sum(each.news for each in alarms) == 1


def test_a_column_stored_by_the_first_release_keeps_watch():
    road = Road()
    blue, _red = facing(road)
    blue.column = msgspec.convert({"watching": {"X": "F1"}}, Column)
    road.wait(1)
    assert [each.place for each in road.reports()] == ["F1"]


def test_nobody_goes_on_toward_a_hex_that_the_map_has_lost():
    road = Road()
    road.order(column := road.add("A"), "march", "Z1")
    road.order(column, "patrol", "Z1", riders=20)
    road.theater.hex_map = road.theater.hex_map.resized(4, 1, 2)
    road.wait(2)
    assert (column.place.label, column.column.route, column.column.interruption.cause) == ("A1", [], "barred")
    assert [(each.news, each.place) for each in road.reports()] == [("nothing", "D1")]


@pytest.mark.parametrize(
    ("count", "wanted", "ground"),
    [
        (2, {"center": "village"}, {"left": "village"}),
        (2, {"left": "wood", "center": "village"}, {"left": "wood", "right": "village"}),
        (2, dict.fromkeys(SECTORS[3], "hill"), {"left": "hill", "right": "hill"}),
        (1, {"right": "river"}, {"center": "river"}),
        (3, {"center": "village"}, {"center": "village"}),
    ],
)
def test_ground_in_a_missing_sector_moves_to_one_that_is_fought(count, wanted, ground):
    assert ground_for(SECTORS[count], wanted) == ground


def test_two_enemies_in_one_hex_are_announced_once():
    road = Road()
    facing(road)
    road.add("Y", "F1", side="Red")
    road.wait(1)
    assert (len(road.reports()), [each.reveals.force for each in road.theater.events]) == (2, ["A", "X"])
