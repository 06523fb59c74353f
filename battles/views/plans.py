"""The orders that the app advises for a whole side, and adopting them."""

from http import HTTPStatus
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from battles.engine import auto_command, orders, participants, steps
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import UNKNOWN, precision
from battles.views.board import show_board
from battles.views.odds import OddsRequest, no_content, odds_fragment, open_request
from campaigns.access import Seat, member_view
from campaigns.history import chronicle
from campaigns.i18n import percent
from campaigns.web.pages import posted_version
from rulesets.core.interface import Answers, Brief, Choice, Pending
from rulesets.core.text import Refusal, Text
from rulesets.core.trials import Trial
from rulesets.core.visibility import SecretTag

MARGIN = 0.02


class OrderRow(NamedTuple):
    name: str
    changes: list[tuple[Text, Choice]]
    """The label of each question whose answer changes, with the new answer."""


class Gauge(NamedTuple):
    win: str = UNKNOWN
    width: str = "0"


def _brief(asked: OddsRequest, side: str) -> Brief:
    """Ask for the orders of the viewer's forces on one side, beside their allies' and with no enemy's."""
    forces = asked.advisable_on(side)
    allegiances = asked.battle.rules.allegiances(asked.state) if forces else {}
    allies = {force for force, each in allegiances.items() if each.side == side and force not in forces}
    return Brief(
        tuple(forces),
        {force: dict(order) for force, order in asked.orders.items() if force in allies},
        tuple(force for force in allegiances if not asked.viewer.sees(SecretTag(force))),
    )


def _rows(asked: OddsRequest, pending: Pending, brief: Brief, advised: Answers) -> list[OrderRow]:
    names = asked.advisable
    return [
        OrderRow(
            names[decision.force],
            [
                (question.label, choice)
                for question in decision.questions
                for choice in question.choices
                if choice.value == advised.get(decision.force, {}).get(question.field)
            ],
        )
        for decision in pending.decisions
        if decision.force in brief.forces
    ]


@member_view
def plan(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    asked = open_request(seat, key, Battle.Shown.ADVICE)
    battle = asked.battle
    side = request.GET.get("side", "")
    brief = _brief(asked, side)
    pending = battle.rules.pending(asked.state) if brief.forces else None
    if not pending or pending.automatic:
        return no_content()
    chosen = odds_jobs.ask_orders(battle, asked.state, brief)
    if chosen.orders is None:
        return odds_fragment(request, "battles/council/plan.html", chosen, {})

    on_cards = {force: order for force, order in asked.orders.items() if force in brief.forces}
    trials = [Trial(asked.state, {**brief.allied, **each}, within=MARGIN) for each in (on_cards, chosen.orders)]
    results = odds_jobs.ask(seat.campaign, battle.rules, trials, battle=battle)
    before, after = (
        Gauge(percent(each.win[side]), f"{each.win[side]:.2%}") if each else Gauge() for each in results.odds
    )
    unplayed = set(brief.forces) - participants.players_of(battle, seat.fog).keys()
    is_under_way = battle.status == Battle.Status.FIGHTING
    context = {
        "battle": battle,
        "side": side,
        "rows": _rows(asked, pending, brief, chosen.orders),
        "before": before,
        "after": after,
        "precision": results.all and precision(results.all, of_fates=False),
        "is_under_way": is_under_way,
        "is_adopted": on_cards == chosen.orders,
        "can_command": seat.is_gm and is_under_way and unplayed - set(auto_command.commanded_forces(battle, pending)),
    }
    return odds_fragment(request, "battles/council/plan.html", results, context)


@require_POST
@member_view
def adopt(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    asked = open_request(seat, key, Battle.Shown.ADVICE)
    # A player's board is always updated in place.
    morph = not seat.is_gm
    try:
        _adopt(seat, asked, _brief(asked, request.POST.get("side", "")), posted_version(request))
    except Refusal as refusal:
        return show_board(request, seat, key, notice=refusal.reason, status=HTTPStatus.CONFLICT, morph=morph)
    return show_board(request, seat, key, morph=morph)


def _adopt(seat: Seat, asked: OddsRequest, brief: Brief, version: int) -> None:
    """Put the advised orders on the cards, in place of what they held."""
    battle = asked.battle
    is_current = brief.forces and battle.version == version and battle.status == Battle.Status.FIGHTING
    advised = odds_jobs.ask_orders(battle, asked.state, brief).orders if is_current else None
    if advised is None:
        raise chronicle.Stale
    pending = steps.pending_in(battle)
    answers = {
        each.force: {question.field: question.standing for question in each.questions}
        | dict(advised.get(each.force, {}))
        for each in pending.decisions
        if each.force in brief.forces
    }
    changes = {
        force: answer for force, answer in answers.items() if asked.orders.get(force, {}) != advised.get(force, {})
    }
    if changes and seat.is_gm:
        steps.draft(seat=seat, battle=battle, version=version, answers=changes, typed={})
    elif changes:
        orders.give(seat=seat, battle=battle, turn=pending.turn, version=version, changes=changes, ready=False)
