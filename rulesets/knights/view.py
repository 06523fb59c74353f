"""A battle of knights, as one viewer may see it."""

from collections.abc import Iterator

from msgspec import Struct

from rulesets.core.dice import Dice
from rulesets.core.events import narrate
from rulesets.core.health import condition
from rulesets.core.interface import Vitals
from rulesets.core.modifiers import Glossary
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase, signed
from rulesets.core.visibility import WORKINGS, SecretTag, Viewer
from rulesets.knights import ending, glossary
from rulesets.knights.rolls import Play
from rulesets.knights.sheets import SKILLS
from rulesets.knights.state import Band, Battle, Knight, Losses
from rulesets.knights.tables import GRADES, RESULTS
from rulesets.knights.wordings import WORDINGS


class Card(Struct, frozen=True):
    key: str
    vitals: Vitals
    status: str
    swoons_under: int
    states: tuple[Text, ...]
    skills: tuple[tuple[Text, int], ...]
    results: tuple[Text, ...]
    foe: Text
    """The foe whom the knight faces, in a fight that goes on."""
    glory: tuple[Text, ...]
    """The Glory that he earned and its working, once the battle is over."""
    pounds: int
    """His plunder so far, in pounds."""


class BandView(Struct, frozen=True):
    key: str
    name: Text
    facts: tuple[Text, ...]
    cards: tuple[Card, ...]


class BattleView(Struct, frozen=True):
    stage: str
    round: int
    rounds: int
    is_skirmish: bool
    sides: tuple[Side, ...]
    fighters: tuple[int, ...]
    """The size of each army. The enemy's is left out for players."""
    facts: tuple[Text, ...]
    bands: tuple[BandView, ...]
    winner: Side | None
    is_won: bool


def view(battle: Battle, viewer: Viewer) -> BattleView:
    words = glossary.Glossary(battle, viewer)
    all_vitals = vitals(battle, viewer)
    shown_armies = battle.armies if viewer.gm else battle.armies[:1]
    bands = (
        BandView(
            band.key,
            words(f"force:{band.key}").name,
            tuple(_band_facts(battle, band, words)),
            tuple(
                _card(battle, each, all_vitals[each.key], words, viewer)
                for each in battle.knights
                if each.band == band.key and each.key in all_vitals
            ),
        )
        for band in battle.bands
    )
    return BattleView(
        battle.stage,
        battle.round,
        max(battle.rounds, battle.round),
        battle.is_skirmish,
        battle.sides,
        tuple(army.fighters for army in shown_armies),
        tuple(_facts(battle, words)),
        tuple(band_view for band_view in bands if band_view.cards),
        next((side for side in battle.sides if side.key == battle.winner), None),
        battle.winner is not None,
    )


def _losses(losses: Losses) -> Text:
    return phrase(
        "killed {killed}, wounded {wounded}, captured {captured}",
        killed=losses.killed,
        wounded=losses.wounded,
        captured=losses.captured,
    )


def _facts(battle: Battle, words: Glossary) -> Iterator[Text]:
    yield words(f"size:{battle.size}").name
    if battle.stage == "over":
        yield phrase("The army’s losses: {losses}", losses=_losses(battle.losses))
        return
    yield phrase("Their foes: {foe}", foe=words(f"foe:{battle.opposition.ranks}").name)
    for whose, orders in (("own", battle.own_order), ("enemy", battle.enemy_order)):
        yield from (words(f"outcome:{whose}-{order}").name for order in ("retreated", "routed") if order in orders)


def _band_facts(battle: Battle, band: Band, words: Glossary) -> Iterator[Text]:
    if battle.is_skirmish:
        return
    yield phrase("on their own") if band.lone else phrase("Followers: {number}", number=band.followers)
    if band.losses.killed or band.losses.wounded or band.losses.captured:
        yield _losses(band.losses)
    if band.losses.captives:
        yield phrase("captives taken: {number}", number=band.losses.captives)
    if band.cut_off != "steady" and battle.in_the_field(band):
        yield words("bonus:rout" if band.cut_off == "routed" else "bonus:retreat").name
    if band.event:
        yield phrase(
            "{entry} ({value})",
            entry=words(f"event:{band.event}").name,
            value=signed(battle.number(f"event.{band.event}.modifier")),
        )
    if battle.stage == "choice" and band.event and band.freedom in GRADES:
        yield phrase("Battle roll: {grade}", grade=GRADES[band.freedom])


def _states(knight: Knight, viewer: Viewer) -> Iterator[Text]:
    if knight.status == "fighting":
        if knight.at_rear:
            yield phrase("at the rear")
        else:
            yield phrase("engaged") if knight.engaged else phrase("disengaged")
    yield phrase("mounted") if knight.mounted else phrase("on foot")
    states = (
        (knight.mounted and not knight.has_lance, phrase("no lance")),
        (knight.weapon, phrase("weapon lost")),
        (knight.inspired_in, phrase("inspired in {skill}", skill=SKILLS.get(knight.inspired_in, ""))),
        (knight.hp < 0 and viewer.sees(SecretTag(knight.key, "hp")), phrase("{hp} hp", hp=knight.hp)),
        (knight.mood == "disheartened", phrase("disheartened")),
        (knight.daunted, phrase("will fight no more")),
        (knight.chirurgery, phrase("needs chirurgery")),
    )
    yield from (words for holds, words in states if holds)


def _card(battle: Battle, knight: Knight, health: Vitals, words: Glossary, viewer: Viewer) -> Card:
    knows = viewer.sees(SecretTag(knight.key, WORKINGS))
    return Card(
        knight.key,
        health,
        knight.status,
        knight.sheet.swoons_under if health.points else 0,
        tuple(_states(knight, viewer)),
        tuple((SKILLS[name], getattr(knight.sheet, name)) for name in ("weapon", "lance", "battle")) if knows else (),
        tuple(RESULTS[each] for each in knight.results),
        _foe(knight, words, viewer),
        _glory(battle, knight, words, viewer) if battle.stage == "over" else (),
        knight.pounds,
    )


def _foe(knight: Knight, words: Glossary, viewer: Viewer) -> Text:
    if not knight.foes:
        return ""
    foe = knight.foes[0]
    health = f"{foe.hp}/{foe.sheet.hp_max}" if viewer.gm else condition(foe.hp, foe.sheet.hp_max)[0]
    facing = phrase("Facing {foe} ({health}).", foe=words(f"foe:{foe.key}").name, health=health)
    if len(knight.foes) == 1:
        return facing
    return phrase("{facing} Still to come: {number}.", facing=facing, number=len(knight.foes) - 1)


def _glory(battle: Battle, knight: Knight, words: Glossary, viewer: Viewer) -> tuple[Text, ...]:
    """Word a knight's Glory and its working, as the log does."""
    play = Play(battle, Dice())
    ending.tell_glory(play, knight)
    return tuple(
        text for line in narrate(play.events, WORDINGS, words, viewer) for text in (line.headline, *line.details)
    )


def vitals(battle: Battle, viewer: Viewer) -> dict[str, Vitals]:
    side = battle.sides[0]

    def vitals_of(knight: Knight) -> Vitals:
        hp = max(0, knight.hp)
        hp_max = knight.sheet.hp_max
        words, percent = condition(hp, hp_max)
        if has_fallen := knight.status != "fighting":
            words = glossary.STATUSES[knight.status]
        if viewer.sees(SecretTag(knight.key, "hp")):
            return Vitals(knight.name, side.name, side.color, words, 100 * hp // hp_max, (hp, hp_max), has_fallen)
        return Vitals(knight.name, side.name, side.color, words, percent, has_fallen=has_fallen)

    return {each.key: vitals_of(each) for each in battle.knights if viewer.sees(SecretTag(each.key))}
