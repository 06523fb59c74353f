"""When a battalion breaks: leaving or standing in a rout, and pursuit."""

from rulesets.core.modifiers import Modifier
from rulesets.core.play import public
from rulesets.core.visibility import PUBLIC
from rulesets.knights import bands, combat, wounds
from rulesets.knights.rolls import Play, Rolling, against
from rulesets.knights.state import Knight


def leave(play: Play, knight: Knight, *modifiers: Modifier) -> Rolling[None]:
    """Roll a knight's flight from a rout. If it fails, he is left engaged and alone."""
    if (yield from combat.flee(play, knight, play.rank_and_file(), *modifiers)):
        knight.status = "gone"
    else:
        knight.engaged = True
        knight.result = "failure"
        bands.go_alone(play, knight)


def stand(play: Play, knight: Knight) -> Rolling[None]:
    """Roll a knight's stand in a rout: he rallies the battalion or some men, or faces several foes alone."""
    battle = play.battle
    band = play.battle.band_of(knight)
    grade = yield from play.test(knight, knight, play.skill(knight, "battle"), "battle")
    knight.feats += battle.number(f"stand.{grade}.glory")
    if grade == "critical":
        battle.own_order[band.battalion] = "steady"
        knight.result = "critical"
        play.tell("battalion-rallies", knight, glory=public(battle.number("stand.critical.glory")))
    elif grade == "success":
        number, rolls = yield from play.d6(knight.key, "number", "stand")
        band.followers += number
        play.tell("men-rally", knight, number=public(number), rolls=rolls)
    else:
        bands.go_alone(play, knight)
    modifier = Modifier("stand", battle.number(f"stand.{grade}.weapon"), PUBLIC)
    foes = yield from play.up_to(knight.key, battle.number(f"stand.{grade}.foes"))
    for _foe in range(foes):
        if knight.can_fight:
            knight.result = yield from combat.meet(play, knight, play.rank_and_file(), modifier)
            knight.engaged = True


def pursue(play: Play, knight: Knight) -> Rolling[None]:
    """Play the first round of a pursuit, in which the knight leaves his unit and meets a foe."""
    bands.go_alone(play, knight)
    event = bands.event_modifier(play.battle, play.battle.band_of(knight))
    knight.result = yield from combat.meet(play, knight, play.rank_and_file(), event)
    knight.engaged = True


def chase(play: Play, knight: Knight) -> Rolling[None]:
    """Play the second round of a pursuit: an opposed Hunting roll, after which the knight's battle is over."""
    battle = play.battle
    foe = play.rank_and_file()
    own, other = yield from combat.oppose(play, knight, play.skill(knight, "hunting"), foe, play.skill(foe, "hunting"))
    result = against(own, other)
    knight.result = ""
    knight.results += ["success"] * battle.number(f"chase.{result}.rounds")
    if kills := (yield from play.up_to(knight.key, battle.number(f"chase.{result}.kills"))):
        play.tell("cuts-down", knight, number=public(kills))
    if result == "critical":
        pounds, rolls = yield from play.d6(knight.key, "number", "camp")
        knight.pounds += pounds
        play.tell("camp", knight, pounds=public(pounds), rolls=rolls)
    ambush = ["ambush-knights"] if foe.mounted else ["ambush-foot"] * 2
    for row in {"failure": ["hurt"], "fumble": ambush}.get(result, ()):
        damage, rolls = yield from play.d6(knight.key, "foe-damage", row)
        play.tell("ambushed" if result == "fumble" else "hurt-chasing", knight, damage=public(damage), rolls=rolls)
        yield from wounds.suffer(play, knight, knight, damage)
    if knight.status == "fighting":
        knight.status = "gone"
