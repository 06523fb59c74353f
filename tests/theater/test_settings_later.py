"""A setting that is changed in mid-campaign leaves the past as it was."""

import pytest

from kingdoms.ledger import whole_ledger
from rulesets.core.calendar import Date
from rulesets.core.periods import periods_of_weeks
from rulesets.core.text import ENGLISH


@pytest.mark.parametrize("today", [0, 6, 27, 28, 30, 44, 55, 100])
@pytest.mark.parametrize("weeks", [1, 2, 5])
def test_a_new_length_of_turn_changes_no_date_up_to_today(today, weeks):
    before = Date(today, periods_of_weeks(3, (4,)))
    after = before.with_weeks_a_turn(weeks)
    assert [after.after(-ago).words for ago in range(today + 1)] == [
        before.after(-ago).words for ago in range(today + 1)
    ]
    assert after.first_day_of(after.turn + 2) - after.first_day_of(after.turn + 1) == 7 * weeks
    assert sum(after.after(ahead).ends_turn for ahead in range(after.first_day_of(after.turn + 1) - today)) == 1


def test_the_ledger_keeps_its_dates(war):
    war.fund(500)
    war.advance(38)

    def dates():
        return [ENGLISH.translate(row.date.words) for row in whole_ledger(war.faction("Crown"))]

    before = dates()
    war.gm.submit(war.url("settings"), weeks_a_turn=2)
    assert dates() == before
    war.advance(4)
    assert ENGLISH.translate(war.campaign.now) == "Turn 3, week 1, day 1"


def test_a_kingdom_that_becomes_a_party_keeps_its_wealth_and_its_ledger(war):
    war.fund(177)
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), kind="party")
    assert (war.faction("Crown").treasury, war.faction("Crown").income) == (88_500, 22_500)
    war.gm.submit(war.url("faction-edit", war.faction("Crown")), kind="kingdom", treasury=200)
    assert [ENGLISH.translate((row.purpose, row.balance, row.unit)) for row in whole_ledger(war.faction("Crown"))] == [
        "Opening balance, 60, BP",
        "Adjustment, 177, BP",
        "Converted from BP to gp, 88500, gp",
        "Converted from gp to BP, 177, BP",
        "Set by the GM, 200, BP",
    ]
    war.undo()
    war.undo()
    assert (war.faction("Crown").kind, war.faction("Crown").treasury) == ("kingdom", 177)
