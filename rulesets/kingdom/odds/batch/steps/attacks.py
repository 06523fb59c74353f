"""Who attacks whom, and what the rolls do."""

from typing import NamedTuple

import numpy as np

from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import attacks as engine
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import Situation
from rulesets.kingdom.odds.batch.memo import Ints, Mask, Numbered
from rulesets.kingdom.odds.batch.rows import Cells, Rows
from rulesets.kingdom.odds.batch.traits import Trait
from rulesets.kingdom.odds.batch.volley import Volley

NO_ATTACK, MELEE, RANGED = range(3)


class Blows(NamedTuple):
    by: Cells
    on: Cells
    ranged: Mask
    damage: Ints

    def only(self, kept: Mask) -> "Blows":
        [indexes] = kept.nonzero()
        return Blows(self.by[indexes], self.on[indexes], self.ranged[indexes], self.damage[indexes])


def attack(rows: Rows) -> Blows:
    """Roll the round's attacks, and return those that wound. Their damage is not yet dealt."""
    cells = np.flatnonzero(rows.fighting() & ~rows.stumbled)
    cells = cells[rows.test(_means_to_attack, cells, facing=rows.targets(cells))]
    rows.attacks.put(cells, True)
    targets = rows.targets(cells)
    manners = rows.ask(_manner, cells, facing=targets, given=[rows.attacks.take(targets)])
    [made] = (manners != NO_ATTACK).nonzero()
    cells, targets, ranged = cells[made], targets[made], manners[made] == RANGED
    rows.change(_use_automatic_powers, cells[rows.holds(cells, Trait.HAS_AUTOMATIC_POWER)])

    faces = rows.roll("attack", cells)
    rows.stumbled.fill(False)
    rows.stumbled.put(cells[faces == engine.STUMBLE], True)
    blows = Blows(cells, targets, ranged, damage_of(rows, "attack", cells, targets, faces, ranged=ranged))
    return blows.only(blows.damage > 0)


def damage_of(rows: Rows, roll: str, cells: Cells, targets: Cells, faces: Ints, *, ranged: Mask | bool) -> Ints:
    """Return the damage of attacks whose dice show these faces, rolling any extra dice."""
    if not cells.size:
        return faces
    volleys = rows.cache.volleys
    numbers = rows.figure(_volley, cells, ranged, roll, volleys, facing=targets)
    extras = np.zeros_like(faces)
    counts = volleys.table(Volley.count_dice).take(numbers)
    for die in range(counts.max()):
        [rolling] = (counts > die).nonzero()
        extras[rolling] += _roll_extra_die(rows, cells[rolling], numbers[rolling], die)

    def damage(index: int) -> int:
        return volleys.items[numbers.item(index)].damage(faces.item(index), extras.item(index))

    return rows.cache.memo.recall("damage", [numbers, faces, extras], damage)


def _roll_extra_die(rows: Rows, cells: Cells, numbers: Ints, die: int) -> Ints:
    """Roll one of each volley's extra dice, and return the part of it that counts."""
    memo, volleys = rows.cache.memo, rows.cache.volleys.items
    sides = memo.recall(("sides", die), [numbers], lambda index: volleys[numbers.item(index)].dice[die][0])
    faces = rows.roll("extra", cells, sides)

    def counted(index: int) -> int:
        return engine.counted_face(faces.item(index), volleys[numbers.item(index)].dice[die][1])

    return memo.recall(("counted", die), [numbers, faces], counted)


def beats_dv(rows: Rows, purpose: str, roll: str, cells: Cells, targets: Cells, *, ranged: Mask | bool) -> Mask:
    """Roll to beat each target's DV, with no damage, as an ambush does."""
    return rows.roll(purpose, cells) + rows.figure(_edge, cells, ranged, roll, facing=targets) > 0


def _means_to_attack(battle: Battle, force: Force, target: Force) -> bool:
    return not engine.reason_not_to_attack(battle, force)


def _manner(battle: Battle, force: Force, target: Force) -> int:
    at = engine.plan_attack(battle, force, target)
    if not at:
        return NO_ATTACK
    return RANGED if at.ranged else MELEE


def _use_automatic_powers(play: Play, force: Force) -> None:
    engine.use_automatic_powers(play.battle, force)


def _volley(battle: Battle, force: Force, target: Force, ranged: bool, roll: str, volleys: Numbered[Volley]) -> int:
    return volleys.number(Volley.of(Situation(battle, force, target, ranged, roll)))


def _edge(battle: Battle, force: Force, target: Force, ranged: bool, roll: str) -> int:
    return engine.aim(Situation(battle, force, target, ranged, roll)).edge
