"""A skirmish, as one viewer may see it."""

from itertools import takewhile

from msgspec import Struct

from rulesets.core.health import condition
from rulesets.core.hexes import Hex, HexGrid
from rulesets.core.interface import Vitals
from rulesets.core.sides import Side
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import WORKINGS, SecretTag, Viewer
from rulesets.skirmish import glossary, marching, sight
from rulesets.skirmish.plans import Plan, Rehearsal, plan
from rulesets.skirmish.state import Battle, Character, CharacterSheet


class Token(Struct, frozen=True):
    key: str
    side: Side
    vitals: Vitals
    at: Hex
    facing: int
    facing_words: Text
    is_down: bool
    is_active: bool
    initiative: int | None
    control: tuple[Hex, ...]
    sheet: CharacterSheet | None
    """The character's sheet, or None where the viewer may not know its figures."""
    weapons: tuple[Text, ...]


class BattleView(Struct, frozen=True):
    stage: str
    grid: HexGrid
    blocked: tuple[Hex, ...]
    narrow: bool
    tokens: tuple[Token, ...]
    """The characters that the viewer sees, in order of initiative."""
    headline: Text
    left: Text
    """The movement points and attacks that are left in this turn."""
    in_reach: tuple[Hex, ...]
    """Where whoever is acting could move to, as far as the viewer can tell."""
    hint: Text
    """What can be pressed, with the movement and attacks that are left."""
    plan: Plan | None
    winner: Side | None
    is_won: bool


def view(shown: Battle | Rehearsal, viewer: Viewer) -> BattleView:
    battle, command = shown if isinstance(shown, Rehearsal) else (shown, None)
    all_vitals = vitals(battle, viewer)
    sides = {side.key: side for side in battle.sides}
    active = battle.active if battle.stage in ("turn", "opportunity") else None

    def token(character: Character) -> Token:
        sheet = character.sheet if viewer.sees(SecretTag(character.key, WORKINGS)) else None
        return Token(
            character.key,
            sides[character.side],
            all_vitals[character.key],
            character.at,
            character.facing,
            glossary.FACINGS[character.facing],
            not character.hp,
            character is active,
            character.initiative if battle.order else None,
            tuple(sorted(sight.zone_of_control(battle, character))),
            sheet,
            tuple(map(glossary.weapon_words, sheet.weapons)) if sheet else (),
        )

    ranked = [battle.by_key(key) for key in battle.order] or battle.characters
    tokens = tuple(token(each) for each in ranked if each.key in all_vitals)
    knows_active = active is not None and viewer.knows(active.key)
    in_reach: tuple[Hex, ...] = ()
    left: Text = ""
    if knows_active and not battle.march:
        in_reach = _in_reach(battle, viewer)
        left = phrase(
            "Movement points: {movement} · Attacks: {attacks}", movement=battle.movement, attacks=battle.attacks
        )
    return BattleView(
        battle.stage,
        battle.grid,
        tuple(sorted(battle.blocked)),
        battle.options.blind_spot == "narrow",
        tokens,
        _headline(battle, active, viewer),
        left,
        in_reach,
        _hint(can_move=bool(in_reach), can_attack=bool(battle.attacks)) if knows_active else "",
        plan(battle, command if knows_active else None, viewer),
        next((each.side for each in tokens if each.side.key == battle.winner), None),
        battle.winner is not None,
    )


def _in_reach(battle: Battle, viewer: Viewer) -> tuple[Hex, ...]:
    seen = battle.without([each.key for each in battle.characters if not viewer.sees(SecretTag(each.key))])
    longest = 1 + battle.movement // battle.options.move_cost
    routes = takewhile(lambda route: len(route) <= longest, marching.routes(seen, seen.active))
    return tuple(route[-1] for route in routes) if longest > 1 else ()


def _hint(*, can_move: bool, can_attack: bool) -> Text:
    if can_move and can_attack:
        return phrase("Press a hex to move there, or an enemy to attack.")
    if can_move:
        return phrase("Press a hex to move there.")
    if can_attack:
        return phrase("Press an enemy to attack.")
    return phrase("No move or attack is left.")


def _headline(battle: Battle, active: Character | None, viewer: Viewer) -> Text:
    if not active:
        return ""
    words = glossary.of_battle(battle, viewer)
    name = words(f"character:{active.key}").name
    if battle.march:
        return phrase(
            "Opportunity attack: {enemy} on {character}",
            enemy=words(f"character:{battle.march.offered[-1]}").name,
            character=name,
        )
    return phrase("Turn: {character}", character=name)


def vitals(battle: Battle, viewer: Viewer) -> dict[str, Vitals]:
    sides = {side.key: side for side in battle.sides}

    def vitals_of(character: Character) -> Vitals:
        side = sides[character.side]
        hp = character.hp
        hp_max = character.sheet.hp_max
        words, percent = condition(hp, hp_max) if hp else (phrase("down"), 0)
        if viewer.sees(SecretTag(character.key, "hp")):
            return Vitals(character.name, side.name, side.color, words, 100 * hp // hp_max, (hp, hp_max), not hp)
        return Vitals(character.name, side.name, side.color, words, percent, has_fallen=not hp)

    return {each.key: vitals_of(each) for each in battle.characters if viewer.sees(SecretTag(each.key))}
