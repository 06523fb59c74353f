"""Forms for giving an order on the map, each with a preview of what the order would do."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.formats.normalize import fold
from battles.screen.hex_shapes import center
from campaigns.access import Seat
from campaigns.i18n import translate
from campaigns.web.forms import refusals_on
from rulesets.core.calendar import HOUR
from rulesets.core.text import Refusal, phrase
from rulesets.divisions.campaign import couriers, travel
from rulesets.divisions.campaign.orders import LONGEST_DAY, patrol_speed
from rulesets.divisions.campaign.state import Order, hex_at
from theater.map import drawing, orders, words
from theater.map.sight import MapToken, MapView

MOST_STOPS = 8


class OrderPreview(NamedTuple):
    facts: words.Facts
    routes: Sequence[str] = ()


def _hexes(label: Any, help_text: Any = "") -> forms.Field:
    attrs = {"data-hex": True, "autocomplete": "off", "list": "towns"}
    return forms.CharField(
        label=label, help_text=help_text, max_length=200, required=False, widget=forms.TextInput(attrs)
    )


class OrderForm(forms.Form):
    """The base form for an order, and the whole form for forces that can only be placed."""

    deed = forms.ChoiceField(label=_("Order"))
    to = _hexes(_("To"), _("Press a hex."))

    def __init__(self, data: Any, seat: Seat, map_view: MapView, pieces: list[MapToken]) -> None:
        self.key = pieces[0].key if len(pieces) == 1 else "several"
        super().__init__(auto_id=f"{self.key}-%s")
        self.seat = seat
        self.map_view = map_view
        self.pieces = pieces
        self.piece = pieces[0]
        kinds = self.order_kinds()
        if seat.is_gm:
            kinds["place"] = _("Move instantly") if self.is_on_the_map else _("Put on the map")
            if self.is_on_the_map:
                kinds["remove"] = _("Take them off the map") if self.is_for_several else _("Take it off the map")
        self.fields["deed"].choices = list(kinds.items())  # type: ignore[attr-defined]
        # A link that only selects the force stands for the form as it is first shown.
        self.is_bound = True
        self.data = data if "deed" in data else {"deed": next(iter(kinds)), "to": data.get("to", "")}

    @property
    def is_for_several(self) -> bool:
        return len(self.pieces) > 1

    @property
    def is_on_the_map(self) -> bool:
        return any(piece.place for piece in self.pieces)

    @property
    def forces(self) -> list[Any]:
        records = self.map_view.marches.armies | self.map_view.loaded_divisions.divisions
        return [records[piece.key] for piece in self.pieces]

    def order_kinds(self) -> dict[str, Any]:
        """Return the label of each kind of order that the force itself can be given."""
        return {}

    @property
    def now(self) -> words.Facts:
        """List the facts about the force's present orders."""
        return []

    def _labels(self, typed: str) -> list[str]:
        hex_map = self.map_view.hex_map
        towns = {fold(town.name): label for label, town in self.map_view.shown_map.towns.items()}
        parts = [typed] if fold(typed) in towns else re.split(r"\s*[,;]\s*|(?<=\d)\s+", typed)
        found = [hex_map.find(towns.get(fold(part), part)).label for part in parts if part]
        if len(found) > MOST_STOPS:
            raise Refusal(
                phrase("There are too many {what}: the limit is {most}.", what=phrase("stops"), most=MOST_STOPS)
            )
        return found

    def _clean_hexes(self, name: str) -> list[str]:
        try:
            return self._labels(self.cleaned_data[name]) if self.needs_a_hex else []
        except Refusal as refusal:
            raise forms.ValidationError(translate(refusal.reason)) from None

    def clean_to(self) -> list[str]:
        return self._clean_hexes("to")

    def clean_via(self) -> list[str]:
        return self._clean_hexes("via")

    @property
    def needs_a_hex(self) -> bool:
        return self.data.get("deed") in ("march", "patrol", "place")

    @property
    def stops(self) -> list[str]:
        return [*self.cleaned_data.get("via", ()), *self.cleaned_data["to"]]

    @property
    def is_complete(self) -> bool:
        return self.is_valid() and bool(self.cleaned_data["to"] or not self.needs_a_hex)

    @cached_property
    def plan(self) -> OrderPreview | None:
        """Return the order's preview, or None. Whatever the rules would refuse is added to the form's errors."""
        with refusals_on(self):
            if self.is_complete and self.cleaned_data["deed"] in self.order_kinds():
                return self.preview()
        return None

    def preview(self) -> OrderPreview:
        raise NotImplementedError

    def carry_out(self) -> None:
        kind = self.cleaned_data["deed"]
        if kind in self.order_kinds():
            self.give()
        else:
            orders.place(seat=self.seat, forces=self.forces, label=self.stops[-1] if kind == "place" else "")

    def give(self) -> None:
        raise NotImplementedError


class ArmyOrderForm(OrderForm):
    via = _hexes(_("By way of"))

    def order_kinds(self) -> dict[str, Any]:
        return {"march": _("March"), "halt": _("Halt")}

    @property
    def now(self) -> words.Facts:
        if self.is_for_several:
            return []
        return words.army_march(
            self.seat.campaign, self.map_view.hex_map, self.map_view.marches.marchers[self.piece.key]
        )

    def preview(self) -> OrderPreview:
        campaign = self.seat.campaign
        hex_map = self.map_view.hex_map
        planned = orders.planned_marches(self.map_view.marches, self.forces, self.stops)
        routes = [
            drawing.line([center(each.place), *drawing.points(hex_map, each.march.route)]) for each in planned.values()
        ]
        if not self.is_for_several:
            return OrderPreview(words.army_march(campaign, self.map_view.shown_map, planned[self.piece.key]), routes)
        return OrderPreview(
            [words.arrival(campaign, self.map_view.shown_map, planned[each.key], each.name) for each in self.pieces],
            routes,
        )

    def give(self) -> None:
        orders.march(seat=self.seat, armies=self.forces, stops=self.stops)


class DivisionOrderForm(OrderForm):
    via = _hexes(_("By way of"))
    hours = forms.IntegerField(label=_("Hours a day"), min_value=1, max_value=LONGEST_DAY)
    by_night = forms.BooleanField(label=_("By night too"), required=False)
    assemble = forms.BooleanField(label=_("Then assemble, to be fit to fight"), required=False)
    company = forms.MultipleChoiceField(
        label=_("In one column with"), required=False, widget=forms.CheckboxSelectMultiple
    )
    riders = forms.IntegerField(label=_("Riders"), min_value=1, max_value=9999)
    at_once = forms.BooleanField(label=_("At once, with no courier"), required=False)

    def __init__(self, data: Any, seat: Seat, map_view: MapView, pieces: list[MapToken]) -> None:
        [piece] = pieces
        formation = map_view.theater.formation(piece.key)
        assert formation
        self.formation = formation
        numbers = map_view.theater.numbers
        usual = {"deed": "march", "hours": numbers.whole("day.march.hours"), "assemble": "on", "riders": 20}
        super().__init__(data if "deed" in data else usual, seat, map_view, pieces)
        beside = [
            (each.key, each.name)
            for each in map_view.pieces
            if (each.place, each.side) == (piece.place, piece.side) and each.is_commanded and each.kind != "army"
        ]
        self.fields["company"].choices = [each for each in beside if each[0] != piece.key]  # type: ignore[attr-defined]
        self.fields["riders"].help_text = _("Over %(most)s is a reconnaissance in force.") % {
            "most": numbers.whole("count.patrol.number")
        }
        if len(beside) < 2:
            del self.fields["company"]
        if not seat.is_gm:
            del self.fields["at_once"]

    def order_kinds(self) -> dict[str, Any]:
        screen = (
            {"unscreen": _("Call in the screen")}
            if self.formation.column.screens
            else {"screen": _("Put out a screen")}
        )
        return {"march": _("March"), "halt": _("Halt"), "patrol": _("Send a patrol"), **screen}

    @property
    def now(self) -> words.Facts:
        campaign = self.seat.campaign
        hex_map = self.map_view.hex_map
        return words.division_march(campaign, self.map_view.theater, self.formation) + [
            (
                phrase("Patrol"),
                (hex_map.name_of(each.goal), phrase("sent {time}", time=words.moment(campaign, each.left_at))),
            )
            for each in self.formation.column.patrols
        ]

    @property
    def order(self) -> Order:
        typed = self.cleaned_data
        terms = {
            "march": ("hours", "by_night", "assemble", "company"),
            "halt": ("assemble",),
            "patrol": ("riders",),
        }.get(typed["deed"], ())
        return Order(typed["deed"], self.stops, **{name: typed[name] for name in terms if name in typed})

    def preview(self) -> OrderPreview:
        """Preview the order from where the division is now, since nobody knows where the courier will find it."""
        campaign = self.seat.campaign
        order = self.order
        theater, formation = orders.simulate_order(self.map_view.theater, self.piece.key, order)
        at_once = orders.needs_no_courier(self.seat, self.piece.key, at_once=self.cleaned_data.get("at_once", False))
        received = couriers.send_order(theater, formation, order, at_once=at_once).due
        facts: words.Facts = []
        if received > theater.minute:
            facts.append((phrase("The courier arrives"), words.moment(campaign, received)))
        if order.deed == "patrol":
            route = formation.column.patrols[-1].route
            pace = patrol_speed(theater, order.riders)
            ride = sum(travel.hours(theater, pace, hex_at(here), hex_at(there)) for here, there in pairwise(route))
            facts.append(
                (phrase("Back, if nothing stops it"), words.moment(campaign, round(received + 2 * ride * HOUR)))
            )
            return OrderPreview(facts, [drawing.line(drawing.points(theater.hex_map, route))])
        facts += words.division_march(campaign, theater, formation, received)
        ahead = [drawing.head(theater.hex_map, formation), *drawing.points(theater.hex_map, formation.column.route)]
        return OrderPreview(facts, [drawing.line(ahead)])

    def give(self) -> None:
        [division] = self.forces
        orders.send(
            seat=self.seat, division=division, order=self.order, at_once=self.cleaned_data.get("at_once", False)
        )


def order_form(data: QueryDict, seat: Seat, map_view: MapView) -> OrderForm | None:
    """Return the form for the forces in `data` that the viewer commands, or None if they can share no order."""
    named = set(data.getlist("force"))
    commanded = [*(each for each in map_view.pieces if each.is_commanded), *map_view.unplaced]
    if not (pieces := [each for each in commanded if each.key in named]):
        return None
    if any(each.place for each in pieces):
        if all(each.kind == "army" for each in pieces):
            return ArmyOrderForm(data, seat, map_view, pieces)
        if len(pieces) == 1:
            return DivisionOrderForm(data, seat, map_view, pieces)
    return OrderForm(data, seat, map_view, pieces) if seat.is_gm else None
