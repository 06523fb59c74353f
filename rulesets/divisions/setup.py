"""Whether a battle can be fought as it has been laid out, and a first deployment for it."""

from collections.abc import Iterable, Mapping

from rulesets.core import limits
from rulesets.core.scripts import require_distinct, within
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.divisions import tables, troops
from rulesets.divisions.state import FRONT, RESERVE, SECTORS, Battle, Division

MOST_ROUNDS = 24
MOST_GENERALS = 20


def sectors_for(divisions: Iterable[Division], sides: Iterable[str], wanted: int | None = None) -> tuple[str, ...]:
    """Return the sectors to fight in: as many as the smaller army can man, unless the umpire wants fewer."""
    line = [each.side for each in divisions if not (each.is_artillery or each.arrives)]
    most = max(1, min([len(SECTORS), *map(line.count, sides)]))
    require_between(most if wanted is None else wanted, 1, most, phrase("The number of sectors"), "sectors")
    return SECTORS[wanted or most]


def ground_for(sectors: tuple[str, ...], wanted: Mapping[str, str]) -> dict[str, str]:
    """Fit the defender's ground to the sectors that are fought: what lay only in a missing one takes an open one."""
    ground = {sector: wanted[sector] for sector in sectors if sector in wanted}
    for sector in SECTORS[3]:
        free = [each for each in sectors if each not in ground]
        if free and sector in wanted and wanted[sector] not in ground.values():
            ground[free[0]] = wanted[sector]
    return ground


def check_division(division: Division) -> None:
    troops.check_troops(division)
    require_between(division.arrives, 0, MOST_ROUNDS, phrase("The round of its arrival"), "arrives")


def check_rounds(rounds: int) -> None:
    require_between(rounds, 1, MOST_ROUNDS, phrase("Rounds until night"), "rounds")


def check_battle(battle: Battle) -> None:
    tables.check_tables(battle.catalogue.changed)
    if len(battle.sides) != 2:
        raise Refusal(phrase("A battle of divisions has two different sides."), "who")
    limits.require_at_most(len(battle.divisions), limits.ARMIES_IN_A_BATTLE, phrase("divisions in this battle"))
    require_distinct([*(side.name for side in battle.sides), *(each.name for each in battle.divisions)])
    check_rounds(battle.rounds)
    for division in battle.divisions:
        with within(division.name):
            check_division(division)
    for side in battle.sides:
        with within(side.name):
            _check_army(battle, side.key)
    if battle.defender:
        require_one_of(battle.defender, battle.armies, phrase("side"), "defender")
    for sector, ground in battle.ground.items():
        require_one_of(sector, battle.sectors, phrase("sector"))
        require_one_of(ground, tables.GROUNDS, phrase("kind of ground"))
        if ground != "open" and not battle.defender:
            raise Refusal(
                phrase("Ground helps only a defender. Say who defends, or leave the ground open."), "defender"
            )


def _check_army(battle: Battle, side: str) -> None:
    army = battle.armies[side]
    if all(each.is_artillery or each.arrives for each in battle.divisions if each.side == side):
        raise Refusal(phrase("It needs a division of infantry or cavalry on the field from the start."), "who")
    require_between(army.strategy, 1, troops.BEST_STRATEGY, phrase("Strategic value"))
    limits.require_at_most(len(army.generals), MOST_GENERALS, phrase("generals"))
    require_distinct(general.name for general in army.generals)
    for general in army.generals:
        with within(general.name):
            require_between(general.bonus, 0, troops.BEST_GENERAL, phrase("Dice"))


def propose(battle: Battle) -> None:
    """Deploy both sides, the strongest to the center.

    Up to two divisions stand at each front, and the rest in reserve.
    """
    order = sorted(battle.sectors, key=lambda sector: sector != "center")
    abreast = min(2, battle.catalogue.whole("count.front.number")) * len(order)
    for side, army in battle.armies.items():
        present = [each for each in battle.divisions if each.side == side and not each.arrives]
        present.sort(key=lambda each: (battle.is_broken(each), each.kind == "cavalry", -each.fit(battle.catalogue)))
        for number, division in enumerate(each for each in present if not each.is_artillery):
            division.place = f"{order[number % len(order)]}-{FRONT if number < abreast else RESERVE}"
        for number, division in enumerate(each for each in present if each.is_artillery):
            division.place = f"{order[number % len(order)]}-{RESERVE}"
        for number, general in enumerate(sorted(army.generals, key=lambda each: -each.bonus)):
            general.sector = order[number % len(order)]
