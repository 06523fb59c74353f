"""One exchange of blows between a knight and a foe, and flight from one."""

from collections.abc import Iterator

from rulesets.core.dice import Throw
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.play import public
from rulesets.knights import wounds
from rulesets.knights.rolls import Check, Play, Rolling, against, graded, seen, who
from rulesets.knights.state import Fighter, Knight


def oppose(play: Play, knight: Knight, ours: Total, foe: Fighter, theirs: Total) -> Rolling[tuple[Check, Check]]:
    """Roll and log an opposed roll, and return the knight's check and the foe's."""
    rolls = yield [Throw(knight.key, "attack"), Throw(knight.key, "foe")]
    own, other = graded(ours.value, rolls[0].value), graded(theirs.value, rolls[1].value)
    play.tell_roll(knight, who(knight), ours, rolls[0], against(own, other))
    play.tell_roll(knight, who(foe), theirs, rolls[1], against(other, own))
    return own, other


def _footing(play: Play, fighter: Fighter, other: Fighter, *, in_charge: bool) -> Iterator[Modifier]:
    """Yield the modifier for being above or below the opponent: mounted, on foot or fallen."""

    def height(one: Fighter, facing: Fighter) -> int:
        held_off = in_charge and facing.sheet.kind == "great-spear" and not facing.fallen
        return -1 if one.fallen else int(one.mounted and not held_off)

    if difference := height(fighter, other) - height(other, fighter):
        yield play.bonus("height" if difference > 0 else "low")


def _without_a_lance(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Drop the modifier for the order to charge, which helps or hinders only the Lance skill."""
    return tuple(each for each in modifiers if each.source != "charge")


def _combat_skill(
    play: Play, fighter: Fighter, other: Fighter, modifiers: tuple[Modifier, ...], lances: tuple[bool, bool]
) -> Total:
    """Return a fighter's skill for one exchange. `lances` says whether each of the two charges with a lance."""
    found = [
        *(modifiers if lances[0] else _without_a_lance(modifiers)),
        *_footing(play, fighter, other, in_charge=any(lances)),
    ]
    if lances == (True, False) and other.sheet.kind != "great-spear":
        found.append(play.bonus("lance"))
    if fighter.weapon and not lances[0]:
        found.append(play.bonus("disarmed"))
    return play.skill(fighter, "lance" if lances[0] else "weapon", *found)


def exchange(
    play: Play,
    knight: Knight,
    foe: Fighter,
    *modifiers: Modifier,
    charges: bool = False,
    countercharge: Modifier | None = None,
) -> Rolling[str]:
    """Play one exchange of blows, and return the knight's result.

    A foe who has a `countercharge` uses his lance, with that modifier.
    """
    knight_uses_lance = charges and knight.mounted and knight.has_lance
    foe_uses_lance = bool(countercharge) and foe.mounted and foe.has_lance
    lances = (knight_uses_lance, foe_uses_lance)
    ours = _combat_skill(play, knight, foe, modifiers, lances)
    theirs = _combat_skill(play, foe, knight, (countercharge,) if countercharge else (), lances[::-1])
    own, other = yield from oppose(play, knight, ours, foe, theirs)
    pairs = ((knight, foe, own, other, knight_uses_lance), (foe, knight, other, own, foe_uses_lance))
    if own.value == other.value > 0:
        play.tell("tie", knight)
    swords = [fighter.sheet.sword and not (lance or fighter.weapon) for fighter, _foe, _own, _other, lance in pairs]
    for (fighter, _foe, check, rival, lance), faces_sword in zip(pairs, swords[::-1], strict=True):
        parried = check.value == rival.value > 0 and faces_sword and (lance or not fighter.sheet.sword)
        fighter.fallen = False
        if fighter.weapon == "dropped":
            fighter.weapon = ""
        if parried or check.grade == "fumble":
            _disarm(play, knight, fighter, lance=lance)
    for fighter, victim, check, rival, lance in pairs:
        if check.value > rival.value:
            yield from strike(play, knight, fighter, victim, check, shield=bool(rival.value), lance=lance)
    return against(own, other)


def _disarm(play: Play, knight: Knight, fighter: Fighter, *, lance: bool = False) -> None:
    if lance:
        fighter.has_lance = False
    elif fighter.weapon != "broken":
        fighter.weapon = "dropped" if fighter.sheet.sword else "broken"
    play.tell("lance-breaks" if lance else f"weapon-{fighter.weapon}", knight, who=who(fighter))


def strike(
    play: Play, knight: Knight, fighter: Fighter, victim: Fighter, check: Check, *, shield: bool, lance: bool = False
) -> Rolling[None]:
    dice = fighter.sheet.horse if lance else fighter.sheet.damage_dice
    if check.grade == "critical":
        dice *= 2
    rolls = yield [Throw(knight.key, "damage" if fighter is knight else "foe-damage", 6)] * dice
    damage = sum(roll.value for roll in rolls)
    play.tell("strikes", knight, who=who(fighter), whom=who(victim), damage=public(damage), rolls=seen(rolls))
    if lance and damage % 2 == play.battle.number("rule.odd-lance.on"):
        _disarm(play, knight, fighter, lance=True)
    yield from wounds.suffer(play, knight, victim, damage, shield=shield)


def meet(
    play: Play,
    knight: Knight,
    foe: Fighter,
    *modifiers: Modifier,
    charges: bool = False,
    countercharge: Modifier | None = None,
) -> Rolling[str]:
    """Play the first exchange with a foe, and return the knight's result.

    Missile troops shoot before it, and cannot be hurt while they do.
    """
    play.tell("meets", knight, who=who(foe))
    if foe.sheet.kind == "missile":
        own, shot = yield from oppose(
            play, knight, play.skill(knight, "weapon", *_without_a_lance(modifiers)), foe, play.skill(foe, "weapon")
        )
        if own.grade == "fumble":
            _disarm(play, knight, knight)
        if shot.value > own.value:
            yield from strike(play, knight, foe, knight, shot, shield=bool(own.value))
        if not knight.can_fight:
            return against(own, shot)
    return (yield from exchange(play, knight, foe, *modifiers, charges=charges, countercharge=countercharge))


def flee(play: Play, knight: Knight, foe: Fighter, *modifiers: Modifier) -> Rolling[bool]:
    """Roll a knight's flight from a foe, and say whether he gets away."""
    outrides = [play.bonus("outrides")] if knight.mounted and not foe.mounted else []
    skill = play.skill(knight, "horsemanship" if knight.mounted else "dex", *modifiers, *outrides)
    own, other = yield from oppose(play, knight, skill, foe, play.skill(foe, "weapon"))
    result = against(own, other)
    knight.got_away = result == "critical"
    if result in ("partial", "failure", "fumble"):
        yield from strike(play, knight, foe, knight, other, shield=result == "partial")
    if result == "fumble":
        _disarm(play, knight, knight)
    away = bool(own.value) and knight.status == "fighting"
    if knight.status == "fighting":
        play.tell("gets-away" if away else "held", knight)
    return away
