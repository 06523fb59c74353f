from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from armies.models import Army
from battles.models import Battle
from battles.views.odds import no_content, odds_fragment
from campaigns.access import Seat, gm_view, member_view
from campaigns.models import ChronicleEntry, Settlement
from campaigns.web.listing import page_of
from campaigns.web.pages import page, posted_version, refusals_as_messages, report
from kingdoms.conquest.views import fate_context
from kingdoms.missions.listing import MissionList
from kingdoms.missions.scene import Scene
from kingdoms.sieges import battles, garrisons, odds, services
from kingdoms.sieges.page import TownView
from rulesets.core.text import Refusal

DECISIONS: dict[str, Callable[..., ChronicleEntry]] = {
    "lift": services.lift,
    "fight-on": services.fight_on,
    "march-out": partial(services.surrender, as_prisoners=False),
    "prisoners": partial(services.surrender, as_prisoners=True),
}
ROWS = 10


@member_view
def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    town = TownView.named(seat, key)
    context = {"town": town, "rules": town.front.rules, "page": page_of(request, town.recruits_for_garrison, ROWS)}
    if town.siege and town.front.rules.missions:
        scene = Scene(seat.campaign, siege=town.siege)
        if seat.is_gm:
            context["missions"] = MissionList(scene)
        else:
            context["own_missions"] = [each for each in scene.missions if seat.is_on(each.faction)]
    return page(request, "war/town.html", context | fate_context(town))


@gm_view
def storming_odds(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    town = TownView.named(seat, key)
    if not town.siege or town.siege.has_fallen:
        return no_content()
    try:
        waits, results = odds.ask(town.front, town.siege)
    except Refusal:
        return no_content()
    return odds_fragment(request, "war/storming.html", results, {"waits": waits, "side": town.siege.faction})


@require_POST
@gm_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    """Make one of the GM's moves at a town, and go to its battle, or back to the town."""
    home = seat.get(Settlement, key).war_url
    armies = request.POST.getlist("army")
    with refusals_as_messages(request):
        done: Battle | ChronicleEntry
        if name in DECISIONS:
            done = DECISIONS[name](seat=seat, settlement=key, version=posted_version(request))
        elif name == "besiege":
            done = services.besiege(seat=seat, settlement=key, armies=armies)
        elif move := next((each for each in battles.NAMES if each == name), None):
            done = battles.prepare(seat=seat, settlement=key, move=move, armies=armies)
        else:
            raise Http404
        if isinstance(done, Battle):
            return redirect(done)
        report(request, seat, done, then=home)
    return redirect(home)


@require_POST
@gm_view
def change_post(request: HttpRequest, seat: Seat, key: str, army: str, name: str) -> HttpResponse:
    """Put an army in a town's garrison, or take it from its post there."""
    home = seat.get(Settlement, key).war_url
    changes: dict[str, Callable[..., ChronicleEntry]] = {
        "garrison": partial(garrisons.garrison, settlement=key),
        "leave": garrisons.leave_post,
    }
    if name not in changes:
        raise Http404
    with refusals_as_messages(request):
        entry = changes[name](seat=seat, army=seat.get(Army, army), version=posted_version(request))
        report(request, seat, entry, then=home)
    return redirect(home)
