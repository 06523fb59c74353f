"""Each event's results, by the number of checks that fail. A stock event with no row fails the first test."""

from typing import NamedTuple

import pytest

from rulesets.kingdom_building.state import Options
from rulesets.kingdom_building.stock import STOCK
from tests.rulesets.kingdom_building.realm import FAIL, PASS, difference, event, place, realm

P, F = PASS, FAIL


class Row(NamedTuple):
    slug: str
    checks: tuple = ()
    amounts: tuple = ()
    stays: dict = {}
    for_a_turn: dict = {}
    goes_on: bool = False
    unrest: int = 3


def position(unrest=3, **fields):
    """A shrine (Loyalty +1), a smithy (Economy and Stability +1), and a hex with a farm."""
    hexes = (place("B2"), place("C2", "plains", "farm"))
    return realm("smithy", "shrine", hexes=hexes, unrest=unrest, fame=2, **fields)


CULT = ("stability", "productivity", "society")
ZEAL = ("loyalty", "stability", "lore", "productivity")
ROWS = [
    Row("archaeological-find", stays={"lore": 1}),
    Row("diplomatic-overture", (), (4,), {"bp": 4}),
    Row("discovery", (), (3,), {"fame": 1, "lore": 3}),
    Row("economic-boom", (), (6, 6, 2), {"bp": 14}),
    Row("festive-invitation", (), (3,)),
    Row("food-surplus"),
    Row("good-weather", for_a_turn={"economy": 2, "loyalty": 2, "productivity": 2}),
    Row("land-rush", (P,), (), dict.fromkeys(CULT, -1) | {"unrest": 1}),
    Row("land-rush", (F,), (4,), dict.fromkeys(CULT, -1) | {"unrest": 4}),
    Row("natural-blessing", for_a_turn={"stability_checks": 4}),
    Row("new-subjects", (), (6, 1), {"stability": 1, "society": 1, "unrest": -1, "bp": 7}),
    Row("political-calm", (), (2,), {"unrest": -2}, {"continuing_checks": 2}),
    Row("political-calm", (), (6,), {"unrest": -3, "loyalty": 1, "stability": 1}, {"continuing_checks": 2}),
    Row("assassination-attempt", (P,)),
    Row("assassination-attempt", (F,), (6,), {"unrest": 6}),
    Row("bandit-activity", (P,)),
    Row("bandit-activity", (F,), (6, 3), {"bp": -9}),
    Row("feud", (P,), (), {"unrest": 1}),
    Row("feud", (F,), (6,), {"unrest": 6}, {"corruption": 1}, True),
    Row("food-shortage", (P,)),
    Row("food-shortage", (F,)),
    Row("improvement-demand"),
    Row("building-demand"),
    Row("inquisition", (P,), (), {}, dict.fromkeys(ZEAL, -1), True),
    Row("inquisition", (F,), (), {"infamy": 1}, dict.fromkeys(ZEAL, -2) | {"law": 1}, True),
    Row("large-disaster", (P,), (5,)),
    Row("large-disaster", (F,), (5,), {"unrest": 1, "consumption": 2}),
    Row("monster-attack", (P,), (4,)),
    Row("monster-attack", (F,), (4,), {"unrest": 4}, {}, True, unrest=0),
    Row("plague", (P, P), (3,), {"bp": -3}, {"stability": -2}),
    Row("plague", (P, F), (6, 3), {"bp": -6, "unrest": 3}, {"stability": -4}, True),
    Row("plague", (F, F), (5, 6), {"bp": -5, "unrest": 6}, {"stability": -4}, True),
    Row("public-scandal", (P,), (), {"infamy": 1}),
    Row("public-scandal", (F,), (), {"infamy": 1, "unrest": 2}, {"loyalty_checks": -4}),
    Row("smugglers", (P, P)),
    Row("smugglers", (F, P), (2, 3, 1), {"bp": -1}, {"corruption": 2, "crime": 1, "productivity": -3}),
    Row("smugglers", (F, F), (4, 6, 5), {"bp": -5}, {"corruption": 4, "crime": 1, "productivity": -6}, True),
    Row("boomtown", (), (4,), {}, {"economy": 1, "corruption": 4}),
    Row("justice-prevails", stays={"loyalty": 1, "law": 1, "unrest": -1, "crime": -1}),
    Row("noblesse-oblige", stays={"loyalty": 1, "unrest": -1}),
    Row("outstanding-success", (), (6,), {"fame": 1, "bp": 6, "unrest": -2}, {"economy_checks": 4}),
    Row("pilgrimage"),
    Row("remarkable-treasure"),
    Row("unexpected-find"),
    Row("visiting-celebrity", (), (6, 5), {"fame": 1, "bp": 11}),
    Row("wealthy-immigrant", stays={"stability": 1, "law": 1, "society": 1}),
    Row("crop-failure", (P, P)),
    Row("crop-failure", (P, F)),
    Row("crop-failure", (F, F)),
    Row("cult-activity", (P, P)),
    Row("cult-activity", (P, F), (), {"unrest": 1}, dict.fromkeys(CULT, -1)),
    Row("cult-activity", (F, F), (), {"unrest": 2}, dict.fromkeys(CULT, -2), True),
    Row("drug-den", (P, P)),
    Row("drug-den", (F, P), (), {"unrest": 1}, {"crime": 1}),
    Row("drug-den", (F, F), (), {"unrest": 1}, {"crime": 1, "economy": -1, "loyalty": -1, "stability": -1}, True),
    Row("localized-disaster", (P,), (1,)),
    Row("localized-disaster", (F,), (1,), {"unrest": 1, "economy": -1, "stability": -1}),
    Row("sensational-crime", (P, P)),
    Row("sensational-crime", (P, F), (), {"unrest": 1}, {}, True),
    Row("sensational-crime", (F, F), (4,), {"bp": -4, "unrest": 2}, {"loyalty": -1, "law": -1}, True),
    Row("slavers", (P, P)),
    Row("slavers", (F, P), (), {"unrest": 1}, {"loyalty": -1, "stability": -1}),
    Row("slavers", (F, F), (), {"unrest": 2}, {"loyalty": -2, "stability": -2}, True),
    Row("squatters", (P,), (), {"fame": -1, "unrest": 2}, {"stability": -1}),
    Row("squatters", (F,), (), {"fame": -1, "unrest": 2}, {"stability": -1}, True),
    Row("vandals", (P, P)),
    Row("vandals", (P, F), (), {"economy": -1, "stability": -1}, {"society": -1}),
    Row("vandals", (F, F), (3,), {"unrest": 1, "economy": -1, "stability": -1, "loyalty": -1}),
]
LASTING = [row for row in ROWS if row.goes_on]
ENDINGS = {
    "feud": Row("", (P,), (), {"unrest": 1}),
    "inquisition": None,  # It takes two successes in a row, and has a test of its own.
    "monster-attack": Row("", (P,)),
    "plague": Row("", (P, P), (2,), {"bp": -2}, {"stability": -2}),
    "smugglers": Row("", (P, P)),
    "cult-activity": Row("", (P, P)),
    "drug-den": Row("", (P, P)),
    "sensational-crime": Row("", (P, P)),
    "slavers": Row("", (P, P)),
    "squatters": Row("", (P,), (), {"fame": -1, "unrest": 2}, {"stability": -1}),
}


def name(row):
    return f"{row.slug}-{row.checks.count(F)}-failed"


def begun(row, **fields):
    return event(position(row.unrest, **fields), row.slug, row.checks, row.amounts)


def test_every_stock_event_has_a_row_for_each_number_of_failures_and_an_ending_if_it_goes_on():
    needed = {(slug, failed) for slug, entry in STOCK.events.items() for failed in range(len(entry.checks) + 1)}
    assert needed - {(row.slug, row.checks.count(F)) for row in ROWS} == set()
    lasting = {slug for slug, entry in STOCK.events.items() if any(each.goes_on for each in entry.outcomes)}
    assert lasting == {row.slug for row in LASTING} == set(ENDINGS)


@pytest.mark.parametrize("row", ROWS, ids=name)
def test_an_event_makes_its_changes_and_some_last_only_a_turn(row):
    result = begun(row)
    assert (result.changes, result.going_on) == (row.stays | row.for_a_turn, [row.slug] if row.goes_on else [])
    result.kingdom.ongoing = ()
    assert difference(position(row.unrest), event(result).kingdom) == row.stays


@pytest.mark.parametrize("row", [row for row in LASTING if F in row.checks and row.slug != "monster-attack"], ids=name)
def test_an_event_that_goes_on_renews_its_penalties_and_adds_to_the_rest(row):
    again = event(begun(row), checks=row.checks, amounts=row.amounts)
    twice = {stat: 2 * amount for stat, amount in row.stays.items()}
    assert (difference(position(), again.kingdom), again.going_on) == (twice | row.for_a_turn, [row.slug])


@pytest.mark.parametrize("row", [row for row in LASTING if ENDINGS[row.slug]], ids=name)
def test_an_event_that_goes_on_ends_with_success(row):
    ending = ENDINGS[row.slug]
    ended = event(begun(row), checks=ending.checks, amounts=ending.amounts)
    stays = {stat: row.stays.get(stat, 0) + ending.stays.get(stat, 0) for stat in row.stays | ending.stays}
    assert (difference(position(row.unrest), ended.kingdom), ended.going_on) == (stays | ending.for_a_turn, [])


def test_with_lasting_effects_a_harmful_events_penalties_stack_and_stay():
    first = event(position(options=Options(event_effects="lasting")), "slavers", (F, F))
    later = event(event(first, checks=(F, P)))
    assert difference(position(), later.kingdom) == {"loyalty": -3, "stability": -3, "unrest": 3}


def test_lasting_effects_do_not_prolong_what_a_row_gives_for_a_turn():
    scandal = event(position(options=Options(event_effects="lasting")), "public-scandal", (F,))
    assert event(scandal).changes == {"loyalty_checks": 4}


@pytest.mark.parametrize(
    ("slugs", "scores"),
    [
        ("land-rush feud inquisition public-scandal", ["Loyalty"]),
        ("assassination-attempt bandit-activity food-shortage monster-attack squatters", ["Stability"]),
        ("large-disaster localized-disaster", ["Stability"]),
        ("plague crop-failure sensational-crime", ["Stability", "Stability"]),
        ("smugglers cult-activity drug-den slavers vandals", ["Loyalty", "Stability"]),
    ],
)
def test_an_event_calls_for_its_own_checks(slugs, scores):
    for slug in slugs.split():
        events = begun(next(row for row in ROWS if row.slug == slug)).play.events
        assert [each.facts["score"].value.key.title() for each in events if each.kind == "check-passed"] == scores
