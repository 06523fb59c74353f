"""How the events of these rules read in the chronicle."""

from rulesets.core.events import Wording
from rulesets.core.text import Phrase, Text, phrase, plural
from rulesets.kingdom.campaign.wordings import CHECK

PURPOSES: dict[str, dict[str, Text]] = {
    "recruiting": {"muster": phrase("Loyalty check to muster a levy")},
    "sieges": {
        "bombard": phrase("Siege engines against the walls"),
        "hunger": phrase("Check to hold out against hunger"),
        "camp": phrase("Disease in the besiegers’ camp"),
    },
}
"""The dice that the table can roll itself as time passes, by the switch that brings them."""
ROLLS = phrase("Rolled {rolls}.")


def _shared(headline: Phrase, *details: Phrase | tuple[Phrase, ...], tone: str = "turn") -> Wording:
    """Word an event that both sides are told of."""
    return Wording(headline, details, tone, felt="seen")


WORDINGS = {
    "mustered": Wording(phrase("{army} took the field."), CHECK, "turn"),
    "muster-delayed": Wording(phrase("{army} will take another week to muster."), CHECK, "hit"),
    "muster-hemmed-in": Wording(phrase("{army} cannot muster during the siege."), tone="hit"),
    "levy-scattered": Wording(phrase("{army} scattered when its settlement was lost."), tone="hit"),
    "prepaid": Wording(phrase("{army} had been paid in advance for this week."), tone="quiet"),
    "siege-laid": _shared(phrase("{side} laid siege to {town}.")),
    "siege-week": _shared(
        phrase("{town}: week {week} of the siege."), phrase("Weeks of stores left: {stores}."), tone=""
    ),
    "siege-hunger": _shared(
        phrase("{town}: week {week} of the siege."), phrase("The stores are empty. Weeks of hunger: {hunger}."), tone=""
    ),
    "bombarded": _shared(phrase("Engines brought the Defense of {town} from {before} to {after}."), ROLLS, tone="hit"),
    "starved": Wording(phrase("Hunger cost {army} {lost} hp, which left {hp}."), tone="hit"),
    "camp-fever": Wording(phrase("Disease broke out in the camp of {army}."), (phrase("Rolled {roll}."),), "hit"),
    "held-out": Wording(phrase("{town} held out."), CHECK),
    "surrender-offered": _shared(phrase("{town} offered to surrender."), *CHECK),
    "surrender-withdrawn": _shared(phrase("{town} fought on.")),
    "surrendered": _shared(phrase("{town} surrendered to {side}.")),
    "town-fell": _shared(phrase("{town} fell to {side}.")),
    "siege-lifted": _shared(phrase("The siege of {town} was lifted.")),
    "siege-failed": _shared(phrase("The siege of {town} ended: the besiegers were too few.")),
    "breached": _shared(phrase("The battle left {town} with Defense {after} of {full}."), tone="hit"),
    "walls-repaired": Wording(phrase("Repairs brought {town} to Defense {after} of {full}."), tone="heal"),
    "repair-unpaid": Wording(phrase("The treasury could not pay for repairs in {town}."), tone="hit"),
    "occupied": _shared(phrase("{side} occupied {town}.")),
    "sacked": _shared(phrase("{side} sacked {town}, for {bp} BP."), phrase("Buildings damaged: {damaged}."), ROLLS),
    "razed": _shared(phrase("{side} razed {town}.")),
    "spared": _shared(phrase("{side} left {town} as it was.")),
    "town-slipped": _shared(phrase("With no garrison, {town} went back to {side}.")),
    "capital-lost": Wording(phrase("With {town} lost, the kingdom must name another capital."), tone="hit"),
    "occupation-calm": Wording(phrase("The Stability check kept {town} calm."), CHECK, "heal"),
    "occupation-troubled": Wording(
        phrase("The Stability check failed, and {town} resisted."), (*CHECK, phrase("Unrest rises by {rolls}.")), "hit"
    ),
    "stirred": Wording(phrase("{side}: {changes_parts}.")),
    "pillaged": _shared(phrase("{side} pillaged {place}, for {bp} BP."), phrase("Destroyed: {what}.")),
    "mission-won": Wording(phrase("Mission won: {name}."), tone="turn"),
    "mission-lost": Wording(phrase("Mission lost: {name}."), tone="turn"),
    "stores-changed": Wording(
        plural("{town} has stores for {stores} week.", "{town} has stores for {stores} weeks.", "stores"), tone="hit"
    ),
    "walls-changed": _shared(phrase("{town} has Defense {after} of {full}."), tone="hit"),
    "told-of-army": Wording(phrase("Under questioning, {commander} told all about {army}."), tone="turn"),
    "told-of-place": Wording(phrase("Under questioning, {commander} said where {army} is: {place}."), tone="turn"),
}
