"""What one army could do differently, as trials to compare."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulesets.core.interface import Answers, Choice
from rulesets.core.odds import Odds, half_width
from rulesets.core.trials import Trial
from rulesets.kingdom.battle import decisions
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.ruleset import KINGDOM

WORTH_CHANGING = 0.001
"""The gain in the chance to win below which there is no reason to change an order."""


class Alternative(NamedTuple):
    field: str
    choice: Choice
    trial: int
    """The index of this option's trial.

    Trial 0 is for the orders as they stand, which a tactic and a strategy share.
    """
    can_order: bool = True
    """Whether the option can be ordered now. A strategy cannot be, before the first melee round."""


class Advice(NamedTuple):
    force: Force
    options: list[Alternative]
    trials: list[Trial]

    def best(self, found: Sequence[Odds], options: Sequence[Alternative]) -> Alternative | None:
        """Return the option that most raises the side's chance, if the gain is more than luck could explain."""
        chances = [odds.win[self.force.side] for odds in found]
        best = max(options, key=lambda option: chances[option.trial], default=None)
        if best is None:
            return None
        margin = max(
            half_width(chances[each], found[each].battles) if found[each].battles else 0 for each in (0, best.trial)
        )
        return best if chances[best.trial] - chances[0] > max(margin, WORTH_CHANGING) else None


def advise(battle: Battle, force: Force, drafted: Answers) -> Advice:
    """List an army's tactics and strategies, with the trials whose odds will compare them."""
    options = []
    trials = [Trial(battle, drafted, of_fates=True)]
    for field, choice, trial in _alternatives(battle, force, drafted):
        if trial:
            options.append(Alternative(field, choice, len(trials), can_order=trial.state is battle))
            trials.append(trial)
        else:
            options.append(Alternative(field, choice, 0))
    return Advice(force, options, trials)


def _alternatives(battle: Battle, force: Force, drafted: Answers) -> Iterator[tuple[str, Choice, Trial | None]]:
    """Yield each strategy and tactic with its trial. The trial is None for the choice that already stands."""
    own = drafted.get(force.key, {})
    for question in (decisions.strategy(battle, force), decisions.tactic(battle, force)):
        too_early = question.field == "strategy" and (battle.stage, battle.phase) != ("orders", "melee")
        for choice in question.choices:
            changed = {**drafted, force.key: {**own, question.field: choice.value}}
            if choice.value == own.get(question.field, question.standing):
                yield question.field, choice, None
            elif too_early:
                yield question.field, choice, Trial(_opening_with(battle, force, choice.value), drafted, of_fates=True)
            elif KINGDOM.allows(battle, changed):
                yield question.field, choice, Trial(battle, changed, of_fates=True)


def _opening_with(battle: Battle, force: Force, strategy: str) -> Battle:
    planned = battle.fork()
    planned.forces[battle.forces.index(force)].opening_strategy = strategy
    return planned
