"""Who may read and rule a built kingdom, and the kingdom as they may see it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Concatenate, Literal, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import SimpleTemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armies.models import Army
from campaigns import fog
from campaigns.access import Seat, as_key, member_view
from campaigns.models import Faction, Membership
from kingdoms.models import Kingdom, TurnDraft
from kingdoms.plan.basket import Basket
from rulesets.core.modifiers import Breakdown, Total, break_down
from rulesets.core.visibility import GM, SecretTag
from rulesets.kingdom_building import leaders, view
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.state import Kingdom as State


class Tab(NamedTuple):
    label: str
    route: str
    also: tuple[str, ...] = ()
    calls: bool = False
    """Whether something there is waiting to be done."""

    @property
    def holds(self) -> tuple[str, ...]:
        return (self.route, *self.also)


class KingdomView:
    """A kingdom for one seat. Its pages read `state`, `basket` and what is made from them, which have been filtered."""

    def __init__(self, seat: Seat, record: Kingdom) -> None:
        self.seat = seat
        self.record = record
        self.faction = record.faction
        self.key = record.key

    @property
    def is_visible(self) -> bool:
        return self.seat.viewer.sees(SecretTag(self.key, fog.PAGE))

    @property
    def shows_ledger(self) -> bool:
        return self.seat.viewer.sees(SecretTag(self.key, fog.LEDGER))

    @cached_property
    def may_plan(self) -> bool:
        """Say whether the seat shares in the plan and follows the turn. Others may at most read the sheet."""
        return self.is_visible and self.seat.is_on(self.faction)

    @property
    def may_carry_out(self) -> bool:
        return self.seat.is_gm or (self.may_plan and self.record.players_carry_out)

    @property
    def is_in_setup(self) -> bool:
        """Say whether the seat's orders only describe the kingdom: at once, and at no cost."""
        return self.seat.is_gm and self.record.in_setup

    @property
    def tabs(self) -> list[Tab]:
        """List the kingdom's pages that this seat may open."""
        every = (
            (True, Tab(_("Sheet"), "kingdom-sheet")),
            (self.may_plan, Tab(_("Turn"), "kingdom-turn", calls=bool(self.record.phase))),
            (self.may_plan, Tab(_("Plan"), "kingdom-plan")),
            (True, Tab(_("Land"), "kingdom-land")),
            (True, Tab(pgettext("tab", "Settlements"), "kingdom-towns", ("kingdom-town",))),
            (True, Tab(_("Leaders"), "kingdom-leaders")),
            (True, Tab(_("Armies"), "faction")),
            (self.may_plan, Tab(_("Forecast"), "kingdom-forecast")),
            (self.shows_ledger, Tab(pgettext("tab", "Ledger"), "ledger")),
        )
        return [tab for is_open, tab in every if is_open]

    def _filtered(self, kingdom: State) -> State:
        if self.seat.is_gm:
            return kingdom
        armies = Army.within(self.seat.campaign).values_list("key", "name") if kingdom.losses else ()
        return view.for_players(kingdom, {name for key, name in armies if self.seat.viewer.sees(SecretTag(key))})

    @cached_property
    def state(self) -> State:
        return self._filtered(self.record.in_rules)

    @cached_property
    def basket(self) -> Basket:
        return Basket(self.seat, self.record, self._filtered(self.record.for_orders()))

    @cached_property
    def draft(self) -> TurnDraft:
        return TurnDraft.of(self.record)

    @property
    def planned(self) -> State:
        """Return the kingdom as the plan would leave it, or as it is for a seat that has no plan to see."""
        return self.basket.after if self.may_plan and not self.is_in_setup else self.state

    @property
    def glossary(self) -> Glossary:
        return Glossary(self.state.catalogue)

    def breakdown(self, total: Total) -> Breakdown:
        """Word a total of `state`, which holds nothing that is hidden from this seat."""
        return break_down(total, self.glossary, GM)

    def players_of(self, role: str) -> list[Membership]:
        """List the players of whoever holds this role and is present."""
        keys = {leader.key for leader in leaders.present(self.record.in_rules).get(role, ())}
        return [each for each in self.seat.fog.players if not keys.isdisjoint(each.charges)] if keys else []


def view_of(seat: Seat, faction: Faction) -> KingdomView | None:
    """Return a side's kingdom for this seat, if it is built."""
    if not faction.is_built:
        return None
    faction.kingdom.campaign = seat.campaign
    return KingdomView(seat, faction.kingdom)


View = Callable[Concatenate[HttpRequest, KingdomView, ...], HttpResponse]


def kingdom_view(audience: Literal["readers", "planners", "gm"]) -> Callable[[View], Callable[..., HttpResponse]]:
    """Restrict a view to a kingdom's audience. The view and its template get the kingdom in place of the URL's key."""

    def restrict(inner: View) -> Callable[..., HttpResponse]:
        def checked(request: HttpRequest, seat: Seat, /, key: str, **kwargs: Any) -> HttpResponse:
            if not (found := Kingdom.of(seat.campaign, key=as_key(key))):
                raise Http404
            kingdom = KingdomView(seat, found[0])
            if not (kingdom.may_plan if audience == "planners" else kingdom.is_visible):
                raise Http404
            response = inner(request, kingdom, **kwargs)
            if isinstance(response, SimpleTemplateResponse):
                response.context_data = {"kingdom": kingdom} | (response.context_data or {})
            return response

        return member_view(checked, gm_only=audience == "gm")

    return restrict
