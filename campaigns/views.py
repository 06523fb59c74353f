import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view, memberships, signed_in
from campaigns.forms import SettingsForm
from campaigns.history import records
from campaigns.models import Campaign, Membership
from campaigns.web.pages import edit, posted_version, refusals_as_messages
from rulesets.kingdom.options import BOOK, HOUSE_RULES


@gm_view
def settings(request: HttpRequest, seat: Seat) -> HttpResponse:
    presets = {
        name: msgspec.json.encode(
            {option: str(value) for option, value in msgspec.structs.asdict(options).items()}
        ).decode()
        for name, options in (("table", HOUSE_RULES), ("book", BOOK))
    }
    return edit(
        request,
        seat,
        SettingsForm,
        Campaign.objects.get(pk=seat.campaign.pk),
        "campaigns/settings.html",
        presets=presets,
    )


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
