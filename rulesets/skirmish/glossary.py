"""The words of a skirmish."""

from rulesets.core.events import UNSEEN_BY_NOUN, Wording
from rulesets.core.modifiers import Glossary, Term
from rulesets.core.play import ENDINGS
from rulesets.core.text import Text
from rulesets.core.text import phrase as _
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.skirmish.state import Battle, Weapon

FACINGS: tuple[Text, ...] = (_("east"), _("southeast"), _("southwest"), _("west"), _("northwest"), _("northeast"))
ARCS: dict[str, Term] = {
    "vision": Term(_("field of vision")),
    "left": Term(_("left periphery"), _("An attack from there is harder to dodge or block.")),
    "right": Term(_("right periphery"), _("An attack from there is harder to dodge or block.")),
    "blind": Term(_("blind spot"), _("An attack from there cannot be dodged or blocked.")),
}
DEFENSES: dict[str, Text] = {"dodge": _("Dodge"), "block": _("Block")}
PURPOSES: dict[str, Text] = {
    "initiative": _("initiative"),
    "attack": _("attack"),
    "defense": _("Dodge or Block"),
    "damage": _("damage"),
}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "initiative": (_("Initiative"), ("initiative",)),
    "attack": (_("Attacks"), ("attack",)),
    "defense": (_("Defenses"), ("defense",)),
    "damage": (_("Damage dice"), ("damage",)),
}

_BLOW = (
    (
        _("{weapon}, from the {arc}: rolled {roll}, against Attack {score}."),
        _("{weapon}, from the {arc}: rolled {roll}."),
    ),
    (
        _("Defense: rolled {parry}, against {defense}."),
        _("Defense: rolled {parry}."),
        _("Defense: {defense}, so no roll."),
    ),
    _("That is: {defense_parts}."),
    (
        _("Damage: {rolls} {bonus}, less armor {armor}."),
        _("Damage: {rolls} {bonus}."),
        _("Armor stopped up to {armor}."),
    ),
    _("{enemy}: {left} hp left."),
)
WORDINGS = ENDINGS | {
    "initiative": Wording(_("{character}: initiative {total}."), (_("Rolled {roll} {bonus}."),)),
    "moves": Wording(
        _("{character} moved from {start} to {end}, facing {facing}."), (_("Movement points spent: {cost}."),)
    ),
    "runs-into": Wording(_("{character} ran into {other} at {hex}, and stopped."), tone="turn"),
    "turns": Wording(_("{character} turned to face {facing}.")),
    "waits": Wording(_("{character} waited."), tone="quiet"),
    "seizes": Wording(_("{character} took an opportunity attack as {enemy} left {hex}."), felt="enemy"),
    "lets-pass": Wording(_("{character} let {enemy} pass."), tone="quiet"),
    "misses": Wording(_("{character} missed {enemy}."), _BLOW, felt="enemy"),
    "defends": Wording(_("{character} had {defense} to dodge or block, from the {arc}."), tone="quiet"),
    "dodged": Wording(_("{character} attacked {enemy}, who dodged."), _BLOW, felt="enemy"),
    "blocked": Wording(_("{character} attacked {enemy}, who blocked."), _BLOW, felt="enemy"),
    "glances": Wording(_("{character} hit {enemy}, for no damage."), _BLOW, felt="enemy"),
    "wounds": Wording(
        _("{character} hit {enemy}: {damage} damage."), _BLOW, "hit", _("{character} wounded {enemy}."), felt="enemy"
    ),
    "down": Wording(_("{character} went down."), tone="turn"),
    "gm-hp": Wording(_("The GM changed the hp of {character} from {before} to {after}."), tone="gm"),
    "gm-places": Wording(_("The GM put {character} at {hex}, facing {facing}."), tone="gm"),
    "gm-blocks": Wording(_("The GM changed the blocked hexes."), tone="gm"),
    "applied": Wording(_("The GM applied the aftermath."), tone="gm"),
}


def weapon_words(weapon: Weapon) -> Text:
    spans: list[Text] = [_("reach {meters} m", meters=weapon.reach)] * bool(weapon.reach)
    spans += [_("range {meters} m", meters=weapon.range)] * bool(weapon.range)
    return _("{entry} ({value})", entry=weapon.name, value=(weapon.damage, *spans))


def of_battle(battle: Battle, viewer: Viewer) -> Glossary:
    seen = [each for each in battle.characters if viewer.sees(SecretTag(each.key))]
    names = {each.key: each.name for each in seen}
    sides = {side.key: side.name for side in battle.sides if any(each.side == side.key for each in seen)}

    def term(key: str) -> Term:
        match key.partition(":"):
            case "character", _colon, rest:
                return Term(names.get(rest, UNSEEN_BY_NOUN["character"][1]))
            case "side", _colon, rest:
                return Term(sides.get(rest, _("an unseen side")))
            case "facing", _colon, rest:
                return Term(FACINGS[int(rest)])
            case "arc", _colon, rest:
                return ARCS[rest]
        return Term(DEFENSES[key])

    return term
