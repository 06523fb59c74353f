"""The GM's amendments to an aftermath. Each result is rebuilt from its rolls, its status and what was typed."""

from collections.abc import Container, Mapping
from typing import Any

from msgspec.structs import replace

from rulesets.core.dice import Dice
from rulesets.core.events import Event, Fact, Named
from rulesets.core.play import figure
from rulesets.core.text import signed
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.army.validation import hp_for_status
from rulesets.kingdom.battle.aftermath import Aftermath, ForceResult, result_without_rolls, worth
from rulesets.kingdom.battle.state import Battle, Status
from rulesets.kingdom.battle.steps.play import Play

DEFEAT_FIELDS = ("economy", "loyalty", "stability", "fate", "captor")


def amend(
    battle: Battle, aftermath: Aftermath, changes: Mapping[int, Mapping[str, Any]], of_kingdoms: Container[str]
) -> Aftermath:
    """Return the aftermath with these fields changed, by the place of their result.

    `of_kingdoms` holds the keys of the armies whose loss costs a kingdom something.
    """
    if not changes:
        return aftermath
    rolled = aftermath.rolled or aftermath.results
    results = list(aftermath.results)
    for place, changed in changes.items():
        result = results[place]
        typed = dict(changed)
        status = typed.pop("status", result.status)
        is_spared = result.status == "defeated" and status != "defeated"
        kept = {name: value for name, value in result.typed.items() if not (is_spared and name in DEFEAT_FIELDS)}
        proposed = _with_status(battle, rolled[place], status, has_kingdom=result.army in of_kingdoms)
        results[place] = _with_typed(proposed, kept, typed)
    xp = aftermath.xp if aftermath.xp_amended else worth(battle, results, "defeated", "routed").value
    return replace(
        aftermath, results=results, rolled=rolled, xp=xp, xp_for_withdrawn=worth(battle, results, "withdrawn").value
    )


def keep_amendments(battle: Battle, fresh: Aftermath, former: Aftermath, of_kingdoms: Container[str]) -> Aftermath:
    """Return an aftermath that has been rolled again, with all that the GM had typed into the former one."""
    fresh = replace(fresh, counts_withdrawn=former.counts_withdrawn)
    if former.xp_amended:
        fresh = replace(fresh, xp=former.xp, xp_amended=True)
    changes = {
        place: {**result.typed, "status": result.status}
        for place, result in enumerate(former.results)
        if result.amended
    }
    return amend(battle, fresh, changes, of_kingdoms)


def _with_status(battle: Battle, rolled: ForceResult, status: Status, *, has_kingdom: bool) -> ForceResult:
    """Return the result for this status. Nothing is rolled: a beaten commander escapes, until amended."""
    if status == rolled.status:
        return rolled
    force = battle.force(rolled.army)
    assert force
    is_defeated = status == "defeated"
    force = replace(force, status=status, hp=hp_for_status(force.army, force.hp, is_defeated=is_defeated))
    result = result_without_rolls(Play(battle, Dice()), force, has_kingdom=has_kingdom)
    fate: Any = "escaped" if is_defeated and force.army.commander else ""
    return replace(result, amended=True, fate=fate, infected=rolled.infected)


def _with_typed(result: ForceResult, kept: Mapping[str, Any], typed: Mapping[str, Any]) -> ForceResult:
    """Lay the GM's values over a result. A value that has just been typed back to the proposal is forgotten."""
    values = {**kept, **typed}
    values = {name: value for name, value in values.items() if name not in typed or value != getattr(result, name)}
    applied = values | {"hp": 0} if result.status == "defeated" else values
    return replace(result, **applied, typed=values, amended=result.amended or bool(values))


def tell_amendments(battle: Battle, aftermath: Aftermath) -> list[Event]:
    """Return the events that the log gains when the aftermath is applied."""
    play = Play(battle, Dice())
    as_rolled = aftermath.rolled or aftermath.results
    for force, rolled, result in zip(battle.forces, as_rolled, aftermath.results, strict=True):
        if result.amended:
            play.tell(
                "gm-amends",
                force,
                status=Fact(Named(f"status:{result.status}"), SecretTag(force.key)),
                hp=figure(force, "hp", result.hp),
                morale=figure(force, "morale", signed(result.morale)),
            )
        if result.fate and result.fate != rolled.fate and force.army.commander:
            play.tell(f"gm-fate-{result.fate}", force, commander=figure(force, "commander", force.army.commander.name))
    play.tell("applied", xp=Fact(aftermath.earned) if battle.winner else None)
    return play.events
