"""The map as one reader may see it. Its templates get nothing else about the forces."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from textwrap import wrap
from typing import NamedTuple

from django.db.models import Q
from msgspec import Struct

from armies.books import OpenBooks
from battles.engaging import side_of
from battles.hex_shapes import ROW, Point, center
from campaigns.access import Seat, as_key
from campaigns.models import Faction, Membership
from rulesets.divisions.campaign.state import Formation, Letter, Report, hex_at
from rulesets.divisions.campaign.wordings import SOURCES, order_words, report_words
from rulesets.kingdom.campaign.calendar import HOUR, MINUTES_A_DAY, clock
from rulesets.kingdom.campaign.marching import Marcher
from rulesets.secrets import Mark, Reader
from rulesets.sides import Side
from rulesets.words import Text
from rulesets.words import phrase as _
from theater.map import drawing, words
from theater.map.columns import OpenTheater
from theater.map.marches import OpenMarches
from theater.models import Dispatch, Map

LETTERS_LISTED, SIGHTINGS_LAST = 60, 3 * MINUTES_A_DAY
STACKING, LABEL_LETTERS = 7, 10


class Piece(Struct):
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
    layer: int = 0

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


def _spread(pieces: list[Piece]) -> None:
    """Those that stand close share the label of the one on top, and those on one spot are fanned out."""
    heaps: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: not piece.is_headquarters):
        if not (heap := next((each for each in heaps if dist(each[0].at, piece.at) < ROW), None)):
            heaps.append(heap := [])
        heap.append(piece)
    for top, *others in heaps:
        top.label = wrap(top.name, LABEL_LETTERS, max_lines=2, placeholder="…") + [f"+{len(others)}"] * bool(others)
        for number, piece in enumerate(others, 1):
            shift = round(number * min(STACKING, 3 * STACKING / len(others))) * (piece.at == top.at)
            piece.at, piece.layer = Point(piece.at.x + shift, piece.at.y - shift), -number


class Eyes(NamedTuple):
    reader: Reader
    sides: frozenset[str] | None
    """Those whose orders they may know. None for the umpire, who sees the truth."""


def eyes_of(seat: Seat, as_side: str = "") -> Eyes:
    """The umpire can see the map `as_side`, as one of that side's players would."""
    member = seat.member
    if seat.is_gm:
        is_side = as_side and Faction.current(seat.campaign).filter(key=as_key(as_side)).exists()
        member = Membership(charges=[as_side]) if is_side else None
    if not member:
        return Eyes(seat.reader, None if seat.is_gm else frozenset())
    return Eyes(seat.fog.reader(member), frozenset(seat.fog.sides_of(member)))


class Sight:
    def __init__(self, seat: Seat, of_map: Map, eyes: Eyes) -> None:
        self.campaign, self.chart, self.books = seat.campaign, of_map.chart, OpenBooks(seat.campaign)
        self.marches, self.opened = OpenMarches(self.books, self.chart), OpenTheater(of_map)
        self.theater = self.opened.theater
        self.sides = {each.key: side_of(each) for each in self.books.factions.values()}
        self.reader, self.sees_truth = eyes.reader, eyes.sides is None
        self.ours = {key for key in self.sides if eyes.sides is None or key in eyes.sides}

    def is_ours(self, key: str, side: str) -> bool:
        """Its orders may be known."""
        return side in self.ours and self.reader.knows(key)

    def _army(self, key: str, marcher: Marcher) -> Piece:
        army, at = self.marches.armies[key], center(marcher.place)
        side = army.faction.key
        piece = Piece(key, army.name, "army", self.sides[side], marcher.place.label, at)
        if self.is_ours(key, side) and (route := marcher.march.route):
            piece.state = _("marching to {place}", place=self.chart.name_of(route[-1]))
            piece.route = drawing.line([at, *drawing.points(self.chart, route)])
        return piece

    def _armies(self) -> Iterator[Piece]:
        """An army that is only glimpsed shows once it is next to one of ours."""
        marchers, sees = self.marches.marchers, self.reader.sees
        eyes = [each.place for key, each in marchers.items() if self.is_ours(key, self.marches.armies[key].faction.key)]
        for key, each in marchers.items():
            if sees(Mark(key, "place")) or (sees(Mark(key)) and any(each.place.distance(eye) <= 1 for eye in eyes)):
                yield self._army(key, each)

    def _division(self, formation: Formation) -> Piece:
        chart, column, side = self.chart, formation.column, formation.side
        at = drawing.head(chart, formation)
        piece = Piece(formation.key, formation.name, formation.kind, self.sides[side], formation.place.label, at)
        piece.column = drawing.line(drawing.column(self.theater, formation))
        if self.is_ours(formation.key, side):
            piece.state = (words.doing(self.theater, formation), formation.condition(self.theater.numbers))
            piece.route = drawing.line([at, *drawing.points(chart, column.route)])
            piece.is_headquarters = self.theater.headquarters(side) is formation
        if self.sees_truth:
            piece.patrols = [point for patrol in column.patrols for point in drawing.riders(chart, patrol)]
        return piece

    @cached_property
    def pieces(self) -> list[Piece]:
        divisions = (self._division(each) for each in self.theater.formations if self.reader.knows(each.key))
        pieces = sorted([*self._armies(), *divisions], key=lambda piece: (piece.side.name, piece.side.key, piece.name))
        for piece in pieces:
            piece.is_commanded = self.reader.commands(piece.key)
        _spread(pieces)
        return pieces

    @cached_property
    def unplaced(self) -> list[Piece]:
        placed = {piece.key for piece in self.pieces}
        every = [
            *(Piece(key, each.name, "army", self.sides[each.faction.key]) for key, each in self.marches.armies.items()),
            *(
                Piece(key, each.name, each.arm, self.sides[each.faction.key])
                for key, each in self.opened.divisions.items()
            ),
        ]
        return [piece for piece in every if piece.key not in placed] if self.sees_truth else []

    @cached_property
    def _letters(self) -> list[Letter]:
        """Newest first. A side knows the orders that it has sent, and the reports that have reached it."""
        if not self.opened.divisions:
            return []
        dispatches = Dispatch.current(self.campaign).filter(side__in=self.ours).reverse()
        recent = Q(contents__due__gt=self.theater.minute - SIGHTINGS_LAST)
        letters = (each.letter for each in (*dispatches.filter(recent), *dispatches.exclude(recent)[:LETTERS_LISTED]))
        known = (each for each in letters if self.is_ours(each.division, each.side))
        return sorted(
            (each for each in known if self.sees_truth or each.order or each.delivered),
            key=lambda each: (each.delivered, -each.due),
        )

    @property
    def sightings(self) -> list[Sighting]:
        """For each hex, those of the latest hour, under the sign of the largest."""
        reports = (each.report for each in self._letters if each.report and not self.sees_truth)
        recent = (each for each in reports if each.minute > self.theater.minute - SIGHTINGS_LAST)
        by_hex: dict[str, list[Report]] = {}
        for each in sorted(recent, key=lambda each: (-each.minute, -each.men)):
            if each.news in ("sighting", "screen", "patrol") and self.chart.locate(each.place):
                by_hex.setdefault(each.place, []).append(each)
        latest = ([each for each in there if there[0].minute - each.minute < HOUR] for there in by_hex.values())
        return [
            Sighting(
                center(hex_at(there[0].place)),
                there[0].place,
                max(there, key=lambda each: each.men).kind,
                self._age(there[0].minute),
                [report_words(each, self.chart) for each in there],
            )
            for there in latest
        ]

    def _age(self, minute: int) -> Text:
        days = self.campaign.today.day - self.campaign.date_at(minute).day
        return _("{time}, day −{days}", time=clock(minute), days=days) if days else clock(minute)

    @property
    def mail(self) -> list[Message]:
        return [self._message(each) for each in self._letters[:LETTERS_LISTED]]

    def _message(self, letter: Letter) -> Message:
        name, due = self.opened.names.get(letter.division, "—"), words.moment(self.campaign, letter.due)
        arrival = _("arrived {time}", time=due) if letter.delivered else _("expected {time}", time=due)
        if report := letter.report:
            seen = _("seen {time}", time=words.moment(self.campaign, report.minute))
            source = _("from {army}, by {source}", army=name, source=SOURCES[report.source])
            said, dates = report_words(report, self.chart), (seen, source, arrival)
        else:
            assert letter.order
            sent = _("sent {time}", time=words.moment(self.campaign, letter.sent))
            said, dates = order_words(letter.order, self.chart), (_("to {army}", army=name), sent, arrival)
        return Message(self.sides[letter.side], said, dates, bool(report), not letter.delivered)
