"""The war council's pages: advice, the sandbox, and the search for a fair fight."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from battles.games.kingdom.council import comparisons
from battles.games.kingdom.council.forms import BalanceForm, SandboxForm
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import OddsView, precision
from battles.views.odds import no_content, odds_fragment, open_request
from campaigns.access import Seat, gm_view, member_view
from campaigns.web.pages import page
from rulesets.core.trials import Trial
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
    return odds_fragment(request, "advice", results, context | {"precision": results.all and precision(results.all)})


def _matchup_page(request: HttpRequest, form: SandboxForm | BalanceForm, template: str) -> HttpResponse:
    if getattr(request, "htmx", False):
        # An htmx request is a search among the armies, which sends only a part of the form.
        form.errors.clear()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, f"battles/council/{template}.html", {"form": form}, status)


@gm_view
def sandbox(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _matchup_page(request, SandboxForm(request.GET, seat.campaign), "sandbox")


@gm_view
def sandbox_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SandboxForm(request.GET, seat.campaign)
    if not form.is_valid():
        return no_content()
    results = odds_jobs.ask(seat.campaign, KINGDOM, [Trial(form.battle, of_fates=True)])
    return odds_fragment(
        request, "odds", results, {"reading": OddsView(KINGDOM, form.battle, results.odds[0], seat.viewer)}
    )


@gm_view
def balance(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _matchup_page(request, BalanceForm(request.GET, seat.campaign), "balance")


@gm_view
def balance_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = BalanceForm(request.GET, seat.campaign)
    if not form.is_valid():
        return no_content()
    results = odds_jobs.ask(seat.campaign, KINGDOM, [Trial(battle) for battle in form.ladder.values()])
    ladder = comparisons.rungs(form, results)
    label = results.all and precision(results.all, of_fates=False)
    verdicts = comparisons.verdicts(ladder, results)
    missing = results.all and not all(verdict.rung for verdict in verdicts)
    return odds_fragment(
        request,
        "ladder",
        results,
        {
            "ladder": ladder,
            "verdicts": verdicts,
            "missing": missing,
            "enemy": form.unit_types[form.cleaned_data["enemy"]],
            "enemy_side": form.enemy_side,
            "precision": label,
        },
    )
