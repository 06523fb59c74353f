"""A settlement's stats, what a building costs, the special buildings and magic items."""

import pytest

from rulesets.kingdom_building import losses, towns
from rulesets.kingdom_building.orders.kinds import Build, Demolish, EmptySlot, Repair, SellItem, Site, Upgrade
from rulesets.kingdom_building.state import Building, District, Item, Options
from rulesets.kingdom_building.stock import STOCK
from tests.rulesets.kingdom_building.realm import (
    FAIL,
    PASS,
    at,
    damaged,
    difference,
    event,
    modifier,
    order,
    phase,
    place,
    plains,
    realm,
    refusal,
    town,
)


def costs(kingdom, *orders):
    """Return the cost of each of these orders or buildings in turn, beyond any limit."""
    found = []
    for each in orders:
        kingdom = order(kingdom, Build("Ford", each) if isinstance(each, str) else each, overruled=True)
        found.append(kingdom.cost)
    return found


def on_lot(slug, lot):
    return Build("Ford", slug, Site(lot=lot))


def destroyed(building, *others):
    play = order(realm(building, *others)).play
    losses.destroy(play, "Ford", play.kingdom.towns[0].buildings[0], "event:vandals")
    return play.kingdom


def test_there_are_seventy_buildings_and_each_can_be_built_for_its_cost():
    assert [costs(realm(), slug)[0] for slug in STOCK.buildings] == [each.cost for each in STOCK.buildings.values()]
    assert (len(STOCK.buildings), sum(each.cost for each in STOCK.buildings.values())) == (70, 1547)


def test_a_building_gives_its_figures_and_its_unrest_once():
    built = order(realm(unrest=6), Build("Ford", "castle"))
    assert built.changes == {
        "economy": 2,
        "loyalty": 2,
        "stability": 2,
        "fame": 1,
        "defense": 8,
        "unrest": -4,
        "bp": -54,
    }
    assert order(built, Demolish("Ford", 1), overruled=True).kingdom.unrest == 2


@pytest.mark.parametrize(("slug", "unrest"), [("city-wall", -2), ("moat", -1), ("park", -2)])
def test_only_a_settlements_first_wall_or_moat_calms_it(slug, unrest):
    assert order(realm(unrest=9, hexes=plains(11)), *[Build("Ford", slug)] * 2).changes["unrest"] == unrest


def test_a_damaged_building_gives_only_its_lots_until_half_its_cost_is_paid():
    kingdom = realm(damaged("guildhall"))
    ford = kingdom.towns[0]
    assert (difference(realm(), kingdom), towns.population(kingdom, ford), towns.base_value(kingdom, ford)) == (
        {},
        500,
        0,
    )
    assert order(kingdom, Repair("Ford", 1)).changes == {
        "economy": 2,
        "loyalty": 2,
        "law": 1,
        "productivity": 2,
        "bp": -17,
    }
    assert "not damaged" in refusal(realm("inn"), Repair("Ford", 1))


@pytest.mark.parametrize(
    ("lots", "cap"), [(8, 1000), (9, 2000), (20, 2000), (21, 4000), (40, 4000), (41, 8000), (100, 8000), (101, 16_000)]
)
def test_population_caps_the_base_value_and_waterways_house_nobody(lots, cap):
    kingdom = realm(*["bank"] * lots, "waterway", "city-wall")
    assert (towns.population(kingdom, kingdom.towns[0]), towns.base_value(kingdom, kingdom.towns[0])) == (
        250 * lots,
        cap,
    )


def test_below_its_cap_the_base_value_is_the_buildings_sum():
    kingdom = realm("inn", "castle")
    assert towns.base_value(kingdom, kingdom.towns[0]) == 500


@pytest.mark.parametrize(("option", "paid"), [("one", [3, 6, 14]), ("each-type", [3, 6, 7])])
def test_a_building_gives_one_discount_or_one_for_each_type(option, paid):
    assert costs(realm("town-hall", options=Options(discounts=option)), "barracks", "barracks", "jail") == paid


def test_the_earliest_building_with_a_discount_left_gives_it():
    assert costs(realm("theater", "market"), "inn", "park", "shop") == [5, 4, 4]


def test_a_damaged_building_or_one_elsewhere_gives_no_discount():
    assert costs(realm(towns=(town(damaged("theater")), town("theater", name="Mill"))), "inn") == [10]


def test_an_upgrade_costs_the_difference_with_no_discount_and_is_a_new_building():
    result = order(realm(damaged("shrine"), "shrine", "cathedral", unrest=5), Upgrade("Ford", "temple"))
    assert (result.cost, result.kingdom.unrest, result.buildings) == (24, 3, ["shrine", "cathedral", "temple"])
    assert costs(result, "graveyard", "temple") == [2, 16]


def test_an_upgrade_needs_its_predecessor_undamaged():
    assert "nothing that can be upgraded" in refusal(realm(damaged("shrine")), Upgrade("Ford", "temple"))


def test_an_upgrade_grows_onto_free_lots_or_is_left_unplaced():
    def lots(*others):
        return order(realm(at("shrine", 0), *others), Upgrade("Ford", "temple")).kingdom.towns[0].buildings[-1].lots

    assert (lots(), lots(at("park", 1)), lots(at("park", 1), at("park", 6))) == ((0, 1), (0, 6), ())


def test_demolishing_costs_one_bp_and_leaves_no_rubble():
    assert costs(realm(at("bank", 0)), Demolish("Ford", 1), on_lot("bank", 0)) == [1, 28]


def test_each_destroyed_lot_gives_unrest_and_the_same_building_costs_half_there():
    ruined = destroyed(at("castle", 0))
    assert (ruined.unrest, costs(ruined, on_lot("castle", 0)), costs(ruined, on_lot("castle", 3))) == (4, [27], [54])


def test_other_buildings_on_rubble_share_a_quarter_of_its_cost_and_pay_at_least_one():
    built = (on_lot("inn", 0), on_lot("smithy", 1), on_lot("smithy", 6))
    assert costs(destroyed(at("castle", 0)), *built) == [10 - 9, 6 - 4, 6]


def test_the_rubble_of_a_listed_building_serves_any_lot_but_no_wall():
    assert costs(destroyed("castle"), "city-wall", on_lot("castle", 8), "castle") == [2, 27, 54]


def test_building_magic_takes_two_bp_off_once_a_turn():
    work = Build("Ford", "smithy", saving="magic")
    first = order(realm(hexes=plains(11)), work)
    assert (first.cost, "once a turn" in refusal(first, work), order(event(first), work).cost) == (4, True, 4)


@pytest.mark.parametrize(
    ("feature", "saving", "dice", "cost"),
    [("ruin", "ruin", {}, 14), ("ruin", "salvage", {"salvage": [3]}, 25), ("building", "standing", {}, 0)],
)
def test_a_ruin_or_a_standing_building_helps_once(feature, saving, dice, cost):
    work = Build("Ford", "bank", saving=saving)
    first = order(realm(hexes=(place("B2", features=(feature,)),)), work, **dice)
    assert (first.cost, "no ruin or standing building" in refusal(event(first), work)) == (cost, True)


@pytest.mark.parametrize(("cr", "loyalty"), [(3, 0), (4, 1), (11, 2)])
def test_a_menagerie_gives_a_quarter_of_its_creatures_cr(cr, loyalty):
    kingdom = realm(Building(0, "menagerie", creature_cr=cr), Building(0, "menagerie", creature_cr=20, damaged=True))
    assert difference(realm(), kingdom).get("loyalty", 0) == loyalty


def test_a_palace_tells_the_gm_of_its_second_special_edict():
    assert "second special edict" in STOCK.buildings["palace"].about.en


@pytest.mark.parametrize(("granaries", "stored"), [(0, 0), (1, 5), (2, 8)])
def test_a_granary_stores_five_bp_of_surplus(granaries, stored):
    kingdom = realm(*["granary"] * granaries, effects=modifier(consumption=-6))
    assert phase("upkeep", phase("upkeep", kingdom, stability=[PASS]), stability=[PASS]).kingdom.stored_food == stored


@pytest.mark.parametrize(
    ("treasury", "is_on", "after"), [(9, True, (2, 5)), (4, True, (0, 2)), (0, True, (-2, 0)), (4, False, (-3, 0))]
)
def test_a_granary_pays_only_what_the_treasury_cannot(treasury, is_on, after):
    kingdom = realm("granary", hexes=plains(6), treasury=treasury, stored_food=5, options=Options(granaries=is_on))
    result = phase("upkeep", kingdom, stability=[FAIL], unrest=[1]).kingdom
    assert (result.treasury, result.stored_food) == after


@pytest.mark.parametrize(("chance", "filled"), [([50, 50], [0, 0]), ([51, 1, 50], [1, 0]), ([51, 1, 100], [1, 1])])
def test_each_district_fills_one_empty_slot_on_51_or_more(chance, filled):
    ford = town("temple", Building(0, "shrine", 1), Building(0, "shrine", 2, damaged=True), districts=(District(),) * 3)
    result = phase("upkeep", realm(towns=(ford,)), stability=[PASS], chance=chance)
    assert [len(each.items) for each in result.kingdom.towns[0].buildings] == [*filled, 0]


def stocked():
    return realm(Building(0, "temple", items=(Item("minor", "minor", "Wand", 4500), Item("minor", "minor", "Ring"))))


def for_sale(result):
    return [item.name for item in result.kingdom.towns[0].buildings[0].items]


def test_a_full_slot_stays_full():
    assert for_sale(phase("upkeep", stocked(), stability=[PASS])) == ["Wand", "Ring"]


@pytest.mark.parametrize(("way", "cost"), [("sold", 0), ("bought", 3)])
def test_an_item_is_bought_by_someone_or_by_the_kingdom_at_2000_gp_a_bp(way, cost):
    result = order(stocked(), EmptySlot("Ford", 1, 0, way))
    assert (for_sale(result), result.cost) == (["Ring"], cost)


def test_an_economy_check_clears_a_slot_and_each_after_the_first_costs_economy():
    result = order(stocked(), *[EmptySlot("Ford", 1, 0, "cleared")] * 3, clearing=[FAIL, PASS, FAIL])
    assert (for_sale(result), result.changes) == (["Ring"], {"economy": -2})


def test_each_district_buys_one_item_up_to_the_base_value_at_8000_gp_a_bp():
    kingdom = realm(towns=(town(*["bank"] * 41, districts=(District(),) * 2),))
    sales = (SellItem("Ford", 8000), SellItem("Ford", 7999))
    assert order(kingdom, *sales).changes == {"bp": 1}
    assert "one item a turn" in refusal(kingdom, *sales, sales[0])
    assert "base value" in refusal(kingdom, SellItem("Ford", 8001))
    assert "from 4001" in refusal(kingdom, SellItem("Ford", 4000))
