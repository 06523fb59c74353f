from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view, memberships, signed_in
from campaigns.history import records
from campaigns.models import Membership
from campaigns.web.pages import posted_version, refusals_as_messages


@require_POST
@gm_view
def archive(request: HttpRequest, seat: Seat) -> HttpResponse:
    with refusals_as_messages(request):
        records.retire(seat=seat, record=seat.campaign, version=posted_version(request))
    return redirect("home")


@require_POST
def restore(request: HttpRequest, campaign: str) -> HttpResponse:
    user = signed_in(request)
    archived = get_object_or_404(memberships(request), campaign__key=campaign, role=Membership.Role.GM).campaign
    with refusals_as_messages(request):
        records.restore_campaign(campaign=archived, user=user)
    return redirect(archived)
