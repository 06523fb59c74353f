import json
import re

import pytest

from armies.models import Army
from battles.models import OddsJob
from kingdoms.access import KingdomView
from kingdoms.forecast import jobs as forecast_jobs
from rulesets.kingdom_building import land
from tests.visitor import text


def test_a_plan_shows_its_cost_and_effect_and_changes_nothing_until_it_is_approved(crown):
    crown.order("claim", hex="F2")
    crown.order("improve", hex="F2", improvement="road")
    page = crown.order("edict", edict="taxation", step="heavy")
    assert "It costs 2 BP , and leaves 58 BP" in page
    assert "Stability check 80% to 75%" in page
    assert "Hexes claimed 1/1 Improvements 1/2" in page
    assert (crown.hex("F2").status, crown.state.treasury) == ("cleared", 60)

    crown.until("edicts")
    crown.step()
    assert (crown.hex("F2").status, crown.state.edicts["taxation"], crown.state.treasury) == ("claimed", "heavy", 58)
    assert (crown.plan, crown.record.phase) == ([], "income")


def test_an_order_over_a_limit_waits_for_the_next_turn_unless_the_gm_allows_it(crown):
    for name in ("F2", "D4", "H4"):
        page = crown.order("claim", hex=name)
    assert "must wait. That is over this turn’s limit. Hexes claimed: 1 at most." in page
    crown.decide("allow")
    crown.until("edicts")
    crown.step()
    assert [crown.hex(name).status for name in ("F2", "D4", "H4")] == ["claimed", "cleared", "claimed"]
    assert [each.order.hex for each in crown.plan] == ["D4"]


@pytest.mark.parametrize(
    ("order", "fields", "reason"),
    [
        ("claim", {"hex": "F4"}, "F4 has been claimed already"),
        ("claim", {"hex": "Z99"}, "is not on the map"),
        ("improve", {"hex": "F3", "improvement": "farm"}, "F3 already has: Farm"),
        ("found", {"hex": "E4", "name": "highbridge", "key": ""}, "is already taken"),
        ("build", {"town": "gone", "building": "house"}, "no longer in the kingdom"),
        ("edict", {"edict": "taxation", "step": "cruel"}, "is not a valid"),
        ("muster", {"cost": -50}, "not yours to order"),
        ("deposit", {"gp": "lots"}, "not a whole number"),
        ("raise", {"template": "gone", "size": "small"}, "has been removed"),
        ("surrender", {}, "is missing"),
    ],
)
def test_an_order_that_cannot_be_is_refused_with_its_cause(crown, order, fields, reason):
    assert reason in crown.order(order, **fields)
    assert crown.plan == []


def test_a_double_tap_plans_one_building_and_a_change_of_mind_replaces_an_edict(crown):
    for step in ("heavy", "none"):
        crown.build("house", drawn="same")
        crown.order("edict", edict="taxation", step=step)
    assert [each.document["order"] for each in crown.plan] == ["build", "edict"]


def test_nobody_approves_an_order_that_they_have_not_seen(crown):
    crown.until("edicts")
    form = crown.turn_form()
    crown.build("shop")
    assert "The plan changed just now" in text(crown.gm.post(crown.page("play"), form, follow=True))
    assert crown.record.phase == "edicts"


def test_a_founded_town_is_a_settlement_on_the_map_and_can_be_founded_again_after_an_undo(crown):
    crown.order("found", hex="E4", name="Westmill", key="")
    crown.order("build", town=crown.plan[0].order.key, building="house", site={"lot": 0})
    crown.until("edicts")
    for _twice in range(2):
        crown.step()
        settlement = crown.campaign.settlement_set.get(name="Westmill", retired=False)
        assert (settlement.buildings, crown.state.map.towns["E4"].settlement) == ({"house": 1}, settlement.key)
        crown.undo()
        assert ("E4" in crown.state.map.towns, len(crown.state.towns)) == (False, 1)


def test_a_change_of_leader_stops_for_its_check(crown):
    crown.order("appoint", leader=crown.commander("Perrin").key, role="warden")
    crown.until("edicts")
    crown.step()
    assert (crown.commander("Perrin").role, crown.commander("Brune").role, crown.state.unrest) == ("warden", "", 2)


def test_armies_and_gear_are_paid_from_the_same_treasury_in_one_entry(crown):
    crown.order("resource", army=crown.army("Guard").key, resource="ranged-weapons")
    crown.order("raise", template="stock-gnoll-army", size="small", name="Hired gnolls")
    assert "limit" in crown.order("found", hex="E4", name="Westmill", key="")
    crown.until("edicts")
    planned = crown.gm.get(crown.page("plan")).context["kingdom"].basket.cost
    crown.step()
    assert ("ranged-weapons" in crown.army("Guard").resources, crown.army("gnolls").size) == (True, "small")
    assert crown.state.treasury == 60 - planned < 60
    crown.undo()
    assert (Army.current(crown.campaign).filter(name="Hired gnolls").exists(), crown.state.treasury) == (False, 60)


def test_gear_that_an_earlier_order_makes_pointless_does_not_hold_up_the_plan(crown):
    crown.edit("stats", treasury=900)
    for resource in ("magic-weapons", "magic-weapons", "improved-weapons"):
        crown.order("resource", army=crown.army("Guard").key, resource=resource)
        crown.decide("allow")
    crown.until("edicts")
    assert "Ford Guard already has Magic weapons" in crown.step()
    assert (crown.record.phase, len(crown.plan)) == ("income", 1)


def test_gear_that_the_treasury_cannot_pay_waits_and_the_gm_can_allow_it(crown):
    crown.edit("stats", treasury=1)
    assert "must wait" in crown.order("resource", army=crown.army("Guard").key, resource="ranged-weapons")
    crown.decide("allow")
    crown.decide("approve")
    assert crown.state.treasury < 0


def test_a_player_chooses_an_earned_tactic_and_the_gm_approves_it_in_any_campaign(war, player):
    guard, crown = war.army("Guard"), war.faction("Crown")
    war.set(guard, tactics_owed=1)
    assert "Ford Guard has earned a tactic" in player.read(war.url("overview"))
    for tactic in ("taunt", "full-defense"):
        order = {"order": "tactic", "army": guard.key, "choice": tactic}
        player.post(war.url("plan-choose", crown), {"order": json.dumps(order), "drawn": tactic})
    assert "Anna proposes. Teach Ford Guard: Full Defense" in war.gm.read(war.url("overview")).replace(
        "defense", "Defense"
    )
    proposal = war.campaign.proposal_set.get(retired=False)
    assert player.post(war.url("plan-change", crown, proposal, "approve")).status_code == 403
    war.gm.post(war.url("plan-change", crown, proposal, "approve"))
    assert (war.army("Guard").tactics[-1], war.army("Guard").tactics_owed) == ("full-defense", 0)


def test_a_player_cannot_choose_for_anothers_army(war, player):
    war.set(war.army("Archers"), tactics_owed=1)
    order = {"order": "tactic", "army": war.army("Archers").key, "choice": "taunt"}
    page = player.post(war.url("plan-choose", war.faction("Crown")), {"order": json.dumps(order)}, follow=True)
    assert "not yours to order" in text(page)


def test_a_players_deposit_is_made_before_the_taxes_once_the_gm_approves(crown):
    ann = crown.seat_player("Ann", "treasurer")
    crown.until("income")
    crown.order("deposit", ann, now=True, gp=8000)
    assert "Waiting for the GM" in ann.read(crown.page("turn"))
    assert crown.state.treasury == 60
    assert "Waiting for Ann" in crown.step()
    said = crown.step(10, ann)
    assert (crown.plan, crown.record.phase) == ([], "event")
    assert said.index("8000 gp were deposited") < said.index("Taxes brought")


def test_the_turns_log_tells_of_armies_and_gear(crown):
    crown.until("edicts")
    crown.order("raise", template="stock-army-medium", size="large")
    crown.order("resource", army=crown.army("Guard").key, resource="healing-potions")
    said = crown.step()
    assert "An army of 200 was raised, for 0 BP." in said
    assert "Equipment for Ford Guard cost 20 BP." in said


def test_the_forecast_pays_an_army_that_waits_for_a_later_turn(crown):
    def last_treasury():
        forecast_jobs.ask(KingdomView(crown.seat, crown.record))
        job = OddsJob.objects.latest("pk")
        runs, _is_done = forecast_jobs.solve(bytes(job.question), b"[]", lambda: True)
        return json.loads(runs)[0][-1][0]

    crown.order("raise", template="stock-army-medium", size="medium")
    alone = last_treasury()
    assert "must wait" in crown.order("raise", template="stock-tarrasque", size="fine")
    assert last_treasury() < alone - 300


def test_a_founding_that_is_taken_out_takes_its_buildings(crown):
    free = next(name for name in land.claimed(crown.state) if not crown.state.town_in(name))
    crown.edit("hex", query=f"hex={free}", terrain="plains")
    crown.order("found", hex=free, name="Newtown", key="")
    [founding] = crown.plan
    crown.decide("allow")
    crown.order("build", town=founding.order.key, building="house")
    assert len(crown.plan) == 2
    crown.decide("withdraw", founding)
    assert crown.plan == []


def test_the_turns_log_names_a_new_army_and_says_what_earned_xp(crown):
    crown.until("edicts")
    crown.set(record := crown.record, rest=record.rest | {"milestones": record.rest["milestones"] | {"lots": 0}})
    crown.order("raise", template="stock-army-medium", size="large", name="Reeve’s Men")
    crown.build("house")
    said = crown.step()
    assert "An army of 200 was raised, for 0 BP: Reeve’s Men." in said
    assert re.search(r"earned \d+ XP. A settlement reached \d+ lots.", said)
