"""All that the engine has said about one battle, and the numbers that stand for its states."""

from collections import defaultdict

import numpy as np
from msgspec.msgpack import encode
from msgspec.structs import replace

from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.commands import Order
from rulesets.kingdom.battle.holdings import holdings
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.memo import Memo, Numbered
from rulesets.kingdom.odds.batch.reserves import reserves_for
from rulesets.kingdom.odds.batch.traits import Trait, require_covered, traits_of
from rulesets.kingdom.odds.batch.volley import Volley

NOW = 2
"""The number of every round, as the engine is told it, so that an answer from one round serves in the next."""


class Cache:
    """What is known of one battle. Batches of that battle can share it, whatever their orders.

    A posture is a `Force` less what `Rows` keeps in arrays of its own. A field is a `Battle` less its forces.
    An army's place is its index in the battle's forces.
    """

    def __init__(self, battle: Battle) -> None:
        self.memo = Memo()
        self.postures = Numbered[Force]()
        self.fields = Numbered[Battle]()
        self.orders = Numbered[Order]()
        self.volleys = Numbered[Volley]()
        self.holders: dict[Behavior | Trait, set[int]] = defaultdict(set)
        """The places of the armies that have had each trait, in any posture or field so far."""

        self.reserves = reserves_for(battle)
        forces = battle.forces + self.reserves
        self.keys = [force.key for force in forces]
        self.places = {key: place for place, key in enumerate(self.keys)}
        self.sides = list(dict.fromkeys(force.side for force in forces))
        self.members = np.array([[force.side == side for force in forces] for side in self.sides])
        self.enemies = np.array([[force.side != other.side for other in forces] for force in forces])
        self.hp_max = np.array([sheet.hp_max(force.army) for force in forces])
        self.bloodied_hp = np.array([sheet.bloodied_hp(force.army) for force in forces])
        self.acr = np.array([sheet.whole_acr(force.army) for force in forces])

    def posture_of(self, battle: Battle, force: Force) -> int:
        """Return the number of an army's posture, or raise NotCovered."""

        def from_now(number: int) -> int:
            return number - battle.round + NOW if number >= battle.round else 0

        posture = replace(
            force,
            hp=0,
            target=None,
            stumbles_in=0,
            moment=replace(force.moment, hurt=False, attacks=False),
            afraid_in=from_now(force.afraid_in),
            ambushes_in=from_now(force.ambushes_in),
            springs_in=from_now(force.springs_in),
            doomed_in=from_now(force.doomed_in),
        )
        known = len(self.postures.items)
        number = self.postures.number(posture, encode(posture))
        if number == known:
            self._note_traits(battle, force)
        return number

    def field_of(self, battle: Battle) -> int:
        """Return the number of a battle's field, or raise NotCovered."""
        melee_rounds = min(battle.melee_rounds, 1)
        field = replace(battle, forces=[], melee_rounds=melee_rounds, ranged_rounds=NOW - 1 - melee_rounds)
        known = len(self.fields.items)
        key = (field.phase, melee_rounds, field.conditions, field.fortifications, field.rulings)
        number = self.fields.number(field, key)
        if number == known:
            for force in battle.forces:
                self._note_traits(battle, force)
        return number

    def _note_traits(self, battle: Battle, force: Force) -> None:
        ours = holdings(battle, force)
        require_covered(ours)
        for trait in traits_of(ours):
            self.holders[trait].add(self.places[force.key])

    def picks(self, posture: Force) -> list[bool]:
        """Say of each army whether one of this posture's powers has picked it."""
        return [key in posture.using.values() for key in self.keys]

    def frighteners(self, posture: Force) -> list[bool]:
        """Say of each army whether it has called for a fear check from this posture's."""
        frightening = dict(posture.moment.frightened_by)
        return [key in frightening for key in self.keys]

    def victim(self, posture: Force) -> int:
        """Return the place of the army that this posture's has left bleeding, or -1."""
        return self.places[posture.bleeding.victim] if posture.bleeding else -1
