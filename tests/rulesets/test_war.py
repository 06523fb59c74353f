"""The rules of war with stakes: the page's example, and each of its numbers and tables."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from rulesets.core.calendar import Date
from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.periods import periods_of_weeks
from rulesets.core.sides import Side
from rulesets.core.text import ENGLISH, Refusal
from rulesets.core.trials import compute_odds
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import Adjustment, Army, Commander
from rulesets.kingdom.battle import rounds
from rulesets.kingdom.battle.commands import Deploy, Fight, SetPhase, SettleMission, Stake
from rulesets.kingdom.battle.state import Battle, Force, Fortification, Work
from rulesets.kingdom.campaign import recovery, upkeep
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay, Realm, Upkeep
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.options import HOUSE_RULES
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.kingdom.war import conquest, levies, manpower, missions, outlook, sieges, towns
from rulesets.kingdom.war.manpower import Manpower, Toll
from rulesets.kingdom.war.settings import ALL_ON, SECTIONS, WarRules, check_rules
from rulesets.kingdom_building import sheet as kingdom_sheet
from rulesets.kingdom_building import state, wartime
from rulesets.kingdom_building.files.writing import report
from rulesets.kingdom_building.stock import STOCK as BUILDINGS

RULES = ALL_ON
WALLS = (Work("walls", 4), Work("moat", 1), Work("stone", 2))


def troops(size="medium", cr="1", **more):
    return Army("Troops", size, cr, 10, **more)


def force(key, army=None, realm=None, **more):
    army = army or troops("large")
    return CampaignArmy(key, army, Upkeep(sheet.hp_max(army)), realm, True, **more)


def realm(bonus=10, treasury=100):
    return Realm("crown", *[Total((Modifier("stability", bonus),))] * 2, 20, treasury)


def day(*forces, number=6, **rolls):
    """A week's last day. Each roll is given as `purpose=(who, value, ...)`."""
    known = [
        Roll(Die(who, purpose, place, 4 if purpose == "bombard" else 20), value, True)
        for purpose, (who, *values) in rolls.items()
        for place, value in enumerate(values)
    ]
    return CampaignDay(
        Date(number, periods_of_weeks(4, [])), list(forces), STOCK, HOUSE_RULES, Dice(known, random=Random(1))
    )


def besieged(*, stores=4, garrison=(), besiegers=None, **town):
    walled = towns.WalledTown("town", "Town", "crown", 2000, stores, works=WALLS, **town)
    return sieges.Investment(walled, "horde", besiegers or [force("host")], list(garrison))


def example_kingdom(**more):
    """40 hexes, of which 3 hold towns with 9,000 people in all."""
    houses = tuple(state.Building(number, "house") for number in range(1, 13))
    settled = tuple(state.Town(f"t{n}", f"T{n}", f"h{n}", buildings=houses, last_id=12) for n in range(3))
    return state.Kingdom(BUILDINGS, hexes=tuple(state.Hex(f"h{n}") for n in range(40)), towns=settled, **more)


def test_the_example():
    kingdom = example_kingdom()
    assert (report(kingdom)["population"], report(kingdom)["manpower"]) == (18_250, 912)
    huge = troops("huge")
    first = levies.levy_terms(huge, {}, kingdom_sheet.manpower(kingdom), STOCK, RULES)
    assert (first.soldiers, first.price, first.weeks, first.unrest, first.objections) == (500, 5, 3, 0, ())
    assert levies.levy_terms(huge, {"barracks": 1}, first.before, STOCK, RULES).weeks == 2
    second = levies.levy_terms(huge, {}, first.after, STOCK, RULES)
    assert (second.after.used, second.unrest, second.after.economy(RULES)) == (1000, 1, 0)


def test_every_number_is_a_setting_and_every_switch_starts_off():
    listed = {*SECTIONS, *(name for section in SECTIONS.values() for name in section.numbers)}
    assert listed == set(WarRules.__struct_fields__)
    assert not WarRules().is_on
    check_rules(WarRules())
    with pytest.raises(Refusal):
        check_rules(WarRules(defeat_dead_percent=80))


@pytest.mark.parametrize(
    ("army", "used"),
    [
        (troops(cr="1/3"), 100),
        (troops(cr="1"), 100),
        (troops(cr="2"), 200),
        (troops("large", "4"), 800),
        (Army("Typed", "large", adjustments=(Adjustment("acr", 5), Adjustment("hp_max", 20))), 600),
    ],
)
def test_a_soldier_of_cr_2_or_more_uses_that_much_manpower(army, used):
    assert manpower.manpower_of(army) == used


@pytest.mark.parametrize(
    ("buildings", "cr", "weeks"),
    [((), 1, 5), (("barracks",), 2, 3), (("garrison",), 3, 3), (("military-academy",), 4, 5)],
)
def test_buildings_raise_a_levys_cr_and_shorten_its_muster(buildings, cr, weeks):
    plenty = Manpower(10**6, 10**5)
    assert levies.levy_terms(troops("gargantuan", str(cr)), buildings, plenty, STOCK, RULES).weeks == weeks
    assert not levies.levy_terms(troops(cr=str(cr)), buildings, plenty, STOCK, RULES).objections
    [objection] = levies.levy_terms(troops(cr=str(cr + 1)), buildings, plenty, STOCK, RULES).objections
    assert f"trains CR {cr} at most" in ENGLISH.translate(objection)


def test_a_levy_costs_at_least_1_and_its_resources_and_takes_a_week():
    terms = levies.levy_terms(troops("tiny", resources=("siege-engines:1",)), (), Manpower(9999, 500), STOCK, RULES)
    assert (terms.price, terms.weeks) == (16, 1)


@pytest.mark.parametrize(("used", "economy"), [(912, 0), (1094, 0), (1095, -1), (1824, -5)])
def test_economy_falls_by_1_for_each_full_fifth_over(used, economy):
    assert (
        kingdom_sheet.total(example_kingdom(manpower_used=used), "economy").value
        - kingdom_sheet.total(example_kingdom(), "economy").value
        == economy
    )


def test_beyond_twice_the_manpower_the_gm_must_overrule():
    assert not levies.beyond_limit(Manpower(0, 912, 1824), RULES)
    assert levies.beyond_limit(Manpower(0, 912, 1000, 800, 25), RULES)


@pytest.mark.parametrize(("roll", "status", "ready_on"), [(10, "ready", 7), (9, "mustering", 14)])
def test_a_loyalty_check_brings_a_levy_out_or_adds_a_week(roll, status, ready_on):
    levy = levies.Levy(force("levy", realm=realm()), 7)
    levy.force.now.status = "mustering"
    levies.muster(day(number=5, muster=("levy", 20)), [levy])
    assert levy.force.now.status == "mustering"
    levies.muster(day(muster=("levy", roll)), [levy])
    assert (levy.force.now.status, levy.ready_on) == (status, ready_on)


def test_mercenaries_use_their_advance_then_cost_double_and_leave_unpaid():
    company = force("company", troops(cr="4"), realm(treasury=4), is_mercenary=True, pay_rate=2)
    company.now.weeks_prepaid = 4
    today = day(company, number=0)
    assert upkeep.forecast(today, company.realm, 0, 6).balances == [4, 4, 4, 4, 0, -4]
    kinds = [event.kind for _date, events in upkeep.preview_days(today, 42) for event in events]
    assert kinds == [*["prepaid"] * 4, "paid", "unpaid", "deserted"]
    assert company.realm.treasury == 0


@pytest.mark.parametrize(
    ("before", "after", "has_captor", "toll"),
    [
        (16, 8, True, Toll(100, 25)),
        (8, 16, True, Toll(0, 0)),
        (16, 0, True, Toll(200, 100, 50)),
        (16, 0, False, Toll(200, 100, 0)),
    ],
)
def test_casualties(before, after, has_captor, toll):
    assert manpower.toll_of(troops("large"), before, after, RULES, has_captor=has_captor) == toll


def test_a_siege_needs_1_for_every_20_inhabitants_and_the_garrisons_strength():
    siege = besieged()
    assert sieges.strength_needed(siege, RULES) == 100
    siege.besiegers[0].now.hp = 8
    assert not sieges.is_too_weak(siege, RULES)
    siege.garrison = [force("guard", troops(cr="2"))]
    assert sieges.is_too_weak(siege, RULES)


@pytest.mark.parametrize(
    ("buildings", "weeks"), [({}, 4), ({"granary": 1}, 8), ({"cistern": 2}, 6), ({"granary": 3, "cistern": 1}, 16)]
)
def test_stores(buildings, weeks):
    assert towns.usual_stores(buildings, RULES) == weeks


@pytest.mark.parametrize(("abilities", "left"), [((), 3.5), (("flight",), 3), (("aquatic",), 3), (("amphibious",), 3)])
def test_a_water_border_halves_the_rate_unless_a_besieger_swims_or_flies(abilities, left):
    siege = besieged(has_water=True, besiegers=[force("host", troops("large", abilities=abilities))])
    sieges.pass_week(day(), siege, RULES)
    assert siege.town.stores == left


def test_engines_take_defense_from_the_outside_in_but_never_the_moat():
    siege = besieged(besiegers=[force("host", troops("large", resources=("siege-engines:2",)))])
    sieges.pass_week(day(bombard=("host", 4, 1)), siege, RULES)
    assert [work.defense for work in towns.worn(WALLS, siege.town.damage)] == [0, 1, 1]
    sieges.pass_week(day(bombard=("host", 4, 4)), siege, RULES)
    assert (siege.town.defense, siege.town.damage) == (1, 6)


def test_the_last_week_of_stores_still_feeds_and_then_hunger_bites():
    guard = force("guard", realm=realm())
    siege = besieged(stores=1, garrison=[guard], realm=realm())
    sieges.pass_week(day(), siege, RULES)
    assert (siege.hunger, guard.now.hp) == (0, 16)
    for week, (roll, gives_in) in enumerate([(12, False), (14, False), (15, True)], 1):
        sieges.pass_week(day(hunger=("town", roll)), siege, RULES)
        assert (siege.hunger, guard.now.hp, siege.gives_in) == (week, 16 - 3 * week, gives_in)


def test_hunger_never_takes_the_last_hp_and_stops_healing():
    guard = force("guard", is_starving=True)
    guard.now.hp = 2
    sieges.pass_week(today := day(guard), besieged(stores=0, garrison=[guard]), RULES)
    recovery.recover(today)
    assert guard.now.hp == 1


@pytest.mark.parametrize(("roll", "gives_in"), [(9, False), (8, True)])
def test_a_faction_rolls_its_best_garrisons_morale_against_dc_10(roll, gives_in):
    brave = force("brave")
    brave.now.morale = 3
    siege = besieged(stores=0, garrison=[force("meek"), brave])
    sieges.pass_week(day(hunger=("town", roll)), siege, RULES)
    assert siege.gives_in == gives_in


def test_a_town_with_neither_gives_in_as_soon_as_it_is_hungry():
    sieges.pass_week(day(), siege := besieged(stores=0), RULES)
    assert siege.gives_in


@pytest.mark.parametrize(("roll", "abilities", "is_sick"), [(1, (), True), (2, (), False), (1, ("undead",), False)])
def test_besiegers_catch_a_disease_on_a_1(roll, abilities, is_sick):
    siege = besieged(besiegers=[force("host", troops("large", abilities=abilities))])
    sieges.pass_week(day(camp=("host", roll)), siege, RULES)
    assert siege.besiegers[0].now.infected == is_sick


@pytest.mark.parametrize(("treasury", "damage", "left"), [(5, 2, 4), (0, 3, 0)])
def test_a_week_of_peace_repairs_a_point_for_1_bp_and_brings_a_week_of_stores(treasury, damage, left):
    town = besieged(damage=3, eaten=2, realm=realm(treasury=treasury)).town
    sieges.recover(day(), [town], RULES)
    assert (town.damage, town.stores, town.realm.treasury) == (damage, 3, left)


def test_the_outlook_agrees_with_sieges_that_are_played():
    def start():
        host = force("host", troops("large", resources=("siege-engines:1",)))
        return besieged(stores=2, besiegers=[host], garrison=[force("guard", troops())], realm=realm(16))

    likely = next(islice(outlook.weeks_ahead(day(), start(), RULES), 5, None))
    today = day()
    offers = 0
    for _siege in range(2000):
        siege = start()
        while siege.weeks < 5 and not siege.gives_in:
            sieges.pass_week(today, siege, RULES)
        offers += siege.gives_in
    assert offers / 2000 == pytest.approx(likely.surrender, abs=0.03)
    assert likely.surrender == pytest.approx(1 - 0.75 * 0.65 * 0.55)


@pytest.mark.parametrize(
    ("fate", "spoils"),
    [
        ("occupy", (0, 0, 4)),
        ("sack", (23, 1, 2)),
        ("sack-and-occupy", (23, 1, 6)),
        ("raze", (0, 3, 10)),
        ("leave", (0, 0, 0)),
    ],
)
def test_taking_a_town(fate, spoils):
    assert conquest.spoils_of(conquest.TOWN_FATES[fate], 239, 14, None, RULES) == spoils


def test_a_town_is_worth_sacking_once_in_12_turns_and_razing_gives_unrest_by_the_lot():
    assert [conquest.spoils_of(conquest.TOWN_FATES["sack"], 100, 1, turns, RULES).loot for turns in (11, 12)] == [0, 10]
    assert conquest.spoils_of(conquest.TOWN_FATES["raze"], 100, 3, None, RULES).losers_unrest == 3


def test_breaches_and_pillage():
    assert [conquest.breach(lost, 2, RULES) for lost in (3, 9)] == [3, 4]
    assert [conquest.pillage_loot(cost, RULES) for cost in (2, 12)] == [1, 3]


def test_a_besieged_town_keeps_its_share_of_the_taxes():
    assert wartime.taxes_lost(example_kingdom(besieged=("t0",)), 18) == 3


def field():
    def placed(key, side, army, **more):
        return Force(key, side, replace(army, name=key), sheet.hp_max(army), **more)

    led = troops("large", resources=("siege-engines:2",), abilities=("rage",), commander=Commander("Varzug"))
    forces = [
        placed("ours", "a", troops("huge")),
        placed("van", "b", led, fortification="Town"),
        placed("rear", "b", troops()),
    ]
    return Battle((Side("a", "A"), Side("b", "B")), forces, STOCK, fortifications=(Fortification("Town", WALLS),))


def after(*stakes, battle=None):
    return rounds.apply(battle or field(), SettleMission("Raid", True, stakes), Dice())[0]


@pytest.mark.parametrize(
    ("stake", "read", "value"),
    [
        (
            Stake("om", side="b", amount=-2),
            lambda b: [(r.name, r.side, r.amount) for r in b.rulings],
            [("Raid", "b", -2)],
        ),
        (Stake("loses", "van", entry="resource:siege-engines"), lambda b: b.force("van").army.resources, ()),
        (Stake("loses", side="b", entry="ability:rage"), lambda b: b.force("van").army.abilities, ()),
        (Stake("hp", "van", amount=-99), lambda b: b.force("van").hp, 1),
        (Stake("morale", side="b", amount=-9), lambda b: [f.army.morale for f in b.forces], [0, -4, -4]),
        (Stake("absent", "van"), lambda b: b.force("van").army.commander, None),
        (Stake("defense", amount=-5), lambda b: [part.defense for part in b.fortifications[0].parts], [0, 1, 1]),
        (Stake("ambush", side="a"), lambda b: b.force("ours").conditions, ("ambush",)),
        (Stake("heroics", side="a", amount=4), lambda b: b.force("ours").conditions, ("heroics:4",)),
        (Stake("never", "rear"), lambda b: b.force("rear").status, "withdrawn"),
        (Stake("never", side="b"), lambda b: b.winner, "a"),
    ],
)
def test_each_stake(stake, read, value):
    assert read(after(stake)) == value


def test_a_late_army_takes_the_field_in_its_round_and_the_odds_count_it():
    battle = rounds.apply(after(Stake("arrives", "van", amount=3)), Deploy(), Dice())[0]
    battle = rounds.apply(battle, SetPhase("ranged"), Dice())[0]
    present = []
    for _round in range(2):
        present.append(battle.force("van").fighting)
        battle = rounds.apply(rounds.apply(battle, SetPhase("ranged"), Dice())[0], Fight(), Dice())[0]
    assert (present, battle.round, battle.force("van").fighting) == ([False, False], 3, True)
    stakes = (Stake("arrives", "van", amount=1), Stake("arrives", "van", amount=2), Stake("never", "van"))
    now, late, never = (compute_odds(KINGDOM, after(stake), target=0.04).win["a"] for stake in stakes)
    assert now < late <= never


def test_each_ready_made_mission_helps_when_it_is_won():
    offered = missions.ready_made(field(), "a", in_siege=True)
    assert offered.keys() == missions.READY_MADE.keys()
    for slug in offered.keys() - {"stores", "pass"}:
        won, lost = (
            compute_odds(KINGDOM, trial.state, target=0.02).win["a"]
            for trial in missions.trials(field(), offered[slug])
        )
        assert won > lost, slug
