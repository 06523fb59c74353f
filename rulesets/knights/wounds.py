"""What a blow does to a knight or a foe, and what First Aid mends."""

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.play import figure, public
from rulesets.knights.rolls import Play, Rolling, passed, seen, who
from rulesets.knights.state import Fighter, Knight

FIRST_AID_DIE = 3


def _hp(fighter: Fighter, value: int | str) -> Fact:
    return figure(fighter, "hp", value) if isinstance(fighter, Knight) else Fact(value)


def _left(fighter: Fighter) -> Fact:
    """Make the fact of a fighter's hp left. A knight's hp are shown below 0, since First Aid must make that up."""
    hp = fighter.hp if isinstance(fighter, Knight) else max(0, fighter.hp)
    return _hp(fighter, f"{hp}/{fighter.sheet.hp_max}")


def protection(play: Play, fighter: Fighter, *, shield: bool) -> int:
    """Return the damage that a fighter's armor stops, and his shield if it counts."""
    number = play.battle.number
    worn = number(f"armor.{fighter.armor}.points") if isinstance(fighter.armor, str) else fighter.armor
    return worn + number("armor.shield.points") if shield and fighter.sheet.shield else worn


def suffer(play: Play, knight: Knight, victim: Fighter, damage: int, *, shield: bool = False) -> Rolling[None]:
    """Deal damage to a victim, and roll for what follows: a fall, a major wound, a swoon.

    `knight` is the knight whose fight this is, and may be the victim.
    """
    stopped = protection(play, victim, shield=shield)
    wound = max(0, damage - stopped)
    victim.hp -= wound
    play.tell(
        "wounded" if wound else "unhurt",
        knight,
        who=who(victim),
        wound=public(wound),
        damage=public(damage),
        **{"shielded" if shield and victim.sheet.shield else "armor": _hp(victim, stopped)},
        left=_left(victim),
    )
    if victim is not knight and not any(victim is foe for foe in knight.foes):
        return
    was_mounted = victim.mounted
    if not victim.fallen and not (yield from _keeps_his_feet(play, knight, victim, damage)):
        victim.fallen = True
        victim.mounted = False
        play.tell("unhorsed" if was_mounted else "knocked-down", knight, who=who(victim))
    yield from _after_wound(play, knight, victim, wound)
    if was_mounted and not victim.mounted:
        fall, rolls = yield from play.d6(knight.key, "damage" if victim is knight else "foe-damage", "fall")
        victim.hp -= fall
        play.tell("falls", knight, who=who(victim), wound=public(fall), rolls=rolls, left=_left(victim))
        yield from _after_wound(play, knight, victim, fall)


def _keeps_his_feet(play: Play, knight: Knight, victim: Fighter, damage: int) -> Rolling[bool]:
    if not victim.sheet.siz <= damage < 2 * victim.sheet.siz:
        return damage < victim.sheet.siz
    skill = play.skill(victim, "horsemanship" if victim.mounted else "dex")
    return passed((yield from play.test(knight, victim, skill)))


def _after_wound(play: Play, knight: Knight, victim: Fighter, wound: int) -> Rolling[None]:
    sheet = victim.sheet
    knocked_out = False
    if wound:
        victim.untreated += 1
    if wound >= sheet.con:
        victim.chirurgery = True
        play.tell("mortal" if wound >= sheet.hp_max else "major", knight, who=who(victim))
        if victim.status == "fighting" and victim.hp >= sheet.swoons_under:
            [roll] = yield [Throw(knight.key, "skill" if victim is knight else "foe")]
            knocked_out = roll.value > victim.hp
            play.tell(
                "reels" if knocked_out else "stays-awake",
                knight,
                who=who(victim),
                roll=seen(roll),
                left=_hp(victim, victim.hp),
            )
            if not knocked_out and not passed((yield from play.test(knight, victim, play.skill(victim, "valorous")))):
                victim.daunted = True
                play.tell("daunted", knight, who=who(victim))
    update_status(play, knight, victim, knocked_out=knocked_out)


def update_status(play: Play, knight: Knight, victim: Fighter, *, knocked_out: bool = False) -> None:
    """Make a victim dying or unconscious if his hp call for it, and log the change."""
    before = victim.status
    if victim.hp <= 0:
        victim.status = "dying"
    elif knocked_out or victim.hp < victim.sheet.swoons_under or before == "dying":
        victim.status = "unconscious"
    if victim.status != before:
        victim.chirurgery = True
        play.tell(victim.status, knight, who=who(victim))


def first_aid(play: Play, healer: Knight, patient: Knight) -> Rolling[None]:
    """Treat a patient, with one First Aid roll for each untreated wound."""
    wounds = patient.untreated
    patient.untreated = 0
    if not wounds:
        play.tell("already-treated", healer, who=who(patient))
    for _wound in range(wounds):
        grade = yield from play.test(healer, healer, play.skill(healer, "first_aid"))
        if grade == "failure":
            continue
        change = yield from play.up_to(healer.key, FIRST_AID_DIE)
        if grade == "fumble":
            change = -change
            patient.chirurgery = True
        elif grade == "critical":
            change += FIRST_AID_DIE
        change = min(change, patient.sheet.hp_max - patient.hp)
        patient.hp += change
        play.tell(
            "botched" if grade == "fumble" else "treated",
            healer,
            who=who(patient),
            change=public(abs(change)),
            left=_left(patient),
        )
        update_status(play, patient, patient)
