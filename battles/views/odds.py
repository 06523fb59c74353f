"""A battle's odds. Each set of figures is a fragment that asks again until its job is done."""

from contextlib import suppress
from http import HTTPStatus
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from battles.engine import auto_command, drafts, participants, steps
from battles.forms.council import CouncilForm
from battles.games.registry import game_of
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import OddsView
from battles.odds.jobs import ChosenOrders, OddsResults
from battles.views.board import show_board
from campaigns.access import Seat, member_view
from campaigns.jobs import queue
from campaigns.web.pages import page
from rulesets.core.interface import Answers
from rulesets.core.text import Refusal, Text
from rulesets.core.trials import Trial
from rulesets.core.visibility import ORDERS, SecretTag, Viewer


def odds_fragment(
    request: HttpRequest, template: str, results: OddsResults | ChosenOrders, context: dict[str, Any]
) -> HttpResponse:
    response = page(request, template, context | {"results": results})
    if results.is_working:
        response["X-Working"] = "1"
    return response


def no_content() -> HttpResponse:
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


class OddsRequest(NamedTuple):
    battle: Battle
    viewer: Viewer
    state: Any = None
    """The battle's state, or None if there is nothing to work out."""
    orders: Answers = {}
    """The drafted orders that the viewer may know."""

    @property
    def advisable(self) -> dict[str, str]:
        """Return the names, by key, of the forces on which the viewer can get advice."""
        list_forces = game_of(self.battle).advisable
        forces = list_forces(self.state) if list_forces and self.state else {}
        return {key: name for key, name in forces.items() if self.viewer.commands(key)}

    @property
    def sides(self) -> dict[str, Text]:
        """Return the names, by key, of the sides to which the advisable forces belong."""
        if not (forces := self.advisable):
            return {}
        rules = self.battle.rules
        allegiances, vitals = rules.allegiances(self.state), rules.vitals(self.state, self.viewer)
        return {allegiances[force].side: vitals[force].side for force in forces}

    def advisable_on(self, side: str) -> list[str]:
        return [force for force in self.advisable if self.battle.rules.allegiances(self.state)[force].side == side]


def open_request(seat: Seat, key: str, needed: int) -> OddsRequest:
    """Gather what the odds of a battle depend on. Raise PermissionDenied for a player who is not shown `needed`."""
    battle = participants.find(seat, key)
    if not seat.is_gm and battle.odds_shown < needed:
        raise PermissionDenied
    if not game_of(battle).has_odds_panel:
        return OddsRequest(battle, seat.viewer)
    if battle.status == Battle.Status.DRAFT:
        with suppress(Refusal):
            return OddsRequest(battle, seat.viewer, game_of(battle).initial_state(battle))
        return OddsRequest(battle, seat.viewer)
    snapshot = battle.snapshot()
    viewer = participants.viewer_in(battle, snapshot.state, seat.viewer)
    is_playing_out = (job := queue.outstanding(battle)) and job.task in (steps.PLAY_OUT, steps.PLAY_ON)
    if is_playing_out or not snapshot.pending:
        return OddsRequest(battle, viewer)
    drafted = drafts.answers(battle, snapshot.pending)
    known = {force: given for force, given in drafted.items() if given and viewer.sees(SecretTag(force, ORDERS))}
    return OddsRequest(battle, viewer, snapshot.state, known if battle.rules.allows(snapshot.state, known) else {})


@member_view
def odds(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    battle, viewer, state, orders = open_request(seat, key, Battle.Shown.ODDS)
    if not state:
        return no_content()
    results = odds_jobs.ask(seat.campaign, battle.rules, [Trial(state, orders, of_fates=True)], battle=battle)
    view = OddsView(battle.rules, state, results.odds[0], viewer)
    return odds_fragment(request, "battles/council/odds.html", results, {"reading": view, "has_orders": bool(orders)})


@member_view
def council(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    asked = open_request(seat, key, Battle.Shown.ADVICE)
    battle = asked.battle
    forces = asked.advisable
    sides = asked.sides
    context = {
        "battle": battle,
        "game": game_of(battle),
        "forces": forces,
        "sides": sides,
        "first_side": next(iter(sides), ""),
    }
    if not seat.is_gm:
        if request.method == "POST":
            raise PermissionDenied
        return page(request, "battles/council/dialog.html", context)
    played = seat.fog.players_by_force()
    unplayed = {force: name for force, name in forces.items() if battle.forces.get(force, force) not in played}
    form = CouncilForm(request.POST or None, battle, unplayed)
    if not form.is_valid():
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        return page(request, "battles/council/dialog.html", context | {"form": form}, status)
    whole_side = unplayed.keys() & asked.advisable_on(request.POST.get("whole_side", ""))
    commanded = sorted(whole_side.union(form.cleaned_data.get("commanded", ())))
    auto_command.set_council(seat=seat, battle=battle, odds_shown=form.cleaned_data["odds_shown"], commanded=commanded)
    return show_board(request, seat, key)
