"""The GM's last word, between rounds."""

from typing import Any

from msgspec import UNSET
from msgspec.structs import asdict, replace

from rulesets.core import limits
from rulesets.core.events import Fact, Named, Value
from rulesets.core.play import End, figure, public
from rulesets.core.text import Refusal, phrase, require_between, require_one_of, signed
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.kingdom.army.validation import HIGHEST_FIGURE
from rulesets.kingdom.battle.commands import (
    AddModifier,
    Adjust,
    Heroics,
    Override,
    Reinforce,
    RemoveModifier,
    SetField,
    SetPhase,
    SettleMission,
)
from rulesets.kingdom.battle.setup import check_field, check_force
from rulesets.kingdom.battle.state import Force, Ruling, TakenHeroics
from rulesets.kingdom.battle.steps import missions
from rulesets.kingdom.battle.steps.ending import end_battle, end_if_decided
from rulesets.kingdom.battle.steps.losses import hp_left
from rulesets.kingdom.battle.steps.orders import drop_barred
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.catalogue.entries import Kind
from rulesets.kingdom.options import OPTIONS

LISTS: dict[str, Kind] = {
    "tactics": "tactic",
    "resources": "resource",
    "abilities": "ability",
    "boons": "boon",
    "conditions": "position",
}


def override(play: Play, command: Override) -> None:
    match command:
        case SetPhase():
            _set_phase(play, command)
        case Adjust():
            _adjust(play, command)
        case SetField():
            _set_field(play, command)
        case AddModifier(ruling):
            _add_modifier(play, ruling)
        case RemoveModifier(number):
            _remove_modifier(play, number)
        case Reinforce():
            _reinforce(play, command)
        case Heroics():
            _heroics(play, command)
        case SettleMission():
            _settle_mission(play, command)
        case End():
            play.tell_ruled_end(command, play.battle.sides)
            end_battle(play, command.winner)


def _set_phase(play: Play, command: SetPhase) -> None:
    battle = play.battle
    if battle.stage == "tactics":
        raise Refusal(phrase("The tactical phase comes first."))
    if command.phase == "ranged" and battle.melee_rounds:
        raise Refusal(phrase("The armies have closed: no ranged round can follow a melee round."))
    battle.phase = command.phase
    play.tell(f"gm-{command.phase}")


def _given(command: Adjust | SetField) -> dict[str, Any]:
    return {name: value for name, value in asdict(command).items() if value is not UNSET}


def _adjust(play: Play, command: Adjust) -> None:
    battle = play.battle
    require_one_of(command.army, (force.key for force in battle.forces), phrase("army"))
    place = [force.key for force in battle.forces].index(command.army)
    before = battle.forces[place]
    changes = _given(command)
    del changes["army"]
    army = replace(
        before.army,
        **{name: changes.pop(name) for name in ("morale", "tactics", "resources", "abilities") if name in changes},
    )
    boons = changes.pop("boons", None)
    if army.commander and boons is not None:
        army = replace(army, commander=replace(army.commander, boons=boons))
    elif boons:
        raise Refusal(phrase("An army with no commander has no boons."), "boons")
    force = battle.forces[place] = replace(before, army=army, **changes)
    if force.status != before.status or force.hp != before.hp:
        force.doom = None
        force.arrives_in = force.arrives_in if force.status == before.status else 0
        if force.hp == 0 and force.status == before.status:
            force.status = "defeated"
    if not battle.melee_rounds:
        force.opening_strategy = changes.get("strategy", force.opening_strategy)
        force.strategy = before.strategy
    check_force(battle, force, chosen="tactic" in changes or "strategy" in changes)
    drop_barred(battle, force)
    _tell_changes(play, before, force)
    end_if_decided(play)


def _entries(force: Force) -> list[str]:
    """List the glossary keys of all that the GM can give to an army or take from it."""
    army = force.army
    lists = {
        "tactics": army.tactics,
        "resources": army.resources,
        "abilities": army.abilities,
        "conditions": force.conditions,
        "boons": army.commander.boons if army.commander else (),
    }
    keys = [f"{LISTS[name]}:{reference}" for name, references in lists.items() for reference in references]
    keys += [f"exempt:{slug}" for slug in force.exempt]
    if force.fortification:
        keys.append(f"behind:{force.fortification}")
    if force.trapped:
        keys.append("trapped")
    keys += [f"{'overcome-by' if does else 'proof-against'}:{enemy}" for enemy, does in force.overcome_by.items()]
    if force.struck_by is not None:
        keys.append("struck-by:" + "\n".join(force.struck_by))
    return keys


def _tell_changes(play: Play, before: Force, force: Force) -> None:
    if force.hp != before.hp:
        play.tell("gm-hp", force, before=figure(force, "hp", before.hp), after=figure(force, "hp", force.hp))
    if force.army.morale != before.army.morale:
        old, new = (figure(force, "morale", signed(each.army.morale)) for each in (before, force))
        play.tell("gm-morale", force, before=old, after=new)
    if force.status != before.status:
        play.tell("gm-status", force, subject=Fact(Named(f"status:{force.status}"), SecretTag(force.key)))
    if force.tactic != before.tactic:
        play.tell("gm-stance", force, subject=entry(force, f"tactic:{force.tactic}"))
    for old_strategy, strategy in (
        (before.strategy, force.strategy),
        (before.opening_strategy, force.opening_strategy),
    ):
        if strategy != old_strategy:
            play.tell("gm-stance", force, subject=entry(force, f"as-strategy:{strategy}"))
    had, has = _entries(before), _entries(force)
    for kind, keys, others in (("gm-takes", had, has), ("gm-gives", has, had)):
        for key in keys:
            if key not in others:
                play.tell(kind, force, subject=entry(force, key))


def _set_field(play: Play, command: SetField) -> None:
    before = play.battle.fork()
    battle = play.battle
    for name, value in _given(command).items():
        setattr(battle, name, value)
    check_field(battle)
    for force in battle.forces:
        if force.fortification not in (fort.name for fort in battle.fortifications):
            force.fortification = ""
    for kind, ours, theirs in (("condition-ends", before, battle), ("condition-begins", battle, before)):
        for reference in ours.conditions:
            if reference not in theirs.conditions:
                play.tell(kind, subject=public(Named(f"field:{reference}")))
    if battle.terrain != before.terrain:
        play.tell("gm-terrain", subject=public(Named(f"terrain:{battle.terrain}")))
    if battle.fortifications != before.fortifications:
        play.tell("gm-fortifications")
    for name in OPTIONS:
        if (value := getattr(battle.options, name)) != getattr(before.options, name):
            play.tell("gm-option", subject=public(Named(f"option:{name}:{value}")))


def _tell_ruling(play: Play, kind: str, ruling: Ruling) -> None:
    force = play.battle.force(ruling.army)
    tag = SecretTag(ruling.army if force else ruling.side, WORKINGS)
    whom = Named(f"army:{ruling.army}" if force else f"side:{ruling.side}")
    facts: dict[str, Value] = {
        "name": ruling.name,
        "amount": signed(ruling.amount),
        "figure": Named(f"figure:{ruling.figure}"),
        "whom": whom,
    }
    play.tell(kind, force, **{name: Fact(value, tag) for name, value in facts.items()})


def _add_modifier(play: Play, ruling: Ruling) -> None:
    battle = play.battle
    if not ruling.name.strip():
        raise Refusal(phrase("A modifier needs a name, for the log."), "name")
    require_between(ruling.amount, -HIGHEST_FIGURE, HIGHEST_FIGURE, phrase("A modifier"), "amount")
    if ruling.side and not ruling.army:
        require_one_of(ruling.side, (side.key for side in battle.sides), phrase("side"))
    else:
        require_one_of(ruling.army, (force.key for force in battle.forces), phrase("army"))
    battle.rulings += (ruling,)
    _tell_ruling(play, f"gm-modifier-{ruling.lasts}", ruling)


def _remove_modifier(play: Play, number: int) -> None:
    rulings = play.battle.rulings
    require_one_of(number, range(len(rulings)), phrase("modifier"))
    play.battle.rulings = rulings[:number] + rulings[number + 1 :]
    _tell_ruling(play, "gm-modifier-removed", rulings[number])


def _reinforce(play: Play, command: Reinforce) -> None:
    battle = play.battle
    force = replace(command.force, side=command.side.key)
    if any(force.key == other.key or force.army.name == other.army.name for other in battle.forces):
        raise Refusal(phrase("{army} is already in this battle.", army=force.army.name), "army")
    if all(side.key != force.side for side in battle.sides):
        battle.sides += (command.side,)
    limits.require_at_most(len(battle.forces) + 1, limits.ARMIES_IN_A_BATTLE, phrase("armies in this battle"), "army")
    battle.add_late_entries(command.entries)
    battle.forces.append(force)
    check_force(battle, force)
    if battle.melee_rounds:
        force.strategy = force.opening_strategy
    play.tell("reinforces", force, side=public(Named(f"side:{force.side}")), left=hp_left(force))


def _heroics(play: Play, command: Heroics) -> None:
    battle = play.battle
    armies = command.armies if command.amount else ()
    former = battle.heroics.get(command.fight)
    if command.fight:
        battle.heroics = battle.heroics | {command.fight: TakenHeroics(command.result, command.amount, armies)}
    play.tell("gm-heroics" if armies else "gm-no-heroics")
    for key in former.armies if former else ():
        force = battle.force(key)
        # Another fight, or the GM, may have given it other heroics since.
        if force and former and key not in armies and f"heroics:{former.amount}" in force.conditions:
            _set_heroics(play, key)
    for key in armies:
        _set_heroics(play, key, f"heroics:{command.amount}")


def _set_heroics(play: Play, key: str, *heroics: str) -> None:
    force = play.battle.force(key)
    others = tuple(each for each in (force.conditions if force else ()) if each.partition(":")[0] != "heroics")
    _adjust(play, Adjust(key, conditions=(*others, *heroics)))


def _settle_mission(play: Play, command: SettleMission) -> None:
    missions.check_mission(play.battle, command)
    missions.tell_result(play, command)
    first = len(play.events)
    for stake in command.stakes:
        for change in missions.overrides_for(play.battle, command.name, stake):
            override(play, change)
    play.events[first:] = map(missions.as_stake, play.events[first:])
    # Last, so that the battle cannot end while there are stakes to apply.
    for stake in command.stakes:
        missions.move_people(play, stake)
    end_if_decided(play)
