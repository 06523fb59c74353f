"""The encounter builder, through its pages."""

import html
import re
from urllib.parse import parse_qs

import pytest

from battles.games.kingdom.setup import initial_state
from battles.models import Battle
from battles.tasks import run_next_odds_batch
from tests.campaigns.test_access import everything_stored
from tests.visitor import filled, link, text


def opened(war, typed="", **more):
    """Open the builder as the overview's link does, and type an enemy."""
    form = filled(war.gm.get(war.url("encounter")), {"b-add": typed})
    return war.gm.get(war.url("encounter"), form | {"add": 1} | more)


def rows(page):
    return {name: values[-1] for name, values in parse_qs(page["HX-Replace-Url"].partition("?")[2]).items()}


def worked_out(war, page, place=-1):
    address = html.unescape(re.findall(r'data-odds-url="([^"]+)"', page.text)[place])
    while (answer := war.gm.get(address)).has_header("X-Working"):
        run_next_odds_batch()
    return answer


def prepared(war, page):
    answer = war.gm.post(war.url("encounter-prepare"), filled(page, {"b-add": ""}))
    return Battle.objects.get(key=answer.url.split("/")[-2])


def test_it_opens_on_the_partys_armies_and_takes_creatures_as_they_are_typed(war):
    before = everything_stored()
    page = opened(war, "200 ogres and 50 hill giants")
    found = rows(page)
    assert {found[f"a{row}-who"] for row in (1, 2, 3)} == {war.army(name).key for name in ("Guard", "Archers", "Heron")}
    assert [found[name] for name in ("b1-who", "b1-size", "b2-who", "b2-size")] == [
        "ogre",
        "large",
        "hill-giant",
        "small",
    ]
    said = text(worked_out(war, page))
    assert re.match(
        r"Easy 9\d% XP 3,200 Expected losses [1-9]\d+ of 400 soldiers Aude [1-9]\d?% killed or captured", said
    )
    assert everything_stored() | {"OddsJob": []} == before


def test_what_is_unclear_becomes_a_question_and_the_rest_is_added(war):
    page = opened(war, "75 trolls, 100 orcs, 10 giant, 3 gribbles")
    said = text(page)
    assert "“75 trolls”: which is it? Trolls · Small (50) Trolls · Medium (100) Trolls · 3 × Tiny (25)" in said
    assert ("“10 giant”: which is it?" in said, "Nothing is called “3 gribbles”." in said) == (True, True)
    answered = war.gm.get(link(page, "Trolls · 3 × Tiny (25)"))
    assert [rows(answered)[name] for name in ("b1-who", "b2-who", "b2-number")] == ["orc", "troll", "3"]
    assert ("“75 trolls”" in text(answered), "“10 giant”" in text(answered)) == (False, True)


def test_a_proposal_makes_it_fair_and_the_prepared_battle_has_the_same_odds(war):
    offers = worked_out(war, opened(war, "200 ogres and 50 hill giants, fair for my party"), 0)
    page = war.gm.get(html.unescape(re.search(r'href="([^"]+)"', offers.text)[1]))
    imagined = text(worked_out(war, page))
    assert imagined.startswith("Fair")
    real = text(worked_out(war, war.gm.get(prepared(war, page).get_absolute_url())))
    assert re.search(r"The Crown \d+% Monsters \d+%", real)
    chances = [int(re.search(r"The Crown (\d+)%", each)[1]) for each in (imagined, real)]
    assert chances[0] == pytest.approx(chances[1], abs=2)


def test_one_press_prepares_it_once_and_one_undo_takes_it_all_back(war):
    before = war.campaign.army_set.count()
    more = {"b1-tactic": "dirty-fighters", "b1-strategy": "reckless", "b1-number": 2, "b1-mount": "worg"}
    page = opened(
        war, **more, **{"b1-who": "goblin", "b2-who": "stock-gnoll-army", "work_walls": 3, "terrain": "hills"}
    )
    battle = prepared(war, page)
    assert prepared(war, page) == battle
    state = initial_state(battle)
    goblins = state.forces[3]
    assert [force.army.name for force in state.forces[3:]] == ["Goblins 1", "Goblins 2", "Gnoll Army"]
    assert (goblins.tactic, goblins.opening_strategy, goblins.army.mount_cr) == ("dirty-fighters", "reckless", "2")
    assert [bool(force.fortification) for force in state.forces] == [False] * 3 + [True] * 3
    assert (state.terrain, war.army("Gnoll").unit_type.key) == ("hills", "stock-gnoll-army")
    war.undo()
    assert war.campaign.army_set.filter(retired=False).count() == before
    assert war.faction("Monsters").retired
    assert initial_state(prepared(war, opened(war, "100 orcs"))).sides[1].name == "Monsters"


def test_the_first_orders_outlast_an_edit_of_the_setup_and_start_the_battle(war):
    battle = prepared(war, opened(war, **{"b1-who": "ogre", "b1-tactic": "full-defense"}))
    war.gm.submit(war.url("battle-edit", battle), name="Ogre Ford")
    table = war.battle("Ogre Ford")
    table.start()
    table.resolve()
    assert table.force("Ogres").tactic == "full-defense"


def test_a_campaign_with_no_sides_gets_two(rival):
    page = opened(rival, "100 orcs", **{"a-add": "100 dwarf fighters 2"})
    assert len(initial_state(prepared(rival, page)).sides) == 2


def test_an_army_that_has_gone_is_left_out_and_nothing_is_prepared_without_it(war):
    page = opened(war, "100 orcs")
    war.set(war.army("Archers"), retired=True)
    back = war.gm.post(war.url("encounter-prepare"), filled(page, {"b-add": ""}), follow=True)
    assert (
        "is gone, and has been left out" in text(back),
        Battle.objects.filter(name__startswith="Battle of Turn").count(),
    ) == (
        True,
        0,
    )


@pytest.mark.parametrize(
    ("more", "error"),
    [
        ({"b1-size": "fine"}, "Orcs: At this size and CR"),
        ({"b1-number": 99}, "less than or equal to 8"),
        ({"b1-mount": "nobody\x00"}, "Select a valid choice"),
    ],
)
def test_an_encounter_that_cannot_be_is_refused_with_its_cause(war, more, error):
    page = opened(war, **{"b1-who": "orc"} | more)
    assert (page.status_code, error in text(page), "data-odds-url" in page.text) == (422, True, False)


def test_a_thirteenth_kind_is_refused(war):
    assert "12" in text(opened(war, ", ".join(["100 orcs"] * 13))).partition("The party")[0]


def test_bookmarks_of_the_sandbox_and_of_balance_open_it(war):
    guard, fangs = war.army("Guard").key, war.army("Fangs").key
    old = {"a1-who": guard, "b1-who": fangs, "b2-who": "", "a-position": "fortifications", "a1-tactic": "full-defense"}
    assert "Red Fangs" in text(worked_out(war, war.gm.get(war.url("sandbox"), old)))
    old = {"party": guard, "enemy": "stock-orc-army", "find": "size", "size": "", "number": 2}
    assert [rows(war.gm.get(war.url("balance"), old))[name] for name in ("a1-who", "b1-number")] == [guard, "2"]


def test_players_learn_of_the_enemy_only_once_the_battle_starts(war, player):
    table = war.battle(prepared(war, opened(war, "10 wyverns")).name)
    pages = [war.url(name) for name in ("armies", "chronicle", "battles")]
    assert [page for page in pages if "Wyverns" in player.read(page)] == []
    table.start()
    assert "Wyverns" not in table.battle.name
    assert "Wyverns" in player.read(pages[0])


@pytest.mark.parametrize(
    ("typed", "choice"),
    [
        ("100 orges", "Ogres · Medium (100)"),
        ("100 dwarves", "Dwarves (fighter 2) · Medium (100)"),
        ("50 giants", "Hill giants · Small (50)"),
        ("3 wyverns", "Wyverns · 3 × Fine (1)"),
        ("10 goblins", "Goblins · Small (50)"),
        ("fangs", "Red Fangs · The Horde"),
    ],
)
def test_a_guess_is_offered_and_never_taken_and_nothing_is_prepared_until_it_is_answered(war, typed, choice):
    page = opened(war, f"100 orcs; {typed}")
    assert ("b2-who" in rows(page), "b2-who" in rows(war.gm.get(link(page, choice)))) == (False, True)
    assert "/encounter/" in war.gm.post(war.url("encounter-prepare"), filled(page, {"b-add": ""})).url


@pytest.mark.parametrize("typed", ["Greenwood Archers", "0 ogres", "100 human fighter 25"])
def test_what_names_nothing_free_stays_in_the_box(war, typed):
    page = opened(war, f"100 orcs; {typed}")
    assert ("b2-who" in rows(page), f'value="{typed}"' in page.text) == (False, True)


def test_add_pressed_before_the_scripts_have_loaded_adds_and_prepares_nothing(war):
    battles = Battle.objects.count()
    form = filled(opened(war, "200 ogres"), {"b-add": "50 trolls"})
    page = war.gm.post(war.url("encounter-prepare"), form | {"add": 1}, follow=True)
    assert [rows(page)[name] for name in ("b1-who", "b2-who")] == ["ogre", "troll"]
    assert Battle.objects.count() == battles
