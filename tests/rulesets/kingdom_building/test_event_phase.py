"""Which event comes, where it falls, and who can help against it."""

import pytest
from msgspec.structs import replace

from rulesets.core.text import Bilingual, Refusal
from rulesets.kingdom_building import towns
from rulesets.kingdom_building.entries import EventType, Outcome
from rulesets.kingdom_building.events.phase import table_of
from rulesets.kingdom_building.stock import STOCK
from tests.rulesets.kingdom_building.realm import FAIL, PASS, event, phase, plains, realm, town

LAST_ROLLS = {
    "A": """archaeological-find 7 diplomatic-overture 12 discovery 20 economic-boom 31 festive-invitation 39
        food-surplus 53 good-weather 66 land-rush 75 natural-blessing 85 new-subjects 90 political-calm 100""",
    "B": """assassination-attempt 5 bandit-activity 18 feud 28 food-shortage 41 improvement-demand 51 inquisition 59
        large-disaster 64 monster-attack 76 plague 84 public-scandal 92 smugglers 100""",
    "C": """boomtown 14 discovery 26 justice-prevails 40 noblesse-oblige 46 outstanding-success 58 pilgrimage 66
        remarkable-treasure 72 unexpected-find 81 visiting-celebrity 93 wealthy-immigrant 100""",
    "D": """building-demand 10 crop-failure 17 cult-activity 25 drug-den 33 feud 41 inquisition 49 localized-disaster 54
        monster-attack 61 plague 66 sensational-crime 74 slavers 80 squatters 90 vandals 100""",
}


def rolled(kingdom, kinds, faces=(), checks=(), amounts=(), **more):
    return event(kingdom, "", checks, amounts, event_chance=[1], event_kind=kinds, event_table=faces, **more)


def came(result):
    return [each.facts["what"].value.key.removeprefix("event:") for each in result.play.events if each.kind == "event"]


def two_towns():
    return realm(hexes=plains(2), towns=(town("house"), town("house", name="Mill", hex="N1")))


@pytest.mark.parametrize("table", LAST_ROLLS)
def test_the_tables_have_their_printed_rolls(table):
    faces = table_of(realm(), table)
    assert " ".join(f"{slug} {last}" for slug, last in {each.slug: n for n, each in enumerate(faces, 1)}.items()) == (
        " ".join(LAST_ROLLS[table].split())
    )


@pytest.mark.parametrize(("had_event", "highest"), [(True, 25), (False, 75)])
def test_an_event_is_likelier_after_a_quiet_turn(had_event, highest):
    quiet = phase("event", realm(had_event=had_event), event_chance=[highest + 1])
    busy = phase("event", realm(had_event=had_event), event_chance=[highest], event_kind=[5], event_table=[1])
    assert (came(quiet), quiet.kingdom.had_event, len(came(busy)), busy.kingdom.had_event) == ([], False, 1, True)


@pytest.mark.parametrize(
    ("kinds", "slug", "checks"),
    [
        ((5, 25), "festive-invitation", []),
        ((26, 50), "food-shortage", [PASS]),
        ((51, 75), "justice-prevails", []),
        ((76, 96), "feud", [PASS]),
    ],
)
def test_the_first_roll_chooses_the_table(kinds, slug, checks):
    amounts = [1] if slug == "festive-invitation" else []
    assert [came(rolled(realm(), [kind], [35], checks, amounts)) for kind in kinds] == [[slug], [slug]]


@pytest.mark.parametrize(
    ("kind", "slug", "checks", "amounts"),
    [
        (1, "natural-blessing", [], []),
        (2, "natural-blessing", [], []),
        (3, "good-weather", [], []),
        (4, "good-weather", [], []),
        (97, "bandit-activity", [PASS], []),
        (98, "squatters", [PASS], []),
        (99, "monster-attack", [PASS], [1]),
        (100, "vandals", [PASS, PASS], []),
    ],
)
def test_the_rarest_rolls_bring_an_event_and_another_roll(kind, slug, checks, amounts):
    assert came(rolled(realm("house"), [kind, 5], [1], checks, amounts)) == [slug, "archaeological-find"]


@pytest.mark.parametrize(("kinds", "faces"), [([1, 2], []), ([1, 5], [80])])
def test_a_second_blessing_is_ignored(kinds, faces):
    assert rolled(realm(), kinds, faces).changes == {"stability_checks": 4}


@pytest.mark.parametrize(("kinds", "faces"), [([98, 98, 5], [1]), ([98, 76], [85])])
def test_a_second_trouble_of_a_kind_falls_elsewhere(kinds, faces):
    assert [each.town for each in rolled(two_towns(), kinds, faces, [FAIL, FAIL]).kingdom.ongoing] == ["Ford", "Mill"]


@pytest.mark.parametrize(
    ("kingdom", "kind", "face"),
    [
        pytest.param(realm(), 51, 60, id="a pilgrimage with no shrine"),
        pytest.param(realm(), 26, 60, id="a large disaster with no improvement"),
        pytest.param(realm("moat"), 76, 95, id="vandals with nothing to break"),
        pytest.param(realm(*["castle"] * 9), 76, 85, id="squatters with no empty lot"),
        pytest.param(realm(leaders=()), 26, 1, id="an assassin with no target"),
        pytest.param(realm(towns=()), 51, 30, id="a town's event with no town"),
        pytest.param(realm(towns=(), hexes=()), 26, 70, id="a monster with no land"),
    ],
)
def test_an_event_that_cannot_apply_is_rolled_again(kingdom, kind, face):
    assert came(rolled(kingdom, [kind, 5], [face, 1])) == ["archaeological-find"]


def test_the_gm_cannot_choose_an_event_that_cannot_apply():
    with pytest.raises(Refusal, match="Pilgrimage cannot happen"):
        event(realm(), "pilgrimage")


@pytest.mark.parametrize(("kind", "chance", "lore"), [(5, [], [3, 3]), (51, [2], [0, 3])])
def test_a_kingdoms_event_changes_every_settlement_and_a_towns_only_one(kind, chance, lore):
    kingdom = rolled(two_towns(), [kind], [15], amounts=[3], chance=chance).kingdom
    assert [towns.stat(kingdom, each, "lore").value for each in kingdom.towns] == lore


@pytest.mark.parametrize(("bonus", "cost"), [(2, 4), (5, 8), (10, 16)])
def test_adventurers_add_to_one_check_a_phase(bonus, cost):
    result = event(realm(), "slavers", [PASS, PASS], answers={"help-1": str(bonus), "help-2": "2"})
    assert (result.check_bonuses, result.cost) == ([bonus, 4], cost)


def test_adventurers_must_be_paid():
    with pytest.raises(Refusal, match="costs 8 BP, and the treasury holds 7"):
        event(realm(treasury=7), "feud", [PASS], answers={"help-1": "5"})


def test_the_party_settles_all_of_one_event_and_not_the_next():
    going_on = event(realm(), "slavers", [FAIL, FAIL])
    result = event(going_on, "feud", [FAIL], [1], answers={"help-1": "party"})
    assert (result.going_on, result.log.count("settled it in person")) == (["feud"], 1)


def test_fame_never_falls_below_zero_so_the_next_gain_counts():
    shamed = event(realm(), "squatters", [PASS])
    assert event(shamed, "visiting-celebrity", amounts=[1]).changes["fame"] == 1


def test_a_homebrew_event_adds_faces_to_its_table():
    comet = EventType("comet", Bilingual("Comet"), rolls={"A": (101, 105)}, always=Outcome({"bp": "2d6", "lore": "1"}))
    assert rolled(realm(catalogue=STOCK.merged([comet])), [5], [105], amounts=[12]).changes == {"bp": 12, "lore": 1}


def test_an_events_amounts_are_rolled_in_one_order_however_they_are_stored():
    entry = STOCK.events["smugglers"]
    outcomes = tuple(replace(each, changes=dict(reversed(each.changes.items()))) for each in entry.outcomes)
    stored = realm(catalogue=STOCK.merged([replace(entry, outcomes=outcomes)]))
    result = event(stored, "smugglers", [FAIL, FAIL], [1, 2, 3])
    assert result.changes == {"corruption": 1, "crime": 1, "productivity": -2, "bp": -3}


def test_a_towns_event_that_is_edited_onto_a_kingdoms_table_still_finds_a_town():
    edited = STOCK.merged([replace(STOCK.events["vandals"], rolls={"B": (101, 101)})])
    assert "Damaged in Ford" in rolled(realm("house", catalogue=edited), [26], [101], [PASS, FAIL]).log
