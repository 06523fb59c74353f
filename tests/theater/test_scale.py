"""Long lists, the number of queries, and what is remembered between requests."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies.models import Army
from battles.kingdom.setup import setup_of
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
    return len(captured)


def test_no_page_makes_more_queries_in_a_larger_campaign(war, player):
    table = war.duel()
    pages = [war.url(name) for name in ("overview", "armies", "commanders", "battles", "chronicle", "map", "barracks")]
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
    assert queries(lambda: war.gm.get(war.url("overview"))) <= 7
    assert queries(lambda: war.gm.post(table.url("battle-resolve"), form, headers=HTMX)) <= 43


@pytest.mark.django_db(transaction=True)
def test_what_is_remembered_follows_every_change_and_every_undo(war, player):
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


def test_long_lists_are_paged_and_searched_whatever_the_case_and_accents(war, player):
    enlarge(war)
    for who in (war.gm, player):
        assert "Légion 69" not in who.read(war.url("armies"))
        assert "Légion 69" in who.read(war.url("armies") + "?page=99")
        assert re.findall(r"Légion \d+", who.read(war.url("armies") + "?q=LEGION+69")) == ["Légion 69"]
    assert "Red Fangs" not in player.read(war.url("armies") + "?q=fangs")
    for name, search, found in (
        ("commanders", "69", "Captain 69"),
        ("battles", "siege", "Highbridge"),
        ("fog", "69", "Légion 69"),
    ):
        assert found in war.gm.read(f"{war.url(name)}?q={search}")
    assert re.findall(r"[\w ]+ was added", war.gm.read(war.url("chronicle") + "?q=grukka"))[0].endswith(
        "Grukka was added"
    )
    assert "Nothing has that name" in war.gm.read(war.url("battles") + "?q=%00")


def test_a_battle_is_set_up_among_many_armies_by_searching(war):
    enlarge(war)
    ticked = {f"{war.army(name).key}-fights": "on" for name in ("Légion 69", "Fangs")}
    assert "Red Fangs" not in war.gm.read(war.url("battle-new"))
    found = war.gm.get(war.url("battle-new"), {"q": "fangs", next(iter(ticked)): "on"})
    assert "Légion 00" not in text(found)
    war.gm.post(war.url("battle-new"), filled(found, ticked | {"name": "Found"}))
    assert len(setup_of(Battle.objects.get(name="Found")).placements) == 2
