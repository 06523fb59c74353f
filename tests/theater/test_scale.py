"""Long lists, and the number of queries."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.barracks.registry import FIGHTER_KINDS
from armies.models import Army
from battles.games.kingdom.setup import setup_of
from battles.models import Battle
from commanders.models import Commander
from tests.visitor import filled, text
from tests.war import HTMX

pytestmark = pytest.mark.database


def enlarge(war, count=70):
    ours = {"campaign": war.campaign, "faction": war.faction("Crown")}
    leaders = Commander.objects.bulk_create(Commander(name=f"Captain {number}", **ours) for number in range(count))
    Army.objects.bulk_create(
        Army(name=f"Légion {number:02}", cr="2", commander=each, place="A4", **ours)
        for number, each in enumerate(leaders)
    )
    Battle.objects.bulk_create(Battle(campaign=war.campaign, name=f"Skirmish {number}") for number in range(count))


def queries(request):
    with CaptureQueriesContext(connection) as captured:
        assert request().status_code == 200
    return sum(each["sql"].startswith(("SELECT", "INSERT", "UPDATE", "DELETE")) for each in captured)


def test_no_page_makes_more_queries_in_a_larger_campaign(war, player):
    table = war.duel()
    pages = [
        war.url(name)
        for name in ("overview", "armies", "commanders", "battles", "chronicle", "map", "barracks", "divisions")
    ]
    pages += [war.url("army", war.army("Guard")), table.url()]
    visits = [(who, page) for who in (war.gm, player) for page in pages]
    visits += [
        (war.gm, page) for page in (war.url("faction", war.faction("Crown")), war.url("fog"), war.url("battle-new"))
    ]

    def counts():
        return [(who.get(page), page, queries(lambda: who.get(page)))[1:] for who, page in visits]  # noqa: B023

    before = counts()
    enlarge(war)
    assert counts() == before
    assert max(count for _page, count in before) <= 30


@pytest.mark.django_db(transaction=True)
def test_the_queries_of_the_pages_that_a_table_waits_for(war):
    table, sheet = war.duel(), war.url("army", war.army("Guard"))
    war.gm.get(war.url("overview"))
    form = table.form()
    assert queries(lambda: war.gm.get(sheet)) <= 6
    assert queries(lambda: war.gm.get(war.url("overview"))) <= 17
    assert queries(lambda: war.gm.post(table.url("battle-resolve"), form, headers=HTMX)) <= 25


@pytest.mark.django_db(transaction=True)
def test_pages_follow_every_change_and_every_undo(war, player):
    def seen():
        return ["Shield Wall" in who.read(war.url(name)) for who in (war.gm, player) for name in ("overview", "armies")]

    assert seen() == [False] * 4
    war.edit_army("Guard", name="Shield Wall")
    assert seen() == [True] * 4
    war.undo()
    assert seen() == [False] * 4
    for level, is_seen in (("glimpse", True), ("nothing", False)):
        war.show("Fangs", level)
        assert ("Red Fangs" in player.read(war.url("armies"))) == is_seen
    war.place("Anna", armies=[war.army("Fangs").key])
    assert "Ford Guard" not in player.read(war.url("armies"))


@pytest.mark.django_db(transaction=True)
def test_pages_follow_a_change_that_the_chronicle_does_not_record(war):
    pages = [war.url("export"), war.url("chronicle")]
    assert not any("Renamed" in war.gm.read(page) for page in pages)
    war.set(war.seat.user, username="Renamed")
    war.set(war.army("Guard"), name="Renamed")
    assert all("Renamed" in war.gm.read(page).partition("Settings")[2] for page in pages)


def test_long_lists_are_paged_and_searched_whatever_the_case_and_accents(war, player):
    enlarge(war)
    for who in (war.gm, player):
        assert "Légion 69" not in who.read(war.url("armies"))
        assert "Légion 69" in who.read(war.url("armies") + "?page=99")
        assert re.findall(r"Légion \d+", who.read(war.url("armies") + "?q=LEGION+69")) == ["Légion 69"]
    assert "Red Fangs" not in player.read(war.url("armies") + "?q=fangs")
    for name in ("armies", "armies-print", "export"):
        assert set(re.findall(r"Légion \d+", war.gm.read(war.url(name) + "?q=crown+captain+69"))) == {"Légion 69"}
    war.show("Fangs", "glimpse")
    found = ["Red Fangs" in player.read(war.url("armies") + f"?q={word}") for word in ("horde", "grukka")]
    assert found == [True, False]
    for name, search, found in (
        ("commanders", "69", "Captain 69"),
        ("battles", "siege", "Highbridge"),
        ("fog", "69", "Légion 69"),
    ):
        assert found in war.gm.read(f"{war.url(name)}?q={search}")
    assert re.findall(r"[\w ]+ entered the story", war.gm.read(war.url("chronicle") + "?q=grukka"))[0].endswith(
        "Grukka entered the story"
    )
    assert "Nothing has that name" in war.gm.read(war.url("battles") + "?q=%00")


def test_a_battle_is_set_up_among_many_armies_by_searching(war):
    enlarge(war)
    ticked = {f"{war.army(name).key}-fights": "on" for name in ("Légion 69", "Fangs")}
    assert re.search(r"30 of 76 are offered.*Red Fangs", war.gm.read(war.url("battle-new")))
    found = war.gm.get(war.url("battle-new"), {"q": "fangs", next(iter(ticked)): "on"})
    assert "Légion 00" not in text(found)
    war.gm.post(war.url("battle-new"), filled(found, ticked | {"name": "Found"}))
    assert len(setup_of(Battle.objects.get(name="Found")).placements) == 2


def crowd(war, kind, count=70):
    ours = {"campaign": war.campaign, "faction": war.faction("Crown")}
    model = FIGHTER_KINDS[kind].model
    return model.objects.bulk_create(model(name=f"Extra {number:02}", **ours) for number in range(count))


@pytest.mark.parametrize(
    ("ruleset", "kind"),
    [("zones", "units"), ("skirmish", "characters"), ("knights", "knights"), ("divisions", "divisions")],
)
def test_every_setup_and_barracks_is_searched(war, ruleset, kind):
    last = crowd(war, kind)[-1]
    setup, listed = (
        f"{war.url('battle-new')}?ruleset={ruleset}",
        war.url("divisions" if kind == "divisions" else "barracks"),
    )
    for url in (setup, f"{listed}?page=1"):
        assert "Extra 69" not in war.gm.read(url)
        assert set(re.findall(r"Extra \d+", war.gm.read(f"{url}&q=extra+69"))) == {"Extra 69"}
    assert "Extra 69" in war.gm.read(f"{setup}&q=nobody&{last.key}-fights=on")


def test_the_figures_of_an_army_that_does_not_fight_are_not_asked_for(war):
    url, guard = f"{war.url('battle-new')}?ruleset=zones", war.army("Guard").key
    refused = war.gm.submit(url, {f"{guard}-force": "", f"{guard}-fights": "on"}, name="Zones")
    assert "required" in text(refused)
    war.gm.submit(url, {f"{guard}-force": ""}, name="Zones")
    assert Battle.objects.filter(name="Zones").exists()


def test_a_player_keeps_an_army_that_the_search_leaves_out(war, player):
    enlarge(war)
    url, far = war.url("member", war.member("Anna")), war.army("Légion 69").key
    found = war.gm.get(url, {"q": "69"})
    form = filled(found, {})
    war.gm.post(url, form | {"armies": [*form["armies"], far]})
    assert set(war.member("Anna").charges) == {war.army("Guard").key, far}


def test_the_preview_of_a_week_lists_the_armies_in_trouble_first(war):
    enlarge(war)
    war.fund(100_000)
    war.set(war.army("Légion 69"), pay_withheld=True)
    first = war.gm.read(f"{war.url('advance')}?days=7")
    assert re.search(r"Légion 69 [^L]*Goes unpaid once", first)
    assert "Légion 68" not in first


def test_exports_and_the_map_are_paged_but_a_spreadsheet_is_whole(war):
    enlarge(war)
    for name in ("export", "armies-print"):
        assert "Légion 69" not in war.gm.read(war.url(name))
        assert "Légion 69" in war.gm.read(f"{war.url(name)}?page=4")
    assert "Légion 69" in war.gm.get(war.url("export-roster", "csv")).text
    found = war.gm.get(war.url("map"), {"q": "69"}).text
    assert re.findall(r'data-select="\w+">([^<]+)', found) == ["Légion 69"]
    assert found.count('id="piece-') > 70
    crown = war.faction("Crown").key
    assert filled(war.gm.get(war.url("map"), {"as": crown}), {"q": "69"}) == {"as": [crown], "q": "69"}


def test_a_player_is_told_when_an_entry_is_abridged(war, player):
    war.advance(7)
    assert "Only a part" not in player.read(war.url("chronicle"))
    enlarge(war)
    war.advance(7)
    assert "Only a part" in player.read(war.url("chronicle"))


def test_a_concern_that_many_armies_share_is_one_line(war):
    enlarge(war)
    assert re.search(r"\d\d armies: cannot be paid at the next upkeep", war.gm.read(war.url("overview")))
