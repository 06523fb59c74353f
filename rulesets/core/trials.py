"""Working out the odds from a state: exactly where the ruleset can, and else by playing it many times."""

from collections.abc import Callable, Sequence
from math import ceil
from random import Random
from typing import Any, NamedTuple

from rulesets.core.dice import SimulationDice
from rulesets.core.interface import Answers, Ruleset
from rulesets.core.odds import Z_95, Ending, Odds, blend, tally
from rulesets.core.text import Refusal, phrase

TARGET = 0.01
"""The margin at which an estimate is good enough."""
MOST_STALEMATES = 50
"""The stalemates that end the work, whatever the margin."""
MOST_FORCE_ROUNDS = 4_000_000
"""The amount of fighting, in rounds times forces, that ends the work, whatever the margin."""
BATCH_ALLOWANCE = 10
"""How many times those two limits a ruleset's `run_batch` is allowed."""
STALEMATE_ROUNDS = 1000

BATCH = 50
"""The battles that are played one at a time between two looks at the margin."""
FORCES_IN_A_FULL_BATCH = 6
"""A battle of more forces than this gets a smaller batch, in proportion."""
FIRST_BATCH_FORCES = 6_000
"""The size of the first call to `run_batch`, in battles times forces. It is small, as they may all be stalemates."""
LATER_BATCH_FORCE_ROUNDS = 1_000_000


class Trial(NamedTuple):
    """A state, and the answers that are given before standing orders take over."""

    state: Any
    answers: Answers = {}
    of_fates: bool = False
    """Whether each force's fate is wanted to within the margin too, and not just the winner."""
    within: float = TARGET
    """The margin that is wanted. One that is twice as wide takes a quarter of the battles."""

    def margin(self, odds: Odds) -> float:
        return odds.margin(of_fates=self.of_fates)

    def is_settled(self, odds: Odds | None, target: float | None = None) -> bool:
        """Say whether these odds need no more work: they are exact, close enough, or have cost too much."""
        if odds is None:
            return False
        if not odds.battles:
            return True
        allowance = BATCH_ALLOWANCE if odds.simulator == "batch" else 1
        return (
            self.margin(odds) <= (target or self.within)
            or round(odds.stalemate * odds.battles) >= allowance * MOST_STALEMATES
            or odds.battles * _mean_rounds(odds) * len(odds.fates) >= allowance * MOST_FORCE_ROUNDS
        )


def _mean_rounds(odds: Odds) -> float:
    return sum(number * chance for number, chance in enumerate(odds.rounds))


def simulate(
    rules: Ruleset[Any, Any], trial: Trial, so_far: Odds | None = None, *, most: int = BATCH, seed: object = ""
) -> Odds:
    """Simulate a batch of battles one at a time, and return the odds with that batch added.

    A batch ends early after a stalemate, so that it is always short. The dice are seeded from the count so far, so the
    same state always gets the same answer.
    """
    if not rules.run_out:
        raise Refusal(phrase("There are no odds for this ruleset."))
    dice = SimulationDice(random=Random(f"{seed} {so_far.battles if so_far else 0}"))
    endings: list[Ending] = []
    while len(endings) < most and not (endings and endings[-1].stalemate):
        endings.append(rules.run_out(trial.state, trial.answers, dice))
    batch = tally(endings, dict.fromkeys(each.side for each in rules.allegiances(trial.state).values()))
    return _added(so_far, batch)


def simulate_at_once(rules: Ruleset[Any, Any], trial: Trial, so_far: Odds | None, seed: object = "") -> Odds | None:
    """Do as `simulate` does with the ruleset's `run_batch`, or return None if that does not cover the trial."""
    if so_far and so_far.simulator != "batch":
        return None
    forces = len(rules.forces(trial.state))
    if so_far:
        # A margin shrinks as the root of the count. The few more spare a last, tiny batch.
        lacking = so_far.battles * (1.03 * (trial.margin(so_far) / trial.within) ** 2 - 1)
        rounds = max(1, _mean_rounds(so_far) + so_far.stalemate * STALEMATE_ROUNDS)
        most = max(FIRST_BATCH_FORCES, LATER_BATCH_FORCE_ROUNDS / rounds) / forces
    else:
        lacking = (Z_95 / 2 / trial.within) ** 2 + 1 / trial.within
        most = FIRST_BATCH_FORCES / forces
    dice_seed = Random(f"{seed} {so_far.battles if so_far else 0}").getrandbits(64)
    batch = rules.run_batch(trial.state, trial.answers, ceil(min(lacking, most)), dice_seed)
    return batch and _added(so_far, batch)


def _added(so_far: Odds | None, batch: Odds) -> Odds:
    return blend(so_far, batch, so_far.battles / (so_far.battles + batch.battles)) if so_far else batch


def refine(
    rules: Ruleset[Any, Any],
    trials: Sequence[Trial],
    so_far: Sequence[Odds | None],
    *,
    enough: Callable[[], bool] = lambda: False,
    target: float | None = None,
    seed: object = "",
) -> list[Odds | None]:
    """Improve the odds of the least certain trial, until all are settled or `enough` returns true.

    A `target` takes the place of every trial's own margin.
    """
    trials = [trial._replace(within=target or trial.within) for trial in trials]
    found = list(so_far) or [None] * len(trials)

    def uncertainty(number: int) -> float:
        odds = found[number]
        return 2 if odds is None else trials[number].margin(odds)

    while unsettled := [number for number, trial in enumerate(trials) if not trial.is_settled(found[number])]:
        number = max(unsettled, key=uncertainty)
        trial = trials[number]
        known = found[number]
        exact = None if known else rules.solve(trial.state, trial.answers)
        forces = max(FORCES_IN_A_FULL_BATCH, len(rules.forces(trial.state)))
        most = max(1, BATCH * FORCES_IN_A_FULL_BATCH // forces)
        found[number] = (
            exact or simulate_at_once(rules, trial, known, seed) or simulate(rules, trial, known, most=most, seed=seed)
        )
        if enough():
            break
    return found


def compute_odds(rules: Ruleset[Any, Any], state: Any, *, target: float = TARGET, seed: object = "") -> Odds:
    """Return the odds under standing orders, however long they take to settle."""
    [odds] = refine(rules, [Trial(state, of_fates=True)], [], target=target, seed=seed)
    assert odds
    return odds
