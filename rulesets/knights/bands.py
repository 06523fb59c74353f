"""Who rides with whom: going alone, rallying others, and what becomes of the followers."""

from fractions import Fraction

from msgspec.structs import astuple, replace

from rulesets.core.modifiers import Modifier
from rulesets.core.play import public
from rulesets.core.visibility import PUBLIC
from rulesets.knights.rolls import Play, Rolling, passed, word
from rulesets.knights.sheets import half_up
from rulesets.knights.state import Band, Battle, Knight, Losses, Officer

GLORY_A_POINT = 1000


def event_modifier(battle: Battle, band: Band) -> Modifier:
    return Modifier(f"event:{band.event}", battle.number(f"event.{band.event}.modifier") if band.event else 0, PUBLIC)


def leaders_roll(play: Play, band: Band, *modifiers: Modifier, purpose: str = "battle") -> Rolling[str]:
    leader = play.battle.leader(band)
    return (yield from play.command(band.leader, leader, band.key, f"force:{band.key}", *modifiers, purpose=purpose))


def go_alone(play: Play, knight: Knight) -> None:
    """Take a knight out of his unit, into a band of his own. A skirmish has no units, so nothing happens there."""
    battle = play.battle
    band = play.battle.band_of(knight)
    if band.lone or battle.is_skirmish:
        return
    alone = replace(band, key=f"unit-{len(battle.bands) + 1}", leader=Officer(knight=knight.key), lone=True)
    alone.followers = 0
    alone.losses = Losses()
    alone.joining = 0
    battle.bands.append(alone)
    knight.home = band.key
    knight.band = alone.key
    play.tell("alone", knight)


def find_unit(play: Play, knight: Knight) -> Rolling[None]:
    if passed((yield from play.test(knight, knight, play.skill(knight, "battle"), "battle"))):
        knight.band = knight.home
        knight.home = ""
        play.tell("rejoins", knight)


def rally(play: Play, knight: Knight) -> Rolling[None]:
    """Roll a knight's attempt to rally followers. A fumble loses him his unit to another leader."""
    battle = play.battle
    band = play.battle.band_of(knight)
    confusion, _rolls = yield from play.d6(knight.key, "number", "confusion")
    fame = Modifier("fame", half_up(Fraction(knight.sheet.glory, GLORY_A_POINT)), PUBLIC)
    skill = play.skill(knight, "battle", fame, Modifier("dice:confusion", -confusion, PUBLIC))
    grade = yield from play.test(knight, knight, skill, "battle")
    if passed(grade):
        number, rolls = yield from play.d6(knight.key, "number", f"rally-{grade}")
        play.tell(f"rallies-{grade}", knight, number=public(number), rolls=rolls)
        if grade == "critical":
            band.followers += number
            band.lone = False
        else:
            band.joining += number
            band.joins_in = battle.round + 1
    elif grade == "fumble" and not band.lone:
        score, _rolls = yield from play.d6(knight.key, "number", "leader")
        band.leader = Officer(battle=score)
        play.tell("deposed", knight)


def gather(play: Play, band: Band) -> None:
    """Bring in the followers who were rallied, at the start of a round.

    A lone knight leads them from the round after.
    """
    if band.lone and band.followers:
        band.lone = False
    if band.joining and band.joins_in <= play.battle.round:
        play.tell("arrive", unit=word(f"force:{band.key}"), number=public(band.joining))
        band.followers += band.joining
        band.joining = 0


def toll(battle: Battle, grade: str, number: int) -> Losses:
    """Return the losses among `number` men, for this grade of their leader's roll."""

    def share(column: str) -> Fraction:
        return Fraction(number * battle.number(f"fate.{grade}.{column}"), 100)

    killed = half_up(share("killed"))
    wounded = min(number - killed, half_up(share("wounded")))
    return Losses(killed, wounded, min(number - killed - wounded, half_up(share("captured"))), int(share("captives")))


def tell_toll(play: Play, kind: str, whose: str, number: int, losses: Losses) -> None:
    counts = {name: public(getattr(losses, name)) for name in ("killed", "wounded", "captured")}
    play.tell(
        kind,
        unit=word(whose),
        number=public(number),
        **counts,
        captives=public(losses.captives) if losses.captives else None,
    )


def followers_fate(play: Play, band: Band) -> Rolling[None]:
    """Roll for a unit's followers at the end of a round, and take off their losses."""
    helped = [play.bonus("helped")] if band.helped else []
    grade = yield from leaders_roll(play, band, event_modifier(play.battle, band), *helped, purpose="fate")
    losses = toll(play.battle, grade, band.followers)
    tell_toll(play, "toll", f"force:{band.key}", band.followers, losses)
    band.followers -= losses.killed + losses.wounded + losses.captured
    band.losses = Losses(*map(sum, zip(astuple(band.losses), astuple(losses), strict=True)))
