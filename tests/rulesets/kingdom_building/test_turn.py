"""Upkeep, the Edict phase's limits, Income, milestones, and a turn that nobody attends."""

import pytest

from rulesets.kingdom_building import turn
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.kinds import Build, Claim, Deposit, Found, Improve, Muster, Upgrade, Withdraw
from rulesets.kingdom_building.orders.limits import allowed
from rulesets.kingdom_building.play import AnswerNeeded, Play
from rulesets.kingdom_building.state import Options
from tests.rulesets.kingdom_building.realm import (
    FAIL,
    PASS,
    Result,
    Script,
    court,
    event,
    leader,
    modifier,
    order,
    phase,
    place,
    plains,
    realm,
    refusal,
    town,
)

PARK, HOUSE = Build("Ford", "park"), Build("Ford", "house")


def with_room(size, **fields):
    """A kingdom that could claim X and Y."""
    return realm(hexes=(*plains(size), place("X", status="cleared"), place("Y", status="cleared")), **fields)


@pytest.mark.parametrize(
    ("unrest", "dice", "changes"),
    [
        (0, {"stability": [18]}, {"bp": 1 - 2}),
        (1, {"stability": [19]}, {"bp": -2, "unrest": -1}),
        (0, {"stability": [17]}, {"bp": -2, "unrest": 1}),
        (0, {"stability": [14]}, {"bp": -2, "unrest": 1}),
        (0, {"stability": [13], "unrest": [4]}, {"bp": -2, "unrest": 4}),
    ],
)
def test_upkeep_is_a_stability_check_and_then_consumption(unrest, dice, changes):
    assert phase("upkeep", realm(unrest=unrest), **dice).changes == changes


def test_a_natural_one_that_reaches_the_dc_gives_one_unrest():
    assert phase("upkeep", realm(effects=modifier(stability=40)), stability=[FAIL]).kingdom.unrest == 1


@pytest.mark.parametrize(("treasury", "after"), [(1, (0, 0)), (0, (-1, 2))])
def test_consumption_overdraws_the_treasury_for_two_unrest(treasury, after):
    kingdom = phase("upkeep", realm(treasury=treasury), stability=[PASS]).kingdom
    assert (kingdom.treasury, kingdom.unrest) == after


def test_each_score_below_zero_gives_unrest():
    kingdom = realm(effects=modifier(economy=-1, loyalty=-9, stability=-4))
    assert phase("upkeep", kingdom, stability=[PASS]).kingdom.unrest == 2


@pytest.mark.parametrize(
    ("willing", "absent", "rolls", "changes"),
    [
        (True, False, [PASS], {"unrest": -2}),
        (True, False, [FAIL], {"unrest": -2, "loyalty": -1}),
        (False, False, [], {"unrest": -1}),
        (True, True, [], {"unrest": -1}),
    ],
)
def test_the_enforcer_takes_one_off_unrest_and_may_cost_loyalty_for_good(willing, absent, rolls, changes):
    kingdom = realm(leaders=court(leader("royal-enforcer", absent=absent)), enforces=willing, unrest=5)
    result = phase("upkeep", kingdom, stability=[PASS], enforcer=rolls)
    assert (result.changes, result.check_bonuses[1:], event(result).changes) == (
        changes | {"bp": -2},
        [-3] * len(rolls),
        {},
    )


def restless(unrest=12):
    return realm(hexes=plains(4), towns=(town(), town(name="Mill", hex="N3")), unrest=unrest)


def test_at_unrest_eleven_the_leaders_choose_a_hex_to_lose():
    assert len(phase("upkeep", restless(11), stability=[PASS]).claimed) == 4
    assert phase("upkeep", restless(), {"lose-1": "N1"}, stability=[PASS]).claimed == {"B2", "N2", "N3"}


def test_unattended_the_latest_claim_with_no_settlement_is_lost():
    assert phase("upkeep", restless(), stability=[PASS]).claimed == {"B2", "N1", "N3"}


@pytest.mark.parametrize(
    ("play", "key", "default"),
    [
        (lambda: phase("upkeep", restless(), attended=True, stability=[PASS]), "lose-1", "N2"),
        (lambda: event(realm(), "festive-invitation", amounts=[1], attended=True), "feast-1", "decline"),
        (lambda: event(realm(), "building-demand", attended=True), "demand-1", "heed"),
        (
            lambda: event(
                realm(leaders=(leader("heir", player_character=True),)), "assassination-attempt", attended=True
            ),
            "assassin-1",
            "lives",
        ),
    ],
)
def test_an_attended_turn_stops_to_ask_and_names_its_default(play, key, default):
    with pytest.raises(AnswerNeeded) as raised:
        play()
    assert (raised.value.question.key, raised.value.question.default) == (key, default)


def test_with_no_land_there_is_no_upkeep():
    assert phase("upkeep", realm(hexes=(), towns=(), leaders=())).changes == {}


def test_a_kingdom_ends_after_a_whole_turn_with_no_land_but_not_before_it_has_begun():
    emptied = event(order(realm(), kinds.Abandon("B2")))
    assert (emptied.kingdom.has_ended, event(emptied).kingdom.has_ended) == (False, True)
    assert not event(order(emptied, Claim("B2"), free_city=[PASS])).kingdom.has_ended
    assert not event(realm(hexes=(), towns=())).kingdom.has_ended


@pytest.mark.parametrize(
    ("sizes", "limits"),
    [
        ((0, 10), [1, 1, 2, 1]),
        ((11, 25), [1, 2, 3, 2]),
        ((26, 50), [1, 5, 5, 3]),
        ((51, 100), [2, 10, 7, 4]),
        ((101, 200), [3, 20, 9, 8]),
        ((201, 900), [4, 999, 12, 12]),
    ],
)
def test_the_limits_follow_the_size(sizes, limits):
    for found in (allowed(realm(hexes=plains(size))) for size in sizes):
        assert [found[what] for what in ("settlements", "buildings", "improvements", "claims")] == limits


@pytest.mark.parametrize(
    "orders",
    [
        [Claim("X"), Claim("Y")],
        [Improve("B2", "road"), Improve("N1", "road"), Improve("N2", "road")],
        [PARK, PARK],
        [PARK, Upgrade("Ford", "temple")],
        [PARK, kinds.Demolish("Ford", 1)],
        [HOUSE, PARK, Build("Ford", "mansion")],
        [PARK, Upgrade("Ford", "house"), HOUSE],
        [Found("N1", "Mill", "mill"), Muster(0, is_new=True)],
    ],
)
def test_the_last_order_is_over_the_limit_until_the_next_turn(orders):
    kingdom = with_room(10, towns=(town("shrine", "tenement"),))
    assert "over this turn’s limit" in refusal(kingdom, *orders)
    assert order(event(order(kingdom, *orders[:-1])), orders[-1]).kingdom.turn.used


def test_the_limits_are_those_of_the_size_after_upkeep():
    shrunk = phase("upkeep", with_room(11, unrest=12), stability=[PASS])
    assert "1 at most" in refusal(shrunk, Claim("X"), Claim("Y"))


def test_nothing_is_bought_beyond_the_treasury_unless_the_gm_allows_it():
    assert order(realm(treasury=4), PARK).kingdom.treasury == 0
    assert refusal(realm(treasury=3), PARK) == "That costs 4 BP, and the treasury holds 3."
    assert order(realm(treasury=3), PARK, overruled=True).kingdom.treasury == -1


def test_in_setup_nothing_is_paid_limited_or_earned():
    kingdom = with_room(10, unrest=5, treasury=0)
    result = order(kingdom, Claim("X"), Claim("Y"), *[Build("Ford", "tenement")] * 4, setup=True)
    assert (result.changes, result.kingdom.xp) == ({"size": 2, "consumption": 2}, 0)


@pytest.mark.parametrize(
    ("option", "economy", "roll", "taxes"),
    [("none", 12, 10, 7), ("none", 12, 9, 0), ("paid", 12, 9, 7), ("paid", -20, 9, 0), ("none", -30, 20, 0)],
)
def test_taxes_are_a_third_of_the_result_and_quarries_pay_either_way(option, economy, roll, taxes):
    kingdom = realm(
        hexes=(place("B2", "hills", "quarry"),), effects=modifier(economy=economy), options=Options(failed_taxes=option)
    )
    assert phase("income", kingdom, taxes=[roll]).changes == {"bp": taxes + 1}


def test_with_no_treasurer_there_is_no_income():
    kingdom = realm(hexes=(place("B2", "hills", "quarry"),), leaders=court(without=["treasurer"]))
    assert phase("income", kingdom).changes == {}


@pytest.mark.parametrize(
    ("unsponsored", "size", "rate"),
    [(False, 1, 4000), (True, 25, 1000), (True, 26, 2000), (True, 50, 2000), (True, 100, 3000), (True, 101, 4000)],
)
def test_a_bp_is_deposited_at_its_rate_and_withdrawn_for_half_and_one_unrest(unsponsored, size, rate):
    kingdom = realm(hexes=plains(size), options=Options(unsponsored=unsponsored))
    assert order(kingdom, Deposit(3 * rate - 1)).changes == {"bp": 2}
    withdrawn = order(kingdom, Withdraw(2))
    assert (withdrawn.changes, f"as {rate} gp" in withdrawn.log) == ({"bp": -2, "unrest": 2}, True)


@pytest.mark.parametrize(
    ("size", "xp", "fame"),
    [
        (1, 2400, 0),
        (10, 0, 0),
        (11, 2400, 1),
        (26, 4800, 1),
        (51, 9600, 1),
        (101, 12_800, 1),
        (151, 25_600, 0),
        (201, 76_800, 1),
    ],
)
def test_growing_gives_xp_and_fame_the_first_time(size, xp, fame):
    grown = order(with_room(size - 1, towns=(), capital=""), Claim("X"))
    again = order(grown, kinds.Abandon("X"), Claim("Y"), overruled=True)
    assert [(each.kingdom.xp, each.kingdom.fame) for each in (grown, again)] == [(xp, fame)] * 2


def test_growth_can_add_to_infamy_instead():
    kingdom = order(with_room(10, renown="infamy"), Claim("X")).kingdom
    assert (kingdom.fame, kingdom.infamy) == (0, 1)


@pytest.mark.parametrize(("lots", "xp"), [(3, 0), (4, 1600), (16, 4800), (36, 12_800)])
def test_a_settlements_lots_give_xp(lots, xp):
    assert order(realm(*["house"] * (lots - 1)), HOUSE).kingdom.xp == xp


def test_the_first_settlement_is_the_capital_and_gives_xp():
    kingdom = order(realm(towns=(), capital=""), Found("B2", "Mill", "mill")).kingdom
    assert (kingdom.capital, kingdom.xp) == ("mill", 1200)


def test_an_unattended_turn_does_what_it_can_of_its_plan_and_is_recorded():
    kingdom = realm(treasury=10)
    play = Play(kingdom.fork(), Script({"stability": [PASS], "taxes": [PASS], "event_chance": [100]}))
    turn.open_turn(play.kingdom)
    plan = [(Build("Ford", "castle"), False), (PARK, False), (PARK, False), (Build("Ford", "graveyard"), True)]
    assert turn.play_unattended(play, plan) == [plan[0], plan[2]]
    assert Result(kingdom, play).buildings == ["park", "graveyard"]
    [record] = play.kingdom.history
    assert (record.turn, record.loyalty, record.treasury) == (1, 2, 10 + 1 - 2 - 4 - 4 + 20 // 3)


def test_a_refused_order_leaves_nothing_behind():
    kingdom = realm("theater", treasury=1)
    play = Play(kingdom.fork())
    assert turn.try_order(play, PARK)
    assert (play.kingdom, play.events, play.payments) == (kingdom, [], [])
