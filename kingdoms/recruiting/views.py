from http import HTTPStatus

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.stat_blocks import block_of
from campaigns import fog
from campaigns.access import Seat, gm_view, member_view
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Faction
from campaigns.web.forms import refusals_on
from campaigns.web.pages import local_address, offer_undo, page, refusals_as_messages
from catalogue.models import catalogue_of
from kingdoms.plan import services as plan
from kingdoms.plan.orders import Hire, RaiseArmy
from kingdoms.plan.views import press_key
from kingdoms.recruiting import services
from kingdoms.recruiting.forms import LevyForm
from rulesets.core.visibility import GM, SecretTag


def may_recruit(seat: Seat, side: Faction) -> bool:
    """Say whether a seat may read a side's manpower, and propose or order its levies."""
    return seat.campaign.war_rules.recruiting and seat.is_on(side) and seat.viewer.sees(SecretTag(side.key, fog.PAGE))


def _side(seat: Seat, key: str) -> Faction:
    if not may_recruit(seat, side := seat.get(Faction, key)):
        raise Http404
    return side


def _home(request: HttpRequest, seat: Seat) -> str:
    return local_address(request.POST.get("then") or request.GET.get("then", "")) or reverse(
        "war", args=[seat.campaign.key]
    )


def _order(request: HttpRequest, seat: Seat, side: Faction, order: RaiseArmy | Hire, done: str) -> None:
    """Carry out an order at once if the GM pressed for that, and otherwise add it to the plan."""
    key = press_key(request, order)
    way = request.POST.get("way")
    if seat.is_gm and way in ("now", "anyway"):
        plan.recruit(seat=seat, faction=side, order=order, key=key, overruled=way == "anyway")
        if entry := ChronicleEntry.current(seat.campaign).filter(key=key).first():
            offer_undo(request, entry, done, then=_home(request, seat))
    elif waits := plan.propose_recruiting(seat=seat, faction=side, order=order, key=key):
        reason = translate(waits.reason)
        messages.warning(request, _("It is in the plan, but must wait. %(reason)s") % {"reason": reason})
    else:
        messages.success(request, _("It is in the plan.") if seat.is_gm else _("Your choice is waiting for the GM."))


@member_view
def levy(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    side = _side(seat, key)
    form = LevyForm(request.POST or request.GET, seat, side)
    if form.is_valid() and form.army and request.method == "POST":
        with refusals_on(form):
            if request.POST.get("way") != "offer":
                _order(request, seat, side, form.order, _("The levy has begun to muster."))
            elif seat.is_gm:
                services.offer(seat=seat, army=form.army, key=press_key(request, form.order))
            else:
                raise PermissionDenied
            return redirect(_home(request, seat))
    context = {"form": form, "side": side, "back": _home(request, seat)}
    if form.army:
        context["sheet"] = block_of(form.army, seat.campaign, catalogue_of(seat.campaign), GM)
        context["hire"] = {"weekly": services.weekly_pay(form.army), "advance": services.advance_for(form.army)}
    return page(request, "war/levy.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK)


@require_POST
@gm_view
def levy_these(request: HttpRequest, seat: Seat, template: str) -> HttpResponse:
    """Go from the page that raises an army as it is, to the levy of the same troops."""
    sides = {str(each.pk): each for each in Faction.current(seat.campaign)}
    if not (side := sides.get(request.POST.get("faction", ""))):
        raise Http404
    chosen = {"template": template, **{name: request.POST.get(name, "")[:80] for name in ("size", "name")}}
    return redirect(reverse("levy", args=[seat.campaign.key, side.key], query=chosen))


@require_POST
@member_view
def hire(request: HttpRequest, seat: Seat, key: str, army: str) -> HttpResponse:
    side = _side(seat, key)
    with refusals_as_messages(request):
        _order(request, seat, side, Hire(army), _("The company is on its way."))
    return redirect(_home(request, seat))
