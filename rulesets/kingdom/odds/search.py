"""The search for a side's best orders: try every change in one batch, then check the promising ones together.

The work is counted, not timed, and the dice are seeded, so the same state always gets the same orders.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from random import Random

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from rulesets.core.interface import Answers, Brief
from rulesets.kingdom.battle import decisions
from rulesets.kingdom.battle.setup import paired_targets
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.odds.batch.cache import Cache
from rulesets.kingdom.odds.batch.dice import SharedDice
from rulesets.kingdom.odds.batch.endings import STATUSES, Endings
from rulesets.kingdom.odds.batch.rounds import run_out
from rulesets.kingdom.odds.batch.traits import NotCovered
from rulesets.kingdom.odds.changes import Changes

PASSES = 2
ARMIES_IN_A_BATCH = 30_000
"""The size of each batch, in battles times armies."""
CROWD = 12
"""A battle of more armies than this gets a smaller batch still, since fewer of its cases come up twice."""
FEWEST_PLANS = 6
FEWEST_BATTLES = 40
"""The fewest that a plan gets. In a large battle, that leaves some changes untried."""
MOST_COMBINED = 8
HORIZON = 20
"""The rounds after which a battle is judged by its losses so far."""
MOST_CASES = 6_000
"""A batch stops short of the horizon once it has put this many new cases to the engine, as they take most time."""
WORTH_OF_SURVIVORS = 0.1
"""What keeping all of its hp is worth to a side, beside 1 for a win. It is why a lost cause withdraws."""
LEAST_GAIN = 0.002

Floats = NDArray[np.float64]


def choose_orders(battle: Battle, brief: Brief) -> Answers:
    """Return the best orders found, less any that stand already. A battle that the batch cannot play gets none."""
    side = next(force.side for force in battle.forces if force.key in brief.forces)
    allies = {force.key for force in battle.fighting if force.side == side} - set(brief.forces)
    allied = {key: order for key, order in brief.allied.items() if key in allies}
    best: Answers = {}
    with suppress(NotCovered):
        search = _Search(_as_seen_by(battle, side), side, replace(brief, allied=allied))
        for _pass in range(PASSES):
            if (better := search.improve(best)) is None:
                break
            best = better
            if search.is_spent:
                break
    return best


def _as_seen_by(battle: Battle, side: str) -> Battle:
    """Return the battle without what the enemy has decided but not yet shown."""
    seen = battle.fork()
    paired = paired_targets({force.key: force.side for force in seen.fighting})
    for force in seen.fighting:
        if force.side != side:
            force.opening_strategy = "standard"
            if battle.stage == "tactics":
                force.tactic = "standard"
                force.target = paired[force.key]
    return seen


class _Search:
    def __init__(self, battle: Battle, side: str, brief: Brief) -> None:
        self._battle = battle
        self._side = side
        self._allied = brief.allied
        self._changes = Changes(battle, brief)
        self._cache = Cache(battle)
        armies = len(self._cache.keys)
        self._battles = max(ARMIES_IN_A_BATCH * min(armies, CROWD) // armies**2, FEWEST_PLANS * FEWEST_BATTLES)
        self._random = Random(0)

    @property
    def is_spent(self) -> bool:
        """Say whether so many cases have come up that another pass would take too long."""
        return len(self._cache.memo) > 1.5 * MOST_CASES

    def improve(self, orders: Answers) -> Answers | None:
        """Return better orders than these, or None if no gain is more than luck could explain."""
        changes = self._changes
        shuffled = self._random.sample(changes.single, len(changes.single))
        legal = (
            (each, plan) for each in changes.side_wide + shuffled if (plan := changes.applied(orders, each)) is not None
        )
        tried = list(islice(legal, self._battles // FEWEST_BATTLES))
        promising = [tried[index][0] for index in self._gainers(orders, [plan for _change, plan in tried], errors=1)]
        # The best of many looks better than it is, so the choice is made on fresh dice.
        finalists = self._combined(orders, promising)
        return next((finalists[index] for index in self._gainers(orders, finalists, errors=2)), None)

    def _combined(self, orders: Answers, promising: Sequence[Answers]) -> list[Answers]:
        """List the best change, the best two together, and so on, then the runners-up alone."""
        plans = [orders]
        settled = set[tuple[str, str]]()
        for change in promising:
            fields = {(force, field) for force, order in change.items() for field in order}
            if settled.isdisjoint(fields) and (plan := self._changes.applied(plans[-1], change)) is not None:
                plans.append(plan)
                settled |= fields
            if len(plans) > MOST_COMBINED:
                break
        alone = (self._changes.applied(orders, change) for change in promising[1:3])
        return plans[1:] + [plan for plan in alone if plan is not None]

    def _gainers(self, orders: Answers, plans: Sequence[Answers], *, errors: float) -> list[int]:
        """Return the indexes of the plans that beat these orders by this many standard errors, best first."""
        if not plans:
            return []
        each = self._battles // (len(plans) + 1)
        dice = SharedDice(self._random.getrandbits(64), len(self._cache.keys), each)
        given = [decisions.orders_in({**self._allied, **plan}) for plan in (orders, *plans)]
        most_cases = len(self._cache.memo) + MOST_CASES

        def enough(played: int) -> bool:
            return played >= HORIZON or len(self._cache.memo) > most_cases

        worth = self._worth(run_out(self._cache, self._battle, given, each, dice, enough)).reshape(-1, each)
        gains = worth[1:] - worth[0]
        means = gains.mean(axis=1)
        is_real = means > np.maximum(errors * gains.std(axis=1) / np.sqrt(each), LEAST_GAIN)
        return [index for index in np.argsort(-means, kind="stable").tolist() if is_real[index]]

    def _worth(self, endings: Endings) -> Floats:
        """Score each battle for the side: 1 for a win, and a little for the hp that it keeps."""
        forces = self._battle.forces
        ours = np.array([force.fighting and force.side == self._side for force in forces])
        theirs = np.array([force.fighting and force.side != self._side for force in forces])
        start = np.array([force.hp for force in forces])
        in_the_field = endings.hp * (endings.status == STATUSES.index("fighting"))
        our_loss, their_loss = (
            np.maximum(0, 1 - in_the_field[armies].sum(axis=0) / max(1, start[armies].sum()))
            for armies in (ours, theirs)
        )
        # This is near 1 for a side that is well ahead, and near 0 for one that is behind or is getting nowhere.
        lead = their_loss**2 / (their_loss**2 + our_loss**2 + 0.01)
        won = np.where(endings.stalemate, lead, endings.winner == endings.sides.index(self._side))
        kept = endings.hp_in_hand[ours].sum(axis=0) / max(1, start[ours].sum())
        worth: Floats = won + WORTH_OF_SURVIVORS * kept
        return worth
