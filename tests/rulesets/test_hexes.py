from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulesets.core import hexes
from rulesets.core.hexes import DIRECTIONS, ORIGIN, Hex, HexGrid
from rulesets.core.text import Refusal

quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)
places = st.builds(Hex, st.integers(-50, 50), st.integers(-50, 50))
facings = st.integers(0, 5)


def test_facings_run_clockwise_from_the_east():
    assert DIRECTIONS == ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


@pytest.mark.parametrize(
    ("narrow", "blind", "side"), [(False, [3, 5, 7, 9], [0, 1, 2, 3]), (True, [1, 1, 3, 3], [1, 3, 4, 6])]
)
def test_how_many_hexes_each_arc_has(narrow, blind, side):
    counts = Counter((hexes.arc(ORIGIN, 0, each, narrow=narrow), each.distance(ORIGIN)) for each in ORIGIN.within(4))
    by_arc = {arc: [counts[arc, distance] for distance in (1, 2, 3, 4)] for arc in ("vision", "blind", "left", "right")}
    assert by_arc == {"vision": [3, 5, 7, 9], "blind": blind, "left": side, "right": side}


@quick
@given(places, facings, places, st.booleans())
def test_the_arcs_cover_every_hex_once(center, facing, offset, narrow):
    """Each arc is tested on its own here, as the rules define it, so that a gap or an overlap would show."""
    if offset == ORIGIN:
        return
    (lq, lr), (rq, rr) = DIRECTIONS[facing - 1], DIRECTIONS[(facing + 1) % 6]
    turn = lq * rr - lr * rq
    a, b = (offset.q * rr - offset.r * rq) // turn, (lq * offset.r - lr * offset.q) // turn
    vision = a >= 0 and b >= 0
    blind = a < 0 and b < 0 and 2 * min(-a, -b) > max(-a, -b) if narrow else a <= 0 and b <= 0
    aside = not (vision or blind)
    holds = {"vision": vision, "blind": blind, "left": aside and a > b, "right": aside and a < b}
    assert [arc for arc in holds if holds[arc]] == [hexes.arc(center, facing, center.plus(offset), narrow=narrow)]


@quick
@given(places, facings, places, facings, st.booleans())
def test_the_arcs_turn_with_the_facing(center, facing, offset, sixths, narrow):
    turned = hexes.arc(center, (facing + sixths) % 6, center.plus(offset.turned(sixths)), narrow=narrow)
    assert turned == hexes.arc(ORIGIN, facing, offset, narrow=narrow)


@quick
@given(places, places)
def test_a_line_is_a_chain_of_neighbors_and_looking_at_a_hex_puts_it_in_sight(start, end):
    line = [start, *hexes.between(start, end), end]
    assert start == end or {one.distance(other) for one, other in pairwise(line)} == {1}
    assert hexes.arc(start, hexes.facing_toward(start, end), end) == "vision"


@quick
@given(st.frozensets(st.sampled_from(list(ORIGIN.within(3))), max_size=8), st.sampled_from(list(ORIGIN.within(4))))
def test_sight_is_mutual(blocked, other):
    assert hexes.in_sight(ORIGIN, other, blocked) == hexes.in_sight(other, ORIGIN, blocked)


def test_a_line_along_an_edge_needs_both_sides_blocked():
    sides = [Hex(1, -1), Hex(1, 0)]
    seen = [hexes.in_sight(ORIGIN, Hex(2, -1), frozenset(blocked)) for blocked in (sides[:1], sides[1:], sides)]
    assert seen == [True, True, False]


def test_every_hex_of_the_largest_board_is_found_by_its_label():
    grid = HexGrid(50, 50)
    assert [grid.find(each.label.lower()) for each in grid.hexes()] == list(grid.hexes())
    assert hexes.at(49, 49).label == "AX50"
    for label in ("AY1", "A0", "A51", "", "7", "A٣"):
        with pytest.raises(Refusal, match="runs from A1 to AX50"):
            grid.find(label)
