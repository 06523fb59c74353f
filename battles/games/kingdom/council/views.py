"""The war council's advice."""

from django.http import HttpRequest, HttpResponse

from battles.games.kingdom.council import comparisons
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import precision
from battles.views.odds import no_content, odds_fragment, open_request
from campaigns.access import Seat, member_view
from rulesets.kingdom.battle import state
from rulesets.kingdom.odds.advice import advise
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.kingdom.war import missions
from rulesets.kingdom.war.missions import Stakes


@member_view
def advice(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    asked = open_request(seat, key, Battle.Shown.ADVICE)
    force = request.GET.get("army", "")
    if force not in asked.advisable or asked.state.stage == "nerve":
        return no_content()
    advised = advise(asked.state, asked.state.force(force), asked.orders)
    results = odds_jobs.ask(seat.campaign, KINGDOM, advised.trials, battle=asked.battle)
    context = {field: comparisons.advice_rows(advised, results, field) for field in ("strategy", "tactic")}
    return odds_fragment(
        request, "battles/council/advice.html", results, context | {"precision": results.all and precision(results.all)}
    )


def odds_of_mission(
    request: HttpRequest, seat: Seat, field: state.Battle, stakes: Stakes, side: str, battle: Battle | None = None
) -> HttpResponse:
    """Answer with a side's chance to win the battle after a mission's success, and after its failure."""
    results = odds_jobs.ask(seat.campaign, KINGDOM, missions.trials(field, stakes), battle=battle)
    won, lost = (each.win.get(side, 0) if each else None for each in results.odds)
    stakes_stores = any(stake.kind == "stores" for stake in (*stakes.won, *stakes.lost))
    context = {"won": won, "lost": lost, "stakes_stores": stakes_stores}
    return odds_fragment(request, "war/mission_odds.html", results, context)
