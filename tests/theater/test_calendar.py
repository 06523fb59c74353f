import pytest

from campaigns.models import Campaign
from kingdoms.ledger import whole_ledger
from rulesets.core.text import ENGLISH
from tests.visitor import filled, link, text


def set_calendar(war, preset="golarion", **fields):
    response = war.gm.submit(f"{war.url('calendar')}?preset={preset}", fields)
    war.campaign.refresh_from_db()
    return response


def test_dates_read_in_the_calendar_from_today_on(war):
    war.advance(7)
    assert "3 Gozran 4712 AR" in text(set_calendar(war, day=3, month="gozran"))
    assert link(war.gm.get(war.url("overview")), "a turn").endswith("days=28")
    war.advance(7)
    set_calendar(war, "none")
    dates = {ENGLISH.translate(row.date.words) for row in whole_ledger(war.faction("Crown"))}
    assert dates == {"Turn 1, week 1, day 1", "Turn 1, week 1, day 7", "9 Gozran 4712"}
    assert "9 Gozran 4712" in war.gm.get(war.url("export-ledger", war.faction("Crown"), "csv")).text
    assert "from 3 Gozran 4712" in war.gm.read(war.url("chronicle"))
    assert ENGLISH.translate(war.campaign.now) == "Turn 1, week 3, day 1"


def test_saving_it_unchanged_changes_nothing_and_undo_takes_it_away(war):
    set_calendar(war, "none")
    assert war.campaign.periods == []
    set_calendar(war, "common")
    set_calendar(war, "")
    war.undo()
    war.campaign.refresh_from_db()
    assert war.campaign.periods == []


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"months": "Frost, 30\nThaw"}, "Line 2, “Thaw”, needs a name and then a number of days"),
        ({"months": "Frost, 0"}, "The days of Frost must be from 1 to 366, not 0."),
        ({"months": "Frost, 3\nfrost, 4"}, "Two months are called “frost”."),
        ({"months": ""}, "List the months, or choose a preset."),
        ({"month": "Smarch"}, "No month is called “Smarch”. The months are: Abadius,"),
        ({"month": "2", "day": 29, "year": 4713}, "Calistril 4713 has no day 29: its last is day 28."),
        ({"year": ""}, "This calendar needs it."),
    ],
)
def test_a_mistake_is_named(war, fields, message):
    assert message in text(set_calendar(war, **fields))
    assert war.campaign.periods == []


def test_a_new_campaign_can_start_with_one(war):
    war.gm.submit("/", name="Stolen Lands", rules="book", calendar="golarion")
    assert ENGLISH.translate(Campaign.objects.get(name="Stolen Lands").today.turn_words) == "Abadius 4712"


def test_a_reserve_is_warned_of_and_paid_as_the_month_ends(war):
    war.advance(5)
    set_calendar(war, day=27, month="Gozran")
    war.set(war.army("Guard"), reserve=war.campaign.settlement_set.get())
    war.advance(4)
    lines = war.faction("Crown").ledger.filter(purpose="reserve")
    assert [ENGLISH.translate(war.campaign.date_at(line.minute).words) for line in lines] == ["30 Gozran 4712"]
    set_calendar(war, day=24, month="Gozran")
    war.fund(0)
    assert "Ford Guard: cannot be paid" in war.gm.read(war.url("overview"))


def test_an_import_sets_the_date_in_the_calendar(war):
    set_calendar(war, month="Pharast")
    preview = war.gm.submit(war.url("import"), text="Pikes\nLN Medium army of humans (fighter 2)\nhp 5; ACR 1")
    confirm = war.url("import") + "confirm/"
    assert "1 Abadius 4712 is before this calendar began" in text(war.gm.post(confirm, filled(preview, {"month": 1})))
    war.gm.post(confirm, filled(preview, {"day": 3, "month": 4}))
    war.campaign.refresh_from_db()
    assert ENGLISH.translate(war.campaign.now) == "3 Gozran 4712"
