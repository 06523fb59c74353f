"""What the events do beyond the figures of the sheet."""

import pytest
from msgspec.structs import replace

from rulesets.kingdom_building import land, sheet, towns
from rulesets.kingdom_building.orders.kinds import Abandon, AddDistrict, Build, Claim, Demolish, Improve, Repair, Site
from rulesets.kingdom_building.state import Building, District, Item, Leader, Ongoing
from tests.rulesets.kingdom_building.realm import (
    FAIL,
    PASS,
    court,
    damaged,
    event,
    leader,
    on_a_map,
    order,
    phase,
    place,
    plains,
    realm,
    refusal,
    town,
)

TWO_FAILURES = (FAIL, FAIL)


def test_a_museum_gains_the_finds():
    assert event(realm("museum"), "archaeological-find").kingdom.towns[0].buildings[0].exhibits == 10_000


@pytest.mark.parametrize(
    ("roll", "offer"), [(60, "an embassy"), (61, "a treaty"), (90, "a treaty"), (91, "an alliance")]
)
def test_an_envoy_makes_an_offer(roll, offer):
    assert f"offers {offer}" in event(realm(), "diplomatic-overture", amounts=[1], chance=[roll]).log


def test_attending_a_feast_costs_gifts_and_gives_society_for_twelve_turns():
    result = event(realm(), "festive-invitation", amounts=[3], answers={"feast-1": "attend"})
    assert result.changes == {"bp": -3, "society": 1}
    changes = [(result := event(result)).changes for _turn in range(12)]
    assert changes == [{}] * 11 + [{"society": -1}]


@pytest.mark.parametrize(
    ("slug", "checks", "paid"), [("food-surplus", [], 3), ("food-shortage", [PASS], 10), ("food-shortage", [FAIL], 14)]
)
def test_food_changes_only_the_next_consumption(slug, checks, paid):
    upkeep = phase("upkeep", event(realm(hexes=plains(6), unrest=5), slug, checks), stability=[PASS])
    assert (upkeep.cost, phase("upkeep", upkeep, stability=[PASS]).cost) == (paid, 7)


def rushed():
    """A2, the first hex beyond the border, gets a farm."""
    return event(on_a_map(place("B2", river=True), place("C2", river=True)), "land-rush", [PASS])


def test_settlers_improve_a_hex_beyond_the_border():
    result = rushed()
    assert (land.by_name(result.kingdom)["A2"].improvements, result.claimed) == (("farm",), {"B2", "C2"})


def test_the_same_improvement_next_to_the_settlers_lifts_their_penalties():
    lifted = {"stability": 1, "productivity": 1, "society": 1, "consumption": -2, "bp": -2}
    assert order(rushed(), Improve("B2", "farm")).changes == lifted


def test_a_land_rush_is_not_lifted_from_afar_nor_by_something_else_nor_too_late():
    assert "stability" not in order(rushed(), Improve("C2", "farm")).changes
    assert "stability" not in order(rushed(), Improve("B2", "fishery")).changes
    assert "stability" not in order(event(rushed()), Improve("B2", "farm")).changes


def test_political_calm_helps_against_the_next_turns_continuing_events_and_no_others():
    feud = event(realm(), "feud", [FAIL], [1])
    calm = event(feud, "political-calm", [FAIL], [1, 6])
    assert (calm.kingdom.unrest, "loyalty" in calm.changes) == (0, False)
    later = event(calm, "public-scandal", [FAIL, PASS], [1])
    assert later.check_bonuses == [2, -1]
    assert event(later, checks=[PASS]).check_bonuses == [-1]


def test_an_assassins_victim_leaves_the_role_vacant_for_all_the_next_turn():
    kingdom = realm(leaders=(leader("general"), Leader("spare", "Spare")))
    killed = event(kingdom, "assassination-attempt", [FAIL], [2])
    assert (killed.changes, killed.kingdom.leaders[0].dead) == ({"loyalty": -4, "unrest": 2}, True)
    killed.kingdom.put_leader(Leader("spare", "Spare", "general"))
    assert event(killed).changes == {"loyalty": 4}


@pytest.mark.parametrize(("answer", "amounts", "dead"), [("", [], False), ("lives", [], False), ("dies", [4], True)])
def test_a_players_character_plays_the_attempt_out_with_no_check(answer, amounts, dead):
    kingdom = realm(leaders=(leader("heir", player_character=True),))
    result = event(kingdom, "assassination-attempt", amounts=amounts, answers={"assassin-1": answer})
    assert (result.kingdom.leaders[0].dead, result.kingdom.unrest) == (dead, sum(amounts))


def test_a_demand_for_a_building_is_met_by_building_it_or_costs_unrest():
    demand = event(realm("academy"), "building-demand", chance=[75])
    assert "built by next turn: Academy" in demand.log
    assert event(order(demand, Build("Ford", "academy"))).changes == {}
    unmet = event(demand)
    assert (unmet.changes, event(unmet).changes) == ({"unrest": 1}, {})


def test_a_demand_for_a_removal_is_met_by_demolishing():
    demand = event(realm("dump"), "building-demand", chance=[76])
    assert (event(order(demand, Demolish("Ford", 1))).changes, event(demand).changes) == ({}, {"unrest": 1})


def test_a_demand_for_an_improvement_is_one_that_the_land_can_take():
    demand = event(realm(hexes=(place("B2", "water"),)), "improvement-demand")
    assert (event(order(demand, Improve("B2", "fishery"))).changes, event(demand).changes) == ({}, {"unrest": 1})


@pytest.mark.parametrize("slug", ["improvement-demand", "building-demand"])
def test_a_demand_is_suppressed_by_a_loyalty_check_and_stands_if_that_fails(slug):
    suppressed, failed = (event(realm(), slug, [roll], answers={"demand-1": "suppress"}) for roll in (PASS, FAIL))
    assert (suppressed.changes, event(suppressed).changes) == ({"loyalty": -2, "unrest": 1}, {"loyalty": 2})
    assert (failed.changes, event(failed).changes) == ({}, {"unrest": 1})


def test_an_inquisition_ends_at_the_second_success_in_a_row_which_costs_nothing():
    result = event(realm(), "inquisition", [PASS])
    going_on = [(result := event(result, checks=[roll])).going_on for roll in (FAIL, PASS, PASS)]
    assert going_on == [["inquisition"], ["inquisition"], []]
    assert result.kingdom.effects == ()


def test_on_a_six_a_large_disaster_strikes_neighbors_too():
    kingdom = on_a_map(*(place(name, "plains", "farm") for name in ("B2", "C2", "A2", "B1", "D2")))
    result = event(kingdom, "large-disaster", [FAIL, PASS, FAIL], [6, 2])
    bare = {name for name, each in land.claimed(result.kingdom).items() if not each.improvements}
    assert (result.kingdom.unrest, len(bare), "B2" in bare, "D2" in bare) == (2, 2, True, False)


def test_a_monsters_cr_follows_the_partys_level_and_is_rolled_once():
    party = court(leader("ruler", player_character=True, level=5), leader("heir", player_character=True, level=7))
    first = event(realm(leaders=party), "monster-attack", [FAIL], [3])
    assert "Its CR is 8." in first.log
    assert "Its CR is 8." in event(first, checks=[PASS]).log


def test_a_monster_takes_its_hex_at_unrest_five_and_is_then_left_behind():
    at_four = event(realm(hexes=plains(2)), "monster-attack", [FAIL], [1], chance=[2])
    at_five = event(realm(hexes=plains(2), unrest=1), "monster-attack", [FAIL], [1], chance=[2])
    assert (at_four.claimed, at_five.claimed, at_five.going_on) == ({"B2", "N1"}, {"B2"}, [])
    assert event(at_four, checks=[FAIL]).claimed == {"B2"}


def test_a_plague_stops_all_work_in_its_hex_and_nowhere_else():
    sick = event(realm(damaged("inn"), hexes=plains(2)), "plague", [PASS, FAIL], [1, 1])
    for work in (Build("Ford", "house"), Improve("B2", "road"), Repair("Ford", 1), AddDistrict("Ford")):
        assert "plague" in refusal(sick, work)
    assert order(sick, Improve("N1", "road")).cost == 1
    assert order(event(sick, checks=[PASS, PASS], amounts=[1]), Build("Ford", "house")).cost == 3


def test_two_failures_spread_a_plague_which_outlives_the_loss_of_its_first_town():
    kingdom = on_a_map(place("B2"), place("C2"), ongoing=(Ongoing("plague", "Ford", ("B2",), "continuing"),))
    spread = event(kingdom, checks=TWO_FAILURES, amounts=[1, 1])
    assert "plague" in refusal(spread, Improve("C2", "road"))
    assert order(spread, Abandon("B2")).kingdom.ongoing == (Ongoing("plague", "", ("C2",), "continuing"),)


def bonus_from(slug, amounts, *buildings, improvements=(), **fields):
    """Return what these surroundings add to an event's first check."""
    kingdom = realm(hexes=(place("B2", "plains", *improvements),), towns=(town(*buildings, **fields),))
    result = event(kingdom, slug, [PASS, PASS], amounts)
    score = "stability" if slug in ("plague", "sensational-crime") else "loyalty"
    return result.check_bonuses[0] - sheet.total(kingdom, score).value


@pytest.mark.parametrize(
    ("slug", "buildings", "bonus"),
    [
        ("plague", "dance-hall foreign-quarter inn pier stable stockyard tenement waterfront", -1),
        ("plague", "alchemist cathedral herbalist temple", 1),
        ("plague", "hospital", 3),
        ("plague", "house", 0),
        ("smugglers", "pier waterfront", -1),
        ("drug-den", "dance-hall tenement waterfront", -1),
        ("slavers", "dance-hall tenement waterfront", -1),
        ("sensational-crime", "jail", 2),
        ("sensational-crime", "black-market", -2),
    ],
)
def test_each_building_there_changes_an_events_checks(slug, buildings, bonus):
    for each in buildings.split():
        assert bonus_from(slug, [1] if slug == "plague" else [], each, each) == 2 * bonus


def test_roads_carry_the_plague_and_squatted_lots_shelter_vice():
    assert [bonus_from("plague", [1], improvements=[way]) for way in ("road", "highway")] == [-1, -1]
    assert bonus_from("slavers", [], districts=(District(squatted=(3, 4)),)) == -2


def test_a_boomtown_counts_the_working_buildings_that_give_economy():
    assert event(realm("bank", "inn", "park", damaged("mill")), "boomtown", amounts=[1]).changes["economy"] == 2


@pytest.mark.parametrize(
    ("slug", "roll", "gift"),
    [
        ("noblesse-oblige", 1, "monument"),
        ("noblesse-oblige", 2, "park"),
        ("wealthy-immigrant", 75, "mansion"),
        ("wealthy-immigrant", 76, "noble-villa"),
    ],
)
def test_a_building_is_given(slug, roll, gift):
    result = event(realm(), slug, chance=[roll])
    assert (result.buildings, result.cost) == ([gift], 0)


@pytest.mark.parametrize("holy", ["shrine", "temple", "cathedral"])
def test_pilgrims_go_to_a_settlement_with_a_holy_place(holy):
    kingdom = realm(hexes=plains(2), towns=(town("inn"), town(holy, name="Abbey", hex="N1")))
    assert "A festival is held in Abbey, at no cost." in event(kingdom, "pilgrimage").log


def test_a_remarkable_treasure_fills_an_empty_slot_a_grade_higher_or_else_is_a_find():
    filled = event(realm("shrine"), "remarkable-treasure")
    ford = filled.kingdom.towns[0]
    assert (ford.buildings[0].items, list(towns.empty_slots(filled.kingdom, ford))) == ((Item("medium", "minor"),), [])
    assert event(filled, "remarkable-treasure").kingdom.towns[0].finds == (Item("minor"),)


@pytest.mark.parametrize(("roll", "grade"), [(70, "minor"), (71, "medium")])
def test_an_unexpected_find_is_for_sale_for_a_turn(roll, grade):
    found = event(realm(), "unexpected-find", chance=[roll])
    assert (found.kingdom.towns[0].finds, event(found).kingdom.towns[0].finds) == ((Item(grade),), ())


@pytest.mark.parametrize(("checks", "paid"), [((PASS, PASS), 1), ((PASS, FAIL), 3), (TWO_FAILURES, 5)])
def test_failed_crops_save_less_in_and_next_to_their_hex_at_one_upkeep(checks, paid):
    farms = (place(name, "plains", "farm") for name in ("B2", "C2", "D2"))
    kingdom = on_a_map(*farms, place("E2"), place("F2"), place("G2"), unrest=5)
    upkeep = phase("upkeep", event(kingdom, "crop-failure", checks), stability=[PASS])
    assert (upkeep.cost, phase("upkeep", upkeep, stability=[PASS]).cost) == (paid, 1)


@pytest.mark.parametrize(("roll", "where"), [(1, "Ford"), (2, "Near")])
def test_the_next_drug_den_opens_there_or_in_the_nearest_settlement(roll, where):
    settlements = (town(), town(name="Far", hex="G2"), town(name="Near", hex="D2"))
    kingdom = on_a_map(place("B2"), place("G2"), place("D2"), towns=settlements)
    second = event(event(kingdom, "drug-den", TWO_FAILURES, chance=[1, roll]), checks=[PASS, FAIL])
    assert [each.name for each in settlements if towns.stat(second.kingdom, each, "crime").value] == [where]


def test_a_localized_disaster_takes_a_check_for_each_lot_and_a_six_adds_lots():
    result = event(realm("castle", *["house"] * 5), "localized-disaster", [PASS, PASS, FAIL, PASS, FAIL, PASS], [6, 1])
    assert (result.buildings, result.kingdom.unrest) == (["house"] * 4, 4 + 1)


def test_squatters_hold_their_lot_until_they_leave():
    held = event(realm(), "squatters", [FAIL], chance=[8])
    assert refusal(held, Build("Ford", "park", Site(lot=7))) == "That lot is taken."
    assert order(event(held, checks=[PASS]), Build("Ford", "park", Site(lot=7))).buildings == ["park"]


@pytest.mark.parametrize(("home", "changes"), [("house", {}), ("tenement", {}), ("park", {"infamy": 1, "unrest": 2})])
def test_squatters_who_leave_need_a_home_by_next_turn(home, changes):
    left = event(realm("house"), "squatters", [PASS])
    assert event(order(left, Build("Ford", home))).changes == changes | {"stability": 1}


def test_squatters_are_gone_from_a_settlement_that_is_lost_and_claimed_again():
    back = order(event(realm(), "squatters", [FAIL]), Abandon("B2"), Claim("B2"), free_city=[PASS])
    assert (back.kingdom.ongoing, back.kingdom.towns[0].districts) == ((), (District(),))


def test_vandals_destroy_one_building_and_damage_others():
    ford = event(realm("city-wall", *["house"] * 4), "vandals", TWO_FAILURES, [2]).kingdom.towns[0]
    assert [(each.slug, each.damaged) for each in ford.buildings] == [
        ("city-wall", False),
        *[("house", True)] * 2,
        ("house", False),
    ]


def test_an_event_is_not_played_in_a_settlement_that_an_earlier_one_has_just_taken():
    monster = Ongoing("monster-attack", "Ford", ("B2",), "continuing", count=3)
    before, after = (Ongoing(slug, "Ford", ("B2",), "continuing") for slug in ("cult-activity", "squatters"))
    demand = replace(after, slug="building-demand", stage="awaiting", subject="building:inn")
    kingdom = realm(Building(0, "house"), hexes=plains(2), ongoing=(before, monster, after, demand))
    result = event(kingdom, checks=[FAIL, FAIL, FAIL])
    assert (result.claimed, result.kingdom.ongoing, result.kingdom.unrest) == ({"N1"}, (), 6)
