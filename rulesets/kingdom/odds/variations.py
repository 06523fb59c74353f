"""The small changes that make an encounter easier or harder: sizes, numbers, ground, walls and wounds."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rulesets.core.text import Refusal
from rulesets.kingdom.battle.state import Fortification, Work
from rulesets.kingdom.odds.matchups import ENEMY, MOST_ALIKE, PARTY, Encounter, build_battle
from rulesets.kingdom.tables import SIZES

GROUND = ("advantageous-terrain", "battlefield-advantage")
"""The positions that a side can be given, from the lesser."""
FIELD_WORKS = "timber"
HIGHEST_DEFENSE = 10
OF_A_ROW = ("size", "health")
"""The changes that mean nothing to an army that is left out."""
HEALTHS = range(50, 101, 5)
SIZE_SLUGS = list(SIZES)


class Change(NamedTuple):
    kind: Literal["size", "number", "health", "ground", "walls"]
    value: int
    """A place in `SIZES`, a number of armies, a percentage of hp, a place in `GROUND` from 1, or a Defense.

    The last two are above 0 for the enemy, and below it for the party.
    """
    row: int = 0
    """For the first three, the contingent's place in the encounter."""

    @property
    def side(self) -> str:
        """Return the side that gets the ground or the walls."""
        return ENEMY if self.value > 0 else PARTY


Variation = tuple[Change, ...]


def left_out(variation: Variation) -> set[int]:
    return {change.row for change in variation if change.kind == "number" and not change.value}


def varied(encounter: Encounter, variation: Variation) -> Encounter:
    """Return the encounter with these changes made."""
    rows = list(encounter.contingents)
    for change in variation:
        match change.kind:
            case "size":
                rows[change.row] = rows[change.row]._replace(size=SIZE_SLUGS[change.value])
            case "number":
                rows[change.row] = rows[change.row]._replace(number=change.value)
            case "health":
                rows[change.row] = rows[change.row]._replace(health=change.value)
            case "ground":
                encounter = _with_ground(encounter, change)
            case "walls":
                encounter = _with_walls(encounter, change)
    return replace(encounter, contingents=tuple(rows))


def _with_ground(encounter: Encounter, change: Change) -> Encounter:
    positions = {
        side: tuple(each for each in encounter.positions.get(side, ()) if each not in GROUND) for side in (PARTY, ENEMY)
    }
    if change.value:
        positions[change.side] += (GROUND[abs(change.value) - 1],)
    return replace(encounter, positions=positions)


def _lasting_works(encounter: Encounter) -> tuple[Work, ...]:
    """Return the works that no change touches: a settlement's, which have names, and all but timber."""
    parts = (part for fort in encounter.field.fortifications for part in fort.parts)
    return tuple(part for part in parts if part.name or part.kind != FIELD_WORKS)


def _with_walls(encounter: Encounter, change: Change) -> Encounter:
    parts = _lasting_works(encounter) + ((Work(FIELD_WORKS, abs(change.value)),) if change.value else ())
    field = replace(encounter.field, fortifications=(Fortification(FIELD_WORKS, parts),) if parts else ())
    return replace(encounter, field=field, behind=change.side if change.value else encounter.behind)


def _every_ladder(encounter: Encounter) -> Iterator[list[Variation]]:
    enemies = [(row, each) for row, each in enumerate(encounter.contingents) if each.side == ENEMY]
    sizes = {row: SIZE_SLUGS.index(each.size or each.army.size) for row, each in enemies if not each.is_itself}
    if len(sizes) > 1:
        steps = range(-min(sizes.values()), len(SIZES) - max(sizes.values()))
        yield [tuple(Change("size", size + step, row) for row, size in sizes.items()) for step in steps]
    for row in sizes:
        yield [(Change("size", size, row),) for size in range(len(SIZES))]
    for row, each in enemies:
        yield [(Change("number", number, row),) for number in range((1 if each.is_itself else MOST_ALIKE) + 1)]
    yield [(Change("ground", value),) for value in range(-len(GROUND), len(GROUND) + 1)]
    for row in sizes:
        yield [(Change("health", health, row),) for health in HEALTHS]
    # Works that stay hold the walls to their side.
    held_by = encounter.behind if _lasting_works(encounter) else ""
    defenses = range(0 if held_by == ENEMY else -HIGHEST_DEFENSE, (0 if held_by == PARTY else HIGHEST_DEFENSE) + 1)
    yield [(Change("walls", defense),) for defense in defenses]


def ladders(encounter: Encounter, base: Variation) -> Iterator[list[Variation]]:
    """Yield each further way to vary the encounter, as its legal rungs from the easiest to the hardest.

    A first change is best made to the armies. After it come those with small steps: walls, then wounds.
    """
    used = {(change.kind, change.row) for change in base}
    gone = left_out(base)
    every = list(_every_ladder(encounter))
    for ladder in reversed(every) if base else every:
        first = ladder[0]
        is_used = any((each.kind, each.row) in used or (each.kind in OF_A_ROW and each.row in gone) for each in first)
        if not is_used and (rungs := [base + rung for rung in ladder if _is_legal(varied(encounter, base + rung))]):
            yield [effective(encounter, rung) for rung in rungs]


def _is_legal(encounter: Encounter) -> bool:
    try:
        build_battle(encounter)
    except Refusal:
        return False
    return True


def effective(encounter: Encounter, variation: Variation) -> Variation:
    """Sort a variation's changes, and leave out those that would change nothing."""
    gone = left_out(variation)
    return tuple(
        sorted(
            change
            for change in variation
            if _outline(varied(encounter, (change,))) != _outline(encounter)
            and not (change.kind in OF_A_ROW and change.row in gone)
        )
    )


def _outline(encounter: Encounter) -> object:
    parts = [part for fort in encounter.field.fortifications for part in fort.parts]
    return (
        [(each.size or each.army.size, each.number, each.health) for each in encounter.contingents],
        {(side, each) for side, conditions in encounter.positions.items() for each in conditions},
        {(encounter.behind, part) for part in parts},
    )
