"""Step 3: taunts, and the Morale checks to resist them."""

from rulesets.kingdom.battle.state import Force
from rulesets.kingdom.battle.steps.checks import Check, check_morale, dc_against
from rulesets.kingdom.battle.steps.play import Play
from rulesets.kingdom.catalogue.circumstances import does
from rulesets.kingdom.catalogue.entries import Behavior

SUCCESSES_TO_IGNORE = 2


def taunt(play: Play) -> None:
    battle = play.battle
    pairs = [
        (taunter, target)
        for taunter in battle.fighting
        if does(battle, taunter, Behavior.TAUNTS)
        and (target := battle.force(taunter.target))
        and heeds(target, taunter)
    ]
    checks = [Check(target, dc_against(taunter), enemy=taunter) for taunter, target in pairs]
    for (taunter, target), passed in zip(pairs, check_morale(play, "taunt", checks), strict=True):
        answer_taunt(target, taunter, resists=passed)


def heeds(target: Force, taunter: Force) -> bool:
    return target.taunts_resisted.get(taunter.key, 0) < SUCCESSES_TO_IGNORE


def answer_taunt(target: Force, taunter: Force, *, resists: bool) -> None:
    if resists:
        resisted = target.taunts_resisted.get(taunter.key, 0) + 1
        target.taunts_resisted = target.taunts_resisted | {taunter.key: resisted}
    else:
        target.moment.taunted_by += (taunter.key,)
