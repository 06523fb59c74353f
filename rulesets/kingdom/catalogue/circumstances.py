"""The named tests that an effect's `when` is made of, and the reason given when one fails."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from rulesets.core.text import Phrase, phrase
from rulesets.kingdom.army import creatures, sheet
from rulesets.kingdom.battle.holdings import holdings, immunity, usable, works
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.catalogue.entries import Behavior, When


class Situation(Struct, frozen=True):
    """One army, facing another if any, in an attack or a check."""

    battle: Battle
    force: Force
    enemy: Force | None = None
    ranged: bool = False
    """Whether the attack is a ranged one, whichever of the two armies makes it."""
    roll: str = ""
    """The purpose of the die."""

    def seen_by(self, force: Force, enemy: Force | None) -> "Situation":
        """Return the same attack or check from another army's point of view."""
        return Situation(self.battle, force, enemy, self.ranged, self.roll)


Test = Callable[[Situation, Held, str], object]


class Circumstance(NamedTuple):
    test: Test
    words: Phrase
    """The wording, which reads after "only" or "not". `{it}` is the argument."""
    argument: str = ""
    """What the argument names, as a prefix of the glossary."""
    reads: Literal["", "hp", "first-melee"] = ""
    """What can change the test's answer with no order given.

    The exact odds of a duel read its modifiers only once, so they must know of this. The batch simulator
    takes `hp` to mean whether the army is bloodied, and takes every test to read only the two armies and the field.
    """


def unmet(when: When, at: Situation, held: Held) -> str:
    """Return the first clause that does not hold, or "" if all of them do."""
    for clause in when:
        for circumstance, argument, wanted in alternatives(clause):
            if bool(circumstance.test(at, held, held.value if argument == "value" else argument)) is wanted:
                break
        else:
            return clause
    return ""


@lru_cache(1024)
def alternatives(clause: str) -> list[tuple[Circumstance, str, bool]]:
    """List each test in a clause, with its argument and the answer that satisfies it."""
    tests = [(test.removeprefix("not ").partition(":"), not test.startswith("not ")) for test in clause.split("|")]
    return [(CIRCUMSTANCES[name], argument, wanted) for (name, _colon, argument), wanted in tests]


def read_by(entries: Iterable[Held]) -> set[str]:
    """Return what the circumstances of these entries read, among the things that change with no order."""
    rules = (rule for held in entries for rule in (*held.entry.effects, *held.entry.hooks, held.entry.power))
    tests = (test for rule in rules if rule for clause in rule.when for test in alternatives(clause))
    return {circumstance.reads for circumstance, _argument, _wanted in tests}


def sources(at: Situation, behavior: Behavior) -> list[Held]:
    """List the entries that give the army a behavior here, less those to which the enemy is immune."""
    hooks = holdings(at.battle, at.force).hooks.get(behavior)
    found = [held for held, when in hooks if not unmet(when, at, held)] if hooks else []
    if found and at.enemy:
        defender = holdings(at.battle, at.enemy)
        return [held for held in found if not immunity(defender, held)]
    return found


def does(battle: Battle, force: Force, behavior: Behavior) -> list[Held]:
    """List the entries that give the army a behavior, with no enemy in view.

    The list is empty if it lacks the behavior.
    """
    return sources(Situation(battle, force), behavior) if behavior in holdings(battle, force).hooks else []


def behaviors(battle: Battle) -> set[Behavior]:
    """Return every behavior that an army on the field might have, so that a step nobody needs can be skipped."""
    return set().union(*[holdings(battle, force).hooks for force in battle.fighting])


def has_ranged_attacks(battle: Battle, force: Force) -> bool:
    return force.army.ranged or bool(does(battle, force, Behavior.SHOOTS))


def _enemy(test: Callable[[Situation, Force, str], object]) -> Test:
    """Wrap a test of the enemy, so that it fails when there is no enemy."""
    return lambda at, held, argument: at.enemy is not None and test(at, at.enemy, argument)


def _used(at: Situation, held: Held, choice: str) -> bool:
    return held.entry.key in at.force.using and choice in ("", at.force.using[held.entry.key])


def _has(battle: Battle, force: Force, slug: str) -> bool:
    return any(held.entry.slug == slug for held in usable(battle, force))


def _in_water(battle: Battle, force: Force) -> bool:
    return battle.terrain == "water" or _has(battle, force, "in-water")


def _overcomes(at: Situation, enemy: Force, _argument: str) -> bool:
    return at.force.overcome_by.get(enemy.key, bool(does(at.battle, enemy, Behavior.MAGICAL)))


def _mobile(at: Situation, enemy: Force, _argument: str) -> bool:
    mobility = {f"ability:mobility:{at.battle.terrain}", "ability:incorporeal"}
    return any(held.key in mobility for held in usable(at.battle, enemy))


def _sprung(at: Situation, _held: Held, _argument: str) -> bool:
    return at.force.springs_in == at.battle.round


CIRCUMSTANCES: dict[str, Circumstance] = {
    "is": Circumstance(lambda at, held, it: held.value == it, phrase("with another value")),
    "used": Circumstance(_used, phrase("when it is in use")),
    "ranged": Circumstance(lambda at, held, it: at.ranged, phrase("in a ranged attack")),
    "melee": Circumstance(lambda at, held, it: not at.ranged, phrase("in a melee attack")),
    "ranged-round": Circumstance(lambda at, held, it: at.battle.phase == "ranged", phrase("in a ranged round")),
    "melee-round": Circumstance(
        lambda at, held, it: at.battle.phase == "melee" and at.roll != "ambush", phrase("in a melee round")
    ),
    "first-melee": Circumstance(
        lambda at, held, it: at.battle.phase == "melee" and not at.battle.melee_rounds and at.roll != "ambush",
        phrase("in the first melee round"),
        reads="first-melee",
    ),
    "roll": Circumstance(lambda at, held, it: at.roll == it, phrase("on a roll for {it}"), "purpose"),
    "bloodied": Circumstance(
        lambda at, held, it: at.force.hp <= sheet.bloodied_hp(at.force.army), phrase("at half hp or less"), reads="hp"
    ),
    "afraid": Circumstance(lambda at, held, it: at.force.afraid_in == at.battle.round, phrase("while it is afraid")),
    "routed": Circumstance(lambda at, held, it: at.force.status == "routed", phrase("when it is routed")),
    "has": Circumstance(lambda at, held, it: _has(at.battle, at.force, it), phrase("with {it}"), "slug"),
    "kind": Circumstance(
        lambda at, held, it: creatures.is_a(at.force.army, it), phrase("for an army of this kind: {it}"), "creature"
    ),
    "mounted": Circumstance(
        lambda at, held, it: does(at.battle, at.force, Behavior.MOUNTED), phrase("when it is mounted")
    ),
    "shoots": Circumstance(
        lambda at, held, it: has_ranged_attacks(at.battle, at.force), phrase("for an army with ranged attacks")
    ),
    "hurls": Circumstance(
        lambda at, held, it: does(at.battle, at.force, Behavior.HURLS), phrase("with siege engines or thrown rocks")
    ),
    "drinking": Circumstance(
        lambda at, held, it: does(at.battle, at.force, Behavior.DRINKS), phrase("when it drinks potions")
    ),
    "terrain": Circumstance(lambda at, held, it: at.battle.terrain == it, phrase("on this terrain: {it}"), "terrain"),
    "ambushing": Circumstance(
        lambda at, held, it: at.roll == "ambush" or at.force.ambushes_in == at.battle.round, phrase("in an ambush")
    ),
    "after-feint": Circumstance(_sprung, phrase("in the round after a false retreat")),
    "enemy-lured": Circumstance(
        _enemy(lambda at, enemy, it: at.force.feinted and at.force.feinted[1] == enemy.key),
        phrase("against the army that it lured"),
    ),
    "enemy-taunted": Circumstance(
        _enemy(lambda at, enemy, it: at.force.key in enemy.moment.taunted_by),
        phrase("for an army that fell for the taunt"),
    ),
    "enemy-chosen": Circumstance(
        _enemy(lambda at, enemy, it: at.force.using.get(f"ability:{it}") == enemy.key),
        phrase("against the army that it challenged"),
    ),
    "enemy-has": Circumstance(
        _enemy(lambda at, enemy, it: _has(at.battle, enemy, it)), phrase("against an army with {it}"), "slug"
    ),
    "enemy-kind": Circumstance(
        _enemy(lambda at, enemy, it: creatures.is_a(enemy.army, it)),
        phrase("against an army of this kind: {it}"),
        "creature",
    ),
    "enemy-evil": Circumstance(
        _enemy(lambda at, enemy, it: creatures.is_evil(enemy.army)), phrase("against an evil army")
    ),
    "enemy-living": Circumstance(
        _enemy(lambda at, enemy, it: creatures.is_living(enemy.army)), phrase("against a living army")
    ),
    "enemy-mounted": Circumstance(
        _enemy(lambda at, enemy, it: does(at.battle, enemy, Behavior.MOUNTED)), phrase("against a mounted army")
    ),
    "enemy-hurls": Circumstance(
        _enemy(lambda at, enemy, it: does(at.battle, enemy, Behavior.HURLS)),
        phrase("against siege engines or thrown rocks"),
    ),
    "enemy-magical": Circumstance(
        _enemy(lambda at, enemy, it: does(at.battle, enemy, Behavior.MAGICAL)), phrase("against magical attacks")
    ),
    "enemy-overcomes": Circumstance(_enemy(_overcomes), phrase("against an army that can overcome it")),
    "enemy-sees": Circumstance(
        _enemy(lambda at, enemy, it: does(at.battle, enemy, Behavior.SEES_INVISIBLE)),
        phrase("against an army that can see it"),
    ),
    "enemy-fortified": Circumstance(
        _enemy(lambda at, enemy, it: works(at.battle, enemy)), phrase("against an army behind fortifications")
    ),
    "enemy-in-water": Circumstance(
        _enemy(lambda at, enemy, it: _in_water(at.battle, enemy)), phrase("against an army in water or on ships")
    ),
    "enemy-mobile": Circumstance(_enemy(_mobile), phrase("against an army that is as mobile here")),
}
