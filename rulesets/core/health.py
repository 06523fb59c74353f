"""How hurt a force looks to someone who cannot see its hp."""

from rulesets.core.text import Text, phrase


def condition(hp: int, hp_max: int) -> tuple[Text, int]:
    """What an onlooker can tell of an army's hp, and the percentage that it suggests."""
    if hp >= hp_max:
        return phrase("unharmed"), 100
    if 2 * hp > hp_max:
        return phrase("worn"), 75
    return (phrase("bloodied"), 37) if 4 * hp > hp_max else (phrase("near collapse"), 12)
