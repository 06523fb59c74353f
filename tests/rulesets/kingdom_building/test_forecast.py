from rulesets.kingdom_building import forecast
from rulesets.kingdom_building.orders.kinds import Build, Muster
from rulesets.kingdom_building.state import Turn
from tests.rulesets.kingdom_building.realm import modifier, plains, realm


def spent(kingdom, plan, army_pay):
    """Return how much lower the treasury ends each turn than with no plan and no armies, under the same dice."""
    idle = forecast.run(kingdom, [], [0] * len(army_pay), 1)
    return [had - has for (had, _), (has, _) in zip(idle, forecast.run(kingdom, plan, army_pay, 1), strict=True)]


def calm(**fields):
    return realm(effects=modifier(economy=40, stability=40), **fields)


def test_a_future_is_the_same_for_its_number_and_leaves_the_kingdom_alone():
    kingdom = realm("house")
    one, same, other = (forecast.run(kingdom, [(Build("Ford", "bank"), False)], [0] * 12, each) for each in (1, 1, 2))
    assert (one == same != other, len(one), kingdom) == (True, 12, realm("house"))


def test_armies_are_paid_before_each_turn_but_one_that_is_open():
    assert spent(calm(), [], [5, 5, 7]) == [5, 10, 17]
    assert spent(calm(turn=Turn(3, "income")), [], [5, 5, 7]) == [0, 5, 12]


def test_a_plan_is_paid_once_and_what_is_over_the_limit_waits():
    plan = [(Build("Ford", "city-wall"), False)] * 2 + [(Muster(9, is_new=True), False)]
    assert spent(calm(), plan, [0, 0, 0]) == [2 + 9, 4 + 9, 4 + 9]


def test_the_bands_are_percentiles_and_the_risks_count_any_turn():
    runs = [[(number - 10, number % 25), (number, 0)] for number in range(100)]
    found = forecast.summarize(runs)
    assert (found.treasury, found.unrest[1]) == ([(0, 15, 40, 65, 80), (10, 25, 50, 75, 90)], (0,) * 5)
    assert (found.runs, found.debt, found.anarchy) == (100, 0.1, 0.2)


def test_a_kingdom_with_no_leaders_and_no_money_is_sure_to_fail_and_a_sound_one_is_not():
    def risks(kingdom):
        found = forecast.summarize([forecast.run(kingdom, [], [0] * 12, number) for number in range(10)])
        return found.debt, found.anarchy

    assert risks(realm(leaders=(), treasury=0, hexes=plains(5))) == (1, 1)
    assert risks(realm(effects=modifier(economy=40, loyalty=40, stability=40))) == (0, 0)
