"""The words of a battle for three zones."""

from rulesets.core.events import UNSEEN_BY_NOUN, Wording
from rulesets.core.modifiers import Glossary, Term
from rulesets.core.text import Text, phrase, signed
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.kingdom import glossary as kingdom
from rulesets.kingdom.battle.wordings import WORDINGS as KINGDOM_WORDINGS
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.zones.state import BARRACKS, STOCK_SPELLS, Battle, Spell

ZONE_NAMES: dict[str, Text] = {"left": phrase("Left flank"), "center": phrase("Center"), "right": phrase("Right flank")}
PLACE_NAMES: dict[str, Text] = {
    **{
        place: words
        for zone, name in ZONE_NAMES.items()
        for place, words in (
            (f"{zone}-front", phrase("{zone}, front", zone=name)),
            (f"{zone}-reserve", phrase("{zone}, reserve", zone=name)),
        )
    },
    BARRACKS: phrase("Barracks"),
}
STATUSES: dict[str, Text] = {
    "fighting": phrase("fighting"),
    "routed": phrase("routed"),
    "fled": phrase("fled"),
    "benched": phrase("in the barracks"),
}
VERDICTS: dict[str, Text] = {
    "victorious": phrase("victorious"),
    "routed": phrase("routed"),
    "withdrawn": phrase("withdrawn"),
    "defeated": phrase("defeated"),
}
SPELL_NAMES: dict[str, Text] = {
    "dread": phrase("Dread"),
    "enfeeble": phrase("Enfeeble"),
    "panic": phrase("Panic"),
    "": phrase("a spell"),
}
PURPOSES: dict[str, Text] = {"battle": phrase("battle roll"), "test": phrase("morale test")}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "battle": (phrase("Battle rolls"), ("battle",)),
    "test": (phrase("Morale tests"), ("test",)),
    "aftermath": kingdom.KINDS_OF_ROLL["aftermath"],
}

_SCORES = (
    phrase("{unit}: {roll} + Force {force} = {score}."),
    phrase("{enemy}: {enemy_roll} + Force {enemy_force} = {enemy_score}."),
)
_FIGURES = (phrase("Force {force}, Morale {morale}."),)
# A kingdom army that took the field goes through that ruleset's aftermath, in this log.
WORDINGS = KINGDOM_WORDINGS | {
    "placed": Wording(phrase("{place}: {unit}."), _FIGURES),
    "benched": Wording(phrase("{unit} stayed in the barracks."), tone="quiet"),
    "spell": Wording(
        phrase("{caster} cast {spell} on {unit}."),
        (phrase("Force {force_change}, to {force}."), phrase("Morale {morale_change}, to {morale}.")),
        "heal",
    ),
    "spell-kept": Wording(phrase("{caster} kept a spell, since {unit} had already left."), tone="quiet"),
    "clash": Wording(
        phrase("{zone}: {unit} beat {enemy}, {score} to {enemy_score}."),
        _SCORES,
        "hit",
        phrase("{zone}: {unit} beat {enemy}."),
        felt="enemy",
    ),
    "tie": Wording(phrase("{zone}: {unit} and {enemy} tied."), _SCORES, "quiet", felt="enemy"),
    "holds": Wording(
        phrase("{unit} held, and Morale fell to {morale}."),
        (phrase("Rolled {roll}, which is no more than Morale {before}."),),
    ),
    "breaks": Wording(phrase("{unit} routed."), (phrase("Rolled {roll}, which is above Morale {before}."),), "turn"),
    "steps-up": Wording(phrase("{unit} came up from the reserve.")),
    "zone-held": Wording(phrase("{zone}: held by {side}."), tone="turn"),
    "flees": Wording(phrase("{unit} fled.")),
    "verdict": Wording(phrase("The GM confirmed the outcome for {unit}: {verdict}."), tone="gm"),
    "gm-figures": Wording(phrase("The GM changed {unit}."), _FIGURES, "gm"),
    "gm-routs": Wording(phrase("The GM took {unit} off the field, as routed."), tone="gm"),
    "units-lost": Wording(phrase("{unit}: lost for good."), tone="turn"),
    "losses-kept": Wording(phrase("{unit}: its losses carry over."), _FIGURES),
}


def spell_term(spell: Spell) -> Term:
    effects: list[Text] = []
    if spell.force:
        effects.append(phrase("Force {change}", change=signed(spell.force)))
    if spell.morale:
        effects.append(phrase("Morale {change}", change=signed(spell.morale)))
    if spell.test:
        effects.append(phrase("a morale test at once"))
    return Term(SPELL_NAMES.get(spell.name, spell.name), tuple(effects))


def of_battle(battle: Battle, viewer: Viewer) -> Glossary:
    names = {unit.key: unit.name for unit in battle.units} | {caster.key: caster.name for caster in battle.casters}
    seen = {key: name for key, name in names.items() if viewer.sees(SecretTag(key))}
    present = {unit.side for unit in battle.units if unit.key in seen}
    kingdom_glossary = kingdom.Glossary(
        STOCK, armies=seen, sides={side.key: side.name for side in battle.sides if viewer.gm or side.key in present}
    )
    tables = {"place": PLACE_NAMES, "zone": ZONE_NAMES, "verdict": VERDICTS}

    def term(key: str) -> Term:
        prefix, _colon, rest = key.partition(":")
        if prefix == "unit":
            return Term(seen.get(rest, UNSEEN_BY_NOUN["unit"][1]))
        if prefix == "spell":
            return spell_term(STOCK_SPELLS[rest]) if rest in STOCK_SPELLS else Term(SPELL_NAMES.get(rest, rest))
        return Term(tables[prefix][rest]) if prefix in tables else kingdom_glossary.lookup_or_slug(key)

    return term
