from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaigns.access import Seat, gm_view
from campaigns.models import Faction
from campaigns.web import actions
from campaigns.web.listing import searched_records
from campaigns.web.pages import edit, page, posted_version, refusals_as_messages, remove
from catalogue.models import catalogue_of
from commanders import promotion
from commanders.actions import ACTIONS
from commanders.forms import CommanderForm
from commanders.models import Commander
from rulesets.kingdom.army.validation import commander_warnings


def roster(request: HttpRequest, seat: Seat) -> HttpResponse:
    catalogue = catalogue_of(seat.campaign)
    commanders = searched_records(
        request,
        Commander.current(seat.campaign).select_related("campaign", "faction", "army"),
        "faction__name",
        "army__name",
    )
    rows = [(commander, [catalogue.term("boon", boon) for boon in commander.boons]) for commander in commanders]
    return page(request, "commanders/roster.html", {"rows": rows, "page": commanders})


def show(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    commander = seat.get(Commander, key)
    catalogue = catalogue_of(seat.campaign)
    options = seat.campaign.house_rules
    rules = commander.in_rules
    context = {
        "commander": commander,
        "actions": actions.offered(ACTIONS, commander),
        "morale_bonus": rules.charisma + rules.training_bonus(options),
        "cap": rules.boon_cap(options),
        "boons": [catalogue.term("boon", boon) for boon in commander.boons],
        "earned": [(boon, catalogue.term("boon", boon)) for boon in promotion.earned_boons(commander)],
        "of_role": [(boon, catalogue.term("boon", boon)) for boon in promotion.role_boons(commander)],
        "warnings": commander_warnings(rules, catalogue, options),
    }
    return page(request, "commanders/commander.html", context)


@gm_view
def edit_commander(request: HttpRequest, seat: Seat, key: str = "") -> HttpResponse:
    if not Faction.current(seat.campaign).exists():
        messages.info(request, _("A commander serves a kingdom or a faction. Add one first."))
        return redirect("faction-new", seat.campaign.key)
    commander = seat.get(Commander, key) if key else Commander(campaign=seat.campaign)
    return edit(request, seat, CommanderForm, commander, "commanders/form.html")


@require_POST
@gm_view
def learn(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    commander = seat.get(Commander, key)
    with refusals_as_messages(request):
        boon = request.POST.get("choice", "")
        of_role = "of_role" in request.POST
        promotion.learn_boon(
            seat=seat, commander=commander, version=posted_version(request), boon=boon, of_role=of_role
        )
    return redirect(commander)


@require_POST
@gm_view
def remove_commander(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    commander = seat.get(Commander, key, even_retired=True)
    return remove(
        request,
        seat,
        commander,
        then=reverse("commanders", args=[seat.campaign.key]),
        otherwise=commander.get_absolute_url(),
    )


@gm_view
def act(request: HttpRequest, seat: Seat, key: str, name: str) -> HttpResponse:
    return actions.act(request, seat, ACTIONS, name, Commander, key)
