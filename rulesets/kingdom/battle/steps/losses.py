"""Steps 1 and 6: hit points come and go, and armies fall."""

from collections.abc import Iterable

from msgspec.structs import replace

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.play import figure
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.holdings import holdings
from rulesets.kingdom.battle.state import Battle, Bleeding, Force, Status
from rulesets.kingdom.battle.steps.attacks import Blow
from rulesets.kingdom.battle.steps.ending import is_decided
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.catalogue.circumstances import Situation, does, sources
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.tables import SIZES

BLEED_DIE = 6
SPAWN_SIZES_DOWN = 2
AFFLICTIONS = frozenset(
    {Behavior.BLEEDS, Behavior.POISONS, Behavior.PARALYSES, Behavior.DRAINS, Behavior.INFECTS, Behavior.FRIGHTENS}
)
"""What a wound can bring with it, unless its victim is immune."""


def hp_left(force: Force) -> Fact:
    return figure(force, "hp", f"{force.hp}/{sheet.hp_max(force.army)}")


def hurt(force: Force, damage: int) -> None:
    if damage > 0:
        force.hp = max(0, force.hp - damage)
        force.moment.hurt = True


def resistance(battle: Battle, victim: Force, source: Force) -> Total:
    """Return what is added to the die of the wound that `source` has left. Only poison is resisted."""
    is_poison = source.bleeding and source.bleeding.poison
    return figures.total(Situation(battle, victim, source), "poison").counted if is_poison else Total(())


def bleed(play: Play) -> None:
    """Deal the bleeding and poison damage that the last round's wounds left."""
    battle = play.battle
    wounds = [
        (source, victim, source.bleeding.poison)
        for source in battle.forces
        if source.bleeding and (victim := battle.force(source.bleeding.victim)) and victim.fighting
    ]
    rolls = play.dice.roll(Throw(source.key, "bleed", BLEED_DIE) for source, _victim, _poison in wounds)
    for (source, victim, poison), roll in zip(wounds, rolls, strict=True):
        resisted = resistance(battle, victim, source)
        damage = max(0, roll.value + resisted.value)
        hurt(victim, damage)
        assert source.bleeding
        play.tell(
            "bleeds",
            victim,
            enemy=source,
            subject=entry(source, source.bleeding.source),
            roll=roll,
            resisted=figure(victim, "entries", resisted),
            damage=figure(victim, "hp", damage),
            **{"poison" if poison else "bleed": figure(victim, "hp", damage)},
            left=hp_left(victim),
        )
    for force in battle.forces:
        force.bleeding = None
    fall(play, battle.fighting, battle.round)


def take_losses(play: Play, blows: Iterable[Blow]) -> None:
    """Apply healing, then the blows and what they bring with them, and defeat the armies left at 0 hp."""
    battle = play.battle
    standing = battle.fighting
    decided = is_decided(battle)
    scoured = [(force, does(battle, force, Behavior.SCOURS)) for force in standing if not decided]
    for force in standing:
        if force.doom != "defeated":
            _heal(play, force, figures.total(Situation(battle, force), "healing"))
    wounding = [blow for blow in blows if blow.damage]
    for blow in wounding:
        hurt(blow.target, blow.damage)
    for force, storms in scoured:
        if storms:
            hurt(force, 1)
            play.tell("scoured", force, subject=entry(force, storms[0].key))
    for blow in wounding:
        _afflict_with(play, blow)
    if not play.unwatched:
        _tell_who_stands(play, standing, wounding)
    fall(play, standing, battle.round + 1)
    for blow in wounding:
        if blow.target.status == "defeated" and blow.at.force.fighting:
            _spawn(play, blow)
    for force in battle.fighting:
        undermine(play, force)


def undermine(play: Play, force: Force) -> None:
    for held in does(play.battle, force, Behavior.BURROWS):
        force.undermined += (force.using[held.entry.key],)


def _tell_who_stands(play: Play, forces: list[Force], wounding: list[Blow]) -> None:
    for force in forces:
        if force.hp and (any(blow.target is force for blow in wounding) or does(play.battle, force, Behavior.SCOURS)):
            play.tell("stands", force, left=hp_left(force))


def _heal(play: Play, force: Force, healing: Total) -> None:
    healed = min(healing.value, sheet.hp_max(force.army) - force.hp)
    if healed or does(play.battle, force, Behavior.DRINKS):
        force.hp += healed
        play.tell("heals", force, healed=figure(force, "hp", healed), healing=figure(force, WORKINGS, healing))


def _afflict_with(play: Play, blow: Blow) -> None:
    if not AFFLICTIONS.isdisjoint(holdings(play.battle, blow.at.force).hooks):
        open_wound(blow.at, blow.target)
        if blow.target.hp:
            afflict(play, blow.at, blow.target)


def open_wound(at: Situation, victim: Force) -> None:
    """Note the bleeding or the poison that an attack has left, if any."""
    bleeds, poisons = sources(at, Behavior.BLEEDS), sources(at, Behavior.POISONS)
    if bleeds or poisons:
        at.force.bleeding = Bleeding(victim.key, (bleeds or poisons)[0].key, poison=not bleeds)


def afflict(play: Play, at: Situation, victim: Force) -> None:
    """Give an army whatever else comes with a wound that it has survived."""
    force = at.force
    if causes := sources(at, Behavior.PARALYSES):
        victim.paralysis += 1
        play.tell("paralysed", victim, subject=entry(force, causes[0].key))
    drained = victim.drained or any(burden.source == "drained" for burden in victim.army.burdens)
    if not drained and (causes := sources(at, Behavior.DRAINS)):
        victim.drained = True
        play.tell("drained", victim, subject=entry(force, causes[0].key))
    if not victim.infected and (causes := sources(at, Behavior.INFECTS)):
        victim.infected = True
        play.tell("infected", victim, subject=entry(force, causes[0].key))
    if causes := sources(at, Behavior.FRIGHTENS):
        victim.moment.frightened_by += ((force.key, causes[0].key),)


def fall(play: Play, forces: Iterable[Force], last_round: int) -> None:
    """Defeat the armies that are at 0 hp. `last_round` is the first round in which one could make a last stand."""
    battle = play.battle
    fallen = [force for force in forces if force.hp == 0 and force.doom != "defeated"]
    risers = [
        (force, regenerates[0])
        for force in fallen
        if (regenerates := does(battle, force, Behavior.REGENERATES))
        and not any(enemy.hp for enemy in battle.enemies(force))
    ]
    for force, held in risers:
        force.hp = 1
        play.tell("rises", force, subject=entry(force, held.key))
    for force in fallen:
        if force.hp == 0:
            give_way(play, force, "defeated", last_round)


def give_way(play: Play, force: Force, status: Status, last_round: int) -> None:
    """Take an army out of the fight, unless something keeps it there for one more round."""
    if force.doom:
        force.doom = status
    elif force.fighting and (fierce := does(play.battle, force, Behavior.FIGHTS_ON)):
        force.doom = status
        force.doomed_in = last_round
        play.tell("fights-on", force, subject=entry(force, fierce[0].key))
    else:
        force.status = status
        play.tell(status, force)


def spawning(at: Situation, victim: Force) -> Held | None:
    """Return the entry that lets an attacker feed on the army that it has defeated, or raise a brood from it."""
    sizes = list(SIZES)
    spawns = sources(at, Behavior.SPAWNS)
    return spawns[0] if spawns and sizes.index(victim.army.size) >= sizes.index(at.force.army.size) else None


def wants_brood(force: Force, held: Held) -> bool:
    return force.using.get(held.entry.key) == "spawn"


def feast_hp(force: Force) -> int:
    return max(1, int(2 * sheet.true_acr(force.army)))


def _spawn(play: Play, blow: Blow) -> None:
    force = blow.at.force
    held = spawning(blow.at, blow.target)
    if not held:
        return
    if wants_brood(force, held) and (brood := brood_of(play.battle, force)):
        play.battle.forces.append(brood)
        play.tell("spawns", force, brood=brood, subject=entry(force, held.key))
        return
    feast = Modifier(held.key, feast_hp(force), SecretTag(force.key, "entries"))
    _heal(play, force, Total((feast,)))


def brood_of(battle: Battle, force: Force) -> Force | None:
    """Make an army of the same creatures, with no gear, training or commander.

    Return None if they would be too few or too weak for an army.
    """
    parent = force.army
    size = list(SIZES).index(parent.size) - SPAWN_SIZES_DOWN
    if size < 0:
        return None
    number = 2
    while battle.force(f"{force.key} {number}") or any(
        other.army.name == f"{parent.name} {number}" for other in battle.forces
    ):
        number += 1
    army = replace(
        parent,
        name=f"{parent.name} {number}",
        size=list(SIZES)[size],
        morale=0,
        tactics=(),
        resources=(),
        adjustments=(),
        commander=None,
        burdens=(),
    )
    if not (army.cr and army.hit_die) or sheet.acr_total(army).value < ratings.LOWEST_RUNG:
        return None
    return Force(f"{force.key} {number}", force.side, army, sheet.hp_max(army), spawned_by=force.key)
