import json
from hashlib import sha256

import msgspec
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from armies.forms import size_choices
from armies.models import Army
from campaigns.access import Seat, member_view
from campaigns.i18n import translate
from campaigns.models import Faction
from campaigns.names import DIRECTION_CONTROLS, natural
from campaigns.web.pages import local_address, page, refusals_as_messages
from catalogue.models import catalogue_of
from kingdoms.access import KingdomView, kingdom_view
from kingdoms.models import Kingdom
from kingdoms.plan import armies, services
from kingdoms.plan.orders import ArmyOrder, Learning, PlannedOrder, RaiseArmy
from rulesets.core import files, limits
from rulesets.core.text import Refusal, phrase
from rulesets.core.visibility import OWN, SecretTag
from rulesets.kingdom_building import descriptions, sheet
from rulesets.kingdom_building.glossary import EDICT_NAMES
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.play import Overrulable
from rulesets.kingdom_building.tables import EDICTS

LONGEST_ORDER = 2000
TYPED = "o."
"""The prefix of the inputs that complete the order which a button holds."""


def press_key(request: HttpRequest, what: object) -> str:
    """Name one press of a button on one drawing of a page, so that a double tap does one thing."""
    return sha256(repr((request.user.pk, request.POST.get("drawn"), what)).encode()).hexdigest()[:16]


def posted_order(request: HttpRequest) -> tuple[PlannedOrder, str]:
    """Read the order that a form sent, and return it with the key of that press."""
    typed = {
        name.removeprefix(TYPED): DIRECTION_CONTROLS.sub("", " ".join(str(value).split()))
        for name, value in request.POST.items()
        if name.startswith(TYPED)
    }
    parts = (request.POST.get("order", ""), json.dumps(typed, ensure_ascii=False))
    limits.require_at_most(len("".join(parts)), LONGEST_ORDER, phrase("letters in an order"))
    held, added = (files.convert_to(files.parse_json(part.encode()), dict[str, object]) for part in parts)
    try:
        order: PlannedOrder = msgspec.convert(added | held, PlannedOrder, strict=False)
    except msgspec.ValidationError:
        raise Refusal(phrase("Something that this order needs is missing, or is not a whole number.")) from None
    key = press_key(request, order)
    return (replace(order, key=key) if isinstance(order, kinds.Found) else order), key


def _is_immediate(request: HttpRequest, kingdom: KingdomView, order: PlannedOrder) -> bool:
    """Say whether an order is carried out at once, and not added to the plan."""
    if isinstance(order, kinds.Place) or (kingdom.is_in_setup and not isinstance(order, RaiseArmy)):
        return True
    is_trade = not isinstance(order, kinds.EdictOrder | ArmyOrder)
    return "now" in request.POST and (kingdom.seat.is_gm or (kingdom.may_carry_out and is_trade))


def _give(request: HttpRequest, kingdom: KingdomView) -> None:
    order, key = posted_order(request)
    seat = kingdom.seat
    if _is_immediate(request, kingdom, order):
        try:
            services.order_now(seat=seat, kingdom=kingdom.key, order=order, key=key)
            return
        except Overrulable:
            pass  # It goes in the plan, where the GM can allow it.
    if waits := services.propose(seat=seat, kingdom=kingdom.key, order=order, key=key):
        messages.warning(
            request, _("It is in the plan, but must wait. %(reason)s") % {"reason": translate(waits.reason)}
        )


def _back(request: HttpRequest, otherwise: str) -> HttpResponse:
    return redirect(local_address(request.POST.get("then") or request.GET.get("then", "")) or otherwise)


@require_POST
@kingdom_view("planners")
def give_order(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    with refusals_as_messages(request):
        _give(request, kingdom)
    return _back(request, kingdom.record.url("plan"))


def _own_side(seat: Seat, key: str) -> Faction:
    seat.require_visible(SecretTag(key, OWN))
    return seat.get(Faction, key)


@require_POST
@member_view
def choose(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """Take a player's choice of an earned tactic or boon."""
    faction = _own_side(seat, key)
    with refusals_as_messages(request):
        order, press = posted_order(request)
        if not isinstance(order, Learning):
            raise Refusal(phrase("That is not yours to order."))
        if not services.choose(seat=seat, faction=faction, order=order, key=press):
            messages.success(request, _("Your choice is waiting for the GM."))
    return _back(request, seat.campaign.get_absolute_url())


@require_POST
@member_view
def change_plan(request: HttpRequest, seat: Seat, key: str, item: str, name: str) -> HttpResponse:
    """Take an order out of a side's plan, or as the GM, allow it or carry it out."""
    faction = _own_side(seat, key)
    changes = {"withdraw": services.withdraw, "allow": services.overrule, "approve": services.approve}
    if name not in changes:
        raise Http404
    plans_here = (seat.campaign.war_rules.recruiting and not faction.is_built) or any(
        KingdomView(seat, each).may_plan for each in Kingdom.of(seat.campaign, key=key)
    )
    if not (seat.is_gm or (name == "withdraw" and plans_here)):
        raise PermissionDenied
    with refusals_as_messages(request):
        changes[name](seat=seat, faction=faction, key=item)
    return _back(request, seat.campaign.get_absolute_url())


@kingdom_view("planners")
def show(request: HttpRequest, kingdom: KingdomView) -> HttpResponse:
    seat = kingdom.seat
    planned = kingdom.planned
    edicts = [
        (
            name,
            [
                (
                    kinds.Issue(edict, slug),
                    step.name,
                    descriptions.gains(sheet.edict_gains(planned, edict, slug)),
                    planned.edicts.get(edict) == slug,
                )
                for slug, step in EDICTS[edict].items()
            ],
        )
        for edict, name in EDICT_NAMES.items()
    ]
    standing = Army.standing(seat.campaign).filter(faction=kingdom.faction).order_by("name__natural")
    context = {
        "edicts": edicts,
        "templates": sorted(armies.templates_for(seat), key=lambda each: natural(str(each))),
        "sizes": size_choices(),
        "armies": [(key, name) for key, name in standing.values_list("key", "name") if seat.viewer.knows(key)],
        "resources": catalogue_of(seat.campaign).of_kind("resource").values(),
    }
    return page(request, "kingdoms/plan.html", context)
