"""Simulates the rules of war with stakes: how long towns hold out, and what a season's war costs a barony.

Run it with `python -m benchmarks.war`. It needs no database, and its dice are seeded.
"""

from collections import defaultdict
from random import Random
from statistics import mean, quantiles

from rulesets.core.calendar import DAYS_A_WEEK, Date
from rulesets.core.dice import SimulationDice
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.periods import periods_of_weeks
from rulesets.kingdom.army import sheet as army_sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay, Realm, Upkeep
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.options import HOUSE_RULES
from rulesets.kingdom.war import levies, sieges
from rulesets.kingdom.war.manpower import toll_of
from rulesets.kingdom.war.settings import ALL_ON
from rulesets.kingdom.war.towns import WalledTown, usual_stores
from rulesets.kingdom_building import sheet, state, turn
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.stock import STOCK as BUILDINGS
from rulesets.kingdom_building.tables import ROLES, SCORES

RUNS = 2000
TURNS = 3
WEEKS_A_TURN = 4
MARGIN = -5
"""The barony's scores less its Control DC, at which a check passes 4 times in 5."""
TOWNS: dict[str, tuple[dict[str, int], bool]] = {
    "No granary": ({}, False),
    "A granary": ({"granary": 1}, False),
    "Three granaries": ({"granary": 3}, False),
    "Three granaries, by water": ({"granary": 3}, True),
}
HOLDERS = {"A faction's garrison": None, "Stability = DC - 5": -5, "DC + 10": 10, "DC + 30": 30}


def _force(key: str, army: Army) -> CampaignArmy:
    return CampaignArmy(key, army, Upkeep(army_sheet.hp_max(army)))


def weeks_held(buildings: dict[str, int], has_water: bool, margin: int | None, today: CampaignDay) -> int:
    """Play one siege, and return the week in which the town offers to surrender."""
    bonus = Total((Modifier("stability", margin or 0),))
    realm = None if margin is None else Realm("crown", bonus, bonus, 0)
    town = WalledTown("town", "Town", "crown", 4000, usual_stores(buildings, ALL_ON), has_water, realm=realm)
    host, guard = _force("host", Army("Host", "huge", "1", 10)), _force("guard", Army("Guard", "large", "1", 10))
    siege = sieges.Investment(town, "horde", [host], [guard])
    while not siege.gives_in:
        today.events.clear()
        sieges.pass_week(today, siege, ALL_ON)
    return siege.weeks


def print_sieges() -> None:
    today = CampaignDay(Date(DAYS_A_WEEK - 1, periods_of_weeks(WEEKS_A_TURN, [])), [], STOCK, HOUSE_RULES)
    today.dice = SimulationDice(random=Random(1))
    print(f"Weeks until a town offers to surrender: median (5% to 95%) of {RUNS} sieges")
    for name, (buildings, has_water) in TOWNS.items():
        cells = []
        for holder, margin in HOLDERS.items():
            cuts = quantiles([weeks_held(buildings, has_water, margin, today) for _run in range(RUNS)], n=20)
            cells.append(f"{holder}: {cuts[9]:.0f} ({cuts[0]:.0f} to {cuts[18]:.0f})")
        print(f"  {name:26}", " | ".join(cells))


def barony() -> state.Kingdom:
    """Build a barony of 15 hexes and a town of 5,000, which feeds itself, has two mines and 30 BP."""
    slugs = ["barracks", "granary", *["house"] * 18]
    town = state.Town(
        "town", "Town", "h0", buildings=tuple(state.Building(*each) for each in enumerate(slugs, 1)), last_id=20
    )
    works = [(), *[("farm",)] * 8, *[("mine",)] * 2, *[()] * 4]
    kingdom = state.Kingdom(
        BUILDINGS,
        treasury=30,
        leaders=tuple(state.Leader(role, role, role) for role in ROLES if role != "viceroy"),
        hexes=tuple(state.Hex(f"h{number}", "hills", improvements=each) for number, each in enumerate(works)),
        towns=(town,),
        capital=town.key,
        war=ALL_ON,
    )
    wanted = sheet.total(kingdom, "control_dc").value + MARGIN
    kingdom.effects = (state.Effect("typed", {score: wanted - sheet.total(kingdom, score).value for score in SCORES}),)
    return kingdom


def season(sizes: tuple[str, ...], engines: int, dice: SimulationDice) -> dict[str, float]:
    """Play three turns: a levy in each until all are raised, their pay, and a battle that takes half their hp."""
    play = Play(barony(), dice, unwatched=True)
    kingdom = play.kingdom
    fielded: list[tuple[Army, int]] = []
    spent = 0
    for number in range(TURNS):
        turn.open_turn(kingdom)
        turn.play_unattended(play, ())
        kingdom = play.kingdom
        if number < len(sizes):
            army = Army(
                "Levy",
                sizes[number],
                "1",
                10,
                resources=(f"siege-engines:{engines}",) if engines and not number else (),
            )
            terms = levies.levy_terms(army, {"barracks"}, sheet.manpower(kingdom), STOCK, ALL_ON)
            kingdom.manpower_used = terms.after.used
            kingdom.unrest += terms.unrest
            fielded.append((army, number * WEEKS_A_TURN + terms.weeks))
            kingdom.treasury -= terms.price
            spent += terms.price
        weeks = range(number * WEEKS_A_TURN, (number + 1) * WEEKS_A_TURN)
        pay = sum(
            army_sheet.total(army, STOCK, "consumption").value for army, out in fielded for week in weeks if week >= out
        )
        kingdom.treasury -= pay
        spent += pay
    for army, _out in fielded:
        full = army_sheet.hp_max(army)
        kingdom.manpower_used += toll_of(army, full, full // 2, ALL_ON, has_captor=False).dead
    return {
        "spent": spent,
        "treasury": kingdom.treasury,
        "% in debt": 100 * (kingdom.treasury < 0),
        "Unrest": kingdom.unrest,
        "Economy": sheet.manpower(kingdom).economy(ALL_ON),
    }


def print_seasons() -> None:
    print(f"A barony with a manpower of {sheet.manpower(barony()).total}, after {TURNS} turns: means of {RUNS}")
    wars = {
        "Peace": ((), 0),
        "200 and 200": (("large", "large"), 0),
        "200 and 200, an engine": (("large", "large"), 1),
        "500 and 200": (("huge", "large"), 0),
        "2,000, overruled": (("colossal",), 0),
    }
    for name, (sizes, engines) in wars.items():
        dice = SimulationDice(random=Random(2))
        figures = defaultdict(list)
        for _run in range(RUNS):
            for figure, value in season(sizes, engines, dice).items():
                figures[figure].append(value)
        print(f"  {name:26}", " | ".join(f"{figure} {mean(values):.1f}" for figure, values in figures.items()))


if __name__ == "__main__":
    print_sieges()
    print_seasons()
