"""The search for a few changes that give the party about 60 chances in 100."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import zip_longest

from msgspec import Struct

from rulesets.core.odds import Odds
from rulesets.core.trials import Trial, refine
from rulesets.kingdom.odds.matchups import PARTY, Encounter, build_battle
from rulesets.kingdom.odds.variations import Variation, ladders, left_out, varied
from rulesets.kingdom.ruleset import KINGDOM

AIM = 0.6
CLOSE_ENOUGH = (0.565, 0.65)
"""The chances that are proposed. The lower one keeps a proposal Fair once its odds are refined."""
ROUGH_MARGIN = 0.1
FINE_MARGIN = 0.015
MOST_PROPOSALS = 3
MOST_STEPS = 3
"""How many ladders one proposal may combine."""
LEADS_FOLLOWED = 6


class Proposal(Struct, frozen=True):
    variation: Variation
    chance: float

    @property
    def is_close(self) -> bool:
        return CLOSE_ENOUGH[0] <= self.chance <= CLOSE_ENOUGH[1]


class Search(Struct):
    """A search so far. It is resumed by running it again, with the odds that it has already found."""

    tried: dict[str, Odds] = {}
    proposals: list[Proposal] = []
    is_done: bool = False


class _OutOfTime(Exception):
    pass


def resume(encounter: Encounter, search: Search, enough: Callable[[], bool] = lambda: False) -> None:
    """Carry a search on, until it is done or `enough` returns true. If nothing is close, propose the nearest."""

    def odds_of(variation: Variation) -> Odds:
        name = repr(variation)
        while (margin := _margin_wanted(search.tried.get(name))) and name not in settled:
            trial = Trial(build_battle(varied(encounter, variation)))
            if trial.is_settled(search.tried.get(name), margin):
                settled.add(name)
                break
            [found] = refine(KINGDOM, [trial], [search.tried.get(name)], enough=enough, target=margin)
            assert found
            search.tried[name] = found
            if enough():
                raise _OutOfTime
        return search.tried[name]

    settled = set[str]()
    search.proposals = []
    with suppress(_OutOfTime):
        search.proposals.extend(_proposals(encounter, odds_of))
        search.is_done = True


def _margin_wanted(odds: Odds | None) -> float:
    """Return the margin to work to, or 0 if these odds are good enough. Only a chance near the aim must be precise."""
    if odds is None:
        return ROUGH_MARGIN
    margin = odds.margin(of_fates=False)
    is_near = CLOSE_ENOUGH[0] - margin <= odds.win[PARTY] <= CLOSE_ENOUGH[1] + margin
    wanted = FINE_MARGIN if is_near else ROUGH_MARGIN
    return max(wanted, margin / 2) if margin > wanted else 0


def _proposals(encounter: Encounter, odds_of: Callable[[Variation], Odds]) -> Iterator[Proposal]:
    """Yield what is close, the fewest changes first. Each step goes on from the nearest misses of the last."""
    leads: list[Variation] = [()]
    seen: dict[Variation, float] = {}
    found = set[frozenset[tuple[str, int]]]()
    for _step in range(MOST_STEPS):
        misses = []
        for rung in _near_the_aim(encounter, leads, odds_of):
            # Two proposals that differ only in an amount are no choice.
            changed = frozenset((change.kind, change.row) for change in rung)
            if rung and rung not in seen and changed not in found:
                seen[rung] = _distance(encounter, rung, odds_of(rung))
                if not (proposal := Proposal(rung, odds_of(rung).win[PARTY])).is_close:
                    misses.append(rung)
                    continue
                yield proposal
                found.add(changed)
                if len(found) == MOST_PROPOSALS:
                    return
        if len(found) > 1:
            return
        leads = sorted(misses, key=seen.__getitem__)[:LEADS_FOLLOWED]
    if not found:
        yield from (Proposal(rung, odds_of(rung).win[PARTY]) for rung in sorted(seen, key=seen.__getitem__)[:2])


def _near_the_aim(
    encounter: Encounter, leads: list[Variation], odds_of: Callable[[Variation], Odds]
) -> Iterator[Variation]:
    """Yield the rungs on either side of the aim, of each ladder that goes on from a lead. The leads take turns."""
    for turn in zip_longest(*(ladders(encounter, lead) for lead in leads)):
        for ladder in filter(None, turn):
            place = bisect_left(ladder, True, key=lambda rung: odds_of(rung).win[PARTY] < AIM)
            yield from ladder[max(0, place - 1) : place + 1]


def _distance(encounter: Encounter, variation: Variation, odds: Odds) -> float:
    """Measure how far odds are from the aim. Of two sure outcomes, the one that costs its winner more is nearer.

    Each change counts against it, and leaving an army out most of all, since the GM asked for that army.
    """
    forces = build_battle(varied(encounter, variation)).forces
    winners = [force for force in forces if (force.side == PARTY) == (odds.win[PARTY] > AIM)]
    unhurt = sum(odds.fates[force.key].points for force in winners) / sum(force.hp for force in winners)
    return abs(odds.win[PARTY] - AIM) + unhurt / 10 + len(variation) / 10 + len(left_out(variation)) / 2
