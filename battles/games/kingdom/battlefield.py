"""The picture of a mass combat. It is made from a viewer's cards and log lines, so it holds no secret.

Places are percentages of the picture, which can therefore take any shape.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from django.utils.text import Truncator
from msgspec import Struct

from campaigns.i18n import translate
from rulesets.core.events import LogLine
from rulesets.core.sides import Side
from rulesets.core.text import Phrase, Text, phrase
from rulesets.kingdom.battle.view import BattleView, Card

FRONT = {"left": 39, "right": 61}
ARROW_START = {"left": 41, "right": 59}
MOST_ROWS = 5
MOST_FILES = 4
LONGEST_NAME = 22
BANNER_EMS = 12
SMALLEST_BLOCK, BLOCK_GROWTH = 72, 12
SCENERY = [(number * 618 // 10 % 100, 6 + number * 755 // 10 % 92) for number in range(1, 35)]
"""Places for trees, houses and the like, spread evenly but not in rows."""

MOVES = {
    "deployed": "face",
    **dict.fromkeys(("ranged-damage", "ranged-harmless", "ranged-miss", "bombards"), "volley"),
    **dict.fromkeys(("melee-damage", "melee-harmless", "melee-miss", "ambush-sprung"), "blow"),
    **dict.fromkeys(("parting-damage", "parting-harmless", "parting-miss"), "blow"),
    **dict.fromkeys(("bleeds", "scoured"), "wound"),
    **dict.fromkeys(("heals", "rises"), "heal"),
    **dict.fromkeys(("routed", "withdrawn"), "leave"),
    **dict.fromkeys(("defeated", "surrenders"), "fall"),
}
"""How each kind of event is played out."""


class Move(Struct):
    """One thing that happened in a round, for `battlefield.js` to play."""

    kind: str
    army: str
    enemy: str
    caption: str
    damage: int


class Banner(Struct):
    card: Card
    name: str
    color: str
    edge: str
    y: int
    depth: int
    """How far behind the front the army stands, in ems."""
    picture: str
    lost: int
    """The damage that the army took in the last round, as far as the viewer knows."""

    @property
    def x(self) -> int:
        return FRONT[self.edge]

    @property
    def offset(self) -> int:
        """Return where the banner's box begins, in ems from the front."""
        return -self.depth - BANNER_EMS if self.edge == "left" else self.depth

    @property
    def block(self) -> int:
        return SMALLEST_BLOCK + BLOCK_GROWTH * self.card.size_rank

    @property
    def block_left(self) -> int:
        """Return the width of the part of the block that still stands."""
        return ceil(self.block * self.card.percent / 100)


class Arrow(NamedTuple):
    color: str
    is_past: bool
    """Whether it shows the last round's attack, the coming one being secret."""
    legs: list[tuple[int, int, int, int]]


class Wall(NamedTuple):
    edge: str
    x: int
    top: int
    height: int


class Camp(NamedTuple):
    """The stretch of a line that one side holds, marked where several sides share the line."""

    side: Side
    edge: str
    top: int
    height: int


class Battlefield(Struct):
    ground: str
    weather: tuple[str, ...]
    rows: int
    files: int
    banners: list[Banner]
    arrows: list[Arrow]
    walls: list[Wall]
    camps: list[Camp]
    turn: str
    moves: list[Move]

    @property
    def scenery(self) -> list[tuple[int, int]]:
        return SCENERY

    @property
    def has_past_arrows(self) -> bool:
        return any(arrow.is_past for arrow in self.arrows)

    @property
    def colors(self) -> list[str]:
        return sorted({arrow.color for arrow in self.arrows})


def _amount(line: LogLine, *blanks: str) -> int:
    filled = line.headline.blanks if isinstance(line.headline, Phrase) else {}
    return next((value for name in blanks if isinstance(value := filled.get(name), int)), 0)


def _caption(line: LogLine, damage: int) -> Text:
    if healed := _amount(line, "healed"):
        return f"+{healed}"
    if damage:
        return -damage
    if line.kind.endswith("-miss"):
        return phrase("miss")
    if line.kind.endswith("-harmless"):
        return 0
    return phrase("hit") if line.tone == "hit" else ""


def moves_in(lines: Sequence[LogLine]) -> list[Move]:
    """Turn the lines of a round into the moves that play it out."""
    moves = []
    for line in lines:
        if kind := MOVES.get(line.kind):
            damage = _amount(line, "damage", "poison", "bleed")
            army, enemy = (line.named.get(blank, "") for blank in ("army", "enemy"))
            if kind == "wound":
                army, enemy = "", army
            moves.append(Move(kind, army, enemy, translate(_caption(line, damage)), damage))
    return moves


def _arrow(banner: Banner, target: Banner, *, is_past: bool) -> Arrow:
    # Two armies that attack each other get an arrow each, side by side.
    shift = -3 if banner.edge == "left" else 3
    start = (ARROW_START[banner.edge], banner.y + shift)
    end = (ARROW_START[target.edge], target.y + shift)
    if banner.edge != target.edge:
        return Arrow(banner.color, is_past, [(*start, *end)])
    bend = (50, (banner.y + target.y) // 2)
    return Arrow(banner.color, is_past, [(*start, *bend), (*bend, *end)])


def _arrows(banners: Sequence[Banner], moves: Sequence[Move]) -> list[Arrow]:
    fighting = {banner.card.key: banner for banner in banners if banner.card.status == "fighting"}
    attacked = {move.army: move.enemy for move in moves if move.kind in ("face", "volley", "blow")}
    return [
        _arrow(banner, target, is_past=not banner.card.target_key)
        for key, banner in fighting.items()
        if not banner.card.holds_back and (target := fighting.get(banner.card.target_key or attacked.get(key, "")))
    ]


def _camps(field: BattleView, banners: Sequence[Banner]) -> list[Camp]:
    camps = []
    for side in field.sides if len(field.sides) > len(FRONT) else ():
        ours = [banner for banner in banners if banner.card in side.cards]
        half_a_row = min(banner.y for banner in banners if banner.edge == ours[0].edge)
        top = min(banner.y for banner in ours) - half_a_row
        camps.append(Camp(side.side, ours[0].edge, top, max(banner.y for banner in ours) + half_a_row - top))
    return camps


def _first_line(field: BattleView) -> int:
    """Return how many of the sides stand on the left, for lines that are as even as they can be."""
    sizes = [len(side.cards) for side in field.sides]
    return min(range(len(sizes) - 1, 0, -1), key=lambda count: abs(sum(sizes[:count]) - sum(sizes[count:])), default=1)


def battlefield(
    field: BattleView, pictures: Mapping[str, str], turn: str = "", moves: Sequence[Move] = ()
) -> Battlefield:
    """Draw up the sides in two lines. More than two share them in order, as their cards share two columns."""
    on_the_left = _first_line(field)
    lines = {
        edge: [(side.side.color, card) for side in sides for card in side.cards]
        for edge, sides in (("left", field.sides[:on_the_left]), ("right", field.sides[on_the_left:]))
    }
    longest = max(1, *map(len, lines.values()))
    files = min(MOST_FILES, ceil(longest / MOST_ROWS))
    lost: Counter[str] = Counter()
    for move in moves:
        lost[move.enemy] += move.damage
    banners = []
    walls = []
    for edge, line in lines.items():
        rows = ceil(len(line) / files)
        for place, (color, card) in enumerate(line):
            file, row = divmod(place, rows)
            name = Truncator(card.name).chars(LONGEST_NAME, truncate="…")
            y = round(100 * (row + 0.5) / rows)
            banners.append(
                Banner(card, name, color, edge, y, BANNER_EMS * file, pictures.get(card.key, ""), lost[card.key])
            )
            if card.is_fortified:
                walls.append(Wall(edge, ARROW_START[edge], 100 * row // rows, ceil(100 / rows) + 1))
    arrows = [] if field.stage == "over" else _arrows(banners, moves)
    return Battlefield(
        field.ground,
        field.weather,
        ceil(longest / files),
        files,
        banners,
        arrows,
        walls,
        _camps(field, banners),
        turn,
        list(moves),
    )
