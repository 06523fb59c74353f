import pytest

from rulesets.core.text import Refusal
from rulesets.divisions.campaign import couriers, hours, planner, travel
from rulesets.divisions.campaign.encounters import encounters
from rulesets.divisions.campaign.state import hex_at
from tests.rulesets.divisions.field import Road


@pytest.mark.parametrize(("kind", "men", "km", "assembly"), [("infantry", 20_000, 15, 7.5), ("cavalry", 2000, 5, 1.25)])
def test_example_1_columns(kind, men, km, assembly):
    road = Road()
    road.order(column := road.add("A", kind=kind, men=men), "march", "B1")
    forecast = planner.forecast(road.theater, column)
    assert (forecast.length, forecast.assembled - forecast.arrives) == (km, assembly * 60)


def test_example_1_a_courier():
    assert couriers.ride(Road(km=5).theater, hex_at("A1"), hex_at("H1")) == 3.5 * 60


def test_example_2_a_forced_march_and_its_night():
    road, numbers = Road(), Road().theater.numbers
    road.order(column := road.add("A"), "march", "L1", hours=11)
    road.wait(13)
    assert (road.when("column-arrived"), column.fatigue, column.level(numbers)) == (["16:00"], 10, "slightly-tired")
    assert (column.fit(numbers), hours.can_fight(road.theater, column)) == (7600, False)
    road.wait(11)
    assert (road.when("assembled"), column.fatigue, column.level(numbers)) == (["19:00"], 8, "fresh")


@pytest.mark.parametrize(
    ("conditions", "troops", "km", "fatigue"),
    [
        ({}, {"nation": "french"}, 12, 2),
        ({}, {"kind": "light-infantry"}, 16, 2),
        ({"rain": True}, {}, 4, 4),
        ({"road": "."}, {}, 4, 6),
        ({"road": ".", "rain": True}, {}, 2, 8),
        ({"road": ".", "rain": True}, {"speed": 1.2}, 2, 8),
        ({"hour": 22}, {}, 8, 6),
    ],
)
def test_four_hours_on_the_march(conditions, troops, km, fatigue):
    road = Road(**conditions)
    road.order(column := road.add("A", **troops), "march", "Z1", by_night=True)
    road.wait(4)
    assert (2 * column.place.q, column.fatigue) == (km, fatigue)


@pytest.mark.parametrize(("kind", "km"), [("major", 4.5), ("normal", 6), ("minor", 9), ("none", 9)])
def test_a_columns_length_follows_its_road(kind, km):
    road = Road()
    assert travel.length(road.theater, [road.add("A")], kind) == km


def test_a_mixed_column_goes_at_its_slowest_and_its_lengths_add():
    road = Road()
    horse, _guns = road.add("A", kind="cavalry", men=2000), road.add("B", kind="artillery", men=40)
    road.order(horse, "march", "E1", company=["B"])
    assert planner.forecast(road.theater, horse)[:3] == (8, 6, 4 * 60)


def test_it_bivouacs_along_the_road_unless_it_is_told_to_assemble_and_rest_restores_it():
    road = Road()
    road.order(column := road.add("A", fatigue=25, morale=5), "march", "B1", assemble=False)
    road.wait(48)
    assert (column.fatigue, column.morale, hours.can_fight(road.theater, column)) == (13.5, 7, False)


@pytest.mark.parametrize("terms", [{}, {"hours": 13}, {"hours": 20, "by_night": True}])
@pytest.mark.parametrize("hour", [5, 19])
def test_the_planner_foretells_what_the_clock_does(terms, hour):
    road = Road(hour=hour)
    road.order(column := road.add("A"), "march", "U1", **terms)
    forecast = planner.forecast(road.theater, column)
    road.wait(-(-forecast.assembled // 60) - hour)
    assert [*road.when("column-arrived"), *road.when("assembled")] == [
        "{:02}:{:02}".format(*divmod(minute % 1440, 60)) for minute in (forecast.arrives, forecast.assembled)
    ]


@pytest.mark.parametrize(
    ("layers", "kind", "to", "reason"),
    [
        ({"terrain": "..w.."}, "infantry", "C1", "it is open water"),
        ({"rivers": "..r.."}, "infantry", "E1", "a river with no bridge, lies between"),
        ({"terrain": "..m.."}, "artillery", "E1", "no way there for guns"),
        ({}, "infantry", "F1", "not on the map"),
    ],
)
def test_an_impossible_route_is_refused_with_its_reason(layers, kind, to, reason):
    road = Road(".", length=5, **layers)
    with pytest.raises(Refusal, match=reason):
        road.order(road.add("A", kind=kind), "march", to)


def test_an_order_takes_effect_when_its_courier_arrives():
    road = Road()
    _headquarters, far = road.add("A"), road.add("B", "K1")
    road.send(far, "march", "Z1")
    road.wait(3)
    assert (road.when("order-received"), far.place.label) == (["07:00"], "L1")


def test_a_patrols_news_is_dated_and_comes_only_when_it_is_back():
    road = Road()
    scouts, _enemy = road.add("A"), road.add("X", "I1", side="Red", men=7400)
    road.order(scouts, "patrol", "G1", riders=20)
    assert not any(alarms.news for alarms in road.wait(3))
    assert road.wait(1)[0].news
    [report] = road.reports()
    assert (report.place, report.minute, report.men, report.source) == ("I1", 7 * 60, 7000, "patrol")


@pytest.mark.parametrize(("riders", "news", "noticed"), [(100, "screen", ["patrol"]), (101, "sighting", [])])
def test_a_screen_turns_a_patrol_back_but_not_a_reconnaissance_in_force(riders, news, noticed):
    road = Road()
    road.order(road.add("X", "K1", side="Red"), "screen")
    road.order(road.add("A"), "patrol", "I1", riders=riders)
    road.wait(8)
    assert ([each.news for each in road.reports()], [each.news for each in road.reports("Red")]) == ([news], noticed)


def test_without_cavalry_there_are_only_patrols():
    road = Road()
    road.theater.with_cavalry, foot = frozenset(), road.add("A")
    road.order(foot, "patrol", "C1", riders=100)
    for order in ({"deed": "screen"}, {"deed": "patrol", "riders": 101}):
        with pytest.raises(Refusal, match="needs cavalry"):
            road.order(foot, order.pop("deed"), "C1", **order)


def test_enemies_halt_on_contact_and_fight_once_assembled_with_latecomers_on_their_way():
    road = Road(terrain="." * 5 + "h" + "." * 20)
    first, second = road.add("A", "C1", men=4000), road.add("B", men=4000)
    road.add("X", "F1", side="Red")
    road.order(first, "march", "Z1")
    road.order(second, "march", "D1", hours=3)
    assert [alarms.contact for alarms in road.wait(2)] == [False, True]
    assert (first.place.label, next(encounters(road.theater)).defender.leader) == ("E1", first)
    assert road.wait(2)[1].contact
    [met] = encounters(road.theater)
    assert (met.hindrance, met.rounds, met.defender.leader.key, met.ground) == (None, 6, "X", "hill")
    assert met.wings[0].arrivals == {"A": 0, "B": 2}


def test_a_courier_meets_a_division_that_is_coming_toward_him():
    road = Road()
    _headquarters, far = road.add("A"), road.add("B", "O1", kind="cavalry")
    road.order(far, "march", "B1")
    road.send(far, "halt")
    road.wait(3)
    assert (road.when("order-received"), far.place.label) == (["07:00"], "K1")
