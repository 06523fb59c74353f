"""Whether a catalogue entry that somebody wrote is one that the engine can play."""

import re
from collections.abc import Iterable

from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.kingdom.army.validation import HIGHEST_FIGURE
from rulesets.kingdom.catalogue.catalogue import HIGHEST_VALUE, Catalogue
from rulesets.kingdom.catalogue.circumstances import CIRCUMSTANCES
from rulesets.kingdom.catalogue.entries import Behavior, Effect, Entry, Power, When
from rulesets.kingdom.glossary import PURPOSES
from rulesets.kingdom.tables import TERRAINS

SLUG = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
DAMAGE_DICE = (4, 6, 8, 10, 12)
RESERVED_ORDERS = ("attack", "hold")

ASKS_ABOUT = {
    "mounted": Behavior.MOUNTED,
    "enemy-mounted": Behavior.MOUNTED,
    "shoots": Behavior.SHOOTS,
    "hurls": Behavior.HURLS,
    "enemy-hurls": Behavior.HURLS,
    "drinking": Behavior.DRINKS,
    "enemy-magical": Behavior.MAGICAL,
    "enemy-overcomes": Behavior.MAGICAL,
    "enemy-sees": Behavior.SEES_INVISIBLE,
}
"""The circumstances that look up a behavior. If such a behavior depended on one of them, it would never be settled."""


def with_entries(catalogue: Catalogue, entries: Iterable[Entry]) -> Catalogue:
    """Check these entries, and return the catalogue with them added or replaced."""
    entries = tuple(entries)
    merged = catalogue.merged(entries)
    for entry in entries:
        try:
            check_entry(entry, merged)
        except Refusal as refusal:
            raise refusal.within(entry.slug) from None
    return merged


def check_entry(entry: Entry, catalogue: Catalogue) -> None:
    if not SLUG.fullmatch(entry.slug):
        raise Refusal(
            phrase("A slug is made of lowercase letters, digits and hyphens, unlike “{slug}”.", slug=entry.slug), "slug"
        )
    if not entry.name.en.strip():
        raise Refusal(phrase("An entry needs a name."), "name")
    if entry.kind == "tactic" and entry.takes:
        raise Refusal(phrase("A tactic cannot take a value."))
    for when in (
        *(each.when for each in entry.effects),
        *(each.when for each in entry.hooks),
        entry.power.when if entry.power else (),
    ):
        _check_when(when, entry, catalogue)
    for effect in entry.effects:
        _check_effect(effect)
    for counter in entry.counters:
        require_between(counter.keep, 0, 100, phrase("A percentage"))
    for hook in entry.hooks:
        _check_hook(entry, hook.behavior, hook.when)
    if entry.power:
        _check_power(entry, entry.power, catalogue)
    for number, what in (
        (entry.price, phrase("Price")),
        (entry.consumption, phrase("Consumption")),
        (entry.leadership, phrase("Leadership")),
    ):
        require_between(number, 0, HIGHEST_FIGURE, what)
    if entry.default:
        catalogue.held(entry.kind, entry.slug)


def _tests(when: When) -> list[tuple[str, str]]:
    tests = (test.removeprefix("not ").partition(":") for clause in when for test in clause.split("|"))
    return [(name, argument) for name, _colon, argument in tests]


def _check_when(when: When, entry: Entry, catalogue: Catalogue) -> None:
    arguments: dict[str, Iterable[str]] = {
        "slug": sorted({each.slug for each in catalogue.entries}),
        "terrain": TERRAINS,
        "purpose": [*PURPOSES, "wreck"],
    }
    for name, argument in _tests(when):
        require_one_of(name, CIRCUMSTANCES, phrase("circumstance"))
        what = phrase("value for {entry}", entry=name)
        if name == "used":
            if not entry.power:
                raise Refusal(phrase("“used” can only hold for an entry that has a power."))
            require_one_of(argument, ["", *entry.power.choices], what)
        elif name == "is":
            require_one_of(argument, catalogue.values(entry), what)
        elif CIRCUMSTANCES[name].argument in arguments and not (argument == "value" and entry.takes):
            require_one_of(argument, arguments[CIRCUMSTANCES[name].argument], what)


def _check_effect(effect: Effect) -> None:
    require_between(effect.amount, -100, 100, phrase("An amount"))
    require_between(effect.divisor, 1, HIGHEST_VALUE, phrase("A divisor"))
    if effect.figure == "healing" and effect.amount < 1:
        raise Refusal(phrase("Healing must be at least 1."))
    if effect.figure == "healing" and any(
        name == "roll" or name.startswith("enemy-") for name, _argument in _tests(effect.when)
    ):
        raise Refusal(phrase("Healing happens at the end of a round, so it cannot depend on a roll or an enemy."))
    if effect.die:
        require_one_of(effect.die, DAMAGE_DICE, phrase("die"))
        require_one_of(effect.purpose, ("extra", "breath"), phrase("purpose"))
        if effect.figure != "damage":
            raise Refusal(phrase("Only damage can be a die."))


def _check_hook(entry: Entry, behavior: Behavior, when: When) -> None:
    if any(name in ASKS_ABOUT for name, _argument in _tests(when)) and behavior in ASKS_ABOUT.values():
        raise Refusal(phrase("The behavior “{behavior}” cannot depend on another behavior.", behavior=behavior.value))
    needs = {
        Behavior.TEACHES: entry.takes == "tactic",
        Behavior.FORTIFIED: entry.takes == "number",
        Behavior.BESIEGES: entry.takes == "number",
        Behavior.BURROWS: bool(entry.power and entry.power.picks == "works") and "used" in when,
    }
    if not needs.get(behavior, True):
        raise Refusal(
            phrase(
                "The behavior “{behavior}” lacks the value or the power that it works with.", behavior=behavior.value
            )
        )


def _check_power(entry: Entry, power: Power, catalogue: Catalogue) -> None:
    if power.uses is not None:
        require_between(power.uses, 1, HIGHEST_VALUE, phrase("Uses"))
    if (power.order or entry.slug) in RESERVED_ORDERS or not SLUG.fullmatch(power.order or entry.slug):
        raise Refusal(phrase("“{name}” cannot be the name of an order.", name=power.order or entry.slug), "slug")
    if power.standing:
        require_one_of(power.standing, ["self"] if power.picks == "ally" else power.choices, phrase("standing choice"))
    if power.brings:
        catalogue.held("field", power.brings)
    if power.grants:
        if power.picks or power.automatic or not power.choices:
            raise Refusal(phrase("A power that grants an ability needs a list of abilities to choose from."))
        catalogue.check("ability", power.choices)
