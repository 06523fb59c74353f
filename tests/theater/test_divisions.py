"""The demo campaign of divisions. France comes east along row 6, and the Landwehr holds Sankt Veit, at L6."""

import re

import pytest

from battles.models import Battle
from campaigns.models import ChronicleEntry
from rulesets.divisions.campaign.state import Letter, Report
from rulesets.registry import play_file
from tests.theater.umpire import Umpire
from tests.visitor import text
from tests.war import Table
from theater.backup.restoring import restore
from theater.backup.writing import write
from theater.models import Dispatch

pytestmark = pytest.mark.database


def offers(umpire):
    return re.findall(r"/campaigns/\S+/meetings/\w+/", umpire.gm.get(umpire.url("map")).text)


def to_the_battle(umpire):
    for name in ("Dragoons", "1st"):
        umpire.order(name, to="K6")
    for _stop in range(2):
        umpire.wait(8)
    umpire.gm.post(*offers(umpire))
    return Table(umpire, Battle.objects.get())


def test_a_players_order_rides_from_headquarters_and_a_second_click_sends_no_second_courier(umpire):
    chief = umpire.general("Anna", "Falkenau")
    for _click in range(2):
        sent = umpire.order("Left Column", chief, to="S6")
    assert ("expected 06:12" in text(sent), Dispatch.objects.count()) == (True, 1)
    umpire.wait(1)
    assert "route" not in umpire.division("Left Column").column
    umpire.wait(1)
    assert umpire.division("Left Column").column["route"] == ["Q6", "R6", "S6"]


def test_a_chief_cannot_do_without_a_courier_but_the_umpire_can(umpire):
    asked = {"deed": "march", "to": "C6", "hours": 8, "riders": 1, "at_once": "on"}
    umpire.general("Anna", "Valmont").post(umpire.url("map-order"), asked | {"force": umpire.division("2nd").key})
    assert (Dispatch.objects.get().delivered, umpire.division("2nd").column) == (False, {})
    umpire.order("2nd", to="C6", at_once="on")
    assert umpire.division("2nd").column["route"] == ["D6", "C6"]


def test_a_general_orders_only_the_division_that_he_rides_with_and_needs_no_courier(umpire):
    general, asked = umpire.general("Anna", "Aubrac"), {"deed": "march", "to": "C6", "hours": 8, "riders": 1}
    assert general.post(umpire.url("map-order"), asked | {"force": umpire.division("1st").key}).status_code == 404
    plan = text(general.get(umpire.url("map"), asked | {"force": umpire.division("2nd").key}))
    assert ("The head arrives 07:40" in plan, "The courier arrives" in plan) == (True, False)
    umpire.order("2nd", general, to="C6")
    assert umpire.division("2nd").column["route"] == ["D6", "C6"]


def test_hours_are_previewed_as_they_then_pass_and_can_be_undone(umpire):
    umpire.order("Dragoons", to="L6")
    before = umpire.division("Dragoons").column, list(Dispatch.current(umpire.campaign).values("key", "delivered"))
    preview = umpire.gm.read(umpire.url("advance") + "?hours=12")
    umpire.wait(12)
    told = umpire.gm.read(ChronicleEntry.current(umpire.campaign).first().get_absolute_url())
    line = "07:50: Dragoons came upon the enemy, and halted at K6."
    assert (umpire.hour, line in preview, line in told, "day 1, 08:00" in preview) == (8, True, True, True)
    umpire.undo()
    assert (
        umpire.division("Dragoons").column,
        list(Dispatch.current(umpire.campaign).values("key", "delivered")),
    ) == before


def test_a_day_runs_by_the_hour_with_its_night_and_its_rain(umpire):
    umpire.gm.post(umpire.url("map-weather"), {"rain": "1"})
    umpire.order("1st", to="A6", via="")
    umpire.advance(1)
    assert (umpire.hour, umpire.division("1st").place, umpire.division("1st").fatigue) == (
        29,
        "C6",
        pytest.approx(6, abs=1e-3),
    )
    assert "31 days at most" in text(umpire.gm.get(umpire.url("advance"), {"days": 32}))


def test_the_hour_before_midnight_is_also_the_kingdoms_day(war):
    war.set(war.army("Guard"), hp=3)
    hourly = Umpire(war.seat, war.gm)
    hourly.wait(23)
    assert war.army("Guard").hp == 3
    hourly.wait(1)
    assert war.army("Guard").hp > 3


def test_a_side_sees_its_own_troops_and_its_reports_and_never_the_truth(umpire):
    chief = umpire.general("Anna", "Valmont")
    umpire.order("Dragoons", chief, deed="patrol", to="K6")

    def pages():
        seen = [chief.get(umpire.url(name)).text for name in ("map", "divisions", "overview", "chronicle", "barracks")]
        return [*seen, umpire.gm.get(umpire.url("map"), {"as": umpire.faction("France").key}).text]

    umpire.wait(4)
    assert not re.search("Enemy at|riders-out", "".join(pages()))
    umpire.wait(8, stops_for_news="on")
    umpire.order("Landwehr", deed="place", to="T12")
    assert umpire.hour == 10
    assert "Enemy at Sankt Veit (L6): infantry, about 7000 men, assembled Seen 07:25" in chief.read(umpire.url("map"))
    assert [page.count("counter sighting") for page in pages()] == [1, 0, 0, 0, 0, 1]
    assert not re.search(f"Landwehr|Hussars|Falkenau|T12|{umpire.division('Landwehr').key}", "".join(pages()))


def test_a_column_is_drawn_at_its_true_length(umpire):
    umpire.order("1st", to="A6")
    umpire.wait(4)
    points = re.search(r'class="column" points="([^"]+)"', umpire.gm.get(umpire.url("map")).text)[1].split()
    head, tail = (int(point.split(",")[0]) for point in (points[0], points[-1]))
    assert (tail - head) / 52 * 4 == pytest.approx(8 * 0.75 * 0.75, abs=0.1)


def test_a_strung_out_division_cannot_attack(umpire):
    umpire.order("Dragoons", to="K6")
    umpire.wait(8)
    ticked = {f"{umpire.division(name).key}-fights": "on" for name in ("Dragoons", "Landwehr")}
    assert "cannot attack" in text(
        umpire.gm.submit(umpire.url("battle-new") + "?ruleset=divisions", ticked, name="Early")
    )


def test_a_meeting_becomes_a_battle_whose_losses_go_back_to_the_map_and_can_be_undone(umpire):
    table, austria = to_the_battle(umpire), umpire.faction("Austria").key
    table.start()
    state = table.state
    assert (state.defender, state.ground, state.rounds) == (austria, {"center": "village"}, 6)
    assert {each.name: each.arrives for each in state.divisions if each.arrives} == {"1st Division": 3}
    table.post("resolve")
    table.post("resolve")
    table.post(
        "resolve", {f"die.round-1.{umpire.faction('France').key}.center.0": 30, f"die.round-1.{austria}.center.0": 31}
    )
    table.post("resolve", {f"order.{austria}.retreat": "yes"})
    table.post("resolve", {f"die.pursuit.{umpire.faction('France').key}.pursuit.0": 16})
    assert play_file(umpire.gm.get(table.url("battle-file")).content).state.division("Landwehr").captured == 350
    table.post("apply", {f"result{state.divisions.index(state.division(umpire.division('Dragoons').key))}-morale": 4})
    landwehr, dragoons = umpire.division("Landwehr"), umpire.division("Dragoons")
    assert (landwehr.men, landwehr.morale, landwehr.fatigue, landwehr.place) == (7000 - 140 - 350, 5, 3, "N6")
    assert (dragoons.morale, dragoons.place, dragoons.column["busy_until"]) == (4, "K6", 12 * 60)
    assert "pursued, and took 800 prisoners" in umpire.gm.read(table.url("battle-report"))
    table.post("undo")
    assert (umpire.division("Landwehr").men, umpire.division("Landwehr").place) == (7000, "L6")


def test_a_deployment_is_secret_and_an_illegal_one_is_refused(umpire):
    french, table = umpire.general("Anna", "Valmont"), to_the_battle(umpire)
    table.start()
    places = {f"order.{umpire.division(name).key}.place": "center-reserve" for name in ("Landwehr", "Right")}
    assert "the front needs at least one division" in text(table.post("resolve", places))
    assert not re.search("Landwehr|Right Column|front needs", french.read(table.url()))
    table.post("resolve", {f"order.{umpire.division('Right').key}.place": "center-front"})
    assert re.findall("Landwehr|Right Column|9000", french.read(table.url())) == ["Right Column"] * 2


def test_a_campaign_in_mid_march_is_backed_up_and_goes_on_alike(umpire):
    umpire.order("Dragoons", deed="patrol", to="K6")
    umpire.order("Left Column", to="L6")
    umpire.wait(1)
    copy = restore(user=umpire.seat.user, content=write(umpire.campaign))
    twins = [umpire, Umpire(type(umpire.seat)(copy, umpire.seat.user), umpire.gm)]
    for each in twins:
        each.wait(6)
    ours, theirs = (each.gm.read(each.url("map")).partition("Advance by")[2] for each in twins)
    assert (ours, "Enemy at" in ours) == (theirs, True)


def test_the_planner_alone_works_out_the_rules_example(war, player):
    asked = {
        "nation": "austrian",
        "infantry": 8000,
        "km": 22,
        "road": "normal",
        "start": "06:00",
        "hours": 11,
        "fatigue": 0,
    }
    answer = text(player.get(war.url("planner"), asked))
    for fact in (
        "17:00 (after 11 h)",
        "Column 6 km",
        "20:00 (after 14 h)",
        "slightly tired (10)",
        "7600",
        "ride 2 h 12",
    ):
        assert fact in answer
    assert "Type how many men" in text(player.get(war.url("planner"), asked | {"infantry": ""}))


def test_the_gms_tables_and_nations_set_the_pace(umpire):
    umpire.gm.submit(umpire.url("division-tables"), {"kind.infantry.french": 4})
    umpire.gm.submit(umpire.url("nation-new"), name="Bavarian", infantry=1)
    nation = umpire.campaign.nation_set.get()
    umpire.gm.submit(umpire.url("fighter-edit", "divisions", umpire.division("Right")), nation=nation.key)
    umpire.order("1st", to="A6")
    umpire.order("Right", to="T6")
    umpire.wait(4)
    assert (umpire.division("1st").place, umpire.division("Right").place) == ("C6", "N6")
    assert "Right Column still needs it" in text(umpire.gm.press(umpire.url("nation-remove", nation), nation))


def test_a_sighting_stays_on_the_map_under_any_number_of_later_letters(umpire):
    side, division, now = umpire.faction("France").key, umpire.division("Dragoons").key, umpire.campaign.minute
    sighting, nothing = (Report(news, "L6", now, kind="infantry", men=7000) for news in ("sighting", "nothing"))
    letters = (
        Letter("", side, division, now, now, "H6", "G6", None, each, True) for each in [sighting, *[nothing] * 400]
    )
    Dispatch.objects.bulk_create(Dispatch(campaign=umpire.campaign, **Dispatch.values_for(each)) for each in letters)
    assert "counter sighting" in umpire.gm.get(umpire.url("map"), {"as": side}).text
