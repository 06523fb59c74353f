"""The war council's pages. Each set of figures is a fragment that asks again until its job is done."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from battles.engine import drafts, participants
from battles.games.kingdom import setup
from battles.games.kingdom.council import commanding, comparisons
from battles.games.kingdom.council.forms import BalanceForm, CouncilForm, SandboxForm
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import OddsView, precision
from battles.odds.jobs import OddsResults
from battles.views.board import show_board
from campaigns.access import Seat, gm_view, member_view
from campaigns.web.pages import page
from rulesets.core.interface import Answers
from rulesets.core.text import Refusal
from rulesets.core.trials import Trial
from rulesets.core.visibility import ORDERS, SecretTag, Viewer
from rulesets.kingdom.odds.advice import advise
from rulesets.kingdom.ruleset import KINGDOM


def _figures(request: HttpRequest, template: str, results: OddsResults, context: dict[str, Any]) -> HttpResponse:
    response = page(request, f"battles/council/{template}.html", context | {"results": results})
    if results.is_working:
        response["X-Working"] = "1"
    return response


def _nothing() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


class OddsRequest(NamedTuple):
    battle: Battle
    viewer: Viewer
    state: Any = None
    """None where there is nothing to work out."""
    orders: Answers = {}
    """Those on the cards that the viewer may know."""

    @property
    def advisable(self) -> dict[str, Any]:
        fighting = self.state.fighting if self.state else ()
        return {force.key: force for force in fighting if self.viewer.commands(force.key)}


def _open(seat: Seat, key: str, needed: int) -> OddsRequest:
    battle = participants.find(seat, key)
    if not seat.is_gm and battle.odds_shown < needed:
        raise PermissionDenied
    if battle.ruleset != KINGDOM.name:
        return OddsRequest(battle, seat.viewer)
    if battle.status == Battle.Status.DRAFT:
        with suppress(Refusal):
            return OddsRequest(battle, seat.viewer, setup.initial_state(battle))
        return OddsRequest(battle, seat.viewer)
    snapshot = battle.snapshot()
    viewer = participants.viewer_in(battle, snapshot.state, seat.viewer)
    if not snapshot.pending:
        return OddsRequest(battle, viewer)
    drafted = drafts.answers(battle, snapshot.pending)
    known = {force: given for force, given in drafted.items() if given and viewer.sees(SecretTag(force, ORDERS))}
    return OddsRequest(battle, viewer, snapshot.state, known if KINGDOM.allows(snapshot.state, known) else {})


@member_view
def odds(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle, viewer, state, orders = _open(seat, key, Battle.Shown.ODDS)
    if not state:
        return _nothing()
    results = odds_jobs.ask(seat.campaign, KINGDOM, [Trial(state, orders, of_fates=True)], battle=battle)
    reading = OddsView(KINGDOM, state, results.odds[0], viewer)
    return _figures(request, "odds", results, {"reading": reading, "has_orders": bool(orders)})


@member_view
def advice(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sitting = _open(seat, key, Battle.Shown.ADVICE)
    force = sitting.advisable.get(request.GET.get("army", ""))
    if not force or sitting.state.stage == "nerve":
        return _nothing()
    advised = advise(sitting.state, force, sitting.orders)
    results = odds_jobs.ask(seat.campaign, KINGDOM, advised.trials, battle=sitting.battle)
    context = {field: comparisons.advice_rows(advised, results, field) for field in ("strategy", "tactic")}
    return _figures(request, "advice", results, context | {"precision": results.all and precision(results.all)})


@member_view
def council(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    sitting = _open(seat, key, Battle.Shown.ADVICE)
    battle, forces = sitting.battle, sitting.advisable
    context = {"battle": battle, "forces": forces.values(), "force": next(iter(forces.values()), None)}
    if not seat.is_gm:
        if request.method == "POST":
            raise PermissionDenied
        return page(request, "battles/council/dialog.html", context)
    played = seat.fog.players_by_force()
    unplayed = {name: force.army.name for name, force in forces.items() if battle.forces.get(name, name) not in played}
    form = CouncilForm(request.POST or None, battle, unplayed)
    if not form.is_valid():
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        return page(request, "battles/council/dialog.html", context | {"form": form}, status)
    commanding.set_council(seat=seat, battle=battle, **form.cleaned_data)
    return show_board(request, seat, key)


def _imagined(request: HttpRequest, form: SandboxForm | BalanceForm, template: str) -> HttpResponse:
    if getattr(request, "htmx", False):
        # It is a search among the armies, which sends only a part of the form.
        form.errors.clear()
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, f"battles/council/{template}.html", {"form": form}, status)


@gm_view
def sandbox(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _imagined(request, SandboxForm(request.GET, seat.campaign), "sandbox")


@gm_view
def sandbox_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = SandboxForm(request.GET, seat.campaign)
    if not form.is_valid():
        return _nothing()
    results = odds_jobs.ask(seat.campaign, KINGDOM, [Trial(form.battle, of_fates=True)])
    return _figures(request, "odds", results, {"reading": OddsView(KINGDOM, form.battle, results.odds[0], seat.viewer)})


@gm_view
def balance(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _imagined(request, BalanceForm(request.GET, seat.campaign), "balance")


@gm_view
def balance_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = BalanceForm(request.GET, seat.campaign)
    if not form.is_valid():
        return _nothing()
    results = odds_jobs.ask(seat.campaign, KINGDOM, [Trial(battle) for battle in form.ladder.values()])
    ladder, label = comparisons.rungs(form, results), results.all and precision(results.all, of_fates=False)
    verdicts = comparisons.verdicts(ladder, results)
    missing = results.all and not all(verdict.rung for verdict in verdicts)
    return _figures(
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
