"""The map as one viewer may see it. Its templates get nothing else about the forces."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from msgspec import Struct

from armies.models import Siege
from armies.payroll.day import LoadedDay
from battles.engine.start import side_of
from battles.screen.hex_shapes import Point, center
from campaigns.access import Seat, as_key
from campaigns.fog import PAGE
from campaigns.models import Faction, Membership
from campaigns.names import natural
from kingdoms.sieges.front import Front
from rulesets.core.calendar import MINUTES_A_DAY, clock
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.divisions.campaign.state import Formation, Letter, Report, hex_at
from rulesets.divisions.campaign.wordings import SOURCES, order_words, report_words
from rulesets.kingdom.campaign.marching import Marcher
from theater.map import drawing, towns, words
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.map.realms import Realms
from theater.models import Dispatch, Map

LETTERS_LISTED = 60
SIGHTINGS_LAST = 3 * MINUTES_A_DAY
ENEMY_COLORS = ("gules", "purpure", "sable", "or", "vert", "azure")


class MapToken(Struct):
    key: str
    name: str
    kind: str
    """A kind of division, or `army`."""
    side: Side
    place: str = ""
    at: Point = Point(0, 0)
    state: Text = ""
    route: str = ""
    column: str = ""
    patrols: list[Point] = []
    is_commanded: bool = False
    is_headquarters: bool = False
    emblem: str = ""

    def __str__(self) -> str:
        return self.name


class Sighting(NamedTuple):
    at: Point
    place: str
    kind: str
    when: Text
    reports: list[Text]


class Message(NamedTuple):
    side: Side
    words: Text
    dates: Text
    is_report: bool
    is_on_its_way: bool


class Mail(NamedTuple):
    """One page of a side's orders and reports, newest first."""

    messages: list[Message]
    page: int
    pages: int
    total: int


class Viewpoint(NamedTuple):
    viewer: Viewer
    sides: frozenset[str] | None
    """The sides whose orders the viewer may know, or None for the GM, who sees everything."""


def viewpoint_of(seat: Seat, as_side: str = "") -> Viewpoint:
    """Return the seat's viewpoint. With `as_side`, the GM sees the map as one of that side's players would."""
    member = seat.member
    if seat.is_gm:
        is_side = as_side and Faction.current(seat.campaign).filter(key=as_key(as_side)).exists()
        member = Membership(charges=[as_side]) if is_side else None
    if not member:
        return Viewpoint(seat.viewer, None if seat.is_gm else frozenset())
    return Viewpoint(seat.fog.viewer(member), frozenset(seat.fog.sides_of(member)))


class MapView:
    def __init__(self, seat: Seat, of_map: Map, viewpoint: Viewpoint) -> None:
        self.campaign = seat.campaign
        self.hex_map = of_map.hex_map
        self.loaded = LoadedDay(seat.campaign)
        self.marches = LoadedMarches(self.loaded, self.hex_map)
        self.loaded_divisions = LoadedDivisions(of_map)
        self.theater = self.loaded_divisions.theater
        self.sides = {each.key: side_of(each) for each in self.loaded.factions.values()}
        self.viewer = viewpoint.viewer
        self.sees_truth = viewpoint.sides is None
        self.ours = {key for key in self.sides if viewpoint.sides is None or key in viewpoint.sides}
        self.realms = Realms(seat.campaign, viewpoint.viewer, viewpoint.sides)
        self.known_land = self._known_land()
        """The only hexes that the viewer may see, or None for all of them."""
        self.shown_map = self.hex_map if self.known_land is None else self.hex_map.showing_only(self.known_land)

    def _known_land(self) -> set[str] | None:
        """Return the hexes that the viewer's kingdom has explored, and those around its armies."""
        if (explored := self.realms.explored(self.sides)) is None:
            return None
        marchers = self.marches.marchers.items()
        places = (each.place for key, each in marchers if self.is_ours(key, self.marches.armies[key].faction.key))
        return explored | {near.label for place in places for near in place.within(1) if self.hex_map.grid.holds(near)}

    def is_ours(self, key: str, side: str) -> bool:
        """Say whether the viewer may know this force's orders."""
        return side in self.ours and self.viewer.knows(key)

    def _army(self, key: str, marcher: Marcher) -> MapToken:
        army = self.marches.armies[key]
        at = center(marcher.place)
        side = army.faction.key
        piece = MapToken(key, army.name, "army", self.sides[side], marcher.place.label, at, emblem=army.shown_emblem)
        if self.is_ours(key, side) and (route := marcher.march.route):
            piece.state = phrase("marching to {place}", place=self.shown_map.name_of(route[-1]))
            piece.route = drawing.line([at, *drawing.points(self.hex_map, route)])
        return piece

    def _armies(self) -> Iterator[MapToken]:
        """Yield the armies that the viewer sees. An army that is only glimpsed shows once it is next to one of ours."""
        marchers = self.marches.marchers
        sees = self.viewer.sees
        our_places = [
            each.place for key, each in marchers.items() if self.is_ours(key, self.marches.armies[key].faction.key)
        ]
        for key, each in marchers.items():
            if sees(SecretTag(key, "place")) or (
                sees(SecretTag(key)) and any(each.place.distance(place) <= 1 for place in our_places)
            ):
                yield self._army(key, each)

    def _division(self, formation: Formation) -> MapToken:
        hex_map = self.hex_map
        column = formation.column
        side = formation.side
        at = drawing.head(hex_map, formation)
        piece = MapToken(formation.key, formation.name, formation.kind, self.sides[side], formation.place.label, at)
        piece.column = drawing.line(drawing.column(self.theater, formation))
        if self.is_ours(formation.key, side):
            piece.state = (words.activity(self.theater, formation), formation.condition(self.theater.numbers))
            piece.route = drawing.line([at, *drawing.points(hex_map, column.route)])
            piece.is_headquarters = self.theater.headquarters(side) is formation
        if self.sees_truth:
            piece.patrols = [point for patrol in column.patrols for point in drawing.riders(hex_map, patrol)]
        return piece

    @cached_property
    def pieces(self) -> list[MapToken]:
        divisions = (self._division(each) for each in self.theater.formations if self.viewer.knows(each.key))
        pieces = sorted(
            [*self._armies(), *divisions],
            key=lambda piece: (natural(piece.side.name), piece.side.key, natural(piece.name)),
        )
        for piece in pieces:
            piece.is_commanded = self.viewer.commands(piece.key)
        return pieces

    @cached_property
    def unplaced(self) -> list[MapToken]:
        if not self.sees_truth:
            return []
        placed = {piece.key for piece in self.pieces}
        return [
            *(
                MapToken(key, each.name, "army", self.sides[each.faction.key], emblem=each.shown_emblem)
                for key, each in self.marches.armies.items()
                if key not in placed
            ),
            *(
                MapToken(key, each.name, each.arm, self.sides[each.faction.key])
                for key, each in self.loaded_divisions.divisions.items()
                if key not in placed
            ),
        ]

    @cached_property
    def towns(self) -> dict[str, dict[str, str]]:
        """Return the towns, each with its holder if the viewer may know it.

        They may if it is their side, if they can read its page, or if one of their side's forces is next to the town.
        """
        lookouts = {hex_at(each.place) for each in self.pieces if self.is_ours(each.key, each.side.key)}
        held = {
            label: settlement
            for label, settlement in towns.settlements_on(self.campaign, self.shown_map).items()
            if settlement.faction.key in self.ours
            or self.viewer.sees(SecretTag(settlement.faction.key, PAGE))
            or not lookouts.isdisjoint(hex_at(label).within(1))
        }
        return towns.as_drawn(self.shown_map, held)

    def besieged(self, front: Front) -> list[tuple[Siege, Point]]:
        """List the sieges that the viewer's sides lay or suffer, each with its place on the drawing."""
        found = []
        for siege in front.sieges.values() if front.rules.has_towns_at_stake else ():
            armies = (*front.besiegers(siege), *front.garrison(siege.settlement))
            sides = {siege.faction.key, siege.settlement.faction.key, *(army.faction.key for army in armies)}
            if sides & self.ours and (place := self.hex_map.locate(front.place_of(siege.settlement))):
                found.append((siege, center(place)))
        return found

    @cached_property
    def _dispatches(self) -> QuerySet[Dispatch]:
        """Select the orders that the viewer's side has sent, and the reports that have reached it."""
        if not self.loaded_divisions.divisions:
            return Dispatch.objects.none()
        found = Dispatch.current(self.campaign).filter(side__in=self.ours)
        if self.sees_truth:
            return found
        known = sorted(self.viewer.forces)
        return found.filter(Q(delivered=True) | Q(contents__order__has_key="deed"), contents__division__in=known)

    @cached_property
    def sightings(self) -> list[Sighting]:
        """List, for each hex, the enemies last reported there, shown with the symbol of the largest."""
        if self.sees_truth:
            return []
        since = self.theater.minute - SIGHTINGS_LAST
        recent = self._dispatches.filter(contents__report__minute__gt=since).order_by(
            "-contents__report__minute", "-pk"
        )
        looks: dict[str, tuple[int, str, str]] = {}
        by_hex: dict[str, list[Report]] = {}
        for letter in (each.letter for each in recent):
            report = letter.report
            if report and report.news in ("sighting", "screen", "patrol") and self.hex_map.locate(report.place):
                look = (report.minute, letter.division, report.source)
                if looks.setdefault(report.place, look) == look:
                    by_hex.setdefault(report.place, []).append(report)
        largest_first = (sorted(there, key=lambda each: -each.men) for there in by_hex.values())
        return [
            Sighting(
                center(hex_at(there[0].place)),
                there[0].place,
                there[0].kind,
                self._age(there[0].minute),
                [report_words(each, self.hex_map) for each in there],
            )
            for there in largest_first
        ]

    @property
    def enemy_color(self) -> str:
        """Choose a color for sightings that none of the viewer's sides, or their allies, has."""
        factions = self.loaded.factions.values()
        camps = {each.camp for each in factions if each.key in self.ours}
        friendly = {each.color for each in factions if each.camp in camps}
        return next((color for color in ENEMY_COLORS if color not in friendly), "")

    def _age(self, minute: int) -> Text:
        days = self.campaign.today.day - self.campaign.date_at(minute).day
        return phrase("{time}, day −{days}", time=clock(minute), days=days) if days else clock(minute)

    def mail(self, number: str) -> Mail:
        pages = Paginator(self._dispatches.order_by("delivered", "-contents__due", "-pk"), LETTERS_LISTED)
        page = pages.get_page(number)
        return Mail([self._message(each.letter) for each in page], page.number, pages.num_pages, pages.count)

    def _message(self, letter: Letter) -> Message:
        name = self.loaded_divisions.names.get(letter.division, "—")
        due = words.moment(self.campaign, letter.due)
        arrival = phrase("arrived {time}", time=due) if letter.delivered else phrase("expected {time}", time=due)
        if report := letter.report:
            seen = phrase("seen {time}", time=words.moment(self.campaign, report.minute))
            source = phrase("from {army}, by {source}", army=name, source=SOURCES[report.source])
            text = report_words(report, self.hex_map)
            dates = (seen, source, arrival)
        else:
            assert letter.order
            sent = phrase("sent {time}", time=words.moment(self.campaign, letter.sent))
            text = order_words(letter.order, self.hex_map)
            dates = (phrase("to {army}", army=name), sent, arrival)
        return Message(self.sides[letter.side], text, dates, bool(report), not letter.delivered)
