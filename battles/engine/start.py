"""Starting a battle, which copies its combatants and engages them until its aftermath."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from armies.barracks.registry import fighter_models
from armies.models import Army, Fighter
from battles.change_types import STARTED
from battles.engine import steps
from battles.models import Battle
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.models import Campaign, ChronicleEntry, Faction, Record
from campaigns.names import natural, numbered
from rulesets.core.interface import Played
from rulesets.core.sides import Side
from rulesets.core.text import Phrase, Refusal, Text, phrase

Combatant = Army | Fighter


def side_of(faction: Faction) -> Side:
    return Side(faction.key, faction.name, faction.color, faction.emblem)


def combatants(campaign: Campaign, keys: Collection[str]) -> dict[str, Combatant]:
    """Return the armies and fighters with these keys, standing or not, in the order of the keys."""
    found: dict[str, Combatant] = {army.key: army for army in Army.roster(campaign).filter(key__in=keys)}
    for model in fighter_models():
        if len(found) < len(keys):
            found |= {each.key: each for each in model.roster(campaign).filter(key__in=keys)}
    return {key: found[key] for key in keys if key in found}


def name_in_battle(combatant: Combatant, taken: Collection[str]) -> str:
    """Return the combatant's name, with its side after it if another in the battle already has that name."""
    if natural(combatant.name) not in map(natural, taken):
        return combatant.name
    return numbered(f"{combatant.name[:50]} ({combatant.faction.name[:22]})", taken)


def names_in_battle(combatants: Iterable[Combatant]) -> dict[str, str]:
    """Return a distinct name for each combatant, by key. Of two namesakes, the first keeps its name."""
    names: dict[str, str] = {}
    for each in combatants:
        names[each.key] = name_in_battle(each, names.values())
    return names


def _about(names: Iterable[str], one: Phrase, several: Phrase) -> list[Phrase]:
    """Say one thing of all these combatants in a single warning, or nothing if there are none."""
    listed = tuple(sorted(names, key=natural))
    if len(listed) > 1:
        return [several.filled({"armies": listed})]
    return [one.filled({"army": name}) for name in listed]


def _busy(campaign: Campaign, engaged: Collection[Combatant]) -> list[Text]:
    """List a warning for each battle that these combatants are already in."""
    under_way = Battle.current(campaign).filter(status__in=[Battle.Status.FIGHTING, Battle.Status.OVER])
    by_battle: dict[str, list[str]] = defaultdict(list)
    for each in engaged:
        found = next((battle for battle in under_way if each.key in battle.forces.values()), None)
        by_battle[str(found)].append(each.name)
    one = phrase("{army} is already fighting in {battle}. Finish that battle and apply its aftermath first.")
    several = phrase("{armies} are already fighting in {battle}. Finish that battle and apply its aftermath first.")
    return [
        warning.filled({**warning.blanks, "battle": battle})
        for battle, names in by_battle.items()
        for warning in _about(names, one, several)
    ]


def warnings(campaign: Campaign, named: Collection[str], present: Iterable[Combatant]) -> list[Text]:
    """List warnings about the combatants that a setup names and that are busy, routed or gone."""
    present = list(present)
    absent = set(named) - {each.key for each in present}
    models: list[type[Record]] = [Army, *fighter_models()]
    return [
        *_busy(campaign, [each for each in present if each.engaged]),
        *_about(
            (each.name for each in present if isinstance(each, Army) and each.status == Army.Status.ROUTED),
            phrase("{army} is routed: it may defend itself, but not start a battle."),
            phrase("{armies} are routed: they may defend themselves, but not start a battle."),
        ),
        *_about(
            (str(each) for model in models if absent for each in model.within(campaign).filter(key__in=absent)),
            phrase("{army} has been lost or removed, and is left out."),
            phrase("{armies} have been lost or removed, and are left out."),
        ),
    ]


def engage(
    seat: Seat, change_type: chronicle.ChangeType, battle: Battle, combatants: Collection[Combatant]
) -> ChronicleEntry:
    """Mark the combatants and their commanders as in a battle, and return the chronicle's entry for that."""
    with chronicle.change(seat, change_type, battle) as recorder:
        recorder.entry.battle_key = battle.key
        if busy := _busy(seat.campaign, [each for each in combatants if each.engaged]):
            raise Refusal(busy[0], "army")
        for each in combatants:
            each.engaged = True
            recorder.save(each)
            if isinstance(each, Army) and each.commander and each.is_led:
                each.commander.engaged = True
                recorder.save(each.commander)
    return recorder.entry


def release(recorder: Recorder, combatant: Combatant) -> None:
    """Mark the combatant and its commander as no longer in a battle."""
    combatant.engaged = False
    recorder.save(combatant)
    if isinstance(combatant, Army) and combatant.commander:
        combatant.commander.engaged = False
        recorder.save(combatant.commander)


def begin(seat: Seat, battle: Battle, state: Any) -> None:
    origins = [each.origin for each in battle.rules.allegiances(state).values()]
    steps.begin(battle, state, engage(seat, STARTED, battle, combatants(seat.campaign, origins).values()))


def start_battle(
    *, seat: Seat, battle: Battle, version: int, start_of: Callable[[Battle], tuple[Any, Sequence[Played[Any, Any]]]]
) -> None:
    with chronicle.writing_at(seat.campaign, battle, version):
        battle.require_editable()
        first, played = start_of(battle)
        begin(seat, battle, first)
        if played:
            steps.record(battle, played, by_person=False)
            steps.continue_battle(seat, battle)
