import pytest

from rulesets.core.calendar import Date
from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.modifiers import Modifier, Total
from rulesets.kingdom.army.army import Adjustment, Army, Commander
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay, Realm, Upkeep
from rulesets.kingdom.campaign.equipment import Kit
from rulesets.kingdom.campaign.recovery import recover
from rulesets.kingdom.campaign.settlements import has_room
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.options import HOUSE_RULES, Options

PLUS_TEN = Total((Modifier("loyalty", 10),))


def kingdom(treasury=100, **fields):
    return Realm("crown", PLUS_TEN, PLUS_TEN, 20, treasury, **fields)


def force(realm, key="A", *, army=None, now=None, **fields):
    """ACR 6, 33 hp, Consumption 3, with a commander."""
    return CampaignArmy(
        key,
        Army(key, "medium", **{"cr": "6", "hit_die": 10} | (army or {})),
        Upkeep(**{"hp": 33} | (now or {})),
        realm,
        **{"has_commander": True} | fields,
    )


def run(forces, days, roll=2, options=HOUSE_RULES):
    today = CampaignDay(Date(0), forces, STOCK, options)
    for _ in range(days):
        today.dice = Dice(
            Roll(Die(each.key, purpose), roll, True) for each in forces for purpose in ("recovery", "rally", "cure")
        )
        for phase, due in (
            (recover, True),
            (upkeep.pay, today.date.ends_week),
            (upkeep.lose_deserters, True),
            (upkeep.rally, today.date.ends_turn),
        ):
            if due:
                phase(today)
        today.date = today.date.after(1)
    return forces[0].now


@pytest.mark.parametrize(
    ("fields", "days", "roll", "hp"),
    [
        ({}, 2, 9, 13),
        ({}, 2, 10, 25),
        ({}, 9, 9, 33),
        ({"fought_on": 0}, 2, 9, 7),
        ({"engaged": True}, 2, 20, 1),
        ({"unreplaced": True}, 9, 20, 16),
        ({"army": {"abilities": ("fast-healing:1",)}, "fought_on": 0}, 1, 1, 33),
        ({"army": {"cr": "1/2"}}, 1, 9, 2),
    ],
)
def test_a_resting_army_heals_its_acr_a_day_and_as_much_again_on_a_loyalty_check(fields, days, roll, hp):
    assert run([force(kingdom(), now={"hp": 1}, **fields)], days, roll).hp == hp


def test_a_whole_turn_of_rest_heals_everything():
    giant = {"adjustments": (Adjustment("hp_max", 967),)}
    assert [run([force(None, army=giant, now={"hp": 1})], days).hp for days in (27, 28)] == [163, 1000]


def test_armies_are_paid_in_order_in_full_or_not_at_all():
    crown = kingdom(5)
    forces = [force(crown), force(crown, "B"), force(crown, "C", army={"cr": "4"})]
    run(forces, 7)
    assert (crown.treasury, [each.now.arrears for each in forces]) == (0, [0, 3, 0])


@pytest.mark.parametrize(
    ("realm", "fields", "days", "spent"),
    [
        ({}, {}, 6, 0),
        ({}, {}, 14, 6),
        ({}, {"engaged": True}, 7, 3),
        ({}, {"in_reserve": True}, 27, 0),
        ({}, {"in_reserve": True}, 28, 3),
        ({}, {"pay_withheld": True}, 7, 0),
        ({}, {"now": {"potions_drunk": 2}}, 14, 3 + 6 + 3),
        ({}, {"now": {"fed": True}}, 14, 2 + 3),
        ({}, {"forages": True, "army": {"commander": Commander("C", boons=("live-off-the-land",))}}, 7, 1),
        ({}, {"forages": True}, 7, 3),
        ({}, {"has_commander": False, "pays_twice": True}, 7, 6),
        ({}, {"pays_twice": True}, 7, 3),
        ({"treasury": 0, "overdraft": True}, {}, 7, 3),
        ({"treasury": 2000, "rate": 500}, {}, 14, 1500),
    ],
)
def test_what_is_paid(realm, fields, days, spent):
    crown = kingdom(**realm)
    before = crown.treasury
    run([force(crown, **fields)], days)
    assert before - crown.treasury == spent


@pytest.mark.parametrize(
    ("fields", "morale"),
    [
        ({"has_commander": False}, -1),
        ({"has_commander": False, "pays_twice": True}, 0),
        ({"commander_back_on": 4}, 0),
        ({"commander_back_on": 5}, -1),
        ({"commander_back_on": None}, -1),
    ],
)
def test_an_army_led_for_under_three_days_loses_morale_unless_paid_twice(fields, morale):
    assert run([force(kingdom(), **fields)], 7).morale == morale


@pytest.mark.parametrize(
    ("rule", "days", "status"), [("once", 70, "ready"), ("each-period", 20, "ready"), ("each-period", 21, "disbanded")]
)
def test_arrears_cost_two_morale_once_or_each_period(rule, days, status):
    assert run([force(kingdom(0))], days, options=Options(arrears=rule)).status == status


@pytest.mark.parametrize(
    ("fields", "status"),
    [({}, "ready"), ({"unlucky": True}, "disbanded"), ({"unlucky": True, "engaged": True}, "ready")],
)
def test_morale_minus_five_with_all_penalties_disbands(fields, status):
    assert run([force(kingdom(0), now={"morale": -2}, **fields)], 7).status == status


@pytest.mark.parametrize(("days", "roll", "status"), [(27, 20, "routed"), (28, 10, "ready"), (55, 9, "routed")])
def test_a_routed_army_tries_to_rally_as_each_turn_opens(days, roll, status):
    assert run([force(kingdom(), now={"status": "routed"})], days, roll).status == status


def test_disease_worsens_until_a_stability_check_that_takes_its_penalty_and_then_eases():
    sick = force(kingdom(), now={"infected": True, "drained": True})
    assert (run([sick], 3, roll=10).illness, sick.now.infected, sick.now.drained) == (3, True, False)
    assert (run([sick], 1, roll=14).illness, sick.now.infected) == (4, False)
    assert run([sick], 3).illness == 1


def test_a_faction_pays_and_rolls_for_nothing():
    now = run([force(None, has_commander=False, now={"hp": 1, "status": "routed", "infected": True})], 28)
    assert (now.hp, now.morale, now.arrears, now.status, now.illness) == (33, 0, 0, "ready", 0)


@pytest.mark.parametrize(("income", "weeks"), [(0, 5), (6, 7), (15, None)])
def test_the_forecast_counts_weekly_pay_reserves_and_income(income, weeks):
    crown = kingdom(20)
    forecast = upkeep.forecast(
        CampaignDay(Date(3), [force(crown), force(crown, "B", in_reserve=True)], STOCK, HOUSE_RULES), crown, income, 52
    )
    assert (forecast.weekly, forecast.each_turn, forecast.weeks) == (3, 3, weeks)


@pytest.mark.parametrize(
    ("resource", "size", "mount", "price"),
    [
        ("magic-weapons", "huge", "", 200),
        ("improved-armor", "tiny", "", 1),
        ("siege-engines:3", "colossal", "", 45),
        ("mounts", "large", "3", 6),
        ("mounts", "medium", "1/2", 1),
    ],
)
def test_prices_scale_with_size_but_not_those_of_engines(resource, size, mount, price):
    assert Kit(STOCK.held("resource", resource), size, mount).price == price


@pytest.mark.parametrize(
    ("buildings", "armies", "fits"),
    [
        ({"barracks": 1}, [("medium", False)], True),
        ({"barracks": 1}, [("large", False)], False),
        ({"barracks": 1}, [("small", False), ("tiny", False)], False),
        ({"castle": 1, "watchtower": 1}, [("small", False), ("large", False)], True),
        ({"cathedral": 1}, [("medium", False)], False),
        ({"cathedral": 1, "barracks": 1}, [("medium", True), ("medium", False)], True),
        ({"garrison": 9}, [("gargantuan", False)], False),
    ],
)
def test_each_building_houses_one_army_in_reserve(buildings, armies, fits):
    assert has_room(buildings, armies) == fits
