"""The changes that a side could make to its orders, for a search to try."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from rulesets.core.interface import Answers, Brief, Decision
from rulesets.core.text import Refusal
from rulesets.kingdom.battle import decisions, rounds
from rulesets.kingdom.battle.state import Battle

SIDE_WIDE = ("strategy", "tactic", "target")
"""The orders that are also tried for all armies at once, as some only pay that way."""


class Changes:
    """What these armies can be ordered to do in the pending step, beside their allies' orders."""

    def __init__(self, battle: Battle, brief: Brief) -> None:
        pending = decisions.pending(battle)
        asked = [each for each in pending.decisions if each.force in brief.forces] if pending else []
        self._battle = battle
        self._allied = brief.allied
        self._standing = {each.force: {one.field: one.standing for one in each.questions} for each in asked}
        self.single: list[Answers] = [{each.force: change} for each in asked for change in _changes(each, brief.unseen)]
        self.side_wide = _side_wide(self.single)

    def applied(self, orders: Answers, change: Answers) -> Answers | None:
        """Return the orders with this change made, or None if it changes nothing or the rules would refuse it."""
        changed = {}
        for force, standing in self._standing.items():
            wanted = {**orders.get(force, {}), **change.get(force, {})}
            if differing := {field: value for field, value in wanted.items() if value != standing[field]}:
                changed[force] = differing
        return changed if changed != orders and self._is_legal(changed) else None

    def _is_legal(self, orders: Answers) -> bool:
        """Say whether the orders are legal, even if every army that is bleeding falls before they are given."""
        battle = self._battle
        outcomes = [battle]
        if victims := {force.bleeding.victim for force in battle.forces if force.bleeding}:
            outcomes.append(battle.fork())
            for force in outcomes[-1].forces:
                if force.key in victims and force.key not in orders:
                    force.status = "defeated"
        try:
            for each in outcomes:
                rounds.rehearse(each, decisions.command(each, {**self._allied, **orders}))
        except Refusal:
            return False
        return True


def _changes(decision: Decision, unseen: Collection[str]) -> Iterator[dict[str, str]]:
    """Yield every answer to every question. A withdrawal comes with each of its aims."""
    questions = {question.field: question for question in decision.questions}
    aims = questions.pop("withdraw_to", None)
    for field, question in questions.items():
        for choice in question.choices:
            if choice.reveals and choice.reveals.force in unseen:
                continue
            if aims and (field, choice.value) == ("tactic", "withdraw"):
                yield from ({field: choice.value, aims.field: aim.value} for aim in aims.choices)
            else:
                yield {field: choice.value}


def _side_wide(single: list[Answers]) -> list[Answers]:
    """Join each change that several armies could make into one change, in the order of SIDE_WIDE."""
    alike: dict[tuple[tuple[str, str], ...], Answers] = defaultdict(dict)
    for field in SIDE_WIDE:
        for change in single:
            [order] = change.values()
            if field in order:
                key = tuple(order.items())
                alike[key] = {**alike[key], **change}
    return [change for change in alike.values() if len(change) > 1]
