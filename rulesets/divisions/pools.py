"""How many dice a side rolls: in a sector, and in a pursuit."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import floor

from rulesets.core.dice import Throw
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.visibility import SecretTag
from rulesets.divisions.state import FRONT, RESERVE, Battle, Division

D6 = 6


def quality(battle: Battle, front: Sequence[Division]) -> int:
    """Return the dice for a front's experience, fatigue and shock, averaged by men, with halves away from 0."""
    numbers = battle.catalogue

    def dice(division: Division) -> int:
        tired = numbers.whole(f"level.{division.level(numbers)}.dice")
        shaken = numbers.whole("pool.shaken.dice") if division.is_shaken(numbers) else 0
        return numbers.whole(f"experience.{division.experience}.dice") + tired + shaken

    mean = Fraction(sum(dice(each) * each.men for each in front), sum(each.men for each in front))
    return floor(abs(mean) + Fraction(1, 2)) * (1 if mean > 0 else -1)


def _strain(battle: Battle, side: str) -> str | None:
    """Return the row of the penalty for engaging more divisions than the side's chief can handle, if any."""
    ranks = (FRONT, RESERVE) if battle.catalogue("rule.reserves-count.on") else (FRONT,)
    engaged = sum(each.place.endswith(ranks) for each in battle.of_side(side))
    strategy = battle.armies[side].strategy
    if 100 * engaged > strategy * battle.catalogue("share.overstretched.percent") and engaged > strategy:
        return "overstretched"
    return "stretched" if engaged > strategy else None


def _parts(battle: Battle, side: str, sector: str) -> Iterator[tuple[str, int]]:
    numbers = battle.catalogue
    army = battle.armies[side]
    front = battle.line(side, sector, FRONT)

    def row(table: str, name: str) -> tuple[str, int]:
        return f"{table}:{name}", numbers.whole(f"{table}.{name}.dice")

    yield row("pool", "base")
    yield "quality", quality(battle, front)
    ours, theirs = (
        sum(each.fit(numbers) for each in battle.line(whose, sector, FRONT)) for whose in (side, battle.enemy_of(side))
    )
    if ours > theirs and (edge := numbers.row_from("numbers", "ratio", ours / max(1, theirs))):
        yield row("numbers", edge)
    has_horse = any(each.kind == "cavalry" and not each.is_shaken(numbers) for each in front)
    if has_horse and any(each.kind != "cavalry" for each in front):
        yield row("pool", "combined")
    guns = sum(each.is_artillery for each in battle.line(side, sector, RESERVE))
    yield "pool:artillery", min(guns * numbers.whole("pool.artillery.dice"), numbers.whole("pool.most-artillery.dice"))
    yield "general", max((general.bonus for general in army.generals if general.sector == sector), default=0)
    if battle.defender == side:
        yield row("ground", battle.ground.get(sector, "open"))
    yield "idea", army.ideas.get(sector, 0)
    if strain := _strain(battle, side):
        yield row("pool", strain)


def pool(battle: Battle, side: str, sector: str) -> Total:
    """Return the dice that a side rolls in a sector, which are never fewer than one."""
    tag = SecretTag(side, "workings")
    parts = [Modifier(source, dice, tag) for source, dice in _parts(battle, side, sector) if dice]
    short = 1 - Total(tuple(parts)).value
    if short > 0:
        parts.append(Modifier("least", short, tag))
    return Total(tuple(parts))


def throws(battle: Battle) -> list[Throw]:
    return [
        Throw(side.key, sector, D6, pool(battle, side.key, sector).value)
        for sector in battle.contested
        for side in battle.sides
    ]


def pursuit(battle: Battle) -> Total:
    """Return the winner's dice of pursuit. Men are counted as they stood, since the losses are not yet known."""
    assert battle.winner
    numbers = battle.catalogue
    tag = SecretTag(battle.winner, "workings")

    def dice(side: str) -> int:
        horse = (each for each in battle.of_side(side) if each.kind == "cavalry" and not battle.is_broken(each))
        return sum(each.fit(numbers) for each in horse) // numbers.whole("count.troopers.number")

    ours, theirs = dice(battle.winner), dice(battle.enemy_of(battle.winner))
    parts = [Modifier("pursuers", ours, tag)]
    if theirs:
        parts.append(Modifier("rearguard", -theirs, tag))
    return Total(tuple(parts))
