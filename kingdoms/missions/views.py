from functools import partial
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from battles.games.kingdom.council.views import odds_of_mission
from battles.views.board import show_board
from battles.views.odds import no_content
from campaigns.access import Seat, as_key, gm_view
from campaigns.web.pages import edit, posted_version, refusals_as_messages, remove
from kingdoms.missions import services
from kingdoms.missions.forms import MissionForm
from kingdoms.missions.scene import Scene
from kingdoms.models import Mission
from rulesets.core.text import Refusal
from rulesets.kingdom.battle.rounds import BETWEEN_ROUNDS
from rulesets.kingdom.war import missions as rules


def _new_mission(request: HttpRequest, scene: Scene) -> tuple[Mission, dict[str, rules.Stakes]]:
    """Return the mission that the address asks for, and the ready-made ones that its side could attempt."""
    side = next((each for each in scene.sides if each.key == request.GET.get("side")), scene.sides[0])
    offered = rules.ready_made(scene.field, side.key, in_siege=scene.is_siege) if scene.field else {}
    if scene.siege and not scene.field and side == scene.siege.faction:
        offered = {"stores": rules.poisoned_stores(side.key)}
    slug = request.GET.get("like", "")
    fields = services.ready_made(slug, offered[slug]) if slug in offered else {}
    siege = scene.siege.key if scene.siege else ""
    return Mission(campaign=scene.campaign, faction=side, battle=scene.battle, siege_key=siege, **fields), offered


@gm_view
def edit_mission(request: HttpRequest, seat: Seat, scene: str, key: str = "") -> HttpResponse:
    found = Scene.named(seat, scene)
    home = found.record.get_absolute_url()
    if not (seat.campaign.war_rules.missions and found.is_open and found.sides):
        messages.error(request, _("No mission can be added or changed here just now."))
        return redirect(home)
    mission, offered = (get_object_or_404(found.missions, key=as_key(key)), {}) if key else _new_mission(request, found)
    context: dict[str, Any] = {
        "scene": found,
        "ready_made": [(slug, rules.READY_MADE[slug].name) for slug in offered],
        "then": home,
    }
    return edit(request, seat, partial(MissionForm, scene=found), mission, "war/mission_form.html", **context)


@require_POST
@gm_view
def remove_mission(request: HttpRequest, seat: Seat, scene: str, key: str) -> HttpResponse:
    home = Scene.named(seat, scene).record.get_absolute_url()
    mission = seat.get(Mission, key, even_retired=True)
    if mission.result:
        messages.error(request, _("It has been settled. Undo that first."))
        return redirect(home)
    return remove(request, seat, mission, then=home, otherwise=home)


@require_POST
@gm_view
def settle(request: HttpRequest, seat: Seat, scene: str, key: str, result: str) -> HttpResponse:
    if result not in Mission.Result.values:
        raise Http404
    found = Scene.named(seat, scene)
    act = partial(
        services.settle, seat=seat, scene=found, key=key, version=posted_version(request), won=result == "won"
    )
    if not (found.is_under_way and getattr(request, "htmx", False)):
        with refusals_as_messages(request):
            act()
        return redirect(found.record)
    try:
        act()
    except Refusal as refusal:
        return show_board(request, seat, scene, notice=refusal.reason, status=HTTPStatus.CONFLICT)
    return show_board(request, seat, scene)


@gm_view
def odds(request: HttpRequest, seat: Seat, scene: str, key: str) -> HttpResponse:
    found = Scene.named(seat, scene)
    mission = found.missions.filter(key=as_key(key), result="").first()
    field = found.field
    if not (mission and field and field.stage in BETWEEN_ROUNDS):
        return no_content()
    stakes = rules.Stakes(mission.stakes(won=True), mission.stakes(won=False))
    return odds_of_mission(request, seat, field, stakes, mission.faction.key, found.battle)
