"""The war council's pages. Each set of figures is a fragment that asks again until its study is done."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from battles import company
from battles.council import commanding, studies, tables
from battles.council.forms import BalanceForm, CouncilForm, SandboxForm
from battles.council.reading import Reading, precision
from battles.council.studies import Findings
from battles.kingdom import setup
from battles.models import Battle
from battles.views.board import show_board
from campaigns.access import Seat, gm_view, member_view
from campaigns.pages import page
from rulesets.kingdom.council.advice import advise
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.secrets import Reader
from rulesets.trials import Trial
from rulesets.words import Refusal


def _figures(request: HttpRequest, template: str, findings: Findings, context: dict[str, Any]) -> HttpResponse:
    response = page(request, f"battles/council/{template}.html", context | {"findings": findings})
    if findings.is_working:
        response["X-Working"] = "1"
    return response


def _nothing() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


def _open(seat: Seat, key: str, needed: int) -> tuple[Battle, Any, Reader]:
    """The state is None where there is nothing to work out."""
    battle = company.find(seat, key)
    if not seat.is_gm and battle.odds_shown < needed:
        raise PermissionDenied
    try:
        state = setup.lay_out(battle) if battle.status == Battle.Status.DRAFT else battle.state()
    except Refusal:
        return battle, None, seat.reader
    return battle, None if battle.rules.outcome(state) else state, company.reader_in(battle, state, seat.reader)


def _advisable(state: Any, reader: Reader) -> dict[str, Any]:
    return {force.key: force for force in (state.fighting if state else ()) if reader.commands(force.key)}


@member_view
def odds(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle, state, reader = _open(seat, key, Battle.Shown.ODDS)
    if not state:
        return _nothing()
    findings = studies.ask(seat.campaign, battle.rules, [Trial(state, of_fates=True)], battle=battle)
    return _figures(request, "odds", findings, {"reading": Reading(battle.rules, state, findings.odds[0], reader)})


@member_view
def advice(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle, state, reader = _open(seat, key, Battle.Shown.ADVICE)
    force = _advisable(state, reader).get(request.GET.get("army", ""))
    if not force or state.stage == "nerve":
        return _nothing()
    advised = advise(state, force)
    findings = studies.ask(seat.campaign, battle.rules, advised.trials, battle=battle)
    context = {field: tables.advice_rows(advised, findings, field) for field in ("strategy", "tactic")}
    return _figures(request, "advice", findings, context | {"precision": findings.all and precision(findings.all)})


@member_view
def council(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle, state, reader = _open(seat, key, Battle.Shown.ADVICE)
    forces = _advisable(state, reader)
    force = forces.get(request.GET.get("army", "")) or next(iter(forces.values()), None)
    context = {"battle": battle, "forces": forces.values(), "force": force}
    if not seat.is_gm:
        if request.method == "POST":
            raise PermissionDenied
        return page(request, "battles/council/dialog.html", context)
    # One that has fallen since the dialog was opened must not hand its tick to the next.
    asked_for = force is not None and (request.method != "POST" or force.key == request.GET.get("army"))
    origin = battle.forces.get(force.key, force.key) if force else ""
    may_command = asked_for and origin not in seat.fog.players_by_force()
    form = CouncilForm(request.POST or None, battle, force.key if force else "", may_command=may_command)
    if not form.is_valid():
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        return page(request, "battles/council/dialog.html", context | {"form": form}, status)
    commanded = {force.key: form.cleaned_data["commanded"]} if force and may_command else {}
    commanding.set_council(seat=seat, battle=battle, odds_shown=form.cleaned_data["odds_shown"], commanded=commanded)
    return show_board(request, seat, key)


def _imagined(request: HttpRequest, form: SandboxForm | BalanceForm, template: str) -> HttpResponse:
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
    findings = studies.ask(seat.campaign, KINGDOM, [Trial(form.battle, of_fates=True)])
    return _figures(
        request, "odds", findings, {"reading": Reading(KINGDOM, form.battle, findings.odds[0], seat.reader)}
    )


@gm_view
def balance(request: HttpRequest, seat: Seat) -> HttpResponse:
    return _imagined(request, BalanceForm(request.GET, seat.campaign), "balance")


@gm_view
def balance_odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = BalanceForm(request.GET, seat.campaign)
    if not form.is_valid():
        return _nothing()
    findings = studies.ask(seat.campaign, KINGDOM, [Trial(battle) for battle in form.ladder.values()])
    ladder, label = tables.rungs(form, findings), findings.all and precision(findings.all, of_fates=False)
    verdicts = tables.verdicts(ladder, findings)
    missing = findings.all and not all(verdict.rung for verdict in verdicts)
    return _figures(
        request, "ladder", findings, {"ladder": ladder, "verdicts": verdicts, "missing": missing, "precision": label}
    )
