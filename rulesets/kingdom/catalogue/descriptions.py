"""An entry's effects, worded from the data, so that the words cannot fall behind an edit."""

from rulesets.core.text import Phrase, Text, phrase, signed
from rulesets.kingdom.catalogue.entries import Effect, Entry
from rulesets.kingdom.glossary import FIGURES, Glossary, describe_clause

EFFECT_FIGURES: dict[str, Text] = {
    **{figure: FIGURES[figure] for figure in ("om", "dv", "damage", "morale")},
    "healing": phrase("healing each round"),
    "share": phrase("damage, in percent"),
    "poison": phrase("poison damage taken"),
}
BEARERS: dict[str, Text] = {
    "self": phrase("for the army itself"),
    "enemy": phrase("for whoever faces it"),
    "target": phrase("for its target"),
    "ally": phrase("for the ally that it chose"),
}
SCALES: dict[str, Text] = {"value": phrase("its value"), "a": phrase("ACR"), "acr": phrase("ACR")}


def describe_scale(effect: Effect) -> list[Text]:
    """Word how an effect's amount scales: by a value, by the ACR or with Leadership."""
    parts: list[Text] = []
    if effect.per:
        parts.append(
            Phrase(
                "× {scale}" if effect.divisor == 1 else "× {scale} / {divisor}",
                {"scale": SCALES[effect.per], "divisor": effect.divisor},
            )
        )
    if effect.rises:
        parts.append(
            phrase("{amount} from Leadership {leadership}", amount=signed(effect.rises[1]), leadership=effect.rises[0])
        )
    return parts


def describe_when(words: Glossary, entry: Entry, clauses: tuple[str, ...]) -> list[Text]:
    parts: list[Text] = []
    for clause in clauses:
        value = clause.removeprefix("is:")
        parts.append(
            entry.choices[value] if value in entry.choices else describe_clause(words, clause.replace(":value", ":…"))
        )
    return parts


def describe_effect(words: Glossary, entry: Entry, effect: Effect) -> Text:
    amount = f"+1d{effect.die}" if effect.die else signed(effect.amount)
    head = Phrase("{figure} {amount}", {"figure": EFFECT_FIGURES[effect.figure], "amount": amount})
    bearer = [] if effect.on == "self" else [BEARERS[effect.on]]
    return (head, *describe_scale(effect), *bearer, *describe_when(words, entry, effect.when))
