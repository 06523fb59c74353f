"""Draws battles at random from the whole stock catalogue.

.venv/bin/python benchmarks/draw.py > benchmarks/draw.jsonl

The benchmark reads that file, and not this script, so that a new entry changes no figure. The file was drawn before
the batch simulator was written: do not draw it again to improve a result.
"""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

from rulesets.core.interface import Answers
from rulesets.core.text import Refusal
from rulesets.kingdom.battle.setup import paired_targets
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.catalogue.catalogue import KINDS
from rulesets.kingdom.catalogue.entries import Entry, Kind
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.ruleset import KINGDOM
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, HIT_DICE, STRATEGIES, TERRAINS
from rulesets.registry import play_file

SEED = 20
BATTLES = 50
Written = dict[str, Any]


class Dealer:
    """Deals each kind of entry from a shuffled deck, so that none comes twice before all have come once."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self._decks = {kind: self._deck(kind) for kind in KINDS}

    def _deck(self, kind: Kind) -> Iterator[Entry]:
        entries = list(STOCK.of_kind(kind).values())
        while True:
            yield from self.random.sample(entries, len(entries))

    def deal(self, kind: Kind, fewest: int, most: int) -> list[str]:
        entries = (next(self._decks[kind]) for _card in range(self.random.randint(fewest, most)))
        return list({entry.slug: self._with_value(entry) for entry in entries}.values())

    def _with_value(self, entry: Entry) -> str:
        if not entry.takes:
            return entry.slug
        return f"{entry.slug}:{self.random.choice(list(STOCK.values(entry)) or ['2', '4', '6'])}"

    def army(self, name: str, side: str, level: int) -> Written:
        """Draw an army within one CR of this level, with the standard tactic and strategy."""
        random = self.random
        return {
            "name": name,
            "side": side,
            "size": "medium",
            "cr": str(level + random.randint(-1, 1)),
            "hit_die": random.choice(HIT_DICE[1:]),
            "morale": random.randint(-2, 3),
            "ranged": random.random() < 0.25,
            "alignment": random.choice(list(ALIGNMENTS)),
            "creature_type": random.choice(list(CREATURE_TYPES)),
            "tactics": self.deal("tactic", 1, 3),
            "resources": self.deal("resource", 0, 2),
            "abilities": self.deal("ability", 1, 4),
            "commander": {"name": "Captain", "level": 8, "charisma": 2, "ranks": 5, "boons": self.deal("boon", 0, 2)},
        }

    def file(self, armies: list[Written]) -> Written:
        """Draw the ground for these armies, and pair their targets."""
        targets = paired_targets({army["name"]: army["side"] for army in armies})
        return {
            "format": 1,
            "ruleset": "kingdom",
            "seed": SEED,
            "terrain": self.random.choice(list(TERRAINS)),
            "conditions": self.deal("field", 0, 1),
            "armies": [army | {"target": targets[army["name"]]} for army in armies],
        }


def state_of(file: Written) -> Battle:
    battle: Battle = play_file(json.dumps(file).encode()).state
    return battle


def _battle(dealer: Dealer) -> Written:
    """Draw one to four armies a side, with three sides one time in ten."""
    random = dealer.random
    level = random.randint(3, 11)
    sides = "abc" if random.random() < 0.1 else "ab"
    armies = [
        dealer.army(f"{side}{number}", side, level) for side in sides for number in range(1, random.randint(1, 4) + 1)
    ]
    for army in armies:
        army["conditions"] = dealer.deal("position", 1, 1) if random.random() < 0.3 else []
        if "mindless" not in army["abilities"]:
            army["tactic"] = army["tactics"][0]
            army["strategy"] = random.choice(list(STRATEGIES))
    return dealer.file(armies)


def _powers(battle: Battle, random: Random) -> Answers:
    """Answer each question about a power at random, since a power that is never used would cost nothing."""
    pending = KINGDOM.pending(battle)
    assert pending
    answers = {
        decision.force: {
            question.field: random.choice(question.choices).value
            for question in decision.questions
            if question.field.startswith("use-") or (question.field == "action" and len(question.choices) > 2)
        }
        for decision in pending.decisions
    }
    return {force: given for force, given in answers.items() if given and KINGDOM.allows(battle, {force: given})}


def draw() -> Iterator[Written]:
    dealer = Dealer(SEED)
    while True:
        file = _battle(dealer)
        try:
            yield {"file": file, "answers": _powers(state_of(file), dealer.random)}
        except Refusal:
            continue


if __name__ == "__main__":
    for _number, drawn in zip(range(BATTLES), draw(), strict=False):
        print(json.dumps(drawn, separators=(",", ":")))
