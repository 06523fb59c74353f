"""The party's missions: the kinds of stake, how each reads, and the ready-made missions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from rulesets.core.dice import Dice
from rulesets.core.text import Text, phrase, signed
from rulesets.core.trials import Trial
from rulesets.kingdom.army import sheet
from rulesets.kingdom.battle import rounds
from rulesets.kingdom.battle.commands import SettleMission, Stake, StakeKind
from rulesets.kingdom.battle.state import Battle, Force
from rulesets.kingdom.battle.steps.missions import OF_THE_TOWN
from rulesets.kingdom.battle.steps.siege import UNBREAKABLE, engines
from rulesets.kingdom.glossary import Glossary

STAKES: dict[StakeKind, Text] = {
    "om": phrase("OM"),
    "dv": phrase("DV"),
    "om-dv": phrase("OM and DV"),
    "damage": phrase("Damage"),
    "morale-checks": phrase("Morale checks"),
    "heroics": phrase("Heroics"),
    "hp": phrase("hp"),
    "morale": phrase("Morale"),
    "loses": phrase("Loses a resource or an ability"),
    "absent": phrase("Its commander is absent"),
    "captured": phrase("Its commander is captured"),
    "killed": phrase("Its commander is killed"),
    "ambush": phrase("Lies in ambush"),
    "arrives": phrase("Arrives in a given round"),
    "never": phrase("Does not arrive"),
    "defense": phrase("The town’s Defense"),
    "stores": phrase("The town’s stores, in weeks"),
}
WITHOUT_AMOUNT = ("loses", "absent", "captured", "killed", "ambush", "never")


def outlasts_battle(stake: Stake) -> bool:
    """Say whether a stake changes the campaign even with no battle to apply it to."""
    is_gear = stake.kind == "loses" and stake.entry.startswith("resource:")
    return is_gear or stake.kind in ("hp", "morale", "captured", "killed", *OF_THE_TOWN)


def stake_words(stake: Stake, words: Glossary) -> Text:
    what: Text = STAKES[stake.kind]
    if stake.kind == "loses":
        what = phrase("Loses: {entry}", entry=words.slug(stake.entry.partition(":")[2]))
    elif stake.kind == "arrives":
        what = phrase("Arrives in round {round}", round=stake.amount)
    elif stake.kind not in WITHOUT_AMOUNT:
        what = phrase("{stat} {amount}", stat=what, amount=signed(stake.amount))
    if stake.kind in OF_THE_TOWN:
        return what
    whom = words.name(f"army:{stake.army}" if stake.army else f"side:{stake.side}")
    return phrase("{entry} ({value})", entry=what, value=whom)


def command_for(battle: Battle, name: str, stakes: Iterable[Stake], *, won: bool, side: str = "") -> SettleMission:
    """Make the command for a mission's result, without the stakes on armies and sides that are not in this battle."""
    present = {*(force.key for force in battle.forces), *(side.key for side in battle.sides)}
    kept = (stake for stake in stakes if stake.kind in OF_THE_TOWN or (stake.army or stake.side) in present)
    return SettleMission(name, won, tuple(kept), side)


class Stakes(NamedTuple):
    won: tuple[Stake, ...]
    lost: tuple[Stake, ...]


def trials(battle: Battle, stakes: Stakes) -> list[Trial]:
    """Return the battle as a success would leave it, then as a failure would, to have their odds worked out."""
    commands = (command_for(battle, "?", each, won=each is stakes.won) for each in stakes)
    states = (rounds.apply(battle, command, Dice())[0] for command in commands)
    # Only the slow engine plays late arrivals.
    return [Trial(state, within=0.04 if state.expects_arrivals else 0.02) for state in states]


@dataclass(frozen=True)
class ReadyMade:
    name: Text
    stakes: Callable[[Battle, str], Stakes | None]
    """Returns its stakes in a battle, for the party's side, or None if it makes no sense there."""
    needs_siege: bool = False


def _enemies(battle: Battle, side: str) -> list[Force]:
    """List the armies that fight against this side, strongest first."""
    others = (force for force in battle.fighting if force.side != side)
    return sorted(others, key=lambda force: -sheet.acr_total(force.army).value)


def _shaken(side: str) -> tuple[Stake, ...]:
    return (Stake("morale-checks", side=side, amount=-2),)


def _burn_the_engines(battle: Battle, side: str) -> Stakes | None:
    armed = ((force, engines(battle, force)) for force in _enemies(battle, side))
    burnt = tuple(Stake("loses", force.key, entry=held.entry.key) for force, held in armed if held)
    return Stakes(burnt, _shaken(side)) if burnt else None


def _strike_the_general(kind: StakeKind) -> Callable[[Battle, str], Stakes | None]:
    def stakes(battle: Battle, side: str) -> Stakes | None:
        led = next((force for force in _enemies(battle, side) if force.army.commander), None)
        if not led:
            return None
        won = (Stake(kind, led.key), Stake("morale-checks", side=led.side, amount=-2))
        return Stakes(won, (Stake("om", side=led.side, amount=1),))

    return stakes


def _open_the_gate(battle: Battle, side: str) -> Stakes | None:
    held = {force.fortification: force.side for force in _enemies(battle, side) if force.fortification}
    parts = [part for fort in battle.fortifications if fort.name in held for part in fort.parts]
    if not (walls := sum(part.defense for part in parts if part.kind != UNBREAKABLE)):
        return None
    won = (Stake("defense", amount=-min(99, ceil(walls / 2))), Stake("ambush", side=side))
    return Stakes(won, (Stake("dv", side=next(iter(held.values())), amount=1),))


def _poison_the_stores(battle: Battle, side: str) -> Stakes | None:
    is_inside = any(force.fortification for force in battle.fighting if force.side == side)
    return None if is_inside else poisoned_stores(side)


def poisoned_stores(side: str) -> Stakes:
    return Stakes((Stake("stores", amount=-4),), _shaken(side))


def _rally_the_line(battle: Battle, side: str) -> Stakes:
    return Stakes((Stake("morale", side=side, amount=1), Stake("dv", side=side, amount=1)), _shaken(side))


def _hold_the_pass(battle: Battle, side: str) -> Stakes | None:
    enemies = _enemies(battle, side)
    if len(enemies) < 2:
        return None
    return Stakes((Stake("arrives", enemies[0].key, amount=battle.round + 3),), (Stake("dv", side=side, amount=-1),))


def _heroes_fight(battle: Battle, side: str) -> Stakes:
    return Stakes((Stake("heroics", side=side, amount=4),), (Stake("heroics", side=side, amount=-4),))


READY_MADE = {
    "engines": ReadyMade(phrase("Burn the engines"), _burn_the_engines),
    "kill": ReadyMade(phrase("Kill the general"), _strike_the_general("killed")),
    "capture": ReadyMade(phrase("Capture the general"), _strike_the_general("captured")),
    "gate": ReadyMade(phrase("Open the gate"), _open_the_gate),
    "stores": ReadyMade(phrase("Poison the stores"), _poison_the_stores, needs_siege=True),
    "rally": ReadyMade(phrase("Rally the line"), _rally_the_line),
    "pass": ReadyMade(phrase("Hold the pass"), _hold_the_pass),
    "heroes": ReadyMade(phrase("The heroes’ own fight"), _heroes_fight),
}


def ready_made(battle: Battle, side: str, *, in_siege: bool = False) -> dict[str, Stakes]:
    """Return the stakes of each ready-made mission that this side could attempt in this battle."""
    offered = {slug: each for slug, each in READY_MADE.items() if in_siege or not each.needs_siege}
    return {slug: stakes for slug, each in offered.items() if (stakes := each.stakes(battle, side))}
