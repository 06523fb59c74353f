"""Storming a town now, against waiting."""

from itertools import islice
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from armies.models import Siege
from battles.games.kingdom.setup import initial_state
from battles.models import OddsJob
from battles.odds import jobs as odds_jobs
from battles.odds.jobs import OddsResults
from kingdoms.sieges.battles import battle_for
from kingdoms.sieges.front import Front
from rulesets.core.odds import Odds
from rulesets.core.trials import Trial
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.battle.steps.siege import worn
from rulesets.kingdom.campaign import upkeep
from rulesets.kingdom.odds.matchups import soldiers_lost
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.kingdom.war.outlook import Outlook, weeks_ahead
from rulesets.kingdom.war.sieges import weekly_ration
from rulesets.kingdom.war.towns import tidy

WITHIN = 0.02
WEEKS_OF_HUNGER = (1, 4, 8)


class Wait(NamedTuple):
    """What waiting so many weeks comes to."""

    outlook: Outlook
    stores: float
    pay: int
    """What the besiegers cost meanwhile, in BP."""
    victory: float | None = None
    soldiers_lost: int = 0


def _outlooks(front: Front, siege: Siege) -> list[Outlook]:
    """Choose the weeks to show: now, soon, and once the town is hungry."""
    invested = front.investment(siege)
    fed = ceil(invested.town.stores / weekly_ration(invested, front.loaded.today.catalogue, front.rules))
    weeks = {0, 1, 3, *(fed + each for each in WEEKS_OF_HUNGER)}
    ahead = islice(weeks_ahead(front.loaded.today, invested, front.rules), max(weeks) + 1)
    return [each for each in ahead if each.weeks in weeks]


def _later(assault: Battle, outlook: Outlook, now: Outlook) -> Battle:
    later = assault.fork()
    for force in later.forces:
        force.hp = outlook.hp[force.key]
    battered = now.town.defense - outlook.town.defense
    later.fortifications = tuple(replace(fort, parts=worn(fort.parts, battered)) for fort in later.fortifications)
    return later


def _with_odds(wait: Wait, assault: Battle, side: str, odds: Odds | None) -> Wait:
    if not odds:
        return wait
    return wait._replace(victory=odds.win[side], soldiers_lost=soldiers_lost(assault, side, odds))


def ask(front: Front, siege: Siege) -> tuple[list[Wait], OddsResults]:
    """Start or prolong the odds of an assault after each wait. A town with no garrison needs none."""
    today = front.loaded.today
    besiegers = front.besiegers(siege)
    paid = (front.forces[army.key] for army in besiegers if army.faction.keeps_books)
    weekly = sum(upkeep.consumption(force, today.catalogue, today.date.day).value for force in paid)
    waits = [Wait(each, tidy(each.town.stores), weekly * each.weeks) for each in _outlooks(front, siege)]
    if not (garrison := front.garrison(siege.settlement)):
        return [wait._replace(victory=1) for wait in waits], OddsResults([], OddsJob.State.DONE)
    assault = initial_state(battle_for(front, siege.settlement, "assault", besiegers, garrison))
    trials = [Trial(_later(assault, wait.outlook, waits[0].outlook), within=WITHIN) for wait in waits]
    results = odds_jobs.ask(front.campaign, KINGDOM, trials)
    return [
        _with_odds(wait, assault, siege.faction.key, odds) for wait, odds in zip(waits, results.odds, strict=True)
    ], results
