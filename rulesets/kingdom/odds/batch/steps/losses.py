"""Hit points come and go, and armies fall."""

import numpy as np

from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps import losses as engine
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import Situation, does
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.odds.batch.cache import NOW
from rulesets.kingdom.odds.batch.memo import Ints
from rulesets.kingdom.odds.batch.rows import Cells, Rows
from rulesets.kingdom.odds.batch.steps.attacks import Blows
from rulesets.kingdom.odds.batch.traits import NotCovered, Trait

BROOD = -1


def hurt(rows: Rows, cells: Cells, damage: Ints) -> None:
    """Deal damage. An army may be listed more than once."""
    np.subtract.at(rows.hp.reshape(-1), cells, damage)
    rows.hp.put(cells, np.maximum(rows.hp.take(cells), 0))
    rows.hurt.put(cells[damage > 0], True)


def bleed(rows: Rows) -> bool:
    """Deal the damage that the last round's wounds left, and say whether there were any."""
    if rows.cache.postures.table(rows.cache.victim).max() < 0:
        return False
    places = rows.read(rows.cache.victim)
    bleeders = np.flatnonzero(places >= 0)
    victims = rows.beside(bleeders, places.take(bleeders))
    fighting = rows.fighting(victims)
    sources, victims = bleeders[fighting], victims[fighting]
    faces = rows.roll("bleed", sources, engine.BLEED_DIE)
    for turn in rows.turns(sources):
        resisted = rows.figure(_resistance, victims[turn], facing=sources[turn])
        hurt(rows, victims[turn], np.maximum(faces[turn] + resisted, 0))
    rows.change(_stop_bleeding, bleeders)
    fall(rows, victims, NOW)
    return bool(victims.size)


def take_losses(rows: Rows, wounds: Blows) -> None:
    """Apply healing, then the wounds and what they bring with them, and defeat the armies left at 0 hp."""
    scoured = rows.doing(Behavior.SCOURS)
    if scoured.size:
        scoured = scoured[~rows.decided().take(rows.row(scoured))]
    _heal_wounded(rows)
    hurt(rows, wounds.on, wounds.damage)
    hurt(rows, scoured, np.ones_like(scoured))
    _afflict(rows, wounds.only(rows.holds(wounds.by, *engine.AFFLICTIONS)))
    fall(rows, np.flatnonzero(rows.fighting() & (rows.hp == 0)), NOW + 1)
    _spawn(rows, wounds.only(rows.holds(wounds.by, Behavior.SPAWNS)))
    rows.change(engine.undermine, rows.doing(Behavior.BURROWS))


def fall(rows: Rows, cells: Cells, last_round: int) -> None:
    """Defeat those of these armies that are at 0 hp, unless they rise again."""
    fallen = cells[(rows.hp.take(cells) == 0) & ~rows.read(_is_falling, cells)]
    risers = fallen[rows.holds(fallen, Behavior.REGENERATES)]
    if risers.size:
        unopposed = ~(rows.enemies(risers) & (rows.hp.take(rows.row(risers), axis=1) > 0)).any(axis=0)
        rows.hp.put(risers[unopposed & rows.test(does, risers, Behavior.REGENERATES)], 1)
    rows.change(engine.give_way, fallen[rows.hp.take(fallen) == 0], "defeated", last_round)


def _heal_wounded(rows: Rows) -> None:
    holders = rows.cache.holders
    heals_others = holders[Trait.HEALS] & holders[Trait.SWAYS_OTHERS]
    cells = np.flatnonzero(rows.fighting()) if heals_others else rows.holding(Trait.HEALS)
    cells = cells[~rows.read(_is_falling, cells)]
    # An army that heals another may stop once it is no longer bloodied itself, so the order matters.
    for group in [cells[turn] for turn in rows.turns(cells)] if heals_others else [cells]:
        _heal(rows, group, rows.figure(_healing, group))


def _heal(rows: Rows, cells: Cells, amounts: Ints) -> None:
    rows.hp.put(cells, np.minimum(rows.hp.take(cells) + amounts, rows.cache.hp_max.take(rows.place(cells))))


def _afflict(rows: Rows, wounds: Blows) -> None:
    rows.change(_open_wound, wounds.by, wounds.ranged, facing=wounds.on)
    survived = wounds.only(rows.hp.take(wounds.on) > 0)
    for turn in rows.turns(survived.by):
        rows.change(_suffer, survived.on[turn], survived.ranged[turn], facing=survived.by[turn])


def _spawn(rows: Rows, wounds: Blows) -> None:
    if not wounds.by.size:
        return
    kills = wounds.only(rows.read(_is_defeated, wounds.on) & rows.fighting(wounds.by))
    for turn in rows.turns(kills.by):
        killers = kills.by[turn]
        gains = rows.ask(_gain, killers, kills.ranged[turn], facing=kills.on[turn])
        _heal(rows, killers[gains > 0], gains[gains > 0])
        _raise_broods(rows, killers[gains == BROOD])


def _raise_broods(rows: Rows, parents: Cells) -> None:
    """Call up a reserve for one army in each of these rows: its first one after the row's newest army."""
    if not parents.size:
        return
    cache = rows.cache
    parent = cache.keys[rows.place(parents)[0]]
    places = np.array([cache.places[each.key] for each in cache.reserves if each.spawned_by == parent], np.int64)
    following = places.searchsorted(rows.newest.take(rows.row(parents)), side="right")
    if following.max() == len(places):
        raise NotCovered(parent)
    rows.newest.put(rows.row(parents), places[following])
    rows.change(_take_the_field, rows.beside(parents, places[following]))


def _is_falling(force: Force) -> bool:
    return force.doom == "defeated"


def _is_defeated(force: Force) -> bool:
    return force.status == "defeated"


def _resistance(battle: Battle, victim: Force, source: Force) -> int:
    return engine.resistance(battle, victim, source).value


def _stop_bleeding(play: Play, force: Force) -> None:
    force.bleeding = None


def _healing(battle: Battle, force: Force) -> int:
    return figures.total(Situation(battle, force), "healing").value


def _open_wound(play: Play, force: Force, victim: Force, ranged: bool) -> None:
    engine.open_wound(Situation(play.battle, force, victim, ranged, "attack"), victim)


def _suffer(play: Play, victim: Force, force: Force, ranged: bool) -> None:
    engine.afflict(play, Situation(play.battle, force, victim, ranged, "attack"), victim)


def _gain(battle: Battle, force: Force, victim: Force, ranged: bool) -> int:
    """Return the hp that an army gains from its victim, or BROOD."""
    held = engine.spawning(Situation(battle, force, victim, ranged, "attack"), victim)
    if not held:
        return 0
    return BROOD if engine.wants_brood(force, held) and engine.brood_of(battle, force) else engine.feast_hp(force)


def _take_the_field(play: Play, force: Force) -> None:
    force.status = "fighting"
