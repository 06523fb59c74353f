"""What follows when enemies meet on the map: the offer, the prepared battle, and what each side is told."""

import re

import msgspec
import pytest

from battles.games.divisions.setup import setup_of
from battles.models import Battle
from rulesets.divisions.campaign.state import Column, Letter, Report
from tests.theater.test_divisions import offers, to_the_battle
from tests.theater.umpire import order
from tests.visitor import filled, text
from tests.war import Table
from theater.map import orders
from theater.models import Dispatch

pytestmark = pytest.mark.database


def put(umpire, **places):
    for name, label in places.items():
        umpire.order(name, deed="place", to=label)


def prepare(war):
    war.gm.post(*offers(war))
    return Table(war, Battle.objects.exclude(met_at="").get())


def to_the_aftermath(table, winner):
    table.start()
    table.post("resolve")
    table.tool("end", winner=table.war.faction(winner).key)
    if table.state.stage == "pursuit":
        table.post("resolve", {f"order.{table.state.winner}.pursue": "no"})


@pytest.fixture
def prepared(umpire):
    put(umpire, Dragoons="K6")
    return prepare(umpire)


def test_a_prepared_meeting_is_not_offered_again_as_time_passes(umpire, prepared):
    umpire.wait(4)
    page = umpire.gm.read(umpire.url("map"))
    assert ("Battle of Sankt Veit · Prepared" in page, "Prepare the battle" in page) == (True, False)
    [address] = offers(umpire)
    umpire.gm.post(address)
    assert (Battle.objects.count(), setup_of(prepared.battle).rounds) == (1, 8)
    umpire.gm.post(address, {"refill": 1})
    assert (Battle.objects.count(), setup_of(prepared.battle).rounds, offers(umpire)) == (1, 6, [])


def test_the_news_names_the_day_of_each_hour(umpire):
    umpire.order("Dragoons", to="A6")
    umpire.order("1st", to="A6", hours=4)
    umpire.wait(48)
    for name in ("map", "overview"):
        assert re.search(
            r"day 1 \d\d:\d\d: the head of Dragoons .* day 2 \d\d:\d\d: the head of 1st",
            umpire.gm.read(umpire.url(name)),
        )


def test_a_prepared_meeting_of_armies_is_offered_once_and_called_off_when_one_is_moved(war):
    order(war, war.army("Fangs"), deed="place", to="F4")
    prepare(war)
    war.advance(1)
    assert "Prepare the battle" not in war.gm.read(war.url("overview"))
    order(war, war.army("Fangs"), deed="place", to="J4")
    assert not Battle.current(war.campaign).exclude(met_at="").exists()


def test_a_prepared_battle_is_called_off_when_its_sides_part_and_undo_brings_it_back(umpire, prepared):
    umpire.order("Dragoons", to="H6", at_once="on")
    umpire.wait(1)
    assert (prepared.battle.retired, "Battle of Sankt Veit was called off" in umpire.gm.read(umpire.url("map"))) == (
        True,
        True,
    )
    umpire.undo()
    assert not prepared.battle.retired


def test_one_that_holds_the_gms_notes_is_kept_with_a_warning(umpire, prepared):
    umpire.gm.submit(prepared.url("battle-edit"), notes="The mill is mined.")
    assert "no longer in contact" not in prepared.read()
    put(umpire, Dragoons="A1")
    assert f"Its sides are no longer in contact at {prepared.battle.met_at}" in prepared.read()


def test_each_army_of_a_meeting_is_told_of_once(war):
    order(war, war.army("Wolf"), deed="place", to="G4")
    order(war, war.army("Fangs"), deed="place", to="G4")
    for name in ("Wolf", "Fangs"):
        order(war, war.army(name), to="B4")
    war.advance(1)
    entry = war.campaign.chronicleentry_set.first()
    assert len(re.findall("Ford Guard (met|at F4)", war.gm.read(entry.get_absolute_url()))) == 1
    assert "Ford Guard met" not in war.gm.read(war.url("map"))


def test_a_player_whose_march_meets_an_enemy_is_told_until_she_gives_an_order(war, player, opponent):
    order(war, war.army("Guard"), player, to="K4")
    war.advance(7)
    told = "day 2: Ford Guard met an enemy at J4. Its march to K4 is halted"
    for name in ("map", "overview"):
        page = player.read(war.url(name))
        assert (told in page, "Fangs" in page) == (True, False)
        assert "Red Fangs met an enemy at J4" in opponent.read(war.url(name))
    order(war, war.army("Guard"), player, to="F4")
    assert "met an enemy" not in player.read(war.url("overview"))


def test_a_chief_hears_that_a_division_has_halted_only_when_a_courier_could_have_come(umpire):
    chief = umpire.general("Anna", "Valmont")
    umpire.order("Dragoons", to="T6")
    umpire.wait(8)
    assert "met an enemy" not in chief.read(umpire.url("overview"))
    for _stop in range(2):
        umpire.wait(1)
    assert "07:50: Dragoons met an enemy at K6. Its march to T6" in chief.read(umpire.url("overview"))


def test_an_army_that_halts_keeps_the_distance_covered(war):
    war.set(war.army("Archers"), speed=1)
    order(war, war.army("Archers"), to="E2")
    war.advance(1)
    order(war, war.army("Archers"), deed="halt")
    order(war, war.army("Archers"), to="E2")
    war.advance(1)
    assert war.army("Archers").place == "E2"


def test_a_two_sector_battle_keeps_its_village(umpire):
    umpire.order("Dragoons", to="K6")
    umpire.order("Light", deed="place", to="I6")
    umpire.order("Light", to="K6", at_once="on")
    while umpire.hour < 11:
        umpire.wait(11 - int(umpire.hour))
    table = prepare(umpire)
    table.start()
    assert (table.state.sectors, table.state.ground) == (("left", "right"), {"left": "village"})


def test_a_column_that_is_attacked_fights_with_the_part_that_has_come_up_and_keeps_the_rest(umpire):
    umpire.order("Dragoons", to="K6")
    umpire.wait(8)
    assert "if it is attacked now, 367 of its 2400 men fight" in umpire.gm.read(umpire.url("map"))
    table = prepare(umpire)
    to_the_aftermath(table, "Austria")
    dragoons = table.state.division(umpire.division("Dragoons").key)
    assert (dragoons.men, dragoons.on_the_road) == (367, 2033)
    table.post("apply")
    assert umpire.division("Dragoons").men == 2400


def test_the_gm_chooses_where_the_beaten_side_falls_back(umpire):
    table, field = to_the_battle(umpire), f"rear-{umpire.faction('Austria').key}"
    to_the_aftermath(table, "France")
    assert "not on the map" in text(table.post("apply", {field: "Z99"}))
    assert "a river with no bridge" in text(table.post("apply", {field: "L7"}))
    table.post("apply", {field: "m4"})
    assert umpire.division("Landwehr").place == "M4"


def test_a_battle_gives_each_side_a_sighting_of_the_enemys_front_and_undo_takes_it_back(umpire):
    chief, table = umpire.general("Anna", "Falkenau"), to_the_battle(umpire)
    to_the_aftermath(table, "Austria")
    table.post("apply")
    page = chief.get(umpire.url("map"))
    assert 'sighting purpure" data-at="I6"' in page.text
    assert re.search(r"Enemy at I6: cavalry, about 2000 men, assembled Seen .*, by its troops in battle", text(page))
    table.post("undo")
    assert "Enemy at I6" not in chief.read(umpire.url("map"))


def test_an_enemy_in_the_next_hex_has_one_fresh_marker_after_four_days(umpire):
    put(umpire, Dragoons="K6")
    umpire.wait(4 * 24)
    page = umpire.gm.get(umpire.url("map"), {"as": umpire.faction("France").key}).text
    assert (umpire.hour, re.findall(r'sighting gules"\s+data-at="L6"[^>]*>\s*<title>(.*)</title>', page)) == (
        5 + 4 * 24,
        ["Enemy at Sankt Veit (L6): infantry, about 7000 men, assembled. (17:05, day −1)"],
    )


@pytest.mark.parametrize("deed", ["march", "patrol"])
def test_the_map_does_not_shrink_from_under_an_order(umpire, deed):
    umpire.order("Left Column", deed=deed, to="T6", at_once="on")
    assert "Left Column has orders for T6" in text(umpire.gm.submit(umpire.url("map-size"), width=17))


def test_every_dispatch_can_be_read_a_page_at_a_time_and_none_that_has_not_come(umpire):
    side, division = umpire.faction("France").key, umpire.division("Dragoons").key
    letters = (
        Letter("", side, division, 0, due, "H6", "G6", None, Report("nothing", "A1" if due else "B2", 0), due < 301)
        for due in range(400)
    )
    Dispatch.objects.bulk_create(Dispatch(campaign=umpire.campaign, **Dispatch.values_for(each)) for each in letters)
    first, last = (text(umpire.gm.get(umpire.url("map"), {"as": side, "mail": number})) for number in (1, 6))
    assert ("Page 1 of 6, 301 in all" in first, "as far as B2" in first, "as far as B2" in last) == (True, False, True)


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [("morale", 80, "from 0 to 10, not 80"), ("fatigue", 120, "from 0 to 49"), ("men", 200_001, "to 200000")],
)
def test_adjust_and_amend_refuse_what_a_divisions_own_form_does(umpire, prepared, name, value, reason):
    dragoons = umpire.division("Dragoons")
    assert reason in text(umpire.gm.submit(umpire.url("fighter-edit", "divisions", dragoons), {name: value}))
    prepared.start()
    address = prepared.url("battle-tool", "adjust") + f"?for={dragoons.key}"
    typed = filled(umpire.gm.get(address), {name: value}) | {"seen_version": prepared.battle.version}
    assert reason in text(umpire.gm.post(address, typed))
    prepared.tool("end")
    number = [each.key for each in prepared.state.divisions].index(dragoons.key)
    assert (reason in text(prepared.post("apply", {f"result{number}-{name}": value})), prepared.battle.status) == (
        True,
        "over",
    )


def test_a_division_that_is_placed_has_only_just_arrived(umpire):
    orders.place(seat=umpire.seat, forces=[umpire.division("Dragoons")], label="A1")
    assert msgspec.convert(umpire.division("Dragoons").column, Column).idle == 0


def test_a_column_that_was_stored_on_the_road_keeps_its_trail():
    assert msgspec.convert({"trail": ["B2", "A2"], "tail": 1}, Column).trail == ["B2", "A2"]
