"""One attack: the roll to hit, the defense, and the damage."""

from rulesets.core.dice import Throw
from rulesets.core.events import Fact, Named
from rulesets.core.play import BasePlay, figure
from rulesets.core.text import signed
from rulesets.core.visibility import WORKINGS, SecretTag
from rulesets.skirmish.sight import Exchange
from rulesets.skirmish.state import Battle

PERCENTILE = 100


class Play(BasePlay[Battle]):
    noun = "character"


def strike(play: Play, exchange: Exchange) -> None:
    attacker, target, weapon, arc, defense = exchange
    [roll] = play.dice.roll([Throw(attacker.key, "attack", PERCENTILE)])
    attacker.attacks_rolled += 1
    facts = {
        "weapon": Fact(weapon.name, SecretTag(attacker.key)),
        "arc": Fact(Named(f"arc:{arc}"), SecretTag(attacker.key), SecretTag(target.key)),
        "roll": Fact(roll, SecretTag(attacker.key)),
        "score": figure(attacker, WORKINGS, attacker.sheet.attack),
    }
    if roll.value > attacker.sheet.attack:
        play.tell("misses", attacker, enemy=target, **facts)
        return
    facts["defense"] = figure(target, WORKINGS, defense)
    if defense.value:
        play.tell("defends", target, arc=facts["arc"], defense=facts["defense"])
        [parry] = play.dice.roll([Throw(target.key, "defense", PERCENTILE)])
        facts["parry"] = Fact(parry, SecretTag(target.key))
        if parry.value <= defense.value:
            play.tell("dodged" if defense.parts[0].source == "dodge" else "blocked", attacker, enemy=target, **facts)
            return
    dice = weapon.dice
    rolls = tuple(play.dice.roll([Throw(attacker.key, "damage", dice.sides)] * dice.number))
    damage = max(0, sum(each.value for each in rolls) + dice.bonus - target.sheet.armor)
    target.hp = max(0, target.hp - damage)
    play.tell(
        "wounds" if damage else "glances",
        attacker,
        enemy=target,
        **facts,
        rolls=Fact(rolls, SecretTag(attacker.key, WORKINGS)),
        bonus=figure(attacker, WORKINGS, signed(dice.bonus)),
        armor=figure(target, WORKINGS, target.sheet.armor),
        damage=figure(target, "hp", damage),
        left=figure(target, "hp", f"{target.hp}/{target.sheet.hp_max}"),
    )
    if not target.hp:
        play.tell("down", target)
