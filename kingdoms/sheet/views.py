import json
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaigns.i18n import translate
from campaigns.web.dice_forms import DieField
from campaigns.web.listing import page_of
from campaigns.web.pages import attachment, page, refusals_as_messages
from kingdoms import editing, log
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.land import edits as land
from kingdoms.land.listing import hex_rows
from kingdoms.leaders import edits as leaders
from kingdoms.leaders.seats import seats_of
from kingdoms.plan.views import press_key
from kingdoms.sheet import edits, figures
from kingdoms.towns import edits as towns
from kingdoms.towns.grid import district_of
from kingdoms.turn import services as turn
from kingdoms.turn.edits import OpenTurn, SkipPhase
from rulesets.core.dice import Die
from rulesets.kingdom_building.files.writing import as_document

TOWNS_LISTED = 12
EDITS: dict[str, type[editing.Edit]] = {
    "settings": edits.Settings,
    "end-setup": edits.EndSetup,
    "stats": edits.Stats,
    "modifier": edits.AddModifier,
    "remove-modifier": edits.RemoveModifier,
    "event": edits.AddEvent,
    "end-event": edits.EndEvent,
    "typed": edits.Revert,
    "open-turn": OpenTurn,
    "skip-phase": SkipPhase,
    "leaders": leaders.Council,
    "leader": leaders.Person,
    "hex": land.EditHex,
    "new-hex": land.AddHexes,
    "remove-hex": land.RemoveHex,
    "status": land.SetStatus,
    "find": land.FindFeatures,
    "town": towns.EditTown,
    "building": towns.EditBuilding,
    "remove-building": towns.RemoveBuilding,
}


class CheckForm(forms.Form):
    score = forms.CharField(max_length=20)
    modifier = forms.IntegerField(min_value=-999, max_value=999, required=False)
    die = DieField(Die("", ""))


def _sheet(kingdom: KingdomView) -> dict[str, Any]:
    now = kingdom.state
    return figures.summary(kingdom) | {
        "alignment": edits.ALIGNMENT_NAMES[now.alignment],
        "checks": list(figures.checks(kingdom)),
        "edicts": list(figures.edicts(now)),
        "effects": list(figures.effects(now)),
        "losses": list(figures.effects(replace(now, effects=now.losses))),
        "events": list(figures.events(kingdom)),
        "charts": figures.charts(now),
    }


@kingdom_view("readers")
def show(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    shown = page_of(request, kingdom.state.own_towns, TOWNS_LISTED)
    sides = kingdom.seat.campaign.faction_set.filter(retired=False) if kingdom.seat.is_gm else ()
    context = {
        "sides": sides,
        "page": shown,
        "towns": [figures.town_row(kingdom, kingdom.state, town) for town in shown],
    }
    return page(request, "kingdoms/sheet.html", _sheet(kingdom) | context)


@kingdom_view("readers")
def print_sheet(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    now = kingdom.state
    context = {
        "seats": seats_of(kingdom),
        "hexes": hex_rows(now, now.hexes),
        "towns": [
            (figures.town_row(kingdom, now, town), [district_of(now, town, n) for n in range(len(town.districts))])
            for town in now.own_towns
        ],
    }
    return page(request, "kingdoms/print.html", _sheet(kingdom) | context)


@kingdom_view("readers")
def export(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    """Send the kingdom file. A player's has no map, and none of the GM's own events."""
    now = kingdom.state
    if not kingdom.seat.is_gm:
        now = replace(now, map=None, catalogue=now.catalogue._replace(events={}), ongoing=())
    content = json.dumps(as_document(now, translate), ensure_ascii=False, indent=1)
    return attachment(content, f"{now.name}.json", "application/json")


@kingdom_view("gm")
def edit(request: HttpRequest, kingdom: KingdomView, name: str) -> HttpResponse:
    if name not in EDITS:
        raise Http404
    return editing.serve(request, kingdom, EDITS[name])


@require_POST
@kingdom_view("planners")
def roll(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    seat = kingdom.seat
    form = CheckForm(request.POST)
    if not form.is_valid():
        messages.error(request, " ".join(str(error) for errors in form.errors.values() for error in errors))
        return redirect(kingdom.record)
    cleaned = form.cleaned_data
    with refusals_as_messages(request):
        events = turn.roll_check(
            seat=seat,
            kingdom=kingdom.key,
            score=cleaned["score"],
            modifier=cleaned["modifier"] or 0,
            die=cleaned["die"] if seat.is_gm or seat.campaign.players_type_dice else None,
            key=press_key(request, cleaned["score"]),
        )
        for line in log.lines_of(events, kingdom.state.catalogue, seat.viewer):
            level = messages.SUCCESS if line.kind == "check-passed" else messages.WARNING
            messages.add_message(request, level, " ".join(map(translate, (line.headline, *line.details[:1]))))
    return redirect(kingdom.record)
