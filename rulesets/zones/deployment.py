"""The checks on a battle's units and spells, and the places where units may stand."""

from collections.abc import Iterable, Mapping

from rulesets.core import limits
from rulesets.core.scripts import require_distinct, within
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import Army
from rulesets.zones.glossary import PLACE_NAMES, ZONE_NAMES
from rulesets.zones.state import BARRACKS, HIGHEST, PLACES, ZONES, Battle, Spell, Unit

MOST_SPELLS = 20
USUAL = range(1, 6)


def mustered(army: Army) -> tuple[int, int]:
    """Return the Force and Morale that are suggested for a kingdom army."""
    figures = (1 + sheet.whole_acr(army) // 3, 3 + (army.morale + army.morale_penalty) // 2)
    force, morale = (min(max(figure, USUAL[0]), USUAL[-1]) for figure in figures)
    return force, morale


def check_figures(force: int, morale: int) -> None:
    require_between(force, 0, HIGHEST, phrase("Force"), "force")
    require_between(morale, 0, HIGHEST, phrase("Morale"), "morale")


def check_spell(spell: Spell) -> None:
    require_between(spell.force, -HIGHEST, HIGHEST, phrase("A spell’s change to Force"))
    require_between(spell.morale, -HIGHEST, HIGHEST, phrase("A spell’s change to Morale"))
    if not (spell.force or spell.morale or spell.test):
        raise Refusal(phrase("A spell must change Force or Morale, or force a morale test."))


def check_spells(spells: tuple[Spell, ...]) -> None:
    limits.require_at_most(len(spells), MOST_SPELLS, phrase("spells"))
    for spell in spells:
        check_spell(spell)


def check_battle(battle: Battle) -> None:
    if len({side.key for side in battle.sides}) != 2 or len(battle.sides) != 2:
        raise Refusal(phrase("A battle for three zones has two different sides."))
    limits.require_at_most(len(battle.units), limits.ARMIES_IN_A_BATTLE, phrase("units in this battle"))
    limits.require_at_most(len(battle.casters), limits.ARMIES_IN_A_BATTLE, phrase("casters in this battle"))
    require_distinct([*(unit.name for unit in battle.units), *(caster.name for caster in battle.casters)])
    for unit in battle.units:
        with within(unit.name):
            check_figures(unit.force, unit.morale)
    for caster in battle.casters:
        with within(caster.name):
            check_spells(caster.spells)


def propose(units: Iterable[Unit]) -> None:
    """Place units in a plain deployment to start from: the strongest in front, the next in reserve."""
    ranked = sorted(units, key=lambda unit: (-unit.force, -unit.morale))
    for number, unit in enumerate(ranked):
        unit.place = PLACES[number] if number < len(PLACES) else BARRACKS


def place(battle: Battle, places: Mapping[str, str]) -> list[Unit]:
    """Move the units of the side whose turn it is, and return them all."""
    units = battle.of_side(battle.sides[battle.deployed])
    for key, wanted in places.items():
        require_one_of(key, (unit.key for unit in units), phrase("unit of the side that is deploying"))
        require_one_of(wanted, (*PLACES, BARRACKS), phrase("place"))
    for unit in units:
        unit.place = places.get(unit.key, unit.place)
    return units


def check_places(units: list[Unit]) -> None:
    taken: dict[str, Unit] = {}
    for unit in (unit for unit in units if unit.place != BARRACKS):
        if (rival := taken.setdefault(unit.place, unit)) is not unit:
            raise Refusal(
                phrase(
                    "{place}: {one} and {other} cannot both stand there. A zone takes one front unit and one reserve.",
                    place=PLACE_NAMES[unit.place],
                    one=rival.name,
                    other=unit.name,
                )
            )
    for zone in ZONES:
        if f"{zone}-reserve" in taken and f"{zone}-front" not in taken:
            raise Refusal(phrase("{zone}: a reserve needs a front unit to stand behind.", zone=ZONE_NAMES[zone]))
