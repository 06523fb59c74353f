"""Line charts, as SVG. Every measure is a whole number, so that no language writes a decimal comma."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

LEFT, RIGHT, TOP, BOTTOM = 38, 350, 8, 132
MOST_TURN_MARKS = 12


class Mark(NamedTuple):
    at: int
    value: int


class Chart(NamedTuple):
    lines: dict[str, str]
    """The points of each line, by its name."""
    bands: list[str]
    """The outline of each band, widest first."""
    values: list[Mark]
    turns: list[Mark]


def _step(span: int) -> int:
    """Choose the round step that cuts a span into four parts at most."""
    return next(step for power in range(20) for factor in (1, 2, 5) if 4 * (step := int(factor * 10**power)) >= span)


def chart(
    turns: Sequence[int],
    lines: Mapping[str, Sequence[int]],
    bands: Sequence[tuple[Sequence[int], Sequence[int]]] = (),
) -> Chart:
    """Lay out lines over these turns, and bands that each run between a lower and an upper line."""
    every = [0, *(value for line in (*lines.values(), *(edge for band in bands for edge in band)) for value in line)]
    step = _step(max(every) - min(every))
    lowest = min(every) // step * step
    highest = max(lowest + step, ceil(max(every) / step) * step)

    def x(index: int) -> int:
        return LEFT + (RIGHT - LEFT) * index // max(1, len(turns) - 1)

    def y(value: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (value - lowest) // (highest - lowest)

    def points(line: Sequence[int]) -> list[str]:
        return [f"{x(index)},{y(value)}" for index, value in enumerate(line)]

    return Chart(
        {name: " ".join(points(line)) for name, line in lines.items()},
        [" ".join(points(lower) + points(upper)[::-1]) for lower, upper in bands],
        [Mark(y(value), value) for value in range(lowest, highest + 1, step)],
        [Mark(x(index), turn) for index, turn in enumerate(turns)][:: ceil(len(turns) / MOST_TURN_MARKS)],
    )
