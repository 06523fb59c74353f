"""Turning a creature's stat block into an army that lacks only its size."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from armies.bestiary.index import creatures
from armies.formats import figures
from armies.formats.creatures import traits
from armies.formats.creatures.blocks import CreatureBlock
from armies.formats.creatures.labels import TYPE_LINE
from armies.formats.entries import EntryMatcher
from armies.formats.labels import LABELS
from armies.formats.normalize import fold, outside_brackets, stem
from armies.formats.reading import ParsedArmy, PastedCreature
from rulesets.core.text import Text, phrase
from rulesets.kingdom.army import ratings
from rulesets.kingdom.bestiary.creature import Creature
from rulesets.kingdom.bestiary.soldiers import of_creature
from rulesets.kingdom.tables import HIT_DICE

_WAYS = {"vol": "fly", "nage": "swim", "escalade": "climb", "creusement": "burrow"}
_SPEED = re.compile(r"(?:^|[,;] ?)(?:([a-z]{3,12}):? )?(\d{1,4}(?:[.,]\d\d?)?) ?(m\b|metres?|c\b|cases?|sq|squares?)?")
_FEET_IN = {"m": 10 / 3, "c": 5, "s": 5}
_SPELL_LEVEL = re.compile(r"(?:^|\s)(?:([1-9])(?:st|nd|rd|th|er|e|eme)\b|(?:niveau|level) ([1-9])\b)|\n([1-9]) ?[(:-]")
_TRAIT_FIELDS = ("senses", "aura", "healing", "defenses", "weaknesses", "attacks", "qualities")


def parse_creature(block: CreatureBlock, matcher: EntryMatcher) -> ParsedArmy:
    army = ParsedArmy(block.place)
    army.ask("size", block.place, phrase("This is one creature’s stat block. How many are in the army?"))
    name, heads = _name_and_count(block.first("name"))
    written = _written_traits(block)
    immunities = {traits.trait_of(item): item for item in traits.items_in(block.first("immune"), at_and=True)}
    kind, subtypes, alignment = _identity(block)
    creature = Creature(
        name=name,
        cr=_rating(block),
        hit_die=_hit_die(block, army),
        type=kind,
        alignment=alignment,
        subtypes=subtypes,
        speed=_speeds(block.first("speed")),
        ranged=bool(re.search(r"[+-]\d|\dd\d", fold(block.first("ranged")))),
        spell_level=_spell_level(block),
        sr=(figures.whole_number(block.first("sr")) or (0, ""))[0],
        dr=re.split("[;,]", block.first("dr"))[0],
        immune=tuple(filter(None, immunities)),
        mindless=_is_mindless(block),
        traits=tuple(written),
    )
    soldiers = of_creature(creature)
    plural = _plural(name)
    stated = {
        "name": name,
        "creature": plural.lower(),
        "cr": creature.cr,
        "hit_die": creature.hit_die,
        "creature_type": kind,
        "alignment": alignment,
        "speed": min(soldiers.army.speed, 99),
        "ranged": creature.ranged,
        "abilities": list(soldiers.army.abilities),
    }
    army.stated |= {field: value for field, value in stated.items() if value or (field == "speed" and creature.speed)}
    for slug in soldiers.to_choose:
        matcher.read(army, "ability", written[slug.replace("-", " ")], block.place)
    for field in ("name", "cr", "hit_die"):
        if field not in army.stated:
            army.ask(field, block.place, phrase("This is not stated, and is needed: {what}.", what=LABELS[field]))
    army.creature = PastedCreature(plural, heads, tuple(_unused(soldiers.unused, written, immunities, block)))
    return army


def _name_and_count(title: str) -> tuple[str, int | None]:
    """Split a title such as "Ogres (50)", as an adventure writes it."""
    title = " ".join(title.split()).strip(" '\"*:;")
    counted = re.fullmatch(r"(.+?) (?:\((\d{1,4})\)|[x×] ?(\d{1,4}))", title[:200])
    return (counted[1], int(counted[2] or counted[3])) if counted else (title, None)


@cache
def _plurals() -> dict[frozenset[str], str]:
    names = ((each.name_fr, each.plural_fr) for each in creatures().values())
    english = ((each.name, each.plural) for each in creatures().values())
    return {frozenset(stem(one).split()): many for one, many in (*names, *english) if one and many}


def _plural(name: str) -> str:
    """Return what the bestiary calls many of this creature, or else the name as it is."""
    return _plurals().get(frozenset(stem(name).split()), name)


def _rating(block: CreatureBlock) -> str:
    # A mythic rank follows a slash.
    taken = figures.rating(re.sub(r"/(?!\d)", " ", block.first("cr")))
    return taken[0] if taken and ratings.rung(taken[0]) <= ratings.HIGHEST_CR else ""


def _hit_die(block: CreatureBlock, army: ParsedArmy) -> int:
    """Return the die of which the creature has most, or 0 if it has none that an army can have."""
    dice: Counter[int] = Counter()
    for text in (block.first("hd"), block.first("hp")):
        if not dice:
            for count, die in re.findall(r"(?<![a-z\d])(\d{0,3}) ?d(\d\d?)\b", fold(text[:200])):
                dice[int(die)] += int(count or 1)
    die = max(dice, key=lambda each: (dice[each], each), default=0)
    if len(dice) > 1 and die in HIT_DICE:
        army.remark(block.place, phrase("It has hit dice of several kinds. The commonest counts: d{die}.", die=die))
    return die if die in HIT_DICE else 0


def _identity(block: CreatureBlock) -> tuple[str, tuple[str, ...], str]:
    """Return the creature's type, its subtypes and its alignment, from its line for them or from their own labels."""
    line = block.first("type_line") or block.first("type")
    kind = line.partition("(")[0]
    alignment = block.first("alignment")
    if found := TYPE_LINE.match(fold(line)):
        kind = found["type"] or found["type_fr"]
        alignment = found["alignment"] or found["after"] or found["alignment_fr"] or alignment
    listed = ", ".join([*re.findall(r"\(([^()]*)\)", line), block.first("subtypes").strip("()[]")])
    return (
        figures.CHOICES["creature_type"].get(stem(kind), ""),
        tuple(map(traits.in_english, traits.items_in(listed))),
        figures.CHOICES["alignment"].get(stem(alignment), ""),
    )


def _speeds(text: str) -> dict[str, int]:
    """Return feet a round for each way of moving, from feet, metres or squares."""
    speeds: dict[str, int] = {}
    for way, number, unit in _SPEED.findall(outside_brackets(fold(text[:500])).lstrip(", ")):
        feet = float(number.replace(",", ".")) * _FEET_IN.get(unit[:1], 1)
        speeds.setdefault("land" if way in ("", "walk", "base") else _WAYS.get(way, way), round(feet))
    return {way: feet for way, feet in speeds.items() if way in ("land", *_WAYS.values())}


def _spell_level(block: CreatureBlock) -> int:
    """Return the highest level in the lists of spells. The caster level, in brackets, is not one."""
    lines = [outside_brackets(fold(line)) for text in block.values.get("spells", ()) for line in text.split("\n")]
    text = re.sub(r"\b(?:cl|nls|caster level) \d+\w*", "", "\n".join(lines))
    return max((int("".join(found)) for found in _SPELL_LEVEL.findall(text)), default=0)


def _is_mindless(block: CreatureBlock) -> bool:
    listed = block.first("scores").strip("[]").split(",")
    intelligence = block.first("int") or (listed[3] if len(listed) == 6 else "")
    return bool(re.match(r"[ '\"]*(?:-(?!\d)|none|null)", fold(intelligence)))


def _written_traits(block: CreatureBlock) -> dict[str, str]:
    """Return each trait in the bestiary's terms, with the words that the stat block has for it."""
    # Regeneration follows the hit dice.
    items = [item for field in ("hp", "hd") for item in list(traits.items_in(block.first(field)))[1:]]
    items += [item for field in _TRAIT_FIELDS for item in traits.items_in(block.first(field))]
    items += [rider for field in ("melee", "ranged") for rider in traits.riders_of(block.first(field))]
    items += block.values.get("special", [])
    found: dict[str, tuple[str, str]] = {}
    for item in items[: 2 * traits.MOST_TRAITS]:
        if trait := traits.trait_of(item):
            found.setdefault(trait.rstrip("+0123456789 "), (trait, item))
    return dict(found.values())


def _unused(
    unused: tuple[str, ...], written: dict[str, str], immunities: dict[str, str], block: CreatureBlock
) -> Iterator[Text]:
    """Yield the traits that have no effect, in the stat block's own words."""
    for trait in unused:
        if trait in written:
            yield re.sub(r" ?\(.*", "", written[trait])[:80]
        elif trait.startswith("DR "):
            yield phrase("DR {amount}", amount=trait.removeprefix("DR ")[:80])
        else:
            yield phrase("immunity ({what})", what=immunities.get(trait.removeprefix("immune to "), trait)[:80])
    if resisted := block.first("resist"):
        yield phrase("resistance ({what})", what=resisted[:80])
    if harmful := block.first("vulnerable"):
        yield phrase("vulnerability ({what})", what=harmful[:80])
