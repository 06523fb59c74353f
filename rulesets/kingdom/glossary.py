"""Words for the keys that modifiers and events carry."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rulesets.core.events import UNSEEN
from rulesets.core.modifiers import Term
from rulesets.core.text import Phrase, Refusal, Text, phrase, signed
from rulesets.core.visibility import GM, SecretTag, Viewer
from rulesets.kingdom.army.army import Adjustment
from rulesets.kingdom.battle.state import Battle
from rulesets.kingdom.catalogue.catalogue import KINDS, Catalogue
from rulesets.kingdom.catalogue.circumstances import CIRCUMSTANCES
from rulesets.kingdom.options import Options, option_words
from rulesets.kingdom.tables import CREATURE_TYPES, SIZES, STRATEGIES, TERRAINS, WORKS

PURPOSES: dict[str, Text] = {
    "attack": phrase("attack"),
    "tactic": phrase("change of tactic"),
    "strategy": phrase("change of strategy"),
    "ambush": phrase("ambush"),
    "taunt": phrase("resisting a taunt"),
    "withdraw": phrase("withdrawal"),
    "pursue": phrase("pursuit"),
    "siege": phrase("siege engines"),
    "breath": phrase("breath or bombs"),
    "extra": phrase("extra damage"),
    "bleed": phrase("bleeding"),
    "fear": phrase("fear"),
    "rout": phrase("rout"),
    "parting": phrase("parting shot"),
    "loyalty": phrase("Loyalty check for Morale and a tactic"),
    "boon": phrase("Loyalty check for a boon"),
    "fate": phrase("commander’s fate"),
}
KINDS_OF_ROLL: dict[str, tuple[Text, tuple[str, ...]]] = {
    "attack": (phrase("Attacks"), ("attack", "ambush")),
    "orders": (phrase("Orders and taunts"), ("tactic", "strategy", "taunt")),
    "withdraw": (phrase("Withdrawal"), ("withdraw", "pursue")),
    "damage": (phrase("Damage dice"), ("siege", "breath", "extra", "bleed")),
    "rout": (phrase("Rout and fear"), ("rout", "fear")),
    "parting": (phrase("Parting shots"), ("parting",)),
    "aftermath": (phrase("Aftermath"), ("loyalty", "boon", "fate")),
}
FATES: dict[str, Text] = {
    "escaped": phrase("escapes"),
    "captured": phrase("is captured"),
    "killed": phrase("is killed"),
}
STATUSES: dict[str, Text] = {
    "fighting": phrase("fighting"),
    "withdrawn": phrase("withdrawn"),
    "routed": phrase("routed"),
    "defeated": phrase("defeated"),
}
FIGURES: dict[str, Text] = {
    "om": phrase("OM"),
    "dv": phrase("DV"),
    "om-dv": phrase("OM and DV"),
    "damage": phrase("damage"),
    "morale": phrase("Morale checks"),
}

SHEET_LABELS: dict[str, Text] = {
    "acr": phrase("ACR"),
    "hp_max": phrase("Maximum hp"),
    "dv": phrase("DV"),
    "om": phrase("OM"),
    "consumption": phrase("Consumption"),
    "xp": phrase("XP"),
    "morale": phrase("Morale check"),
}
ADJUSTMENT_NAMES: dict[str, Text] = {
    "": phrase("override"),
    "@printed": phrase("as printed in the book"),
    "@bonus": phrase("bonus given in the book"),
}
"""The names of adjustments that the product itself gives, and so must translate."""

PLAIN: dict[str, Text] = {
    "acr": phrase("ACR"),
    "base": phrase("base"),
    "half-acr": phrase("half the ACR, at least 1"),
    "morale": phrase("Morale"),
    "charisma": phrase("commander’s Charisma"),
    "training": phrase("commander’s training"),
    "economy": phrase("Economy"),
    "loyalty": phrase("Loyalty"),
    "stability": phrase("Stability"),
    "unrest": phrase("Unrest"),
    "bp": phrase("BP"),
    "gp": phrase("gp"),
    "anarchy": phrase("anarchy"),
    "check-bonuses": phrase("bonuses to checks"),
    "will": phrase("Will save"),
    "arrears": phrase("arrears"),
    "unlucky": phrase("an unlucky commander"),
    "consumption": phrase("Consumption"),
    "foraged": phrase("living off the land"),
    "fed": phrase("feeding on the fallen"),
    "potions": phrase("potions drunk"),
    "paid-twice": phrase("double pay, having no commander"),
    "mercenaries": phrase("mercenaries"),
    "prepaid": phrase("paid on hiring"),
    "hunger": phrase("hunger"),
    "infamy": phrase("Infamy"),
    "overlevy": phrase("armies beyond the manpower"),
    "margin": phrase("over the DV"),
    "paralysed": phrase("paralysis"),
    "drained": phrase("drained energy"),
    "infected": phrase("disease"),
    "last-stand": phrase("last stand"),
    "trapped": phrase("trapped"),
    "not-worst": phrase("only the worst of its kind counts"),
    "undermined": phrase("the enemy has dug under it"),
    "holds": phrase("ordered to hold"),
    "afraid": phrase("too afraid"),
    "stumbled": phrase("a natural 1 in the last round"),
    "target-gone": phrase("the target has left"),
    "target-aloft": phrase("the target stays in the air"),
    "underground": phrase("only diggers fight underground"),
    "cannot-shoot": phrase("nothing to shoot with"),
    "leaving": phrase("trying to leave"),
    "pinned": phrase("pinned down"),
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
            phrase(
                "DV {dv}, OM {om}, damage {damage} in melee.",
                dv=signed(dv),
                om=signed(om),
                damage=signed(damage),
            ),
        )
    return Term(name, phrase("DV {dv}, OM {om} in melee.", dv=signed(dv), om=signed(om)))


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

    def lookup_or_slug(self, key: str) -> Term:
        """Look up a key from an old record, which may name a homebrew entry that has since been removed."""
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
    """Return a battle's glossary, which names only the armies and sides that the viewer can see."""
    seen = [force for force in battle.forces if viewer.sees(SecretTag(force.key))]
    sides = {side.key: side.name for side in battle.sides if any(force.side == side.key for force in seen)}
    return Glossary(battle.catalogue, battle.options, {force.key: force.army.name for force in seen}, sides)


def _circumstance(words: Glossary, test: str) -> Text:
    name, _colon, argument = test.partition(":")
    if name == "used" and argument:
        return phrase("when it is in use with that choice")
    circumstance = CIRCUMSTANCES[name]
    tables: dict[str, Mapping[str, Text]] = {
        "purpose": PURPOSES | {"wreck": phrase("wrecking an engine")},
        "terrain": TERRAINS,
        "creature": CREATURE_TYPES,
    }
    if circumstance.argument == "slug":
        it = words.slug(argument)
    else:
        it = tables.get(circumstance.argument, {}).get(argument, argument)
    return circumstance.words.filled({"it": it})


def describe_clause(words: Glossary, clause: str) -> Text:
    """Word when an effect holds: "only in a melee round", "not against a mounted army"."""
    tests = [
        phrase("not {circumstance}", circumstance=_circumstance(words, test.removeprefix("not ")))
        if test.startswith("not ")
        else _circumstance(words, test)
        for test in clause.split("|")
    ]
    joined = tests[0]
    for test in tests[1:]:
        joined = phrase("{this} or {that}", this=joined, that=test)
    return joined if clause.startswith("not ") else phrase("only {circumstance}", circumstance=joined)


def _from(words: Glossary, rest: str) -> Term:
    army, _line, key = rest.rpartition("\n")
    term = words(key)
    return Term(phrase("{entry} of {army}", entry=term.name, army=words.army(army)), term.about)


def _choice(words: Glossary, rest: str) -> Text:
    key, _line, choice = rest.partition("\n")
    power = words.catalogue.by_key[key].power
    assert power
    if power.picks == "works":
        return WORKS[choice]
    return words.army(choice) if power.picks else power.choices[choice]


def _work(_words: Glossary, rest: str) -> Text:
    kind, _colon, name = rest.partition(":")
    return name or (phrase("Fortifications") if kind == "stone" else WORKS[kind])


def _hit_dice(_words: Glossary, rest: str) -> Text:
    acr, _colon, die = rest.partition(":")
    return phrase("ACR {acr} × the average of a d{die}", acr=acr, die=die)


def _as_strategy(words: Glossary, rest: str) -> Term:
    term = strategy_term(rest, words.options)
    return Term(phrase("{strategy} strategy", strategy=term.name), term.about)


_NAMES: dict[str, Callable[[Glossary, str], Text]] = {
    "army": Glossary.army,
    "side": lambda words, key: words.sides.get(key, phrase("an unseen side")),
    "status": lambda words, status: STATUSES[status],
    "figure": lambda words, figure: FIGURES[figure],
    "terrain": lambda words, terrain: TERRAINS[terrain],
    "typed": lambda words, name: ADJUSTMENT_NAMES.get(name, name),
    "ruling": lambda words, name: name,
    "loss": lambda words, name: phrase("loss of {army}", army=name),
    "cr": lambda words, cr: phrase("CR {cr}", cr=cr),
    "mount-cr": lambda words, cr: phrase("the mounts’ CR {cr}", cr=cr),
    "size-steps": lambda words, size: phrase("size: {size}", size=SIZES[size].name),
    "xp-for": lambda words, acr: phrase("for ACR {acr}", acr=acr),
    "hit-dice": _hit_dice,
    "work": _work,
    "choice": _choice,
    "option": lambda words, rest: option_words(*rest.split(":")),
    "unless": describe_clause,
    "replaced": lambda words, key: phrase("replaced by {entry}", entry=words.name(key)),
    "barred": lambda words, key: phrase("barred by {entry}", entry=words.name(key)),
    "immune": lambda words, key: phrase("stopped by {entry}", entry=words.name(key)),
    "countered": lambda words, key: phrase("cancelled by {entry}", entry=words.name(key)),
    "exempt": lambda words, slug: phrase("ignores {condition}", condition=words.slug(slug)),
    "behind": lambda words, name: phrase("behind {fortification}", fortification=name),
    "overcome-by": lambda words, key: phrase("{army} can overcome its defense", army=words.army(key)),
    "proof-against": lambda words, key: phrase("{army} cannot overcome its defense", army=words.army(key)),
    "struck-by": lambda words, keys: phrase(
        "parting shots from: {armies}",
        armies=tuple(words.army(key) for key in keys.split("\n") if key) or phrase("none"),
    ),
}
_TERMS: dict[str, Callable[[Glossary, str], Term]] = {
    "strategy": lambda words, strategy: strategy_term(strategy, words.options),
    "as-strategy": _as_strategy,
    "busy": lambda words, key: words(key),
    "from": _from,
}
