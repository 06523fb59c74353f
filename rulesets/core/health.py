"""How hurt a force looks to someone who cannot see its hp."""

from rulesets.core.text import Text, phrase


def condition(hp: int, hp_max: int) -> tuple[Text, int]:
    """Return the words for what an onlooker can tell of a force's hp, and the percentage that they suggest."""
    if hp >= hp_max:
        return phrase("unharmed"), 100
    if 2 * hp > hp_max:
        return phrase("wounded"), 75
    if 4 * hp > hp_max:
        return phrase("bloodied"), 37
    return phrase("near collapse"), 12
