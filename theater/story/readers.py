"""Whom a page of the story is written for. A GM chooses; a player reads their own."""

from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from campaigns.access import Seat
from campaigns.models import Faction
from theater.discord import channels
from theater.discord.channels import TABLE
from theater.models import Channel
from theater.story.audience import Audience

GM = "gm"


class Readers:
    """The audience that a request asks for, with the menu of the others."""

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.choices: dict[str, str] = {}
        self.chosen = ""
        self.channel: Channel | None = None
        self.audience = Audience.of_seat(seat)
        if not seat.is_gm:
            return
        sides = {side.key: side for side in Faction.current(seat.campaign)}
        open_channels = {each.side.key if each.side else TABLE: each for each in channels.of(seat.campaign)}
        self.choices = {
            TABLE: _("The whole table"),
            **{key: _("One side: %(side)s") % {"side": side} for key, side in sides.items()},
            GM: _("The GM only, with every secret"),
        }
        # With nobody to keep a secret from, the fog would only empty the page.
        self.chosen = request.GET.get("for") or (TABLE if seat.fog.players or TABLE in open_channels else GM)
        if self.chosen not in self.choices:
            raise Http404
        self.channel = open_channels.get(self.chosen)
        if self.chosen != GM:
            self.audience = Audience.of_players(seat.fog, sides.get(self.chosen))
