"""Who is beaten, the pursuit, and the count of the men lost."""

from collections.abc import Collection
from fractions import Fraction

from rulesets.core.dice import Throw
from rulesets.core.events import Fact
from rulesets.core.play import figure, public
from rulesets.core.visibility import PUBLIC, SecretTag
from rulesets.divisions import pools
from rulesets.divisions.play import Play, word
from rulesets.divisions.state import FRONT, RESERVE, ROUTED, Battle, Division


def broken_share(battle: Battle, side: str) -> Fraction:
    """Return the share of a side's men that are shaken or routed."""
    heads = [(each.headcount(battle.catalogue), battle.is_broken(each)) for each in battle.of_side(side)]
    return Fraction(sum(men for men, broken in heads if broken), sum(men for men, _broken in heads))


def _holds(battle: Battle, side: str, sector: str) -> bool:
    reserves = (each for each in battle.line(side, sector, RESERVE) if not each.is_artillery)
    return bool(battle.line(side, sector, FRONT)) or not all(map(battle.is_broken, reserves))


def check_for_defeat(play: Play) -> bool:
    """Mark the sectors that are lost, decide whether a side is beaten, and say whether the fighting is over."""
    battle = play.battle
    sides = [side.key for side in battle.sides]
    for sector in battle.contested:
        for side in sides:
            if not _holds(battle, side, sector):
                battle.armies[side].lost.append(sector)
                play.tell("sector-lost", side=word("side", side), sector=word("sector", sector))
    shares = {side: broken_share(battle, side) for side in sides}
    beaten = []
    for side in sides:
        driven_off = 2 * len(battle.armies[side].lost) > len(battle.sectors)
        if driven_off or 100 * shares[side] > battle.catalogue("share.beaten.percent"):
            beaten.append(side)
            share = Fact(round(100 * shares[side]), SecretTag(side, "workings"))
            play.tell("driven-off" if driven_off else "broken", side=word("side", side), share=share)
    if not beaten and battle.contested:
        return False
    if not beaten:
        play.tell("no-sector")
    is_draw = not beaten or (len(beaten) == 2 and len(set(shares.values())) == 1)
    decide(play, None if is_draw else battle.enemy_of(max(beaten, key=shares.__getitem__)))
    return True


def retreat(play: Play, sides: Collection[str]) -> None:
    for side in dict.fromkeys(sides):
        play.tell("retreats", side=word("side", side))
    decide(play, next((side for side in play.battle.armies if side not in sides), None))


def decide(play: Play, winner: str | None) -> None:
    """Declare the winner, and go on to the pursuit. If there can be none, finish the battle."""
    battle = play.battle
    battle.winner = winner
    battle.stage = "pursuit"
    play.tell_winner(winner)
    if winner is None or pools.pursuit(battle).value <= 0:
        finish(play, pursued=False)


def finish(play: Play, *, pursued: bool) -> None:
    """Count each division's losses, roll the pursuit if there is one, and end the battle."""
    battle = play.battle
    numbers = play.battle.catalogue
    for division in battle.divisions:
        percent = numbers.whole("share.point.percent") * division.morale_lost
        if division.place == ROUTED:
            percent += numbers.whole("share.routed.percent")
        division.lost = division.men * min(100, percent) // 100
    if pursued and pools.pursuit(battle).value > 0:
        _pursue(play)
    for division in battle.divisions:
        if division.lost or division.captured:
            counts = {name: figure(division, "men", getattr(division, name)) for name in ("lost", "morale_lost")}
            taken = figure(division, "men", division.captured) if division.captured else None
            play.tell("toll", division, captured=taken, **counts)
    battle.stage = "over"


def _pursue(play: Play) -> None:
    battle = play.battle
    numbers = play.battle.catalogue
    assert battle.winner
    dice = pools.pursuit(battle)
    beaten = battle.of_side(battle.enemy_of(battle.winner))
    [roll] = play.dice.roll([Throw(battle.winner, "pursuit", pools.D6, dice.value)])
    prisoners = roll.value * numbers.whole("count.pip.number")
    if battle.rain:
        prisoners = int(prisoners * numbers("rain.prisoners.amount") / 100)
    quarry = list(filter(battle.is_broken, beaten)) or beaten
    heads = sum(each.headcount(numbers) for each in quarry)

    def share(division: Division) -> int:
        most = division.men * numbers.whole("share.prisoners.percent") // 100
        return min(prisoners * division.men // heads, most, division.men - division.lost)

    for division in quarry:
        division.captured = share(division)
    play.tell(
        "pursuit",
        side=word("side", battle.winner),
        roll=Fact(roll, PUBLIC),
        pool=Fact(dice, SecretTag(battle.winner, "workings")),
        prisoners=public(sum(each.captured * each.headcount(numbers) // each.men for each in quarry)),
    )
