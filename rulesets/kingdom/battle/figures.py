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


class Contribution(Struct, frozen=True):
    """A modifier, with what is needed to resolve it against counters and against the other modifiers."""

    modifier: Modifier
    tag: str = ""
    worst_of: str = ""
    effect: Effect | None = None

    def changed(self, **changes: Any) -> "Contribution":
        return Contribution(replace(self.modifier, **changes), self.tag, self.worst_of, self.effect)


class EntryContributions(NamedTuple):
    """What one entry could do to one figure, if its circumstances held."""

    held: Held
    contributions: list[Contribution]
    idle: str = ""
    is_constant: bool = False


class Damage(NamedTuple):
    """What a hit adds to its margin."""

    bonus: Total
    dice: list[tuple[Modifier, Effect]]
    """The extra dice. Each modifier's amount is the percentage of its die that counts."""


NO_DAMAGE = Damage(Total(()), [])


def total(at: Situation, figure: Figure) -> Total:
    """Return one of an army's figures in this situation, without any dice."""
    return _without_dice(contributions(at, figure))


def damage(at: Situation) -> Damage:
    """Return the bonus and the extra dice that a hit in this situation adds to its margin."""
    found = contributions(at, "damage")
    dice = [
        (each.modifier, each.effect) for each in found if each.effect and each.effect.die and not each.modifier.idle
    ]
    return Damage(_without_dice(found), dice)


def _without_dice(found: list[Contribution]) -> Total:
    return Total(tuple([each.modifier for each in found if not (each.effect and each.effect.die)]))


def contributions(at: Situation, figure: Figure) -> list[Contribution]:
    """List every modifier of one figure in this situation. A modifier that does not count carries the reason."""
    battle = at.battle
    force = at.force
    base, entries = _base_and_entries(holdings(battle, force), figure)
    found = list(base)
    if figure == "morale":
        found += map(Contribution, sheet.morale_base(force.army, battle.options, SecretTag(force.key, WORKINGS)))
    if figure == "dv":
        for work in works(battle, force):
            found.append(_from_work(at, work))
    if entries:
        found += _from_own_entries(at, figure, entries)
    if figure in battle.catalogue.outward and (others := _influencing_armies(at, figure)):
        found += _from_others(at, figure, others)
    if force.strategy != "standard" or force.paralysis or force.drained or force.doom or battle.rulings:
        found += _temporary(at, figure)
    for contribution in found:
        if (contribution.tag or contribution.worst_of) and not contribution.modifier.idle:
            return _keep_worst([_countered(at, each) if each.tag else each for each in found])
    return found


def _from_work(at: Situation, work: Work) -> Contribution:
    idle = "undermined" if at.enemy and work.kind in at.enemy.undermined else ""
    modifier = Modifier(f"work:{work.kind}:{work.name}", work.defense, SecretTag(at.force.key, WORKINGS), idle)
    return Contribution(modifier, tag=work.kind)


def _entry_contributions(holder: Holdings, held: Held, effects: Iterable[Effect], idle: str = "") -> EntryContributions:
    tag = PUBLIC if held.entry.kind == "field" else SecretTag(holder.key, "entries")
    fitting = [each for each in effects if all(sheet.fits_value(clause, held) is not False for clause in each.when)]
    possible = [
        Contribution(
            Modifier(held.key, 100 if each.die else sheet.amount(each, held, holder.army), tag),
            each.tag,
            each.worst_of,
            each,
        )
        for each in fitting
    ]
    return EntryContributions(held, possible, idle, not idle and all(sheet.is_constant(each, held) for each in fitting))


@lru_cache(4096)
def _base_and_entries(ours: Holdings, figure: Figure) -> tuple[list[Contribution], list[EntryContributions]]:
    """Return what the army's sheet gives to a figure, and what each of its own entries could add."""
    base = sheet.base(ours.army, figure, SecretTag(ours.key, WORKINGS)) if figure in ("om", "dv") else []
    entries = []
    for held in ours.held:
        cause = ours.barred.get(held.entry.key)
        better = sheet.replaced(held, ours.held)
        idle = ""
        if cause:
            idle = f"barred:{cause}"
        elif better:
            idle = f"replaced:{better}"
        effects = (each for each in held.entry.effects if each.figure == figure and each.on == "self")
        entries.append(_entry_contributions(ours, held, effects, idle))
    return list(map(Contribution, base)), [entry for entry in entries if entry.contributions]


def _from_own_entries(at: Situation, figure: Figure, entries: list[EntryContributions]) -> list[Contribution]:
    found: list[Contribution] = []
    defender = holdings(at.battle, at.enemy) if at.enemy and figure in ("om", "damage") else None
    for entry in entries:
        if at.enemy and defender and defender.shields and not entry.idle and (shield := immunity(defender, entry.held)):
            found.append(_revealing_entries(at.enemy, _check_circumstances(entry, at, f"immune:{shield}")[0]))
        elif entry.is_constant:
            found += entry.contributions
        else:
            checked = _check_circumstances(entry, at, entry.idle)
            # One line for each entry is enough: what applies, or else the first thing that might have.
            found += [contribution for contribution in checked if not contribution.modifier.idle] or checked[:1]
    return found


def _revealing_entries(force: Force, contribution: Contribution) -> Contribution:
    return contribution.changed(reveals=SecretTag(force.key, "entries"))


def _influencing_armies(at: Situation, figure: Figure) -> list[Force]:
    """List the armies whose entries may change this army's figure.

    Few armies hold anything that bears on another, and only those that deal with this army are looked at.
    """
    battle = at.battle
    force = at.force
    enemy = at.enemy
    return [
        other
        for other in battle.forces
        if (other is enemy or other is force or other.target == force.key or other.using)
        and figure in holdings(battle, other).outward
        and (other.fighting or other.moment.present)
    ]


def _from_others(at: Situation, figure: Figure, others: list[Force]) -> Iterator[Contribution]:
    """Yield what enemies do to this army and allies do for it. The same entry from several armies counts once."""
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
            for contribution in _check_circumstances(_entry_contributions(holder, held, effects), theirs, ""):
                if not contribution.modifier.idle:
                    seen.add(held.entry.key)
                    source = contribution.modifier.source if other is at.force else f"from:{other.key}\n{held.key}"
                    idle = shield and f"immune:{shield}"
                    yield contribution.changed(source=source, idle=idle)


def _reaches(effect: Effect, held: Held, other: Force, at: Situation) -> bool:
    """Say whether an effect that `other` holds applies to the army in this situation."""
    match effect.on:
        case "enemy":
            return other is at.enemy
        case "target":
            return other.target == at.force.key
    chosen = at.battle.force(other.using.get(held.entry.key))
    if held.entry.power and held.entry.power.standing == "self" and not (chosen and chosen.fighting):
        chosen = other
    return chosen is at.force


def _check_circumstances(entry: EntryContributions, at: Situation, idle: str) -> list[Contribution]:
    """List an entry's contributions, marking as idle each one whose circumstances do not hold."""
    checked = []
    for contribution in entry.contributions:
        clause = unmet(contribution.effect.when, at, entry.held) if contribution.effect and not idle else ""
        reason = idle or (clause and "unless:" + clause.replace(":value", f":{entry.held.value}"))
        checked.append(contribution.changed(idle=reason) if reason else contribution)
    return checked


def _temporary(at: Situation, figure: Figure) -> Iterator[Contribution]:
    """Yield the modifiers from the army's strategy, its afflictions and the GM's rulings."""
    battle = at.battle
    force = at.force
    if figure in ("om", "dv", "damage") and battle.phase == "melee":
        amount = getattr(STRATEGIES[force.strategy], figure)
        if amount and (figure != "damage" or battle.options.strategy_damage):
            yield Contribution(Modifier(f"as-strategy:{force.strategy}", amount, SecretTag(force.key, "entries")))
    if force.paralysis and figure == "dv":
        yield Contribution(Modifier("paralysed", -force.paralysis, SecretTag(force.key, WORKINGS)))
    if force.drained and figure in ("om", "dv"):
        yield Contribution(Modifier("drained", DRAINED, SecretTag(force.key, WORKINGS)))
    if force.doom and figure in ("om", "dv"):
        yield Contribution(Modifier("last-stand", LAST_STAND, SecretTag(force.key, WORKINGS)))
    for ruling in battle.rulings:
        if figure in ruling.figure.split("-") and (ruling.army == force.key or ruling.side == force.side):
            yield Contribution(Modifier(f"ruling:{ruling.name}", ruling.amount, SecretTag(force.key, WORKINGS)))


def _countered(at: Situation, contribution: Contribution) -> Contribution:
    """Shrink or cancel a tagged modifier, by the strongest counter that either army has for it."""
    modifier = contribution.modifier
    if modifier.idle:
        return contribution
    parties = [(at.force, "own")]
    if at.enemy:
        parties.append((at.enemy, "enemy"))
    counters = [
        (counter.keep, held.key, force)
        for force, whose in parties
        for held, counter in holdings(at.battle, force).counters
        if counter.whose == whose and contribution.tag in counter.tags
    ]
    if not counters:
        return contribution
    keep, key, force = min(counters, key=lambda counter: counter[0])
    # Naming the enemy's ability would give it away to a viewer who only knows this army.
    tag = modifier.reveals if force is at.force else SecretTag(force.key, "entries")
    if keep:
        return contribution.changed(amount=int(modifier.amount * keep / 100), note=key, reveals=tag)
    return contribution.changed(idle=f"countered:{key}", reveals=tag)


def _keep_worst(found: list[Contribution]) -> list[Contribution]:
    """Mark as idle all but the worst modifier of each `worst_of` group."""
    worst: dict[str, Contribution] = {}
    for contribution in found:
        if contribution.worst_of and not contribution.modifier.idle:
            rival = worst.setdefault(contribution.worst_of, contribution)
            if contribution.modifier.amount < rival.modifier.amount:
                worst[contribution.worst_of] = contribution
    return [
        contribution.changed(idle="not-worst")
        if contribution.worst_of and not contribution.modifier.idle and worst[contribution.worst_of] is not contribution
        else contribution
        for contribution in found
    ]
