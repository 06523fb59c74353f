from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url

from battles.games.kingdom.council.views import odds_of_mission
from battles.games.kingdom.encounter import adding, proposals, services, sides
from battles.games.kingdom.encounter.address import SIDES, Address
from battles.games.kingdom.encounter.assessment import assess
from battles.games.kingdom.encounter.forms import EncounterForm
from battles.games.kingdom.encounter.sources import Sources
from battles.models import Battle
from battles.odds import jobs as odds_jobs
from battles.odds.display import OddsView
from battles.views.odds import no_content, odds_fragment
from campaigns.access import Seat, as_key, gm_view
from campaigns.history import chronicle
from campaigns.i18n import translate
from campaigns.models import new_key
from campaigns.web.pages import offer_undo, page, refusals_as_messages
from rulesets.core.text import Refusal
from rulesets.core.trials import Trial
from rulesets.kingdom.battle import state
from rulesets.kingdom.odds.matchups import PARTY
from rulesets.kingdom.ruleset import KINGDOM


def _form(seat: Seat, query: QueryDict) -> EncounterForm:
    return EncounterForm(Address(query), Sources(seat.campaign), seat.campaign)


def _url(seat: Seat, query: Address | str) -> str:
    return f"{reverse('encounter', args=[seat.campaign.key])}?{query}"


def _odds(seat: Seat, battle: state.Battle) -> dict[str, Any]:
    results = odds_jobs.ask(seat.campaign, KINGDOM, [Trial(battle, of_fates=True)])
    return {
        "results": results,
        "reading": OddsView(KINGDOM, battle, results.odds[0], seat.viewer),
        "assessment": assess(battle, results.odds[0]),
    }


def _act(seat: Seat, asked: QueryDict, address: Address, sources: Sources) -> dict[str, Any]:
    """Make the change to the address that a press asked for, and return the context that tells of it."""
    context: dict[str, Any] = {"is_searching": "fair" in asked}
    if not asked:
        for army in sides.party_of(seat, list(sources.armies.values())):
            address.add(PARTY, army.key)
    for row in address.take("remove"):
        address.remove(row)
    try:
        for side in SIDES:
            for key in address.take(f"{side}-pick"):
                address.add(side, key)
        if "add" in asked:
            added = adding.add_typed(address, sources)
            context["is_searching"] |= added.asks_for_fairness
            context["unknown"] = added.unknown
    except Refusal as refusal:
        context["trouble"] = translate(refusal.reason)
    for row in address.every_row:
        if not sources.get(address.query.get(f"{row}-who", "")):
            address.remove(row)
            context["trouble"] = _("An army or a template of this encounter is gone, and has been left out.")
    return context


@gm_view
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    address = Address(request.GET)
    sources = Sources(seat.campaign)
    context = _act(seat, request.GET, address, sources)
    form = EncounterForm(address, sources, seat.campaign)
    query = str(address)
    context |= {"form": form, "query": query, "digest": sha256(query.encode()).hexdigest()[:12], "new_key": new_key()}
    if form.is_valid() and form.battle:
        context |= _odds(seat, form.battle)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    response = page(request, "battles/encounter/page.html", context, status)
    return replace_url(response, _url(seat, query))


@gm_view
def odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = _form(seat, request.GET)
    if not (form.is_valid() and form.battle):
        return no_content()
    context = _odds(seat, form.battle)
    return odds_fragment(request, "battles/encounter/odds.html", context["results"], context)


@gm_view
def mission_odds(request: HttpRequest, seat: Seat, slug: str) -> HttpResponse:
    form = _form(seat, request.GET)
    mission = next((each for each in form.missions if each.slug == slug), None)
    if not (mission and form.battle):
        return no_content()
    return odds_of_mission(request, seat, form.battle, mission.stakes, PARTY)


@gm_view
def fair(request: HttpRequest, seat: Seat) -> HttpResponse:
    form = _form(seat, request.GET)
    if not (form.is_valid() and form.battle):
        return no_content()
    offers, results = proposals.ask(form)
    return odds_fragment(request, "battles/encounter/offers.html", results, {"offers": offers})


def _add_without_scripts(seat: Seat, posted: QueryDict) -> HttpResponse:
    """Redirect to the page that adds what was typed. Until htmx has loaded, Add submits the whole form."""
    asked = {name: values for name, values in posted.lists() if name not in ("csrfmiddlewaretoken", "new_key")}
    return redirect(reverse("encounter", args=[seat.campaign.key], query=asked))


@require_POST
@gm_view
def prepare(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Save the posted encounter as a prepared battle, once. If it has changed or cannot be, go back to it."""
    if "add" in request.POST:
        return _add_without_scripts(seat, request.POST)
    key = as_key(request.POST.get("new_key", "")) or new_key()
    with refusals_as_messages(request), chronicle.locked(seat.campaign):
        if existing := Battle.within(seat.campaign).filter(key=key).first():
            return redirect(existing)
        form = _form(seat, request.POST)
        is_whole = len(form.rows) == len(form.address.every_row) and not form.address.has_questions
        if form.is_valid() and form.battle and is_whole:
            battle, entry = services.prepare(seat=seat, form=form, key=key)
            back = _url(seat, form.address)
            offer_undo(request, entry, _("The battle is prepared, and its new armies are raised."), then=back)
            return redirect(battle)
    return redirect(_url(seat, Address(request.POST)))
