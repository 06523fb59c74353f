"""The war council's advice."""

from django.http import HttpRequest, HttpResponse

from battles.games.kingdom.council import comparisons
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import precision
from battles.views.odds import no_content, odds_fragment, open_request
from campaigns.access import Seat, member_view
from rulesets.kingdom.odds.advice import advise
from rulesets.kingdom.ruleset import KINGDOM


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
