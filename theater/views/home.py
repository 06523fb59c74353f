from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import memberships, seat_of, signed_in
from campaigns.history import records
from campaigns.models import User
from campaigns.web.pages import page
from theater import demo
from theater.campaign_forms import NewCampaignForm
from theater.players.pending_actions import pending_actions


def require_full_account(request: HttpRequest) -> User:
    """Return the user, or raise PermissionDenied for a guest: an invitation is to one campaign, and is no sign-up."""
    if signed_in(request).guest:
        raise PermissionDenied
    return signed_in(request)


def home(request: HttpRequest) -> HttpResponse:
    form = NewCampaignForm(request.POST or None)
    if request.method == "POST" and (user := require_full_account(request)) and form.is_valid():
        return redirect(records.create_campaign(user=user, campaign=form.instance).campaign)
    every = [seat_of(each, signed_in(request)) for each in memberships(request).order_by("campaign__name__natural")]
    seats = [seat for seat in every if not seat.campaign.retired]
    context = {
        "form": form,
        "campaigns": [seat.campaign for seat in seats],
        "archived": [seat.campaign for seat in every if seat.campaign.retired and seat.is_gm],
        "pending_actions": [action for seat in seats for action in pending_actions(seat)],
    }
    return page(
        request, "campaigns/home.html", context, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    )


@require_POST
def create_demo(request: HttpRequest) -> HttpResponse:
    user = require_full_account(request)
    wanted = request.POST.get("of")
    if wanted == "divisions":
        return redirect(demo.create_divisions(user))
    return redirect(demo.create(user, with_other_games=wanted == "games", at_war=wanted == "kingdom"))
