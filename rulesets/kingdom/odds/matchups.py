"""An encounter: a battle between the party and an enemy that is only imagined."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.odds import Odds
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.army.validation import check_army
from rulesets.kingdom.battle.setup import check_battle, paired_targets
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.campaign.reshaping import in_proportion
from rulesets.kingdom.war.manpower import soldiers_in

PARTY = "a"
ENEMY = "b"
MOST_ALIKE = 8


class Contingent(NamedTuple):
    """Armies that are all alike."""

    side: str
    army: Army
    hp: int | None = None
    """For an army that exists, its hp. A draft has none."""
    size: str = ""
    """A size to use in place of the army's own."""
    number: int = 1
    tactic: str = "standard"
    """The tactic to use, which the army is taken to know."""
    strategy: str = "standard"
    health: int = 100
    """The percentage of their hp that the new armies start with."""

    @property
    def is_itself(self) -> bool:
        """Say whether the first army is one that exists. All the others are new, and have no commander."""
        return self.hp is not None and self.size in ("", self.army.size)

    def armies(self) -> Iterator[tuple[Army, int | None]]:
        """Yield each army with its hp, or with None if it is new."""
        known = (*sheet.BASIC_TACTICS, *self.army.tactics)
        army = self.army if self.tactic in known else replace(self.army, tactics=(*self.army.tactics, self.tactic))
        new = in_proportion(army, replace(army, size=self.size or army.size, commander=None, burdens=()))
        for copy in range(self.number):
            yield (army, self.hp) if self.is_itself and not copy else (new, None)


class Encounter(Struct, frozen=True):
    field: Battle
    """A battle with no forces: the two sides, the catalogue, the ground and at most one fortification."""
    contingents: tuple[Contingent, ...]
    positions: dict[str, tuple[str, ...]] = {}
    """The conditions that all the armies of a side have."""
    behind: str = ENEMY
    """The side that holds the fortification, if there is one."""


class Difficulty(NamedTuple):
    slug: str
    name: Text
    lowest: int
    """The party's least chance to win, as a percentage."""


DIFFICULTIES = (
    Difficulty("easy", phrase("Easy"), 80),
    Difficulty("fair", phrase("Fair"), 55),
    Difficulty("hard", phrase("Hard"), 30),
    Difficulty("deadly", phrase("Deadly"), 0),
)


def difficulty_of(chance: float) -> Difficulty:
    """Label the party's chance to win. It is rounded first, so that the label agrees with the percentage beside it."""
    return next(each for each in DIFFICULTIES if round(100 * chance) >= each.lowest)


def build_battle(encounter: Encounter) -> Battle:
    """Set up an encounter's battle, or refuse it. Its forces are in the order of the contingents."""
    field = encounter.field
    forces: list[Force] = []
    copies = Counter(each.army.name for each in encounter.contingents for _copy in range(each.number))
    for each in encounter.contingents:
        for army, hp in each.armies():
            try:
                check_army(army, field.catalogue)
            except Refusal as refusal:
                raise refusal.within(army.name) from None
            name = _unused_name(army.name, {force.key for force in forces}, numbered=copies[army.name] > 1)
            force = Force(
                name,
                each.side,
                replace(army, name=name),
                hp or max(1, round(sheet.hp_max(army) * each.health / 100)),
                tactic=each.tactic,
                opening_strategy=each.strategy,
                conditions=encounter.positions.get(each.side, ()),
                fortification="".join(fort.name for fort in field.fortifications if each.side == encounter.behind),
            )
            forces.append(force)
    targets = paired_targets({force.key: force.side for force in forces})
    battle = replace(field, forces=[replace(force, target=targets.get(force.key)) for force in forces])
    check_battle(battle)
    return battle


def _unused_name(name: str, taken: set[str], *, numbered: bool) -> str:
    if not numbered and name not in taken:
        return name
    candidates = (f"{name} {number}" for number in range(1, len(taken) + 2))
    return next(each for each in candidates if each not in taken)


def xp_of(battle: Battle) -> int:
    """Return the XP that the party earns by beating every enemy."""
    return sum(sheet.total(force.army, battle.catalogue, "xp").value for force in battle.forces if force.side != PARTY)


def soldiers_lost(battle: Battle, side: str, odds: Odds) -> int:
    """Return how many soldiers a side can expect to lose."""
    ours = (force for force in battle.forces if force.side == side)
    return round(sum(soldiers_in(force.army, max(0, odds.fates[force.key].points_lost)) for force in ours))
