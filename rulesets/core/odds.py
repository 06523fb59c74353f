"""How a battle may end, under any ruleset."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from math import sqrt
from typing import Literal, NamedTuple

from msgspec import Struct

Z_95 = 1.96


class Ending(NamedTuple):
    """How one battle ended."""

    winner: str | None
    forces: Mapping[str, tuple[str, int]]
    """The status of each force, and the points of strength that it has left."""
    rounds: int
    """The rounds fought since the state from which the simulation began."""
    stalemate: bool = False
    points_lost: Mapping[str, int] = {}
    commanders_lost: Mapping[str, float] = {}
    """For each force, the chance that the aftermath of this ending kills or captures its commander."""


class Fate(Struct, frozen=True):
    """The chance that one force ends in each status."""

    statuses: dict[str, float]
    points: float
    """The mean of the points of strength that the force has left."""
    points_lost: float = 0
    """The mean of the points that it loses from now on, less any that it regains. A defeated force loses them all."""
    commander_lost: float = 0
    """The chance that its commander is killed or captured."""

    @property
    def beaten(self) -> float:
        """Return the chance that the force is defeated or routed."""
        return self.statuses.get("defeated", 0) + self.statuses.get("routed", 0)


class Odds(Struct, frozen=True):
    win: dict[str, float]
    nobody: float
    stalemate: float
    """The part of `nobody` in which the battle never ends."""
    fates: dict[str, Fate]
    rounds: list[float]
    """The chance that the battle ends after 0, 1, 2... more rounds. Stalemates are left out."""
    battles: int = 0
    """The number of battles simulated. With none, the odds are exact."""
    simulator: Literal["", "batch", "engine"] = ""
    """What played those battles: the ruleset's `run_batch`, or its `run_out`, one at a time."""

    def margin(self, *, of_fates: bool = True) -> float:
        """Return the 95% half-width of the least certain chance."""
        fates = (chance for fate in self.fates.values() for chance in fate.statuses.values()) if of_fates else ()
        chances = (*self.win.values(), self.nobody, *fates)
        return max(half_width(chance, self.battles) for chance in chances) if self.battles else 0

    def rounds_by(self, share: float) -> int | None:
        """Return the round by which this share of the battles that do end have ended."""
        left = share * sum(self.rounds)
        for number, chance in enumerate(self.rounds):
            if chance and (left := left - chance) <= 0:
                return number
        return None


def half_width(chance: float, battles: int) -> float:
    """Return the distance from a chance to the far end of its 95% Wilson interval.

    Unlike the usual interval, Wilson's does not vanish at 0% and 100%.
    """
    weight = Z_95**2 / battles
    centre = (chance + weight / 2) / (1 + weight)
    return abs(centre - chance) + sqrt(weight * max(0, chance * (1 - chance)) + weight**2 / 4) / (1 + weight)


def tally(endings: Sequence[Ending], sides: Iterable[str]) -> Odds:
    """Count the endings of simulated battles into odds."""
    count = len(endings)
    winners = Counter(ending.winner for ending in endings)
    lengths = Counter(ending.rounds for ending in endings if not ending.stalemate)

    def fate(force: str) -> Fate:
        statuses = Counter(ending.forces[force][0] for ending in endings)
        points = sum(ending.forces[force][1] for ending in endings)
        return Fate(
            {status: times / count for status, times in statuses.items()},
            points / count,
            sum(ending.points_lost.get(force, 0) for ending in endings) / count,
            sum(ending.commanders_lost.get(force, 0) for ending in endings) / count,
        )

    return Odds(
        win={side: winners[side] / count for side in sides},
        nobody=winners[None] / count,
        stalemate=sum(ending.stalemate for ending in endings) / count,
        fates={force: fate(force) for force in endings[0].forces},
        rounds=[lengths[number] / count for number in range(max(lengths, default=-1) + 1)],
        battles=count,
        simulator="engine",
    )


def blend(first: Odds, second: Odds, share: float) -> Odds:
    """Return the odds of a battle that follows `first` this share of the time, and `second` otherwise."""

    def mean(ours: float, theirs: float) -> float:
        return ours * share + theirs * (1 - share)

    def means(ours: Mapping[str, float], theirs: Mapping[str, float]) -> dict[str, float]:
        return {key: mean(ours.get(key, 0), theirs.get(key, 0)) for key in {**ours, **theirs}}

    def mean_fate(ours: Fate, theirs: Fate) -> Fate:
        return Fate(
            means(ours.statuses, theirs.statuses),
            mean(ours.points, theirs.points),
            mean(ours.points_lost, theirs.points_lost),
            mean(ours.commander_lost, theirs.commander_lost),
        )

    return Odds(
        win=means(first.win, second.win),
        nobody=mean(first.nobody, second.nobody),
        stalemate=mean(first.stalemate, second.stalemate),
        fates={force: mean_fate(fate, second.fates[force]) for force, fate in first.fates.items()},
        rounds=[mean(*pair) for pair in zip_longest(first.rounds, second.rounds, fillvalue=0.0)],
        battles=first.battles + second.battles,
        simulator=second.simulator,
    )
