"""The outcome, the army's losses, and Glory."""

from fractions import Fraction
from typing import NamedTuple

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.play import public
from rulesets.core.text import signed
from rulesets.core.visibility import PUBLIC
from rulesets.knights import bands
from rulesets.knights.rolls import Play, Rolling, passed, seen, word
from rulesets.knights.sheets import half_up
from rulesets.knights.state import OWN, Battle, Knight

A_BATTALIONS_SHARE = Fraction(1, 3)


class Glory(NamedTuple):
    base: int
    results: Fraction
    victory: Fraction
    odds: Fraction
    army: Fraction
    """The Glory for commanding the army."""
    battalion: Fraction
    feats: int

    @property
    def fighting(self) -> Fraction:
        return self.base * self.results * self.victory * self.odds

    @property
    def command(self) -> Fraction:
        return self.army + self.battalion

    @property
    def total(self) -> int:
        return half_up(self.fighting + self.command + self.feats)


def odds_row(battle: Battle) -> str:
    """Return the row of the Glory table for the ratio between the two armies."""
    ours, theirs = (army.fighters for army in battle.armies)
    rows = {
        "one-to-five": theirs >= 5 * ours,
        "one-to-two": theirs > 2 * ours,
        "five-to-one": ours >= 5 * theirs,
        "two-to-one": ours > 2 * theirs,
    }
    return next((row for row, holds in rows.items() if holds), "even")


def glory(battle: Battle, knight: Knight) -> Glory:
    """Work out the Glory that a knight has earned by the rules."""

    def factor(table: str, row: str) -> Fraction:
        return Fraction(battle.number(f"{table}.{row}.percent"), 100)

    base = battle.number(f"size.{battle.size}.glory")
    victory = factor("factor", battle.verdict)
    army = battle.armies[0]
    whole_command = base * battle.round * victory
    commands_army = army.commander.knight == knight.key
    commands_battalion = any(each.knight == knight.key for each in army.battalions)
    return Glory(
        base,
        sum((factor("result", each) for each in knight.results), Fraction()),
        victory,
        factor("factor", odds_row(battle)),
        whole_command if commands_army else Fraction(),
        whole_command * A_BATTALIONS_SHARE if commands_battalion else Fraction(),
        knight.feats,
    )


def tell_glory(play: Play, knight: Knight) -> None:
    """Log a knight's Glory, with a working that adds up to it even if the GM has amended it."""
    earned = glory(play.battle, knight)
    facts: dict[str, float | Fraction] = {}
    if earned.command or earned.feats:
        facts |= {"for_fighting": earned.fighting, "for_command": earned.command, "for_feats": earned.feats}
    if earned.base:
        facts |= {name: getattr(earned, name) for name in ("base", "results", "victory", "odds", "fighting")}
    if earned.army:
        facts |= {"for_the_army": earned.army, "rounds": play.battle.round}
    if earned.battalion:
        facts |= {"for_a_battalion": earned.battalion, "rounds": play.battle.round}
    told = {name: public(float(value)) for name, value in facts.items()}
    play.tell("glory", knight, glory=public(knight.glory), **told, **amendment_facts(play.battle, knight))


def amendment_facts(battle: Battle, knight: Knight) -> dict[str, Fact]:
    """Return the facts that explain a Glory which the GM has amended. There are none for any other."""
    by_the_rules = glory(battle, knight).total
    if knight.glory == by_the_rules:
        return {}
    return {"by_the_rules": public(by_the_rules), "amendment": public(signed(knight.glory - by_the_rules))}


def outcome(play: Play) -> Rolling[None]:
    """Roll for the battle's outcome.

    With knights in several battalions, the worst state among their own battalions counts, and the worst among the
    enemy's.
    """
    battle = play.battle
    parts = []
    for whose, orders in (("own", battle.own_order), ("enemy", battle.enemy_order)):
        if order := next((each for each in ("routed", "retreated") if each in orders), None):
            parts.append(
                Modifier(f"outcome:{whose}-{order}", battle.number(f"outcome.{whose}-{order}.modifier"), PUBLIC)
            )
    [roll] = yield [Throw(OWN, "outcome")]
    total = roll.value + Total(tuple(parts)).value
    if total <= battle.number("outcome.defeat.modifier"):
        battle.verdict = "defeat"
    elif total >= battle.number("outcome.victory.modifier"):
        battle.verdict = "victory"
    else:
        battle.verdict = "undecided"
    play.tell(
        "outcome",
        verdict=word(f"factor:{battle.verdict}"),
        roll=seen(roll),
        total=public(total),
        modifiers=Fact(Total(tuple(parts)), PUBLIC),
    )


def army_losses(play: Play) -> Rolling[None]:
    """Roll for the army's losses. In a skirmish, the same roll decides how the followers fared, and so who won."""
    battle = play.battle
    army = play.battle.armies[0]
    sign = {"victory": 1, "defeat": -1}.get(battle.verdict, 0)
    grade = yield from play.command(
        army.commander,
        battle.officer(army.commander),
        OWN,
        "commander:own",
        play.bonus("decisive", sign),
        purpose="fate",
    )
    if not battle.verdict:
        battle.verdict = "victory" if passed(grade) else "defeat"
        play.tell("followers-win" if passed(grade) else f"followers-{grade}")
    number = max(0, army.fighters - len(battle.knights))
    battle.losses = bands.toll(battle, grade, number)
    bands.tell_toll(play, "army-toll", "force:own", number, battle.losses)


def close(play: Play) -> None:
    """End the battle: the dying die, and each knight gets his Glory."""
    battle = play.battle
    for knight in battle.knights:
        if knight.status == "dying":
            knight.status = "dead"
            play.tell("dead", knight)
        knight.glory = glory(battle, knight).total
        knight.foes = []
        tell_glory(play, knight)
    battle.stage = "over"
    battle.winner = {"victory": battle.sides[0].key, "defeat": battle.sides[1].key}.get(battle.verdict)
    play.tell_winner(battle.winner)
