"""A battle as one viewer may see it. Pages and exports get this, never the state."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rulesets.core.health import condition
from rulesets.core.interface import Vitals
from rulesets.core.modifiers import Breakdown, Term, break_down
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase, signed
from rulesets.core.visibility import ORDERS, WORKINGS, SecretTag, Viewer
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.emblems import emblem_of
from rulesets.kingdom.battle import figures
from rulesets.kingdom.battle.holdings import works
from rulesets.kingdom.battle.state import Battle, Force, Status
from rulesets.kingdom.battle.steps.attacks import is_ranged, out_of_reach
from rulesets.kingdom.catalogue.circumstances import Situation, does
from rulesets.kingdom.catalogue.entries import Behavior, Figure
from rulesets.kingdom.glossary import FIGURES, STATUSES, Glossary, of_battle
from rulesets.kingdom.tables import SIZES, TERRAINS

KEY_BEHAVIORS = {
    *(Behavior.FLIES, Behavior.TUNNELS, Behavior.BURROWS, Behavior.ESCAPES, Behavior.MINDLESS, Behavior.BESIEGES),
    *(Behavior.BLEEDS, Behavior.POISONS, Behavior.PARALYSES, Behavior.FRIGHTENS, Behavior.INFECTS, Behavior.DRAINS),
    *(Behavior.REGENERATES, Behavior.FIGHTS_ON, Behavior.SPAWNS),
}
KEY_ABILITIES = {"significant-defense", "fast-healing", "breath-weapon"}


class Health(Struct, frozen=True):
    hp: int
    hp_max: int
    routs_at: int
    """The hp at or below which damage calls for a rout check. It is 0 where the viewer may not know the ACR."""


class Card(Struct, frozen=True):
    """One army, as a viewer may see it. A field is None, or empty, where the viewer may not know it."""

    key: str
    name: str
    status: Status
    status_words: Text
    size: Text
    acr: str | None
    commander: str | None
    health: Health | None
    condition: Text
    dv: Breakdown | None
    om: Breakdown | None
    morale: Breakdown | None
    damage: Breakdown | None
    against: Text
    """The attacker against whom the DV is worked out."""
    target: Text
    target_may_flee: bool
    """Whether the target may be withdrawing. A player cannot rule that out, since the target's orders are secret."""
    forecast: Text
    holds_back: bool
    """Whether the army will roll no attack, as its orders stand."""
    stance: tuple[Term, ...]
    """The army's tactic and strategy."""
    entries: tuple[Term, ...]
    states: tuple[Term, ...]
    key_entries: tuple[Term, ...]
    """The entries that can act in any round, such as flight and poison. A card with little room shows only these."""
    emblem: str
    size_rank: int
    """The place of the army's size among the sizes, from 0."""
    percent: int
    """The share of its hp that the army has left or, where they are hidden, that it seems to have left."""
    target_key: str
    is_fortified: bool


class SideView(Struct, frozen=True):
    side: Side
    cards: tuple[Card, ...]


class BattleView(Struct, frozen=True):
    stage: str
    phase: str
    ranged_rounds: int
    melee_rounds: int
    conditions: tuple[Term, ...]
    sides: tuple[SideView, ...]
    winner: Side | None
    """The winning side. It is also None if the viewer sees nothing of that side."""
    is_won: bool
    terrain: Text
    may_stay_at_range: bool
    has_rulings: bool
    ground: str
    weather: tuple[str, ...]
    """The slugs of the field's conditions."""


def view(battle: Battle, viewer: Viewer) -> BattleView:
    words = of_battle(battle, viewer)
    seen = [force for force in battle.forces if viewer.sees(SecretTag(force.key))]
    side_views = [
        SideView(side, tuple(_card(battle, force, words, viewer) for force in seen if force.side == side.key))
        for side in battle.sides
    ]
    return BattleView(
        battle.stage,
        battle.phase,
        battle.ranged_rounds,
        battle.melee_rounds,
        tuple(words(f"field:{reference}") for reference in battle.conditions),
        tuple(side_view for side_view in side_views if side_view.cards),
        next(
            (side_view.side for side_view in side_views if side_view.cards and side_view.side.key == battle.winner),
            None,
        ),
        battle.winner is not None,
        TERRAINS[battle.terrain],
        may_stay_at_range=battle.stage == "orders" and battle.phase == "melee" and not battle.melee_rounds,
        has_rulings=viewer.gm and bool(battle.rulings),
        ground=battle.terrain,
        weather=tuple(reference.partition(":")[0] for reference in battle.conditions),
    )


def vitals(battle: Battle, viewer: Viewer) -> dict[str, Vitals]:
    sides = {side.key: side for side in battle.sides}

    def vitals_of(force: Force) -> Vitals:
        side = sides[force.side]
        hp_max = sheet.hp_max(force.army)
        words, percent = condition(force.hp, hp_max)
        words = words if force.fighting else _status_words(force)
        has_fallen = not (force.fighting or force.arrives_in)
        seen = Vitals(force.army.name, side.name, side.color, words, percent, has_fallen=has_fallen)
        if viewer.sees(SecretTag(force.key, "hp")):
            return replace(seen, percent=100 * force.hp // hp_max, points=(force.hp, hp_max))
        return seen if force.fighting else replace(seen, percent=0)

    return {force.key: vitals_of(force) for force in battle.forces if viewer.sees(SecretTag(force.key))}


def _attack(battle: Battle, force: Force, target: Force | None) -> Situation:
    if target:
        ranged = is_ranged(battle, force, target) or out_of_reach(battle, force, target)
    else:
        ranged = battle.phase == "ranged"
    return Situation(battle, force, target, ranged, "attack")


def _card(battle: Battle, force: Force, words: Glossary, viewer: Viewer) -> Card:
    army = force.army

    def sees(figure: str) -> bool:
        return viewer.sees(SecretTag(force.key, figure))

    def shown(at: Situation, figure: Figure) -> Breakdown | None:
        return break_down(figures.total(at, figure), words, viewer) if sees(figure) else None

    def known(enemy: Force | None) -> Force | None:
        """Return the enemy only if the viewer knows it: a total that depends on an enemy would give it away."""
        return enemy if enemy and viewer.knows(enemy.key) else None

    hp_max = sheet.hp_max(army)
    target = battle.force(force.target) if force.fighting else None
    attacker = known(next(iter(battle.attackers(force)), target)) if force.fighting else None
    shows_target = target and battle.stage != "over" and sees(ORDERS) and viewer.sees(SecretTag(target.key))
    routs_at = sheet.whole_acr(army) if sees("acr") else 0
    attack = _attack(battle, force, known(target))
    defense = (
        _attack(battle, attacker, force).seen_by(force, attacker)
        if attacker
        else Situation(battle, force, ranged=battle.phase == "ranged")
    )
    return Card(
        key=force.key,
        name=army.name,
        status=force.status,
        status_words=_status_words(force),
        size=SIZES[army.size].name if sees("size") else "",
        acr=sheet.acr(army) if sees("acr") else None,
        commander=army.commander.name if army.commander and sees("commander") else None,
        health=Health(force.hp, hp_max, routs_at) if sees("hp") else None,
        condition=condition(force.hp, hp_max)[0] if force.fighting else "",
        dv=shown(defense, "dv"),
        om=shown(attack, "om"),
        morale=shown(Situation(battle, force), "morale"),
        damage=shown(attack, "damage"),
        against=attacker.army.name if attacker else "",
        target=target.army.name if target and shows_target else "",
        target_may_flee=bool(target and (not viewer.gm or _flees(battle, target))),
        forecast=_forecast(attack, target, words, viewer) if sees(ORDERS) and force.moment.present else "",
        holds_back=sees(ORDERS) and force.moment.present and _holds_back(attack),
        stance=_stance(battle, force, words) if sees("entries") else (),
        entries=tuple(map(words, _entries(force))) if sees("entries") else (),
        states=tuple(_states(battle, force, words)) if sees(WORKINGS) else (),
        key_entries=tuple(words(key) for key in _entries(force) if _is_key(battle, key)) if sees("entries") else (),
        emblem=emblem_of(army),
        size_rank=list(SIZES).index(army.size if sees("size") else "medium"),
        percent=_percent(force, hp_max, is_known=sees("hp")),
        target_key=target.key if target and shows_target else "",
        is_fortified=any(work.defense for work in works(battle, force)),
    )


def _percent(force: Force, hp_max: int, *, is_known: bool) -> int:
    if force.status == "defeated":
        return 0
    return ceil(100 * force.hp / hp_max) if is_known else condition(force.hp, hp_max)[1]


def _is_key(battle: Battle, key: str) -> bool:
    kind, slug, *_value = key.split(":")
    entry = battle.catalogue.by_key[f"{kind}:{slug}"]
    return slug in KEY_ABILITIES or any(hook.behavior in KEY_BEHAVIORS for hook in entry.hooks)


def _flees(battle: Battle, force: Force) -> bool:
    return bool(does(battle, force, Behavior.WITHDRAWS) or does(battle, force, Behavior.SLIPS_AWAY))


def _holds_back(at: Situation) -> bool:
    holds = at.force.moment.holds
    return bool(holds and (at.enemy or holds not in ("underground", "target-aloft")))


def _forecast(at: Situation, target: Force | None, words: Glossary, viewer: Viewer) -> Text:
    if _holds_back(at):
        return phrase("no attack: {reason}", reason=words.name(at.force.moment.holds))
    if not (target and viewer.sees(SecretTag(target.key, "dv"))):
        return ""
    needed = figures.total(at.seen_by(target, at.force), "dv").value - figures.total(at, "om").value + 1
    if needed > 20:
        return phrase("cannot hit; a natural 20 does 1 damage")
    return phrase("hits on {roll}+", roll=needed) if needed > 1 else phrase("hits on any roll")


def _stance(battle: Battle, force: Force, words: Glossary) -> tuple[Term, ...]:
    strategy = force.strategy if battle.phase == "melee" else "standard"
    keys = (f"tactic:{force.tactic}", f"as-strategy:{strategy}")
    return tuple(words(key) for key in keys if not key.endswith(":standard"))


def _entries(force: Force) -> Iterator[str]:
    army = force.army
    yield from (f"resource:{each}" for each in army.resources)
    yield from (f"ability:{each}" for each in army.abilities)
    yield from (f"boon:{each}" for each in (army.commander.boons if army.commander else ()))


def _states(battle: Battle, force: Force, words: Glossary) -> Iterator[Term]:
    """Yield what is true of the army in this battle only."""
    yield from (words(f"position:{each}") for each in force.conditions)
    if force.fortification:
        defense = sum(work.defense for work in works(battle, force))
        yield Term(phrase("{fortification}: Defense {defense}", fortification=force.fortification, defense=defense))
    yield from (words(f"exempt:{slug}") for slug in force.exempt)
    for key, choice in force.using.items():
        entry = battle.catalogue.by_key[key]
        chosen = (
            phrase("{entry} ({value})", entry=entry.name, value=words.name(f"choice:{key}\n{choice}"))
            if choice
            else entry.name
        )
        yield Term(phrase("in use: {entry}", entry=chosen), entry.about)
    for ruling in battle.rulings:
        if ruling.army == force.key or ruling.side == force.side:
            yield Term(
                phrase(
                    "{name}: {figure} {amount}",
                    name=ruling.name,
                    figure=FIGURES[ruling.figure],
                    amount=signed(ruling.amount),
                )
            )
    bleeding = any(other.bleeding and other.bleeding.victim == force.key for other in battle.forces)
    if force.trapped:
        yield Term(phrase("trapped"), phrase("It surrenders instead of fleeing."))
    if force.afraid_in == battle.round:
        yield Term(phrase("afraid"), phrase("It makes no attack, and any failed check routs it."))
    if bleeding and force.fighting:
        yield Term(phrase("bleeding"), phrase("It loses hp at the start of the next round."))
    if force.doom:
        yield Term(phrase("last stand"), phrase("It is beaten, and fights one last melee round."))
    if force.infected:
        yield Term(phrase("infected"), phrase("It will grow sicker each day after the battle, until it is cured."))


def _status_words(force: Force) -> Text:
    return phrase("on its way") if force.arrives_in else STATUSES[force.status]
