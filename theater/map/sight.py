"""The map as one viewer may see it. Its templates get nothing else about the forces."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from textwrap import wrap
from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.utils.text import Truncator
from msgspec import Struct

from armies.payroll.day import LoadedDay
from battles.engine.start import side_of
from battles.screen.hex_shapes import ROW, Point, center
from campaigns.access import Seat, as_key
from campaigns.models import Faction, Membership
from campaigns.names import natural
from rulesets.core.calendar import MINUTES_A_DAY, clock
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.divisions.campaign.state import Formation, Letter, Report, hex_at
from rulesets.divisions.campaign.wordings import SOURCES, order_words, report_words
from rulesets.kingdom.campaign.marching import Marcher
from theater.map import drawing, words
from theater.map.columns import LoadedDivisions
from theater.map.marches import LoadedMarches
from theater.models import Dispatch, Map

LETTERS_LISTED = 60
SIGHTINGS_LAST = 3 * MINUTES_A_DAY
STACKING = 7
LABEL_LETTERS = 10
LONGEST_WORD = 24
LINE_HEIGHT = 11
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
    label: list[str] = []
    is_labeled_above: bool = False
    layer: int = 0

    def __str__(self) -> str:
        return self.name

    @property
    def label_y(self) -> int:
        """Return the height, from the token's center, that is one line above the first line of its label."""
        if self.is_labeled_above:
            return -20 - LINE_HEIGHT * len(self.label)
        return 16 if self.kind == "army" else 11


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


def label_lines(name: str) -> list[str]:
    """Fit a name into two short lines, breaking it only between words."""
    lines = wrap(name, LABEL_LETTERS, break_long_words=False)
    if len(lines) > 2:
        lines = [lines[0], f"{lines[1]}…"]
    return [Truncator(line).chars(LONGEST_WORD, truncate="…") for line in lines]


def _spread(pieces: list[MapToken]) -> None:
    """Make tokens that stand close share the label of the top one, and fan out the tokens that are on one spot."""
    heaps: list[list[MapToken]] = []
    for piece in sorted(pieces, key=lambda piece: not piece.is_headquarters):
        if not (heap := next((each for each in heaps if dist(each[0].at, piece.at) < ROW), None)):
            heaps.append(heap := [])
        heap.append(piece)
    for top, *others in heaps:
        top.label = label_lines(top.name)
        if others:
            top.label.append(f"+{len(others)}")
        for number, piece in enumerate(others, 1):
            piece.layer = -number
            if piece.at == top.at:
                # Sideways only: a town's name is just above.
                shift = round(number * min(STACKING, 3 * STACKING / len(others)))
                piece.at = Point(piece.at.x + shift, piece.at.y)


def _has_town_below(at: Point, towns: list[Point]) -> bool:
    """Say whether the name of a town, which is written above its hex, lies where a label under this point would."""
    return any(0 < town.y - at.y <= 1.5 * ROW and abs(town.x - at.x) < 1.5 * ROW for town in towns)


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

    def is_ours(self, key: str, side: str) -> bool:
        """Say whether the viewer may know this force's orders."""
        return side in self.ours and self.viewer.knows(key)

    def _army(self, key: str, marcher: Marcher) -> MapToken:
        army = self.marches.armies[key]
        at = center(marcher.place)
        side = army.faction.key
        piece = MapToken(key, army.name, "army", self.sides[side], marcher.place.label, at)
        if self.is_ours(key, side) and (route := marcher.march.route):
            piece.state = phrase("marching to {place}", place=self.hex_map.name_of(route[-1]))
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
        _spread(pieces)
        towns = [center(hex_at(label)) for label in self.hex_map.towns]
        for piece in pieces:
            piece.is_labeled_above = _has_town_below(piece.at, towns) and piece.place not in self.hex_map.towns
        return pieces

    @cached_property
    def unplaced(self) -> list[MapToken]:
        placed = {piece.key for piece in self.pieces}
        every = [
            *(
                MapToken(key, each.name, "army", self.sides[each.faction.key])
                for key, each in self.marches.armies.items()
            ),
            *(
                MapToken(key, each.name, each.arm, self.sides[each.faction.key])
                for key, each in self.loaded_divisions.divisions.items()
            ),
        ]
        return [piece for piece in every if piece.key not in placed] if self.sees_truth else []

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
