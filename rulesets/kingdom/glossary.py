"""Words for the keys that modifiers and events carry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rulesets.core.events import UNSEEN
from rulesets.core.modifiers import Term
from rulesets.core.text import Phrase, Refusal, Text, signed
from rulesets.core.text import phrase as _
from rulesets.core.visibility import GM, SecretTag, Viewer
from rulesets.kingdom.army.army import Adjustment
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.catalogue.catalogue import KINDS, Catalogue
from rulesets.kingdom.catalogue.circumstances import CIRCUMSTANCES
from rulesets.kingdom.options import Options, option_words
from rulesets.kingdom.tables import CREATURE_TYPES, SIZES, STRATEGIES, TERRAINS, WORKS

PURPOSES: dict[str, Text] = {
    "attack": _("attack"),
    "tactic": _("change of tactic"),
    "strategy": _("change of strategy"),
    "ambush": _("ambush"),
    "taunt": _("resisting a taunt"),
    "withdraw": _("withdrawal"),
    "pursue": _("pursuit"),
    "siege": _("siege engines"),
    "breath": _("breath or bombs"),
    "extra": _("extra damage"),
    "bleed": _("bleeding"),
    "fear": _("fear"),
    "rout": _("rout"),
    "parting": _("parting shot"),
    "loyalty": _("Loyalty check for Morale and a tactic"),
    "boon": _("Loyalty check for a boon"),
    "fate": _("commander’s fate"),
}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "attack": (_("Attacks"), ("attack", "ambush")),
    "orders": (_("Orders and taunts"), ("tactic", "strategy", "taunt")),
    "withdraw": (_("Withdrawal"), ("withdraw", "pursue")),
    "damage": (_("Damage dice"), ("siege", "breath", "extra", "bleed")),
    "rout": (_("Rout and fear"), ("rout", "fear")),
    "parting": (_("Parting shots"), ("parting",)),
    "aftermath": (_("Aftermath"), ("loyalty", "boon", "fate")),
}
FATES: dict[str, Text] = {"escaped": _("escapes"), "captured": _("is captured"), "killed": _("is killed")}
STATUSES: dict[str, Text] = {
    "fighting": _("fighting"),
    "withdrawn": _("withdrawn"),
    "routed": _("routed"),
    "defeated": _("defeated"),
}
FIGURES: dict[str, Text] = {
    "om": _("OM"),
    "dv": _("DV"),
    "om-dv": _("OM and DV"),
    "damage": _("damage"),
    "morale": _("Morale checks"),
}

SHEET_LABELS: dict[str, Text] = {
    "acr": _("ACR"),
    "hp_max": _("Maximum hp"),
    "dv": _("DV"),
    "om": _("OM"),
    "consumption": _("Consumption"),
    "xp": _("XP"),
    "morale": _("Morale check"),
}
ADJUSTMENT_NAMES: dict[str, Text] = {
    "": _("typed figure"),
    "@printed": _("as printed in the book"),
    "@bonus": _("bonus given in the book"),
}
"""Names that the product gives, and so must translate."""

PLAIN: dict[str, Text] = {
    "acr": _("ACR"),
    "base": _("base"),
    "half-acr": _("half the ACR, at least 1"),
    "morale": _("Morale"),
    "charisma": _("commander’s Charisma"),
    "training": _("commander’s training"),
    "economy": _("Economy"),
    "loyalty": _("Loyalty"),
    "stability": _("Stability"),
    "unrest": _("Unrest"),
    "bp": _("BP"),
    "gp": _("gp"),
    "will": _("Will save"),
    "arrears": _("arrears"),
    "unlucky": _("an unlucky commander"),
    "consumption": _("Consumption"),
    "foraged": _("living off the land"),
    "fed": _("feeding on the fallen"),
    "potions": _("potions drunk"),
    "paid-twice": _("second pay, for want of a commander"),
    "margin": _("over the DV"),
    "paralysed": _("paralysis"),
    "drained": _("drained energy"),
    "infected": _("disease"),
    "last-stand": _("last stand"),
    "trapped": _("trapped"),
    "not-worst": _("only the worst of its kind counts"),
    "undermined": _("the enemy has dug under it"),
    "holds": _("ordered to hold"),
    "afraid": _("too afraid"),
    "stumbled": _("a natural 1 in the last round"),
    "target-gone": _("the target has left"),
    "target-aloft": _("the target stays in the air"),
    "underground": _("only diggers fight underground"),
    "cannot-shoot": _("nothing to shoot with"),
    "leaving": _("trying to leave"),
    "pinned": _("pinned down"),
}


def adjustment_words(adjustment: Adjustment) -> Text:
    name = ADJUSTMENT_NAMES.get(adjustment.name, adjustment.name)
    return Phrase(
        "{figure} {amount} ({name})",
        {"figure": SHEET_LABELS[adjustment.figure], "amount": signed(adjustment.amount), "name": name},
    )


def strategy_term(strategy: str, options: Options) -> Term:
    name, _notch, dv, om, damage = STRATEGIES[strategy]
    if not dv:
        return Term(name)
    if options.strategy_damage:
        return Term(
            name,
            _(
                "DV {dv}, OM {om}, damage {damage}, in melee rounds.",
                dv=signed(dv),
                om=signed(om),
                damage=signed(damage),
            ),
        )
    return Term(name, _("DV {dv}, OM {om}, in melee rounds.", dv=signed(dv), om=signed(om)))


@dataclass(frozen=True)
class Glossary:
    catalogue: Catalogue
    options: Options = field(default_factory=Options)
    armies: Mapping[str, str] = field(default_factory=dict)
    sides: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, key: str) -> Term:
        if key in PLAIN:
            return Term(PLAIN[key])
        prefix, _colon, rest = key.partition(":")
        for kind in KINDS:
            if prefix == kind:
                return self.catalogue.term(kind, rest)
        if prefix in _NAMES:
            return Term(_NAMES[prefix](self, rest))
        return _TERMS[prefix](self, rest)

    def forgiving(self, key: str) -> Term:
        """For old records, which may name a homebrew entry that has since been removed."""
        try:
            return self(key)
        except Refusal:
            return Term(key.partition(":")[2])

    def army(self, key: str) -> Text:
        return self.armies.get(key, UNSEEN)

    def name(self, key: str) -> Text:
        return self(key).name

    def slug(self, slug: str) -> Text:
        return next((entry.name for entry in self.catalogue.entries if entry.slug == slug), slug)


def of_battle(battle: Battle, viewer: Viewer = GM) -> Glossary:
    seen = [force for force in battle.forces if viewer.sees(SecretTag(force.key))]
    sides = {side.key: side.name for side in battle.sides if any(force.side == side.key for force in seen)}
    return Glossary(battle.catalogue, battle.options, {force.key: force.army.name for force in seen}, sides)


def _circumstance(words: Glossary, test: str) -> Text:
    name, _colon, argument = test.partition(":")
    if name == "used" and argument:
        return _("when it is in use with that choice")
    circumstance = CIRCUMSTANCES[name]
    tables: dict[str, Mapping[str, Text]] = {
        "purpose": PURPOSES | {"wreck": _("wrecking an engine")},
        "terrain": TERRAINS,
        "creature": CREATURE_TYPES,
    }
    it = (
        words.slug(argument)
        if circumstance.argument == "slug"
        else tables.get(circumstance.argument, {}).get(argument, argument)
    )
    return Phrase(circumstance.words.message, {"it": it})


def describe_clause(words: Glossary, clause: str) -> Text:
    """When an effect holds: "only in a melee round", "not against a mounted army"."""
    tests = [
        _("not {circumstance}", circumstance=_circumstance(words, test.removeprefix("not ")))
        if test.startswith("not ")
        else _circumstance(words, test)
        for test in clause.split("|")
    ]
    said = tests[0]
    for test in tests[1:]:
        said = _("{this} or {that}", this=said, that=test)
    return said if clause.startswith("not ") else _("only {circumstance}", circumstance=said)


def _from(words: Glossary, rest: str) -> Term:
    army, _line, key = rest.rpartition("\n")
    term = words(key)
    return Term(_("{entry} of {army}", entry=term.name, army=words.army(army)), term.about)


def _choice(words: Glossary, rest: str) -> Text:
    key, _line, choice = rest.partition("\n")
    power = words.catalogue.by_key[key].power
    assert power
    return WORKS[choice] if power.picks == "works" else words.army(choice) if power.picks else power.choices[choice]


def _work(_words: Glossary, rest: str) -> Text:
    kind, _colon, name = rest.partition(":")
    return name or (_("Fortifications") if kind == "stone" else WORKS[kind])


def _hit_dice(_words: Glossary, rest: str) -> Text:
    acr, _colon, die = rest.partition(":")
    return _("ACR {acr} × the average of a d{die}", acr=acr, die=die)


def _as_strategy(words: Glossary, rest: str) -> Term:
    term = strategy_term(rest, words.options)
    return Term(_("{strategy} strategy", strategy=term.name), term.about)


_NAMES: dict[str, Callable[[Glossary, str], Text]] = {
    "army": Glossary.army,
    "side": lambda words, key: words.sides.get(key, _("an unseen side")),
    "status": lambda words, status: STATUSES[status],
    "figure": lambda words, figure: FIGURES[figure],
    "terrain": lambda words, terrain: TERRAINS[terrain],
    "typed": lambda words, name: ADJUSTMENT_NAMES.get(name, name),
    "ruling": lambda words, name: name,
    "loss": lambda words, name: _("loss of {army}", army=name),
    "cr": lambda words, cr: _("CR {cr}", cr=cr),
    "mount-cr": lambda words, cr: _("the mounts’ CR {cr}", cr=cr),
    "size-steps": lambda words, size: _("size: {size}", size=SIZES[size].name),
    "xp-for": lambda words, acr: _("for ACR {acr}", acr=acr),
    "hit-dice": _hit_dice,
    "work": _work,
    "choice": _choice,
    "option": lambda words, rest: option_words(*rest.split(":")),
    "unless": describe_clause,
    "replaced": lambda words, key: _("replaced by {entry}", entry=words.name(key)),
    "barred": lambda words, key: _("barred by {entry}", entry=words.name(key)),
    "immune": lambda words, key: _("stopped by {entry}", entry=words.name(key)),
    "countered": lambda words, key: _("cancelled by {entry}", entry=words.name(key)),
    "exempt": lambda words, slug: _("exempt from {condition}", condition=words.slug(slug)),
    "behind": lambda words, name: _("behind {fortification}", fortification=name),
    "overcome-by": lambda words, key: _("{army} can overcome its defense", army=words.army(key)),
    "proof-against": lambda words, key: _("{army} cannot overcome its defense", army=words.army(key)),
    "struck-by": lambda words, keys: _(
        "parting shots from: {armies}", armies=tuple(words.army(key) for key in keys.split("\n") if key) or _("none")
    ),
}
_TERMS: dict[str, Callable[[Glossary, str], Term]] = {
    "strategy": lambda words, strategy: strategy_term(strategy, words.options),
    "as-strategy": _as_strategy,
    "busy": lambda words, key: words(key),
    "from": _from,
}
