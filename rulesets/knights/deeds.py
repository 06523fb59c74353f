"""What each deed does. `carry_out` is one knight's part in a step."""

from collections.abc import Callable

from msgspec.structs import replace

from rulesets.core.dice import Throw
from rulesets.core.modifiers import Modifier
from rulesets.core.play import public
from rulesets.core.visibility import PUBLIC
from rulesets.knights import bands, combat, routs, wounds
from rulesets.knights.commands import Order
from rulesets.knights.rolls import Play, Rolling, passed, seen, who, word
from rulesets.knights.state import Knight, mustered

MOODS = {"critical": ("exalted", 1), "success": ("inspired", 0), "failure": ("disheartened", -1), "fumble": ("mad", -1)}
"""For each grade of a passion roll, the knight's mood and the change to the passion."""


def call_on_passion(play: Play, knight: Knight, order: Order) -> Rolling[None]:
    score = knight.sheet.passions[order.passion]
    knight.passion = order.passion
    skill = play.skill(knight, f"passion:{order.passion}", base=score)
    mood, change = MOODS[(yield from play.test(knight, knight, skill, "passion"))]
    knight.mood = mood  # type: ignore[assignment]
    knight.inspired_in = order.inspires if change >= 0 else ""
    knight.sheet = replace(
        knight.sheet, passions=knight.sheet.passions | {order.passion: min(99, max(0, score + change))}
    )
    if mood == "mad":
        knight.status = "mad"
    play.tell(mood, knight, skill=word(f"skill:{order.inspires}"), passion=public(order.passion))


def _weapon_modifiers(play: Play, knight: Knight) -> list[Modifier]:
    battle = play.battle
    band = play.battle.band_of(knight)
    if battle.is_skirmish:
        return [Modifier("tactics", battle.tactics["own"], PUBLIC)] if battle.round == 1 else []
    modifiers = [bands.event_modifier(battle, band)]
    if band.freedom == "fumble":
        modifiers.append(play.bonus("surprised"))
    return modifiers


def _fight(play: Play, knight: Knight, *modifiers: Modifier, charges: bool = False) -> Rolling[None]:
    knight.engaged = True
    modifiers = (*_weapon_modifiers(play, knight), *modifiers)
    if not play.battle.is_skirmish:
        knight.result = yield from combat.meet(play, knight, play.rank_and_file(), *modifiers, charges=charges)
    elif knight.foes:
        knight.result = yield from combat.exchange(play, knight, knight.foes[0], *modifiers)
    else:
        knight.foes = [play.rank_and_file()]
        first = play.battle.round == 1
        knight.result = yield from combat.meet(
            play,
            knight,
            knight.foes[0],
            *modifiers,
            charges=first,
            countercharge=Modifier("charge", 0) if first else None,
        )
    _reward_if_beaten(play, knight)


def _engage(play: Play, knight: Knight, _whom: str) -> Rolling[None]:
    yield from _fight(play, knight, charges=play.battle.band_of(knight).freedom == "critical")


def _help(play: Play, knight: Knight, unit: str) -> Rolling[None]:
    next(band for band in play.battle.bands if band.key == unit).helped = True
    yield from _fight(play, knight, charges=True)


def _seek(play: Play, knight: Knight, _whom: str) -> Rolling[None]:
    """Roll a special event: an ordinary fight with a modifier, or a long fight for a prize."""
    battle = play.battle
    enemy = play.battle.opposition
    [roll] = yield [Throw(knight.key, "special")]
    row = battle.row_up_to("special", roll.value)
    play.tell("finds", knight, what=word(f"special:{row}"), roll=seen(roll))
    guards = [enemy.guard] * enemy.guards
    foes_by_prize = {
        "hero": [enemy.champion],
        "banner": guards or [enemy.guard],
        "commander": [*guards, enemy.commander],
    }
    foes = foes_by_prize.get(row)
    if not foes:
        yield from _fight(play, knight, Modifier(f"special:{row}", battle.number(f"special.{row}.weapon"), PUBLIC))
        return
    knight.foes = [mustered(key, battle.catalogue.foes[key]) for key in foes]
    knight.prize = row
    knight.engaged = True
    knight.result = "long-fight"


def _fight_on(play: Play, knight: Knight, _whom: str) -> Rolling[None]:
    special = Modifier(f"special:{knight.prize}", play.battle.number(f"special.{knight.prize}.weapon"), PUBLIC)
    yield from combat.exchange(play, knight, knight.foes[0], *_weapon_modifiers(play, knight), special)
    _reward_if_beaten(play, knight)


def _reward_if_beaten(play: Play, knight: Knight) -> None:
    """Give a knight the Glory for a foe who is beaten, and his prize if that foe was the last."""
    if knight.foes and not knight.foes[0].can_fight:
        foe = knight.foes.pop(0)
        knight.feats += foe.sheet.glory
        play.tell("beats", knight, who=who(foe), glory=public(foe.sheet.glory))
        if knight.prize and not knight.foes:
            play.battle.band_of(knight).next_event = bonus = play.battle.number(f"special.{knight.prize}.next")
            play.tell("wins-prize", knight, what=word(f"special:{knight.prize}"), bonus=public(bonus))


def _flee(play: Play, knight: Knight, _whom: str) -> Rolling[None]:
    away = yield from combat.flee(play, knight, knight.foes[0] if knight.foes else play.rank_and_file())
    knight.engaged = not away
    knight.result = "disengaged" if away else "failure"
    if away:
        bands.go_alone(play, knight)
        knight.foes = []
        if play.battle.is_skirmish:
            knight.status = "gone"


def _catch_horse(play: Play, knight: Knight, _whom: str) -> Rolling[None]:
    if passed((yield from play.test(knight, knight, play.skill(knight, "horsemanship")))):
        knight.mounted = True
        play.tell("remounts", knight)


def _loot(play: Play, knight: Knight, _whom: str) -> Rolling[None]:
    pounds, rolls = yield from play.d6(knight.key, "number", "loot")
    knight.pounds += pounds
    play.tell("loots", knight, pounds=public(pounds), rolls=rolls)


ROLLED_DEEDS: dict[str, Callable[[Play, Knight, str], Rolling[None]]] = {
    "engage": _engage,
    "fight": lambda play, knight, _whom: _fight(play, knight),
    "help": _help,
    "seek": _seek,
    "fight-on": _fight_on,
    "flee": _flee,
    "aid": lambda play, knight, whom: wounds.first_aid(play, knight, play.battle.knight(whom)),
    "rally": lambda play, knight, _whom: bands.rally(play, knight),
    "find-unit": lambda play, knight, _whom: bands.find_unit(play, knight),
    "catch-horse": _catch_horse,
    "loot": _loot,
    "escape": lambda play, knight, _whom: routs.leave(play, knight),
    "run": lambda play, knight, _whom: routs.leave(play, knight, play.bonus("running")),
    "stand": lambda play, knight, _whom: routs.stand(play, knight),
    "pursuit": lambda play, knight, _whom: routs.pursue(play, knight),
    "chase": lambda play, knight, _whom: routs.chase(play, knight),
}


def _deed_without_dice(play: Play, knight: Knight, deed: str, whom: str) -> None:
    match deed:
        case "withdraw" | "stay-back":
            knight.at_rear = True
        case "return":
            knight.at_rear = False
        case "rescue":
            knight.at_rear = play.battle.knight(whom).at_rear = True
        case "rearm":
            knight.weapon = ""
            knight.has_lance = bool(knight.sheet.lance)
        case "armor":
            knight.armor = whom
        case "break-off":
            knight.foes = []
        case "hold":
            knight.status = "gone"
        case "surrender":
            captor = knight.foes[0] if knight.foes else play.rank_and_file()
            knight.status = "ransomed" if captor.sheet.kind == "knight" else "prisoner"
            knight.result = "failure"
            play.tell(knight.status, knight, ransom=public(knight.sheet.ransom))


def carry_out(play: Play, knight: Knight, deed: str) -> Rolling[None]:
    """Play one knight's deed in the present step."""
    name, _colon, whom = deed.partition(":")
    if play.battle.stage in ("charge", "choice"):
        knight.engaged = False
        knight.result = "rear" if knight.at_rear or name == "stay-back" else "disengaged"
    if name not in ("fight", "fight-on"):
        play.tell("does", knight, deed=word(f"deed:{deed}"))
    if name in ROLLED_DEEDS:
        yield from ROLLED_DEEDS[name](play, knight, whom)
    else:
        _deed_without_dice(play, knight, name, whom)


def charge(play: Play, knight: Knight, ours: Modifier, theirs: Modifier) -> Rolling[None]:
    knight.engaged = True
    knight.result = yield from combat.meet(play, knight, play.rank_and_file(), ours, charges=True, countercharge=theirs)
