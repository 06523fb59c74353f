"""The catalogue entries that bear on an army in battle, and the works that shelter it."""

from functools import cached_property

from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.state import Battle, Force, Work
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.catalogue.entries import Behavior, When
from rulesets.kingdom.tables import STRATEGIES

CACHE_SIZE = 2000


class Holdings:
    """The entries that an army holds in one posture: its gear, tactic, conditions and powers in use.

    The rules ask for them dozens of times a round, so they are sorted once and cached.
    """

    def __init__(self, battle: Battle, force: Force) -> None:
        self.key = force.key
        self.army = force.army
        self._catalogue = battle.catalogue
        self.held = _all_held(battle, force)
        self.barred = {
            key: each.key
            for each in self.held
            if each.entry.power is None or each.entry.key in force.using
            for key in each.entry.bars
        }
        """The keys of what the army cannot use just now, each with the key of the entry that bars it."""
        self.usable = [each for each in self.held if each.entry.key not in self.barred]
        self.hooks: dict[Behavior, list[tuple[Held, When]]] = {}
        for each in self.usable:
            for hook in each.entry.hooks:
                self.hooks.setdefault(hook.behavior, []).append((each, hook.when))
        self.outward = {effect.figure for each in self.usable for effect in each.entry.effects if effect.on != "self"}
        """The figures that the army may change in other armies."""
        self.shields = [each for each in self.usable if each.entry.immune]
        self.counters = [(each, counter) for each in self.usable for counter in each.entry.counters]
        self.automatic = [each for each in self.usable if each.entry.power and each.entry.power.automatic]
        self.strategies = [each for each in STRATEGIES if f"strategy:{each}" not in self.barred]

    @cached_property
    def tactics(self) -> list[str]:
        known = sheet.known_tactics(self.army, self._catalogue)
        return [tactic for tactic in known if f"tactic:{tactic}" not in self.barred]


def holdings(battle: Battle, force: Force) -> Holdings:
    """Return what an army holds just now, from the catalogue's cache if it is there."""
    # This is the cache key, so it must include everything that `Holdings` reads.
    cache_key = (
        force.key,
        force.army,
        force.tactic,
        force.conditions,
        force.exempt,
        battle.conditions,
        tuple(force.using.items()) if force.using else None,
        force.feinted and _feint(battle, force),
    )
    cache = battle.catalogue.holdings_cache
    found: Holdings | None = cache.get(cache_key)
    if found is None:
        if len(cache) >= CACHE_SIZE:
            cache.clear()
        found = cache[cache_key] = Holdings(battle, force)
    return found


def _feint(battle: Battle, force: Force) -> str:
    """Return the tactic of a feint that pays off in this round, or "".

    A feint pays off in the round after it is made, whatever the army's tactic is by then.
    """
    return force.feinted[0] if force.feinted and force.springs_in == battle.round else ""


def _all_held(battle: Battle, force: Force) -> list[Held]:
    catalogue = battle.catalogue
    held = sheet.equipment(force.army, catalogue) + sheet.boons(force.army, catalogue)
    slugs = {each.entry.slug for each in held}
    held += [
        catalogue.held("ability", force.using[each.entry.key])
        for each in held
        if each.entry.power
        and each.entry.power.grants
        and force.using.get(each.entry.key, each.entry.slug) not in slugs
    ]
    held += [catalogue.held("tactic", each) for each in dict.fromkeys((force.tactic, _feint(battle, force))) if each]
    held += [catalogue.held("position", reference) for reference in force.conditions]
    weather = (catalogue.held("field", reference) for reference in battle.conditions)
    return held + [each for each in weather if each.entry.slug not in force.exempt]


def usable(battle: Battle, force: Force) -> list[Held]:
    return holdings(battle, force).usable


def immunity(defender: Holdings, against: Held) -> str:
    """Return the key of the defender's entry that makes an enemy's ability useless, or "" if there is none."""
    if not defender.shields or against.entry.kind != "ability":
        return ""
    names = {against.entry.slug, against.entry.counts_as}
    for each in defender.shields:
        if any((each.value if slug == "value" else slug) in names for slug in each.entry.immune):
            return each.key
    return ""


def own_works(battle: Battle, force: Force) -> Held | None:
    """Return the condition that gives an army fortifications of its own, if it has one."""
    positions = (battle.catalogue.held("position", reference) for reference in force.conditions)
    return next((held for held in positions if any(h.behavior == Behavior.FORTIFIED for h in held.entry.hooks)), None)


def works(battle: Battle, force: Force) -> list[Work]:
    """List the parts of an army's own and shared fortifications that still give Defense."""
    if not (force.conditions or force.fortification):
        return []
    own = own_works(battle, force)
    parts = [Work("stone", own.number)] if own else []
    parts += [part for fort in battle.fortifications if fort.name == force.fortification for part in fort.parts]
    return [part for part in parts if part.defense > 0]
