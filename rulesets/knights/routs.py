"""When a battalion breaks: leaving or standing in a rout, and pursuit."""

from rulesets.core.modifiers import Modifier
from rulesets.core.play import public
from rulesets.core.visibility import PUBLIC
from rulesets.knights import bands, combat, wounds
from rulesets.knights.rolls import Play, Rolling, against
from rulesets.knights.state import Knight


def leave(play: Play, knight: Knight, *modifiers: Modifier) -> Rolling[None]:
    if (yield from combat.flee(play, knight, play.rank_and_file(), *modifiers)):
        knight.status = "gone"
    else:
        knight.engaged, knight.result = True, "failure"
        bands.go_alone(play, knight)


def stand(play: Play, knight: Knight) -> Rolling[None]:
    battle, band = play.battle, play.battle.band_of(knight)
    grade = yield from play.test(knight, knight, play.skill(knight, "battle"), "battle")
    knight.feats += battle.number(f"stand.{grade}.glory")
    if grade == "critical":
        battle.own_order[band.battalion], knight.result = "steady", "critical"
        play.tell("battalion-rallies", knight, glory=public(battle.number("stand.critical.glory")))
    elif grade == "success":
        number, rolls = yield from play.d6(knight.key, "number", "stand")
        band.followers += number
        play.tell("men-rally", knight, number=public(number), rolls=rolls)
    else:
        bands.go_alone(play, knight)
    modifier = Modifier("stand", battle.number(f"stand.{grade}.weapon"), PUBLIC)
    for _foe in range((yield from play.up_to(knight.key, battle.number(f"stand.{grade}.foes")))):
        if knight.can_fight:
            knight.engaged, knight.result = True, (yield from combat.meet(play, knight, play.rank_and_file(), modifier))


def pursue(play: Play, knight: Knight) -> Rolling[None]:
    bands.go_alone(play, knight)
    event = bands.event_modifier(play.battle, play.battle.band_of(knight))
    knight.engaged, knight.result = True, (yield from combat.meet(play, knight, play.rank_and_file(), event))


def chase(play: Play, knight: Knight) -> Rolling[None]:
    battle, foe = play.battle, play.rank_and_file()
    result = against(
        *(yield from combat.oppose(play, knight, play.skill(knight, "hunting"), foe, play.skill(foe, "hunting")))
    )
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
    knight.status = "gone" if knight.status == "fighting" else knight.status
