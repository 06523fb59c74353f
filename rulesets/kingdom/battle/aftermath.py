"""What a finished battle means for the campaign. This only proposes: the GM can amend it before it is applied."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field

from rulesets.core.dice import Dice, Roll, Throw
from rulesets.core.events import Event, Fact, Named
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.play import figure, public
from rulesets.core.text import signed
from rulesets.core.visibility import SecretTag
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.learning import learnable_boons, learnable_tactics
from rulesets.kingdom.army.validation import regrouped_hp
from rulesets.kingdom.battle.state import Battle, Force, Status
from rulesets.kingdom.battle.steps.play import Play, entry
from rulesets.kingdom.campaign.day import Realm
from rulesets.kingdom.catalogue.circumstances import does
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.tables import HIGHEST_MORALE, SIZES
from rulesets.kingdom.war.manpower import Toll, toll_of
from rulesets.kingdom.war.settings import WarRules

Fate = Literal["", "escaped", "captured", "killed"]
KILLED_UP_TO = 20
CAPTURED_UP_TO = 70
FATE_DIE = 100


class ForceResult(Struct, forbid_unknown_fields=True):
    """What becomes of one army."""

    army: str
    status: Status
    hp: int
    morale: int
    economy: int = 0
    loyalty: int = 0
    stability: int = 0
    tactic_owed: bool = False
    boon_owed: bool = False
    fate: Fate = ""
    captor: str = ""
    infected: bool = False
    drained: bool = False
    amended: bool = False
    typed: dict[str, bool | int | str] = {}
    """The values that the GM has given, by field. They outlast a change of status and a new roll."""


class Aftermath(Struct, forbid_unknown_fields=True):
    results: list[ForceResult] = field(name="lots")
    xp: int = 0
    xp_for_withdrawn: int = 0
    """What the enemies that withdrew are worth, if the GM wants to count them."""
    counts_withdrawn: bool = False
    xp_amended: bool = False
    rolled: list[ForceResult] = []
    """The results as the rules proposed them. The list is empty until a result is amended."""

    @property
    def earned(self) -> int:
        """Return the XP that the winners earn."""
        return self.xp + self.xp_for_withdrawn if self.counts_withdrawn else self.xp


def propose_aftermath(battle: Battle, realms: Mapping[str, Realm], dice: Dice) -> tuple[Aftermath, list[Event]]:
    """Roll for what follows a finished battle, and return the results with their events.

    `realms` holds the realm of each army whose side makes Loyalty checks.
    """
    play = Play(battle, dice)
    victors = [force for force in battle.fighting if force.side == battle.winner]
    loyal = [force for force in victors if force.key in realms]
    beaten = [force for force in battle.forces if force.status == "defeated" and force.army.commander]
    throws = [Throw(force.key, "loyalty") for force in loyal]
    throws += [Throw(force.key, "boon") for force in loyal if _can_learn(battle, force)]
    throws += [Throw(force.key, "fate", FATE_DIE) for force in beaten if _fate_is_rolled(battle, force)]
    rolls = {(roll.die.force, roll.die.purpose): roll for roll in dice.roll(throws)}

    results = []
    for force in battle.forces:
        result = result_without_rolls(play, force, has_kingdom=force.key in realms and realms[force.key].is_kingdom)
        if any(force is each for each in loyal):
            _reward(play, force, result, realms[force.key], rolls)
        if force.status == "defeated":
            _decide_fate(play, force, result, rolls.get((force.key, "fate")))
        results.append(result)
    _cure_diseases(play, results)
    earned = worth(battle, results, "defeated", "routed")
    if earned.value:
        play.tell("xp", side=public(Named(f"side:{battle.winner}")), xp=Fact(earned))
    return Aftermath(results, earned.value, worth(battle, results, "withdrawn").value), play.events


def result_without_rolls(play: Play, force: Force, *, has_kingdom: bool) -> ForceResult:
    """Return the result that follows from the army's status alone, with no roll."""
    hp = force.hp_in_hand
    result = ForceResult(force.key, force.status, hp, force.army.morale, infected=force.infected, drained=force.drained)
    result.captor = next((captor.side for captor in _captors(play.battle, force)), "")
    if force.status == "routed" or (force.fighting and force.side == play.battle.winner):
        _regroup(play, force, result)
    if force.status == "defeated":
        _penalize_kingdom(play, force, result, has_kingdom=has_kingdom)
    return result


def toll_for(force: Force, result: ForceResult, war: WarRules) -> Toll | None:
    """Count an army's casualties, or return None if the battle began with none being counted."""
    if not force.mustered_hp:
        return None
    left = 0 if result.status == "defeated" else result.hp
    return toll_of(force.army, force.mustered_hp, left, war, has_captor=bool(result.captor))


def worth(battle: Battle, results: list[ForceResult], *statuses: Status) -> Total:
    """Total the XP of the winner's enemies that ended in one of these statuses."""
    return Total(
        tuple(
            Modifier(f"army:{force.key}", sheet.total(force.army, battle.catalogue, "xp").value)
            for force, result in zip(battle.forces, results, strict=True)
            if battle.winner not in (None, force.side) and result.status in statuses
        )
    )


def _regroup(play: Play, force: Force, result: ForceResult) -> None:
    if force.status == "routed":
        result.morale -= 1
        play.tell("shaken", force)
    floor = regrouped_hp(force.army)
    if result.hp < floor:
        result.hp = floor
        play.tell("regroups", force, after=Fact(floor, SecretTag(force.key, "hp"), SecretTag(force.key, "acr")))


def _can_learn(battle: Battle, force: Force) -> bool:
    commander = force.army.commander
    return bool(commander and learnable_boons(commander, battle.catalogue, battle.options))


def _commander(force: Force) -> Fact | None:
    return figure(force, "commander", force.army.commander.name) if force.army.commander else None


def _reward(play: Play, force: Force, result: ForceResult, realm: Realm, rolls: Mapping[tuple[str, str], Roll]) -> None:
    if _check_loyalty(play, force, realm, rolls[force.key, "loyalty"]):
        result.morale = min(HIGHEST_MORALE, result.morale + 1)
        result.tactic_owed = bool(learnable_tactics(force.army, play.battle.catalogue))
        if not result.tactic_owed:
            play.tell("tactic-capped", force)
    if roll := rolls.get((force.key, "boon")):
        result.boon_owed = _check_loyalty(play, force, realm, roll)
    elif force.army.commander:
        play.tell("boon-capped", force, commander=_commander(force))


def _check_loyalty(play: Play, force: Force, realm: Realm, roll: Roll) -> bool:
    passed, bonus, result, natural = realm.check(roll.value, realm.loyalty)
    play.tell(
        f"{roll.die.purpose}-{'passed' if passed else 'failed'}",
        force,
        commander=_commander(force),
        roll=roll,
        bonus=figure(force, "kingdom", bonus),
        result=figure(force, "kingdom", result),
        dc=figure(force, "kingdom", realm.dc),
        natural=figure(force, "dice", natural) if natural else None,
    )
    return passed


def _penalize_kingdom(play: Play, force: Force, result: ForceResult, *, has_kingdom: bool) -> None:
    penalties = SIZES[force.army.size].defeat
    if has_kingdom and any(penalties):
        result.economy, result.loyalty, result.stability = penalties
        facts = {score: figure(force, "kingdom", signed(amount)) for score, amount in penalties._asdict().items()}
        play.tell("mourned", force, **facts)


def _captors(battle: Battle, force: Force) -> list[Force]:
    """List the enemies left holding the field. If any of them are on the winning side, list only those."""
    enemies = battle.enemies(force)
    return [enemy for enemy in enemies if enemy.side == battle.winner] or enemies


def _mindless_captors(battle: Battle, force: Force) -> bool:
    captors = _captors(battle, force)
    return bool(captors) and all(does(battle, enemy, Behavior.MINDLESS) for enemy in captors)


def _fate_is_chosen(battle: Battle, force: Force) -> bool:
    commander = force.army.commander
    return bool(commander and commander.player_character) and battle.options.commander_fate == "npcs"


def _fate_is_rolled(battle: Battle, force: Force) -> bool:
    doomed = _mindless_captors(battle, force) and battle.options.mindless_victors == "kill"
    return not doomed and not _fate_is_chosen(battle, force)


def _rolled_fate(value: int, *, has_captors: bool) -> Fate:
    if value <= KILLED_UP_TO:
        return "killed"
    return "captured" if value <= CAPTURED_UP_TO and has_captors else "escaped"


def commander_risk(battle: Battle, force: Force) -> int:
    """Return the chance, as a percentage, that the aftermath kills or captures this army's commander.

    It is 0 where the GM chooses the fate, since the proposal is then an escape.
    """
    if force.status != "defeated" or not force.army.commander or _fate_is_chosen(battle, force):
        return 0
    if not _fate_is_rolled(battle, force):
        return FATE_DIE
    return CAPTURED_UP_TO if _captors(battle, force) else KILLED_UP_TO


def _decide_fate(play: Play, force: Force, result: ForceResult, roll: Roll | None) -> None:
    if not force.army.commander:
        return
    battle = play.battle
    captors = _captors(play.battle, force)
    if _fate_is_chosen(battle, force):
        result.fate = "escaped"
        play.tell("fate-chosen", force, commander=_commander(force))
        return
    rolled = _rolled_fate(roll.value if roll else 0, has_captors=bool(captors))
    slain = _mindless_captors(battle, force) and (not roll or rolled == "captured")
    result.fate = "killed" if slain else rolled
    victors = Fact(Named(f"side:{result.captor}"), SecretTag(captors[0].key, "entries")) if slain else None
    unheld = roll if roll and rolled != _rolled_fate(roll.value, has_captors=True) else None
    play.tell(f"fate-{result.fate}", force, commander=_commander(force), roll=roll, victors=victors, unheld=unheld)


def _cure_diseases(play: Play, results: list[ForceResult]) -> None:
    battle = play.battle
    survivors = [
        (force, result) for force, result in zip(battle.forces, results, strict=True) if result.status != "defeated"
    ]
    for healer, _result in survivors:
        if cures := does(battle, healer, Behavior.CURES):
            for force, result in survivors:
                if result.infected and force.side == healer.side:
                    result.infected = False
                    play.tell("cured", force, subject=entry(healer, cures[0].key))
                    break
