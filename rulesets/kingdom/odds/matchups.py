"""Battles that are only imagined: a sandbox's, and those tried in search of a fair fight."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.army.validation import check_army
from rulesets.kingdom.battle.setup import check_battle, paired_targets
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.tables import SIZES

MOST_ALIKE = 8


class Contingent(NamedTuple):
    """Armies that are all alike."""

    side: str
    army: Army
    hp: int | None = None
    size: str = ""
    """A size to use in place of the army's own."""
    number: int = 1
    tactic: str = "standard"
    """The tactic to use, which the army is taken to know."""
    strategy: str = "standard"
    conditions: tuple[str, ...] = ()


class Difficulty(NamedTuple):
    name: Text
    ideal: float
    """The party's chance to win."""
    lowest: float
    highest: float


DIFFICULTIES = (
    Difficulty(phrase("Easy"), 0.9, 0.8, 1),
    Difficulty(phrase("Even"), 0.5, 0.35, 0.65),
    Difficulty(phrase("Desperate"), 0.15, 0.02, 0.3),
)


def build_battle(field: Battle, contingents: Sequence[Contingent]) -> Battle:
    """Set up a battle between these contingents.

    `field` has the sides, the catalogue and the weather. Targets are paired as for a real battle.
    """
    forces = []
    names = set[str]()
    copies = Counter(each.army.name for each in contingents for _copy in range(each.number))
    for each in contingents:
        army = replace(each.army, size=each.size or each.army.size)
        if each.tactic not in (*sheet.BASIC_TACTICS, *army.tactics):
            army = replace(army, tactics=(*army.tactics, each.tactic))
        try:
            check_army(army, field.catalogue)
        except Refusal as refusal:
            raise refusal.within(army.name) from None
        hp_max = sheet.hp_max(army)
        hp = hp_max if each.hp is None else sheet.same_wounds(each.hp, sheet.hp_max(each.army), hp_max)
        for _copy in range(each.number):
            name = _unused_name(army.name, names, numbered=copies[army.name] > 1)
            names.add(name)
            force = Force(name, each.side, replace(army, name=name), hp)
            forces.append(
                replace(force, conditions=each.conditions, tactic=each.tactic, opening_strategy=each.strategy)
            )
    targets = paired_targets({force.key: force.side for force in forces})
    battle = replace(field, forces=[replace(force, target=targets.get(force.key)) for force in forces])
    check_battle(battle)
    return battle


def _unused_name(name: str, taken: set[str], *, numbered: bool) -> str:
    if not numbered and name not in taken:
        return name
    candidates = (f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in candidates if each not in taken)


def ladder(field: Battle, party: Sequence[Contingent], enemy: Contingent, *, by_size: bool) -> dict[Contingent, Battle]:
    """Set up a battle with the enemy at each size, or in each number, weakest first.

    Sizes that make no army are left out.
    """
    if not by_size:
        rungs = [enemy._replace(number=number) for number in range(1, MOST_ALIKE + 1)]
        return {rung: build_battle(field, [*party, rung]) for rung in rungs}
    battles = {}
    for rung in (enemy._replace(size=size) for size in SIZES):
        with suppress(Refusal):
            battles[rung] = build_battle(field, [*party, rung])
    return battles or {enemy: build_battle(field, [*party, enemy])}


def best_fit(difficulty: Difficulty, chances: Sequence[float]) -> int | None:
    """Return the index of the chance nearest to the ideal, if any is of this difficulty.

    Of two equal chances, such as two sure wins, the stronger enemy is chosen.
    """
    fits = [rung for rung, chance in enumerate(chances) if difficulty.lowest <= chance <= difficulty.highest]
    return min(fits, key=lambda rung: (abs(chances[rung] - difficulty.ideal), -rung), default=None)
