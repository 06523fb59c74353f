"""How a battle may end, under any ruleset."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from math import sqrt
from typing import NamedTuple

from msgspec import Struct

Z_95 = 1.96


class Ending(NamedTuple):
    """How one battle ended."""

    winner: str | None
    forces: Mapping[str, tuple[str, int]]
    """The status of each, and the points of strength that it has left."""
    rounds: int
    """From where it was taken up."""
    stalemate: bool = False


class Fate(Struct, frozen=True):
    statuses: dict[str, float]
    points: float
    """The mean of what it has left."""


class Odds(Struct, frozen=True):
    win: dict[str, float]
    nobody: float
    stalemate: float
    """The part of `nobody` in which the battle never ends."""
    fates: dict[str, Fate]
    rounds: list[float]
    """The chance that it ends after 0, 1, 2... more rounds. Stalemates are left out."""
    battles: int = 0
    """How many were simulated. With none, the answer is exact."""

    def margin(self, *, of_fates: bool = True) -> float:
        """The 95% half-width of the least certain chance."""
        fates = (chance for fate in self.fates.values() for chance in fate.statuses.values()) if of_fates else ()
        chances = (*self.win.values(), self.nobody, *fates)
        return max(half_width(chance, self.battles) for chance in chances) if self.battles else 0

    def rounds_by(self, share: float) -> int | None:
        """The round by which this share of the battles that do end have ended."""
        left = share * sum(self.rounds)
        for number, chance in enumerate(self.rounds):
            if chance and (left := left - chance) <= 0:
                return number
        return None


def half_width(chance: float, battles: int) -> float:
    """To the far end of Wilson's interval, which unlike the usual one does not vanish at 0% and 100%."""
    weight = Z_95**2 / battles
    centre = (chance + weight / 2) / (1 + weight)
    return abs(centre - chance) + sqrt(weight * max(0, chance * (1 - chance)) + weight**2 / 4) / (1 + weight)


def tally(endings: Sequence[Ending], sides: Iterable[str]) -> Odds:
    count, winners = len(endings), Counter(ending.winner for ending in endings)
    lengths = Counter(ending.rounds for ending in endings if not ending.stalemate)

    def fate(force: str) -> Fate:
        statuses = Counter(ending.forces[force][0] for ending in endings)
        points = sum(ending.forces[force][1] for ending in endings)
        return Fate({status: times / count for status, times in statuses.items()}, points / count)

    return Odds(
        win={side: winners[side] / count for side in sides},
        nobody=winners[None] / count,
        stalemate=sum(ending.stalemate for ending in endings) / count,
        fates={force: fate(force) for force in endings[0].forces},
        rounds=[lengths[number] / count for number in range(max(lengths, default=-1) + 1)],
        battles=count,
    )


def blend(first: Odds, second: Odds, share: float) -> Odds:
    """The odds of a battle that goes the first way this share of the time, and else the second."""

    def mean(ours: float, theirs: float) -> float:
        return ours * share + theirs * (1 - share)

    def means(ours: Mapping[str, float], theirs: Mapping[str, float]) -> dict[str, float]:
        return {key: mean(ours.get(key, 0), theirs.get(key, 0)) for key in {**ours, **theirs}}

    return Odds(
        win=means(first.win, second.win),
        nobody=mean(first.nobody, second.nobody),
        stalemate=mean(first.stalemate, second.stalemate),
        fates={
            force: Fate(means(fate.statuses, other.statuses), mean(fate.points, other.points))
            for force, fate in first.fates.items()
            for other in [second.fates[force]]
        },
        rounds=[mean(*pair) for pair in zip_longest(first.rounds, second.rounds, fillvalue=0.0)],
        battles=first.battles + second.battles,
    )
