"""The demo's Crown: Economy +29, Loyalty +24, Stability +26, Control DC 30, Unrest 1, Consumption 6, and 60 BP."""

import re

import pytest

from campaigns.jobs.embedded import run_due_jobs
from campaigns.models import ChronicleEntry, Job
from kingdoms.access import KingdomView
from kingdoms.models import Kingdom
from kingdoms.turn.waiting import Waiting
from rulesets.kingdom_building.glossary import STATS
from tests.visitor import text
from theater.models import Advance, Appointment
from theater.time import clock


def test_a_quiet_month_is_four_presses_and_one_more_to_reach_the_next(crown):
    assert "Upkeep: the Stability check succeeded" in crown.step(5)
    assert (crown.state.unrest, crown.state.treasury) == (0, 54)
    crown.step()
    # (10 + 29) / 3 in taxes, 1 from the sawmill, and 30 of subsidy.
    assert "Taxes brought 13 BP. The treasury holds 98. Taxes are a third of the check’s 39." in crown.step(10)
    assert "Turn 8 is still to come" in crown.step(76)

    crown.gm.post(crown.url("advance"), {"days": 30, "from_minute": crown.campaign.minute})
    run_due_jobs()
    assert "Turn 8 1 Desnus 4712" in crown.gm.read(crown.page("turn"))
    assert [each.turn for each in crown.state.history][-2:] == [6, 7]


def test_a_typed_die_makes_the_phase_ask_for_the_others(crown):
    crown.edit("stats", unrest=9)
    assert "Stability check failed" in crown.step(2)
    assert (crown.record.phase, crown.state.unrest) == ("upkeep", 9)
    assert "A d4 shows 1 to 4, not 5." in crown.step(5)
    assert "Which hex is lost?" in crown.step(3)
    crown.step(answer="E5")
    assert (crown.record.phase, crown.state.unrest, crown.hex("E5").status) == ("edicts", 12, "cleared")


@pytest.mark.parametrize("typed", ["0", "21", "x", "1.5"])
def test_a_number_that_the_die_cannot_show_plays_nothing(crown, typed):
    crown.step(typed)
    assert (crown.record.phase, crown.state.treasury) == ("upkeep", 60)


def test_a_second_press_plays_nothing(crown):
    form = crown.turn_form() | {"die.due": 20}
    crown.gm.post(crown.page("play"), form)
    assert "nothing was done" in text(crown.gm.post(crown.page("play"), form, follow=True))
    assert (crown.record.phase, crown.state.treasury) == ("edicts", 54)


def test_undo_keeps_the_dice_until_the_gm_asks_for_new_ones(crown):
    crown.step(2)
    crown.undo()
    assert (crown.record.phase, crown.state.treasury, crown.state.unrest) == ("upkeep", 60, 1)
    assert "Rolled 2 (d20, typed)" in crown.step()
    crown.undo()
    assert "Rolled 20 (d20, typed)" in crown.step(20)
    crown.undo()
    crown.step(restart="")
    assert "typed)" not in crown.step()


def test_undo_back_to_a_phase_takes_back_the_later_ones_and_refills_the_plan(crown):
    crown.order("claim", hex="F2")
    before = crown.state
    crown.quiet_turn()
    upkeep = ChronicleEntry.current(crown.campaign).get(deed="kingdom-upkeep")
    assert "a later entry changed" in text(crown.undo(upkeep))
    crown.gm.post(crown.page("undo", upkeep))
    assert (crown.state, len(crown.plan), crown.record.phase) == (before, 1, "upkeep")


def test_an_events_check_waits_for_adventurers_or_the_party(crown):
    crown.until("event")
    assert "Hire adventurers: +5 for 8 BP" in crown.step(event="monster-attack")
    page = crown.step(help="5")
    assert ("Adventurers were hired for 8 BP" in page, "Hire adventurers" in page) == (True, False)
    crown.edit("stats", unrest=0)
    crown.step(1)
    assert ([each.slug for each in crown.state.ongoing], crown.state.treasury) == (["monster-attack"], 52)


def test_an_event_that_goes_on_comes_back_and_the_party_can_settle_it(crown):
    crown.until("event")
    crown.step(event="feud")
    crown.step(1)
    crown.step(rest="")
    assert "Feud It goes on next turn" in crown.gm.read(crown.page("sheet"))
    crown.edit("open-turn")
    crown.until("event")
    assert "Still going on: Feud" in crown.step(event="none")
    assert "The party settled it in person" in crown.step(help="party")
    assert crown.state.ongoing == ()


def test_adventurers_that_cannot_be_paid_are_refused(crown):
    crown.edit("stats", treasury=3)
    crown.until("event")
    crown.step(event="bandit-activity")
    assert "That costs 4 BP, and the treasury holds 3." in crown.step(help="2")
    assert "Hire adventurers" in crown.gm.read(crown.page("turn"))


def test_an_assassin_kills_the_commander_too_and_undo_brings_her_back(crown):
    roles = ("ruler", "councilor", "grand-diplomat", "high-priest", "magister", "marshal", "royal-enforcer")
    crown.edit("leaders", {f"{role}-0-name": "" for role in (*roles, "spymaster", "treasurer", "warden")})
    crown.until("event")
    assert "Play the attempt on Aude at the table" in crown.step(event="assassination-attempt")
    crown.step(answer="dies")
    assert (crown.commander("Aude").status, crown.army("Guard").commander) == ("killed", None)
    crown.undo()
    assert crown.army("Guard").commander == crown.commander("Aude")


def test_time_stops_when_a_turn_opens_and_undo_closes_it_again(crown):
    crown.quiet_turn()
    assert "A kingdom turn begins: The Crown." in crown.gm.read(f"{crown.url('advance')}?days=45")
    crown.advance(45)
    assert (crown.campaign.today.day, crown.record.phase) == (30, "upkeep")
    assert "The Crown: turn 8 is to be played" in crown.gm.read(crown.url("overview"))
    crown.undo()
    assert crown.record.phase == ""


def test_a_turn_that_was_passed_over_is_still_owed(crown):
    crown.advance(30)
    crown.quiet_turn()
    assert (crown.record.phase, crown.record.turn_number) == ("upkeep", 8)
    crown.quiet_turn()
    assert crown.record.phase == ""


def test_a_scheduled_advance_waits_for_the_turn_and_then_goes_on(crown):
    crown.quiet_turn()
    crown.gm.submit(crown.url("schedule"), running="on")
    clock.start(seat=crown.seat, from_minute=0, days=33, scheduled=True)
    run_due_jobs()
    clock.resume_settled_advances()
    assert Advance.under_way(crown.campaign).paused_for
    crown.quiet_turn()
    clock.resume_settled_advances()
    run_due_jobs()
    assert crown.record.campaign.today.day == 33


def test_the_rest_of_a_turn_plays_itself_as_a_job_and_buys_only_what_was_planned(crown):
    crown.step(20)
    crown.build("house")
    crown.build("castle")
    houses = crown.capital.count("house")
    crown.unattended()
    assert (crown.record.phase, crown.capital.count("house"), crown.capital.count("castle")) == ("", houses + 1, 0)
    assert (len(crown.plan), Job.objects.get(task="kingdoms.play_turn").state) == (1, "done")
    crown.undo()
    assert (crown.record.phase, len(crown.plan)) == ("edicts", 2)


def test_a_realm_that_plays_itself_does_so_as_time_passes_and_one_undo_takes_it_all_back(crown):
    crown.quiet_turn()
    crown.edit("settings", is_unattended="on")
    before = crown.state
    crown.advance(62)
    assert (crown.record.campaign.today.day, crown.state.turn.number, crown.record.phase) == (62, 9, "")
    assert "The Crown, turn 9: Income" in crown.gm.read(crown.page("turn"))
    crown.undo()
    assert Kingdom.of(crown.record.campaign)[0].in_rules == before


def test_consumption_can_overdraw_the_treasury(crown):
    crown.edit("stats", treasury=2)
    crown.step(20)
    assert (crown.state.treasury, crown.state.unrest) == (-4, 2)


def test_gold_goes_in_and_out_in_the_income_phase(crown):
    crown.until("income")
    for _twice in range(2):
        crown.order("deposit", now=True, gp=9000, drawn="once")
    crown.order("withdraw", now=True, bp=3)
    assert (crown.state.treasury, crown.state.unrest) == (59, 4)


def test_the_ledger_and_the_chronicle_tell_the_turn_in_the_readers_language(crown):
    crown.build("house")
    crown.quiet_turn()
    assert "Building House 1 Gozran 4712 −3" in crown.gm.read(crown.url("ledger", crown.record))
    assert "The Crown, turn 7: Edicts Built in Highbridge: House." in crown.gm.read(crown.url("chronicle"))
    crown.gm.post("/language/", {"language": "fr"})
    assert "Maison" in crown.gm.read(crown.url("ledger", crown.record))


def test_an_events_dice_say_which_stat_they_are_for(crown):
    crown.until("event")
    crown.step(event="plague")
    crown.step(1)
    asked = [crown.step(1), crown.step(1)]
    assert [("The event’s amount" in each) for each in asked] == [False, False]
    assert Waiting(KingdomView(crown.seat, crown.record)).purpose in STATS.values()


def test_the_turn_page_says_when_and_why_time_stops(crown):
    crown.quiet_turn()
    Appointment(campaign=crown.campaign, note="Envoy", day=crown.campaign.today.day + 3).bump_version()
    assert re.search("Time will first stop on .*Envoy", crown.gm.read(crown.page("turn")))
    clock.start(seat=crown.seat, days=10, hours=0, from_minute=crown.campaign.minute)
    run_due_jobs()
    assert "Time stopped today for something that is scheduled" in crown.gm.read(crown.page("turn"))


def test_the_turn_page_offers_no_undo_once_time_has_passed(crown):
    crown.quiet_turn()
    assert "Undo back to here" in crown.gm.read(crown.page("turn"))
    crown.advance(30)
    assert "Undo back to here" not in crown.gm.read(crown.page("turn"))


def test_a_players_chronicle_dates_each_day_of_an_advance(crown):
    anna = crown.join("Anna", "Guard")
    crown.quiet_turn()
    crown.advance(16)
    assert re.search(r"Day by day 7 Gozran 4712 .* 14 Gozran 4712 ", anna.read(crown.url("chronicle")))
