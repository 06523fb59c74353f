"""An army's figures in battle: every modifier that bears on one, whether it counts or not."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rulesets.kingdom import sheet
from rulesets.kingdom.catalogue import Held
from rulesets.kingdom.circumstances import Situation, unmet
from rulesets.kingdom.entries import Effect, Figure
from rulesets.kingdom.holdings import bars, holdings, immunity, influences, usable, works
from rulesets.kingdom.state import Force
from rulesets.kingdom.tables import STRATEGIES
from rulesets.modifiers import Modifier, Total
from rulesets.secrets import PUBLIC, WORKINGS, Mark

LAST_STAND = -4
DRAINED = -1


class Bearing(NamedTuple):
    """A modifier, with what is needed to settle it against the others."""

    modifier: Modifier
    tag: str = ""
    worst_of: str = ""
    effect: Effect | None = None


def total(at: Situation, figure: Figure) -> Total:
    return Total(
        tuple(bearing.modifier for bearing in bearings(at, figure) if not (bearing.effect and bearing.effect.die))
    )


def damage_dice(at: Situation) -> list[tuple[Modifier, Effect]]:
    """The dice that a hit adds. Each modifier's amount is the percentage of its die that counts."""
    return [
        (bearing.modifier, bearing.effect)
        for bearing in bearings(at, "damage")
        if bearing.effect and bearing.effect.die and not bearing.modifier.idle
    ]


def bearings(at: Situation, figure: Figure) -> list[Bearing]:
    found = [*_innate(at, figure), *_own(at, figure), *_from_others(at, figure)]
    found += [
        Bearing(modifier) for modifier in (*_strategy(at, figure), *_afflictions(at, figure), *_rulings(at, figure))
    ]
    return _keep_worst([_countered(at, bearing) if bearing.tag else bearing for bearing in found])


def _innate(at: Situation, figure: Figure) -> Iterator[Bearing]:
    mark = Mark(at.force.key, WORKINGS)
    if figure == "morale":
        yield from map(Bearing, sheet.morale_base(at.force.army, at.battle.options, mark))
    if figure in ("om", "dv"):
        yield from map(Bearing, sheet.base(at.force.army, figure, mark))
    if figure == "dv":
        for work in works(at.battle, at.force):
            passed = "undermined" if at.enemy and work.kind in at.enemy.undermined else ""
            yield Bearing(Modifier(f"work:{work.kind}:{work.name}", work.defense, mark, passed), tag=work.kind)


def _own(at: Situation, figure: Figure) -> Iterator[Bearing]:
    held = holdings(at.battle, at.force)
    barred = bars(at.force, held)
    for each in held:
        effects = [effect for effect in each.entry.effects if effect.figure == figure and effect.on == "self"]
        if not effects:
            continue
        idle = ""
        if each.entry.key in barred:
            idle = f"barred:{barred[each.entry.key]}"
        elif better := sheet.replaced(each, held):
            idle = f"replaced:{better}"
        elif figure in ("om", "damage") and at.enemy and (shield := immunity(usable(at.battle, at.enemy), each)):
            idle = f"immune:{shield}"
        found = list(_weigh(effects, each, at, idle))
        if at.enemy and idle.startswith("immune:"):
            found = [_giving_away(at.enemy, bearing) for bearing in found]
        # One line an entry is enough: what applies, or else the first thing that might have.
        yield from [bearing for bearing in found if not bearing.modifier.idle] or found[:1]


def _giving_away(force: Force, bearing: Bearing) -> Bearing:
    return bearing._replace(modifier=replace(bearing.modifier, reveals=Mark(force.key, "entries")))


def _from_others(at: Situation, figure: Figure) -> Iterator[Bearing]:
    """What enemies do to this army and allies do for it. The same entry from several armies counts once."""
    seen: set[str] = set()
    for other in influences(at.battle):
        if not (other.fighting or other.moment.present):
            continue
        for held in usable(at.battle, other):
            effects = [
                effect
                for effect in held.entry.effects
                if effect.figure == figure and effect.on != "self" and _reaches(effect, held, other, at)
            ]
            if not effects or held.entry.key in seen:
                continue
            shield = immunity(usable(at.battle, at.force), held) if other.side != at.force.side else ""
            theirs = at.seen_by(other, at.force if other.side != at.force.side else at.enemy)
            for bearing in _weigh(effects, held, theirs, ""):
                if not bearing.modifier.idle:
                    seen.add(held.entry.key)
                    source = bearing.modifier.source if other is at.force else f"from:{other.key}\n{held.key}"
                    idle = shield and f"immune:{shield}"
                    yield bearing._replace(modifier=replace(bearing.modifier, source=source, idle=idle))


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


def _weigh(effects: list[Effect], held: Held, at: Situation, idle: str) -> Iterator[Bearing]:
    mark = PUBLIC if held.entry.kind == "field" else Mark(at.force.key, "entries")
    for effect in effects:
        if any(sheet.fits_value(clause, held) is False for clause in effect.when):
            continue
        clause = unmet(effect.when, at, held).replace(":value", f":{held.value}")
        amount = 100 if effect.die else sheet.amount(effect, held, at.force.army)
        modifier = Modifier(held.key, amount, mark, idle or (clause and f"unless:{clause}"))
        yield Bearing(modifier, effect.tag, effect.worst_of, effect)


def _strategy(at: Situation, figure: Figure) -> Iterator[Modifier]:
    strategy = STRATEGIES[at.force.strategy]
    amount = {"om": strategy.om, "dv": strategy.dv, "damage": strategy.damage}.get(figure, 0)
    if amount and at.battle.phase == "melee" and (figure != "damage" or at.battle.options.strategy_damage):
        yield Modifier(f"as-strategy:{at.force.strategy}", amount, Mark(at.force.key, "entries"))


def _afflictions(at: Situation, figure: Figure) -> Iterator[Modifier]:
    force, mark = at.force, Mark(at.force.key, WORKINGS)
    if figure == "dv" and force.paralysis:
        yield Modifier("paralysed", -force.paralysis, mark)
    if figure in ("om", "dv") and force.drained:
        yield Modifier("drained", DRAINED, mark)
    if figure in ("om", "dv") and force.doom:
        yield Modifier("last-stand", LAST_STAND, mark)


def _rulings(at: Situation, figure: Figure) -> Iterator[Modifier]:
    for ruling in at.battle.rulings:
        if figure in ruling.figure.split("-") and (ruling.army == at.force.key or ruling.side == at.force.side):
            yield Modifier(f"ruling:{ruling.name}", ruling.amount, Mark(at.force.key, WORKINGS))


def _countered(at: Situation, bearing: Bearing) -> Bearing:
    modifier = bearing.modifier
    if modifier.idle:
        return bearing
    parties = [(at.force, "own"), (at.enemy, "enemy")] if at.enemy else [(at.force, "own")]
    counters = [
        (counter.keep, held.key, force)
        for force, whose in parties
        for held in usable(at.battle, force)
        for counter in held.entry.counters
        if counter.whose == whose and bearing.tag in counter.tags
    ]
    if not counters:
        return bearing
    keep, key, force = min(counters, key=lambda counter: counter[0])
    # Naming the enemy's ability would give it away to a reader who only knows this army.
    mark = modifier.reveals if force is at.force else Mark(force.key, "entries")
    if keep:
        return bearing._replace(
            modifier=replace(modifier, amount=int(modifier.amount * keep / 100), note=key, reveals=mark)
        )
    return bearing._replace(modifier=replace(modifier, idle=f"countered:{key}", reveals=mark))


def _keep_worst(found: list[Bearing]) -> list[Bearing]:
    worst: dict[str, Bearing] = {}
    for bearing in found:
        if bearing.worst_of and not bearing.modifier.idle:
            rival = worst.setdefault(bearing.worst_of, bearing)
            if bearing.modifier.amount < rival.modifier.amount:
                worst[bearing.worst_of] = bearing
    return [
        bearing._replace(modifier=replace(bearing.modifier, idle="not-worst"))
        if bearing.worst_of and not bearing.modifier.idle and worst[bearing.worst_of] is not bearing
        else bearing
        for bearing in found
    ]
