"""The state of a batch of battles, and the questions that its steps put to the engine."""

from collections.abc import Callable, Hashable, Sequence
from operator import attrgetter
from typing import TypedDict, Unpack

import numpy as np
from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import does
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.cache import Cache
from rulesets.kingdom.odds.batch.dice import BatchDice
from rulesets.kingdom.odds.batch.memo import Column, Ints, Mask
from rulesets.kingdom.odds.batch.traits import Trait

Cells = Ints
"""Armies in battles, as indexes into a flattened array of armies by rows."""
NO_CELLS: Cells = np.zeros(0, np.int64)
NO_DICE = Dice()
FIGHTING = attrgetter("fighting")


class Context(TypedDict, total=False):
    """What else an answer depends on. Two cells that agree in all of it get the same answer."""

    facing: Cells | None
    """Another army for each cell. It is passed to the engine after the cell's own."""
    given: Sequence[Column]
    """Whatever more the engine will read from the battle, such as a target. It is not passed."""


class Rows:
    """The battles that are still being fought, a row for each. All are in the same round.

    Most arrays have a cell for each army in each row. To answer a question about some cells, one row for each
    distinct case is rebuilt as a `Battle`, and the engine is called on that.
    """

    def __init__(self, cache: Cache, dice: BatchDice, starts: Sequence[Battle], each: int) -> None:
        """Lay out `each` copies of every start. The starts differ only by the orders that led to them."""

        def cells(read: Callable[[Battle, Force], int]) -> Column:
            return np.array([[read(start, force) for force in start.forces] for start in starts]).T.repeat(each, 1)

        mustered = len(starts[0].forces)
        starts = [replace(start, forces=start.forces + cache.reserves) for start in starts]
        self.cache = cache
        self.dice = dice
        self.number: Ints = np.arange(len(starts) * each)
        """Each row's number in the batch, which it keeps as others end."""
        self.field: Ints = np.array([cache.field_of(start) for start in starts]).repeat(each)
        self.newest: Ints = np.full(len(self.number), mustered - 1)
        """The place of the last army to have come to each row's field."""
        self.posture: Ints = cells(cache.posture_of)
        self.hp: Ints = cells(lambda start, force: force.hp)
        self.target: Ints = cells(lambda start, force: cache.places[force.target or force.key])
        """The place of each army's target. An army with none has its own."""
        self.hurt: Mask = cells(lambda start, force: force.moment.hurt)
        self.attacks: Mask = cells(lambda start, force: force.moment.attacks)
        self.stumbled: Mask = cells(lambda start, force: force.stumbles_in == start.round + (start.stage == "nerve"))
        """Whether the army loses its next attack."""

    def __len__(self) -> int:
        return len(self.number)

    def keep(self, kept: Mask) -> None:
        """Drop every row but these."""
        [rows] = kept.nonzero()
        for name in ("number", "field", "newest", "posture", "hp", "target", "hurt", "attacks", "stumbled"):
            setattr(self, name, getattr(self, name).take(rows, axis=-1))

    # Finding cells

    def place(self, cells: Cells) -> Ints:
        return cells // len(self)

    def row(self, cells: Cells) -> Ints:
        # This is several times faster than `%`.
        return cells - self.place(cells) * len(self)

    def beside(self, cells: Cells, places: Ints | int) -> Cells:
        """Return the cells of the armies at these places, in the same rows as `cells`."""
        return places * len(self) + self.row(cells)

    def targets(self, cells: Cells) -> Cells:
        return self.beside(cells, self.target.take(cells))

    def read(self, fact: Callable[[Force], object], cells: Cells | None = None) -> Column:
        """Return a fact that a posture alone settles, for these cells or for all."""
        postures = self.posture if cells is None else self.posture.take(cells)
        return self.cache.postures.table(fact).take(postures, axis=0)

    def fighting(self, cells: Cells | None = None) -> Mask:
        return self.read(FIGHTING, cells)

    def decided(self) -> Mask:
        """Say of each row whether at most one side is still fighting."""
        fighting = self.fighting()
        sides: Ints = np.sum([fighting[members].any(axis=0) for members in self.cache.members], axis=0)
        return sides <= 1

    def enemies(self, cells: Cells) -> Mask:
        """Say, for each army and each of these cells, whether the army is a fighting enemy of the cell's."""
        fighting = self.cache.postures.table(FIGHTING).take(self.posture.take(self.row(cells), axis=1))
        enemies: Mask = fighting & self.cache.enemies.take(self.place(cells), axis=1)
        return enemies

    def holding(self, *traits: Behavior | Trait) -> Cells:
        """List the fighting armies that might have one of these traits."""
        places = sorted(set().union(*(self.cache.holders[trait] for trait in traits)))
        if not places:
            return NO_CELLS
        cells: Cells = np.add.outer(np.array(places) * len(self), np.arange(len(self))).ravel()
        return cells[self.fighting(cells)]

    def holds(self, cells: Cells, *traits: Behavior | Trait) -> Mask:
        """Say of each of these armies whether it might have one of these traits."""
        holders = np.zeros(len(self.cache.keys), bool)
        holders[[place for trait in traits for place in self.cache.holders[trait]]] = True
        return holders.take(self.place(cells)) if holders.any() else np.zeros(len(cells), bool)

    def doing(self, behavior: Behavior) -> Cells:
        """List the fighting armies that have this behavior just now."""
        cells = self.holding(behavior)
        return cells[self.test(does, cells, behavior)]

    def turns(self, cells: Cells) -> list[Ints]:
        """Split the indexes of these cells by army, in the engine's order, for what one does after another."""
        places = self.place(cells)
        return [(places == place).nonzero()[0] for place in np.bincount(places).nonzero()[0]]

    def roll(self, purpose: str, cells: Cells, sides: int | Ints = 20) -> Ints:
        if not cells.size:
            return NO_CELLS
        return self.dice.roll(purpose, self.place(cells), self.number.take(self.row(cells)), sides)

    # Asking the engine

    def ask(self, question: Callable[..., int], cells: Cells, *details: object, **context: Unpack[Context]) -> Ints:
        """Return `question(battle, force, *details)` for each cell.

        A detail is a constant, or an array with a value for each cell. The answer may depend on the details, the field,
        the army's posture and whether it is bloodied. Whatever else it reads must be in the context.
        """
        return self._recall("ask", question, question, cells, details, context)

    def test(self, question: Callable[..., object], cells: Cells, *details: object, **context: Unpack[Context]) -> Mask:
        """Ask a question whose answer is only true or false."""
        answers = self._recall("test", question, lambda *case: bool(question(*case)), cells, details, context)
        return answers.astype(bool)

    def figure(self, question: Callable[..., int], cells: Cells, *details: object, facing: Cells | None = None) -> Ints:
        """Ask a question that reads modifiers, on which a third army may bear."""
        sways = self._sways(cells) if facing is None else self._sways(cells) + self._sways(facing)
        return self.ask(question, cells, *details, facing=facing, given=sways)

    def change(self, step: Callable[..., object], cells: Cells, *details: object, **context: Unpack[Context]) -> None:
        """Put each army in the posture that `step(play, force, *details)` leaves it in."""

        def posture_after(battle: Battle, force: Force, *rest: object) -> int:
            step(Play(battle, NO_DICE, unwatched=True), force, *rest)
            return self.cache.posture_of(battle, force)

        self.posture.put(cells, self._recall("posture", step, posture_after, cells, details, context))

    def change_with_field(
        self, step: Callable[..., object], cells: Cells, *details: object, **context: Unpack[Context]
    ) -> None:
        """Do as `change` does, for a step that may change the field too. No two cells may be in one row."""

        def field_after(battle: Battle, *rest: object) -> int:
            step(Play(battle, NO_DICE, unwatched=True), *rest)
            return self.cache.field_of(battle)

        fields = self._recall("field", step, field_after, cells, details, context)
        self.change(step, cells, *details, **context)
        self.field.put(self.row(cells), fields)

    def _recall(
        self,
        kind: str,
        rule: Hashable,
        answer: Callable[..., int],
        cells: Cells,
        details: Sequence[object],
        context: Context,
    ) -> Ints:
        if not cells.size:
            return NO_CELLS
        facing = context.get("facing")
        parties = [cells] if facing is None else [cells, facing]
        rows = self.row(cells)

        def work_out(index: int) -> int:
            battle = self._battle(rows.item(index))
            forces = [battle.forces[party.item(index) // len(self)] for party in parties]
            values = [each.item(index) if isinstance(each, np.ndarray) else each for each in details]
            return answer(battle, *forces, *values)

        constants = [each for each in details if not isinstance(each, np.ndarray)]
        varying = [each for each in details if isinstance(each, np.ndarray)]
        columns = [self.field.take(rows), *map(self._states, parties), *varying, *context.get("given", ())]
        return self.cache.memo.recall((kind, rule, *constants), columns, work_out)

    def _states(self, cells: Cells) -> Ints:
        """Return a number for each army's posture, and for whether it is bloodied if any of its entries asks."""
        states: Ints = 2 * self.posture.take(cells)
        if readers := list(self.cache.holders[Trait.READS_HP]):
            limits = np.full(len(self.cache.keys), -1)
            limits[readers] = self.cache.bloodied_hp[readers]
            states += self.hp.take(cells) <= limits.take(self.place(cells))
        return states

    def _sways(self, cells: Cells) -> list[Column]:
        """Return columns that hold the state of each army that may change these armies' figures."""
        swayers = sorted(self.cache.holders[Trait.SWAYS_OTHERS])
        if not (swayers and cells.size):
            return []
        places, rows = self.place(cells), self.row(cells)
        picks = self.cache.postures.table(self.cache.picks)
        picked = np.flatnonzero(picks.any(axis=0))
        columns = []
        for swayer in swayers:
            theirs = swayer * len(self) + rows
            reaches = self.target.take(theirs) == places
            if picked.size:
                reaches |= picks[self.posture.take(theirs), places]
            columns.append((self._states(theirs) + 1) * reaches)
        # What an army does for an ally comes back to it when that ally is gone.
        return columns + [
            picks[self.posture.take(cells), ally] & self.fighting(ally * len(self) + rows) for ally in picked
        ]

    def _battle(self, row: int) -> Battle:
        """Rebuild one row as a battle, which the engine may change freely."""
        cache = self.cache
        forces = []
        for place, (number, hp, target, attacks) in enumerate(
            zip(*(each[:, row].tolist() for each in (self.posture, self.hp, self.target, self.attacks)), strict=True)
        ):
            posture = cache.postures.items[number]
            key = None if target == place else cache.keys[target]
            forces.append(replace(posture, hp=hp, target=key, moment=replace(posture.moment, attacks=attacks)))
        return replace(cache.fields.items[self.field.item(row)], forces=forces)
