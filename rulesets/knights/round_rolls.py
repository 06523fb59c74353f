"""The rolls that shape a round before anyone chooses: tactics, the charge's order, events and Battle rolls."""

from collections.abc import Iterator
from typing import cast

from rulesets.core.dice import Throw
from rulesets.core.modifiers import Modifier
from rulesets.core.play import public
from rulesets.core.text import signed
from rulesets.core.visibility import PUBLIC
from rulesets.knights import bands, choices
from rulesets.knights.rolls import Play, Rolling, seen, word
from rulesets.knights.state import ENEMY, Band, Battle, Freedom

STARRED = ("3", "2-2-2", "5-5-5", "18")
"""The events that concern a whole battalion, on which a lone knight rolls again."""
STARRED_FALLBACKS = {"3": "4", "2-2-2": "6", "5-5-5": "15", "18": "17"}
"""What a lone knight gets in place of a starred event, if rolling again does not avoid it."""
MOST_EVENT_ROLLS = 20
RETREATS = ("4", "2-2-2")


def _advantages(play: Play, force: str) -> Iterator[Modifier]:
    battle = play.battle
    ours, theirs = (army.fighters for army in battle.armies)
    if force == ENEMY:
        ours, theirs = theirs, ours
    more, fewer = max(ours, theirs), min(ours, theirs)
    if more >= 2 * fewer:
        yield play.bonus("fivefold" if more >= 5 * fewer else "twice", 1 if ours > theirs else -1)
    if battle.homeland:
        yield play.bonus("homeland", 1 if battle.homeland == force else -1)


def tactics(play: Play, force: str) -> Rolling[None]:
    battle = play.battle
    commander = battle.armies[force == ENEMY].commander
    advantages = () if battle.is_skirmish else _advantages(play, force)
    grade = yield from play.command(commander, battle.officer(commander), force, f"commander:{force}", *advantages)
    modifier = battle.number(f"command.{grade}.modifier")
    battle.tactics[force] = modifier
    play.tell(
        "skirmish-plan" if battle.is_skirmish else "tactics",
        side=word(f"force:{force}"),
        modifier=public(signed(modifier)),
    )


def charging(battle: Battle) -> list[int]:
    """List the battalions in which the players ride."""
    return sorted({band.battalion for band in battle.bands_in_the_field})


def lead_charge(play: Play, force: str, battalion: int, orders: dict[tuple[str, int], Modifier]) -> Rolling[None]:
    """Roll a battalion commander's order to charge, and put its modifier in `orders`."""
    battle = play.battle
    officer = battle.armies[force == ENEMY].battalions[battalion]
    plan = Modifier("tactics", battle.tactics[force], PUBLIC)
    grade = yield from play.command(officer, battle.officer(officer), force, f"battalion:{force}", plan)
    orders[force, battalion] = order = Modifier("charge", battle.number(f"command.{grade}.modifier"), PUBLIC)
    play.tell("charge-ordered", side=word(f"force:{force}"), modifier=public(signed(order.amount)))


def _row(faces: list[int], total: int, *, modified: bool) -> str:
    if not modified and faces in ([2] * 3, [5] * 3):
        return "-".join(map(str, faces))
    return "9-12" if 9 <= total <= 12 else str(total)


def roller(battle: Battle, band: Band) -> str:
    """Return the key of whoever rolls for a band: the knight who leads it, or else the band itself."""
    leader = battle.leader(band)
    return leader.key if leader else band.key


def event(play: Play, band: Band) -> Rolling[None]:
    """Roll a band's melee event for this round."""
    battle = play.battle
    bonus = band.next_event
    for _try in range(MOST_EVENT_ROLLS):
        rolls = yield [Throw(roller(battle, band), "event", 6)] * 3
        faces = [roll.value for roll in rolls]
        total = min(18, max(3, sum(faces) + bonus))
        row = _row(faces, total, modified=bool(bonus))
        # A bonus of 15 always gives 18, so rolling again could never end.
        if not (band.lone and row in STARRED) or 3 + bonus >= 18:
            break
    if band.lone and row in STARRED:
        row = STARRED_FALLBACKS[row]
    band.event = row
    band.event_roll = total
    band.next_event = 0
    modifier = public(signed(bands.event_modifier(battle, band).amount))
    play.tell(
        "event",
        unit=word(f"force:{band.key}"),
        event=word(f"event:{row}"),
        modifier=modifier,
        rolls=seen(rolls),
        bonus=public(signed(bonus)) if bonus else None,
    )


def break_battalions(battle: Battle) -> None:
    """Apply the retreats and routs that the round's events bring. One unit's event can be its whole battalion's."""
    fielded = [band for band in battle.bands_in_the_field if band.freedom != "chase"]
    for band in fielded:
        for orders, retreat in ((battle.own_order, "2-2-2"), (battle.enemy_order, "5-5-5")):
            if band.event == retreat and orders[band.battalion] == "steady":
                orders[band.battalion] = "retreated"
    for battalion in charging(battle):
        _share_events(battle, battalion, [band for band in fielded if band.battalion == battalion])


def _share_events(battle: Battle, battalion: int, its_bands: list[Band]) -> None:
    events = {band.event for band in its_bands}
    if "3" in events:
        battle.own_order[battalion] = "routed"
    elif "18" in events:
        battle.enemy_order[battalion] = "routed"
    for band in its_bands:
        if "3" in events:
            band.freedom = "rout"
        elif "18" in events:
            band.freedom = "pursuit"
        band.retreats = band.event in RETREATS or "2-2-2" in events


def rolling_battle(battle: Battle) -> list[Band]:
    """List the bands that make a Battle roll this round, which are those not in a rout or a pursuit."""
    return [band for band in battle.bands_in_the_field if band.freedom not in ("rout", "pursuit", "chase")]


def risking_followers(battle: Battle) -> list[Band]:
    """List the units whose followers' fate is rolled.

    That is every unit that was in the field this round, even if its knights have fallen or left since.
    """
    if battle.is_skirmish:
        return []
    return [band for band in battle.bands if band.followers and band.fielded and not band.lone]


def battle_roll(play: Play, band: Band) -> Rolling[None]:
    """Make a band's Battle roll, which decides whether its knights are engaged or free."""
    leader = play.battle.leader(band)
    modifiers = [bands.event_modifier(play.battle, band)]
    if band.lone:
        modifiers.append(play.bonus("alone"))
    if band.cut_off != "steady":
        modifiers.append(play.bonus("rout" if band.cut_off == "routed" else "retreat"))
    if leader and leader.got_away:
        leader.got_away = False
        modifiers.append(play.bonus("got-away"))
    band.freedom = cast("Freedom", (yield from bands.leaders_roll(play, band, *modifiers)))
    for knight in play.battle.in_the_field(band):
        knight.engaged = not choices.is_free(play.battle, knight)
    play.tell(f"band-{band.freedom}", unit=word(f"force:{band.key}"))
