"""Whether a battle, as it has been laid out, is one that the rules can play."""

from collections import Counter
from collections.abc import Container

from rulesets.core import limits
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.validation import check_army
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.orders import legal_strategies, legal_tactics
from rulesets.kingdom.catalogue.catalogue import HIGHEST_VALUE, KINDS
from rulesets.kingdom.tables import TERRAINS, WORKS


def check_battle(battle: Battle) -> None:
    limits.require_at_most(len(battle.forces), limits.ARMIES_IN_A_BATTLE, phrase("armies in this battle"), "armies")
    if len({force.side for force in battle.forces}) < 2:
        raise Refusal(phrase("A battle needs armies on at least two sides."), "armies")
    for name, count in Counter(force.army.name for force in battle.forces).items():
        if count > 1:
            raise Refusal(
                phrase("Two armies are named “{name}”. Names must differ within a battle.", name=name), "armies"
            )
    check_field(battle)
    for force in battle.forces:
        try:
            check_force(battle, force)
        except Refusal as refusal:
            raise refusal.within(force.army.name) from None


def check_field(battle: Battle) -> None:
    battle.catalogue.check("field", battle.conditions, "conditions")
    require_one_of(battle.terrain, TERRAINS, phrase("terrain"), "terrain")
    names = [fort.name for fort in battle.fortifications]
    if not all(names) or len(set(names)) < len(names):
        raise Refusal(phrase("Each fortification needs a name of its own."), "fortifications")
    for part in (part for fort in battle.fortifications for part in fort.parts):
        require_one_of(part.kind, WORKS, phrase("kind of fortification"), "fortifications")
        require_between(part.defense, 0, HIGHEST_VALUE, phrase("Defense"), "fortifications")


def check_force(battle: Battle, force: Force, *, chosen: bool = True) -> None:
    """Refuse an army that cannot be in this battle as it stands.

    `chosen` says that its tactic and strategy were picked just now, and so must be legal.
    """
    if not force.army.name.strip():
        raise Refusal(phrase("An army needs a name."), "name")
    check_army(force.army, battle.catalogue)
    lowest_hp = 1 if force.fighting and not force.doom else 0
    require_between(force.hp, lowest_hp, sheet.hp_max(force.army), phrase("hp"), "hp")
    battle.catalogue.check("position", force.conditions, "conditions")
    for slug in force.exempt:
        require_one_of(slug, battle.catalogue.of_kind("field"), KINDS["field"], "exempt")
    if force.fortification:
        require_one_of(
            force.fortification, (fort.name for fort in battle.fortifications), phrase("fortification"), "fortification"
        )
    if force.target is not None:
        require_one_of(
            force.target, (other.key for other in battle.forces if other.side != force.side), phrase("target"), "target"
        )
    for key in (*(force.struck_by or ()), *force.overcome_by):
        require_one_of(key, (other.key for other in battle.forces if other is not force), phrase("army"))
    if chosen:
        require_one_of(force.tactic, sheet.known_tactics(force.army, battle.catalogue), phrase("tactic"), "tactic")
        require_one_of(force.tactic, legal_tactics(battle, force), phrase("tactic"), "tactic")
        strategy = force.strategy if battle.melee_rounds else force.opening_strategy
        require_one_of(strategy, legal_strategies(battle, force), phrase("strategy"), "strategy")


def paired_targets(sides: dict[str, str], hidden: Container[str] = ()) -> dict[str, str]:
    """Give each army a target, from the side of each army. A larger side doubles up, in order.

    An army that is `hidden` is nobody's target while there is another, or the proposal would give it away.
    """
    targets = {}
    for key, side in sides.items():
        friends = [other for other, theirs in sides.items() if theirs == side]
        if enemies := [other for other, theirs in sides.items() if theirs != side]:
            enemies = [enemy for enemy in enemies if enemy not in hidden] or enemies
            targets[key] = enemies[friends.index(key) % len(enemies)]
    return targets
