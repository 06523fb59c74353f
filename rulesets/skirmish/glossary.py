"""The words of a skirmish."""

from rulesets.core.events import UNSEEN_BY_NOUN, Wording
from rulesets.core.modifiers import Glossary, Term
from rulesets.core.play import ENDINGS
from rulesets.core.text import Text, phrase
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.skirmish.state import Battle, Weapon

FACINGS: tuple[Text, ...] = (
    phrase("east"),
    phrase("southeast"),
    phrase("southwest"),
    phrase("west"),
    phrase("northwest"),
    phrase("northeast"),
)
ARCS: dict[str, Term] = {
    "vision": Term(phrase("field of vision")),
    "left": Term(phrase("left periphery"), phrase("An attack from there is harder to dodge or block.")),
    "right": Term(phrase("right periphery"), phrase("An attack from there is harder to dodge or block.")),
    "blind": Term(phrase("blind spot"), phrase("An attack from there cannot be dodged or blocked.")),
}
DEFENSES: dict[str, Text] = {"dodge": phrase("Dodge"), "block": phrase("Block")}
PURPOSES: dict[str, Text] = {
    "initiative": phrase("initiative"),
    "attack": phrase("attack"),
    "defense": phrase("Dodge or Block"),
    "damage": phrase("damage"),
}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "initiative": (phrase("Initiative"), ("initiative",)),
    "attack": (phrase("Attacks"), ("attack",)),
    "defense": (phrase("Defenses"), ("defense",)),
    "damage": (phrase("Damage dice"), ("damage",)),
}

_BLOW = (
    (
        phrase("{weapon}, from the {arc}: rolled {roll}, against Attack {score}."),
        phrase("{weapon}, from the {arc}: rolled {roll}."),
    ),
    (
        phrase("Defense: rolled {parry}, against {defense}."),
        phrase("Defense: rolled {parry}."),
        phrase("Defense: {defense}, so no roll."),
    ),
    phrase("That is: {defense_parts}."),
    (
        phrase("Damage: {rolls} {bonus}, less armor {armor}."),
        phrase("Damage: {rolls} {bonus}."),
        phrase("Armor stopped up to {armor}."),
    ),
    phrase("{enemy}: {left} hp left."),
)
WORDINGS = ENDINGS | {
    "initiative": Wording(phrase("{character}: initiative {total}."), (phrase("Rolled {roll} {bonus}."),)),
    "moves": Wording(
        phrase("{character} moved from {start} to {end}, facing {facing}."), (phrase("Movement points spent: {cost}."),)
    ),
    "runs-into": Wording(phrase("{character} ran into {other} at {hex}, and stopped."), tone="turn"),
    "turns": Wording(phrase("{character} turned to face {facing}.")),
    "waits": Wording(phrase("{character} waited."), tone="quiet"),
    "seizes": Wording(phrase("{character} took an opportunity attack as {enemy} left {hex}."), felt="enemy"),
    "lets-pass": Wording(phrase("{character} let {enemy} pass."), tone="quiet"),
    "misses": Wording(phrase("{character} missed {enemy}."), _BLOW, felt="enemy"),
    "defends": Wording(phrase("{character} had {defense} to dodge or block, from the {arc}."), tone="quiet"),
    "dodged": Wording(phrase("{character} attacked {enemy}, who dodged."), _BLOW, felt="enemy"),
    "blocked": Wording(phrase("{character} attacked {enemy}, who blocked."), _BLOW, felt="enemy"),
    "glances": Wording(phrase("{character} hit {enemy}, for no damage."), _BLOW, felt="enemy"),
    "wounds": Wording(
        phrase("{character} hit {enemy}: {damage} damage."),
        _BLOW,
        "hit",
        phrase("{character} wounded {enemy}."),
        felt="enemy",
    ),
    "down": Wording(phrase("{character} went down."), tone="turn"),
    "gm-hp": Wording(phrase("The GM changed the hp of {character} from {before} to {after}."), tone="gm"),
    "gm-places": Wording(phrase("The GM put {character} at {hex}, facing {facing}."), tone="gm"),
    "gm-blocks": Wording(phrase("The GM changed the blocked hexes."), tone="gm"),
    "applied": Wording(phrase("The GM applied the aftermath."), tone="gm"),
}


def weapon_words(weapon: Weapon) -> Text:
    distances: list[Text] = []
    if weapon.reach:
        distances.append(phrase("reach {meters} m", meters=weapon.reach))
    if weapon.range:
        distances.append(phrase("range {meters} m", meters=weapon.range))
    return phrase("{entry} ({value})", entry=weapon.name, value=(weapon.damage, *distances))


def of_battle(battle: Battle, viewer: Viewer) -> Glossary:
    seen = [each for each in battle.characters if viewer.sees(SecretTag(each.key))]
    names = {each.key: each.name for each in seen}
    sides = {side.key: side.name for side in battle.sides if any(each.side == side.key for each in seen)}

    def term(key: str) -> Term:
        match key.partition(":"):
            case "character", _colon, rest:
                return Term(names.get(rest, UNSEEN_BY_NOUN["character"][1]))
            case "side", _colon, rest:
                return Term(sides.get(rest, phrase("an unseen side")))
            case "facing", _colon, rest:
                return Term(FACINGS[int(rest)])
            case "arc", _colon, rest:
                return ARCS[rest]
        return Term(DEFENSES[key])

    return term
