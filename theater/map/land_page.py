"""A built kingdom's land: on the campaign's map if it is there, and as a list."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns.i18n import translate
from campaigns.models import Faction
from campaigns.web.listing import searched
from campaigns.web.pages import page
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.land.listing import HexRow, hex_panel, hex_rows
from rulesets.core.hex_map import HexMap
from rulesets.kingdom_building import descriptions, land
from theater.map import realms, towns
from theater.map.painting_views import ground
from theater.map.sight import viewpoint_of


def _map_context(kingdom: KingdomView, hex_map: HexMap, selected: list[str]) -> dict[str, Any]:
    seat = kingdom.seat
    planned = kingdom.planned
    viewpoint = viewpoint_of(seat)
    others = realms.Realms(seat.campaign, viewpoint.viewer, viewpoint.sides)
    known = {place.name for place in planned.hexes if place.status != "unexplored"}
    seen = others.explored(set(Faction.current(seat.campaign).values_list("key", flat=True)))
    if not (seat.is_gm or kingdom.record.map_record.is_shown):
        seen = known
    shown = hex_map if seen is None else hex_map.showing_only(seen | known)
    drawn = towns.as_drawn(shown, {})
    drawn |= {
        town.hex: {"name": town.name, "color": kingdom.faction.color}
        for town in planned.own_towns
        if hex_map.locate(town.hex)
    }
    claimed = land.claimed(kingdom.state).keys()
    return ground(kingdom.record.map_record, shown, is_whole=seen is None) | {
        "towns": drawn,
        "realms": [
            *others.drawn(hex_map, seen, but=kingdom.key),
            realms.realm_of(hex_map, kingdom.faction.color, planned.hexes),
        ],
        "veil": realms.shape(hex_map, known if seen is None else seen | known) or " ",
        "is_veil_thin": seen is None,
        "uncleared": realms.shape(hex_map, (place.name for place in planned.hexes if place.status == "explored")),
        "planned_claims": realms.shape(hex_map, land.claimed(planned).keys() - claimed),
        "selection": realms.shape(hex_map, selected),
        "focus": " ".join(filter(hex_map.locate, claimed or known)),
    }


def _words(row: HexRow) -> str:
    town = row.town.name if row.town else ""
    return translate((row.place.name, row.place.title, town, row.terrain, row.status, row.contents))


@kingdom_view("readers")
def show(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    planned = kingdom.planned
    selected = request.GET.getlist("hex")
    ordered = sorted(planned.hexes, key=lambda place: place.status != "claimed")
    shown = searched(request, hex_rows(planned, ordered, kingdom.state), words=_words)
    context = {
        "page": shown,
        "selected": selected,
        "panel": hex_panel(kingdom, selected[0]) if len(selected) == 1 else None,
        "statuses": descriptions.STATUSES,
    }
    if planned.map:
        context |= _map_context(kingdom, planned.map, selected)
    return page(request, "kingdoms/land.html", context)
