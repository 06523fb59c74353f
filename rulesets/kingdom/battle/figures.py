"""An army's figures in battle: every modifier that bears on one, whether it counts or not."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.modifiers import Modifier, Total
from rulesets.core.visibility import PUBLIC, WORKINGS, SecretTag
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle.holdings import Holdings, holdings, immunity, works
from rulesets.kingdom.battle.state import Force, Work
from rulesets.kingdom.catalogue.catalogue import Held
from rulesets.kingdom.catalogue.circumstances import Situation, unmet
from rulesets.kingdom.catalogue.entries import Effect, Figure
from rulesets.kingdom.tables import STRATEGIES

LAST_STAND = -4
DRAINED = -1


class Bearing(Struct, frozen=True):
    """A modifier, with what is needed to settle it against the others."""

    modifier: Modifier
    tag: str = ""
    worst_of: str = ""
    effect: Effect | None = None

    def changed(self, **changes: Any) -> "Bearing":
        return Bearing(replace(self.modifier, **changes), self.tag, self.worst_of, self.effect)


class EntryBearings(NamedTuple):
    """What one entry could do to one figure, if its circumstances held."""

    held: Held
    bearings: list[Bearing]
    idle: str = ""
    is_constant: bool = False


class Damage(NamedTuple):
    """What a hit adds to its margin."""

    bonus: Total
    dice: list[tuple[Modifier, Effect]]
    """Each modifier's amount is the percentage of its die that counts."""


NO_DAMAGE = Damage(Total(()), [])


def total(at: Situation, figure: Figure) -> Total:
    return _fixed(bearings(at, figure))


def damage(at: Situation) -> Damage:
    found = bearings(at, "damage")
    dice = [
        (each.modifier, each.effect) for each in found if each.effect and each.effect.die and not each.modifier.idle
    ]
    return Damage(_fixed(found), dice)


def _fixed(found: list[Bearing]) -> Total:
    return Total(tuple([each.modifier for each in found if not (each.effect and each.effect.die)]))


def bearings(at: Situation, figure: Figure) -> list[Bearing]:
    battle, force = at.battle, at.force
    base, lines = _groundwork(holdings(battle, force), figure)
    found = list(base)
    if figure == "morale":
        found += map(Bearing, sheet.morale_base(force.army, battle.options, SecretTag(force.key, WORKINGS)))
    if figure == "dv":
        for work in works(battle, force):
            found.append(_shelter(at, work))
    if lines:
        found += _own(at, figure, lines)
    if figure in battle.catalogue.outward and (others := _influences(at, figure)):
        found += _from_others(at, figure, others)
    if force.strategy != "standard" or force.paralysis or force.drained or force.doom or battle.rulings:
        found += _passing(at, figure)
    for bearing in found:
        if (bearing.tag or bearing.worst_of) and not bearing.modifier.idle:
            return _keep_worst([_countered(at, each) if each.tag else each for each in found])
    return found


def _shelter(at: Situation, work: Work) -> Bearing:
    passed = "undermined" if at.enemy and work.kind in at.enemy.undermined else ""
    modifier = Modifier(f"work:{work.kind}:{work.name}", work.defense, SecretTag(at.force.key, WORKINGS), passed)
    return Bearing(modifier, tag=work.kind)


def _line(holder: Holdings, held: Held, effects: Iterable[Effect], idle: str = "") -> EntryBearings:
    tag = PUBLIC if held.entry.kind == "field" else SecretTag(holder.key, "entries")
    fitting = [each for each in effects if all(sheet.fits_value(clause, held) is not False for clause in each.when)]
    possible = [
        Bearing(
            Modifier(held.key, 100 if each.die else sheet.amount(each, held, holder.army), tag),
            each.tag,
            each.worst_of,
            each,
        )
        for each in fitting
    ]
    return EntryBearings(held, possible, idle, not idle and all(sheet.is_constant(each, held) for each in fitting))


@lru_cache(4096)
def _groundwork(ours: Holdings, figure: Figure) -> tuple[list[Bearing], list[EntryBearings]]:
    """What the sheet gives, and what the army's own entries could add."""
    base = sheet.base(ours.army, figure, SecretTag(ours.key, WORKINGS)) if figure in ("om", "dv") else []
    lines = []
    for held in ours.held:
        cause, better = ours.barred.get(held.entry.key), sheet.replaced(held, ours.held)
        idle = f"barred:{cause}" if cause else better and f"replaced:{better}"
        effects = (each for each in held.entry.effects if each.figure == figure and each.on == "self")
        lines.append(_line(ours, held, effects, idle))
    return list(map(Bearing, base)), [line for line in lines if line.bearings]


def _own(at: Situation, figure: Figure, lines: list[EntryBearings]) -> list[Bearing]:
    found: list[Bearing] = []
    defender = holdings(at.battle, at.enemy) if at.enemy and figure in ("om", "damage") else None
    for line in lines:
        if at.enemy and defender and defender.shields and not line.idle and (shield := immunity(defender, line.held)):
            found.append(_giving_away(at.enemy, _weigh(line, at, f"immune:{shield}")[0]))
        elif line.is_constant:
            found += line.bearings
        else:
            weighed = _weigh(line, at, line.idle)
            # One line an entry is enough: what applies, or else the first thing that might have.
            found += [bearing for bearing in weighed if not bearing.modifier.idle] or weighed[:1]
    return found


def _giving_away(force: Force, bearing: Bearing) -> Bearing:
    return bearing.changed(reveals=SecretTag(force.key, "entries"))


def _influences(at: Situation, figure: Figure) -> list[Force]:
    """Few armies hold anything that bears on another, and only those that deal with this one are looked at."""
    battle, force, enemy = at.battle, at.force, at.enemy
    return [
        other
        for other in battle.forces
        if (other is enemy or other is force or other.target == force.key or other.using)
        and figure in holdings(battle, other).outward
        and (other.fighting or other.moment.present)
    ]


def _from_others(at: Situation, figure: Figure, others: list[Force]) -> Iterator[Bearing]:
    """What enemies do to this army and allies do for it. The same entry from several armies counts once."""
    seen: set[str] = set()
    for other in others:
        holder = holdings(at.battle, other)
        for held in holder.usable:
            effects = [
                effect
                for effect in held.entry.effects
                if effect.figure == figure and effect.on != "self" and _reaches(effect, held, other, at)
            ]
            if not effects or held.entry.key in seen:
                continue
            shield = immunity(holdings(at.battle, at.force), held) if other.side != at.force.side else ""
            theirs = at.seen_by(other, at.force if other.side != at.force.side else at.enemy)
            for bearing in _weigh(_line(holder, held, effects), theirs, ""):
                if not bearing.modifier.idle:
                    seen.add(held.entry.key)
                    source = bearing.modifier.source if other is at.force else f"from:{other.key}\n{held.key}"
                    idle = shield and f"immune:{shield}"
                    yield bearing.changed(source=source, idle=idle)


def _reaches(effect: Effect, held: Held, other: Force, at: Situation) -> bool:
    match effect.on:
        case "enemy":
            return other is at.enemy
        case "target":
            return other.target == at.force.key
    chosen = at.battle.force(other.using.get(held.entry.key))
    if held.entry.power and held.entry.power.standing == "self" and not (chosen and chosen.fighting):
        chosen = other
    return chosen is at.force


def _weigh(line: EntryBearings, at: Situation, idle: str) -> list[Bearing]:
    weighed = []
    for bearing in line.bearings:
        clause = unmet(bearing.effect.when, at, line.held) if bearing.effect and not idle else ""
        reason = idle or (clause and "unless:" + clause.replace(":value", f":{line.held.value}"))
        weighed.append(bearing.changed(idle=reason) if reason else bearing)
    return weighed


def _passing(at: Situation, figure: Figure) -> Iterator[Bearing]:
    """Its strategy, its afflictions and the GM's rulings."""
    battle, force = at.battle, at.force
    if figure in ("om", "dv", "damage") and battle.phase == "melee":
        amount = getattr(STRATEGIES[force.strategy], figure)
        if amount and (figure != "damage" or battle.options.strategy_damage):
            yield Bearing(Modifier(f"as-strategy:{force.strategy}", amount, SecretTag(force.key, "entries")))
    if force.paralysis and figure == "dv":
        yield Bearing(Modifier("paralysed", -force.paralysis, SecretTag(force.key, WORKINGS)))
    if force.drained and figure in ("om", "dv"):
        yield Bearing(Modifier("drained", DRAINED, SecretTag(force.key, WORKINGS)))
    if force.doom and figure in ("om", "dv"):
        yield Bearing(Modifier("last-stand", LAST_STAND, SecretTag(force.key, WORKINGS)))
    for ruling in battle.rulings:
        if figure in ruling.figure.split("-") and (ruling.army == force.key or ruling.side == force.side):
            yield Bearing(Modifier(f"ruling:{ruling.name}", ruling.amount, SecretTag(force.key, WORKINGS)))


def _countered(at: Situation, bearing: Bearing) -> Bearing:
    modifier = bearing.modifier
    if modifier.idle:
        return bearing
    parties = [(at.force, "own"), (at.enemy, "enemy")] if at.enemy else [(at.force, "own")]
    counters = [
        (counter.keep, held.key, force)
        for force, whose in parties
        for held, counter in holdings(at.battle, force).counters
        if counter.whose == whose and bearing.tag in counter.tags
    ]
    if not counters:
        return bearing
    keep, key, force = min(counters, key=lambda counter: counter[0])
    # Naming the enemy's ability would give it away to a viewer who only knows this army.
    tag = modifier.reveals if force is at.force else SecretTag(force.key, "entries")
    if keep:
        return bearing.changed(amount=int(modifier.amount * keep / 100), note=key, reveals=tag)
    return bearing.changed(idle=f"countered:{key}", reveals=tag)


def _keep_worst(found: list[Bearing]) -> list[Bearing]:
    worst: dict[str, Bearing] = {}
    for bearing in found:
        if bearing.worst_of and not bearing.modifier.idle:
            rival = worst.setdefault(bearing.worst_of, bearing)
            if bearing.modifier.amount < rival.modifier.amount:
                worst[bearing.worst_of] = bearing
    return [
        bearing.changed(idle="not-worst")
        if bearing.worst_of and not bearing.modifier.idle and worst[bearing.worst_of] is not bearing
        else bearing
        for bearing in found
    ]
