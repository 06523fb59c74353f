"""The views that check access to a stream. `streams.with_streams` does the streaming."""

import re
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaigns.access import DISPLAY, Seat, display_view, member_view
from campaigns.live.streams import TICKET


@require_GET
def _ticket(request: HttpRequest, seat: Seat) -> HttpResponse:
    drawn = request.GET.get("drawn", "")
    whose = seat.member.key if seat.member else DISPLAY
    if not re.fullmatch(r"[0-9]{1,12}[.][0-9]{1,6}", drawn):
        drawn = "0"
    ticket = f"{seat.campaign.key} {whose} {drawn}"
    return HttpResponse(status=HTTPStatus.NO_CONTENT, headers={TICKET: ticket})


for_member = member_view(_ticket)
for_display = display_view(_ticket)
