"""The words of a battle for three zones."""

from rulesets.core.events import UNSEEN_BY_NOUN, Wording
from rulesets.core.modifiers import Glossary, Term
from rulesets.core.text import Text, signed
from rulesets.core.text import phrase as _
from rulesets.core.visibility import SecretTag, Viewer
from rulesets.kingdom import glossary as kingdom
from rulesets.kingdom.battle.wordings import WORDINGS as OF_THE_KINGDOM
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.zones.state import BARRACKS, STOCK_SPELLS, Battle, Spell

ZONE_NAMES: dict[str, Text] = {"left": _("Left flank"), "center": _("Center"), "right": _("Right flank")}
PLACE_NAMES: dict[str, Text] = {
    **{
        place: words
        for zone, name in ZONE_NAMES.items()
        for place, words in (
            (f"{zone}-front", _("{zone}, front", zone=name)),
            (f"{zone}-reserve", _("{zone}, reserve", zone=name)),
        )
    },
    BARRACKS: _("Barracks"),
}
STATUSES: dict[str, Text] = {
    "fighting": _("fighting"),
    "routed": _("routed"),
    "fled": _("fled"),
    "benched": _("in the barracks"),
}
VERDICTS: dict[str, Text] = {
    "victorious": _("victorious"),
    "routed": _("routed"),
    "withdrawn": _("withdrawn"),
    "defeated": _("defeated"),
}
SPELL_NAMES: dict[str, Text] = {"dread": _("Dread"), "enfeeble": _("Enfeeble"), "panic": _("Panic"), "": _("a spell")}
PURPOSES: dict[str, Text] = {"battle": _("battle roll"), "test": _("morale test")}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "battle": (_("Battle rolls"), ("battle",)),
    "test": (_("Morale tests"), ("test",)),
    "aftermath": kingdom.KINDS_OF_ROLL["aftermath"],
}

_SCORES = (
    _("{unit}: {roll} + Force {force} = {score}."),
    _("{enemy}: {enemy_roll} + Force {enemy_force} = {enemy_score}."),
)
_FIGURES = (_("Force {force}, Morale {morale}."),)
# A kingdom army that took the field goes through that ruleset's aftermath, in this log.
WORDINGS = OF_THE_KINGDOM | {
    "placed": Wording(_("{place}: {unit}."), _FIGURES),
    "benched": Wording(_("{unit} stayed in the barracks."), tone="quiet"),
    "spell": Wording(
        _("{caster} cast {spell} on {unit}."),
        (_("Force {force_change}, to {force}."), _("Morale {morale_change}, to {morale}.")),
        "heal",
    ),
    "spell-kept": Wording(_("{caster} kept a spell, since {unit} had already left."), tone="quiet"),
    "clash": Wording(
        _("{zone}: {unit} beat {enemy}, {score} to {enemy_score}."),
        _SCORES,
        "hit",
        _("{zone}: {unit} beat {enemy}."),
        felt="enemy",
    ),
    "tie": Wording(_("{zone}: {unit} and {enemy} tied."), _SCORES, "quiet", felt="enemy"),
    "holds": Wording(
        _("{unit} held, and Morale fell to {morale}."), (_("Rolled {roll}, which is no more than Morale {before}."),)
    ),
    "breaks": Wording(_("{unit} routed."), (_("Rolled {roll}, which is above Morale {before}."),), "turn"),
    "steps-up": Wording(_("{unit} came up from the reserve.")),
    "zone-held": Wording(_("{zone}: held by {side}."), tone="turn"),
    "flees": Wording(_("{unit} fled.")),
    "verdict": Wording(_("The GM confirmed the outcome for {unit}: {verdict}."), tone="gm"),
    "gm-figures": Wording(_("The GM changed {unit}."), _FIGURES, "gm"),
    "gm-routs": Wording(_("The GM took {unit} off the field, as routed."), tone="gm"),
    "units-lost": Wording(_("{unit}: lost for good."), tone="turn"),
    "losses-kept": Wording(_("{unit}: its losses carry over."), _FIGURES),
}


def spell_term(spell: Spell) -> Term:
    effects: list[Text] = [_("Force {change}", change=signed(spell.force))] * bool(spell.force)
    effects += [_("Morale {change}", change=signed(spell.morale))] * bool(spell.morale)
    effects += [_("a morale test at once")] * spell.test
    return Term(SPELL_NAMES.get(spell.name, spell.name), tuple(effects))


def of_battle(battle: Battle, viewer: Viewer) -> Glossary:
    names = {unit.key: unit.name for unit in battle.units} | {caster.key: caster.name for caster in battle.casters}
    seen = {key: name for key, name in names.items() if viewer.sees(SecretTag(key))}
    present = {unit.side for unit in battle.units if unit.key in seen}
    usual = kingdom.Glossary(
        STOCK, armies=seen, sides={side.key: side.name for side in battle.sides if viewer.gm or side.key in present}
    )
    tables = {"place": PLACE_NAMES, "zone": ZONE_NAMES, "verdict": VERDICTS}

    def term(key: str) -> Term:
        prefix, _colon, rest = key.partition(":")
        if prefix == "unit":
            return Term(seen.get(rest, UNSEEN_BY_NOUN["unit"][1]))
        if prefix == "spell":
            return spell_term(STOCK_SPELLS[rest]) if rest in STOCK_SPELLS else Term(SPELL_NAMES.get(rest, rest))
        return Term(tables[prefix][rest]) if prefix in tables else usual.forgiving(key)

    return term
