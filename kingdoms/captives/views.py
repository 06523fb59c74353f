from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.models import Casualties
from campaigns.access import Seat, as_key, member_view
from campaigns.web import actions
from commanders.models import Commander
from kingdoms.captives import services
from kingdoms.captives.actions import FOR_COMMANDERS, FOR_PRISONERS


def _held_by_seat(seat: Seat, key: str) -> Commander | Casualties | None:
    for model in (Commander, Casualties):
        found = model.current(seat.campaign).filter(key=as_key(key)).first()
        if found and found.captor and seat.is_on(found.captor):
            return found
    return None


@member_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    home = reverse("war", args=[seat.campaign.key])
    if not (held := _held_by_seat(seat, key)):
        # The same answer for a captive who has gone and for one who is hidden.
        messages.error(request, _("Your side holds no such captive."))
        return redirect(home)
    offered = FOR_COMMANDERS if isinstance(held, Commander) else FOR_PRISONERS
    return actions.act(request, seat, offered, name, type(held), key, home=home)


@require_POST
@member_view
def withdraw(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    if _held_by_seat(seat, key):
        services.withdraw(seat=seat, subject=key)
    return redirect("war", seat.campaign.key)
