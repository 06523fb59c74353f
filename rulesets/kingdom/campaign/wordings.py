"""How the events between battles read in the chronicle."""

from rulesets.core.events import Wording
from rulesets.core.text import Text, phrase

PURPOSES: dict[str, Text] = {
    "recovery": phrase("Loyalty check to heal faster"),
    "rally": phrase("Loyalty check to rally"),
    "cure": phrase("Stability check against disease"),
}

CHECK = (
    (phrase("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."), phrase("Rolled {roll}.")),
    phrase("Its bonus: {bonus_parts}."),
    phrase("A natural {natural} decides it, whatever the total."),
)
BILL = phrase("Consumption: {bill_parts}.")
OWED = (phrase("It is owed {arrears} {unit} in all, and its Morale is {morale}."), BILL)

WORDINGS = {
    "marched": Wording(phrase("{army} marched, and is at {place}."), tone="quiet"),
    "arrived": Wording(phrase("{army} arrived at {place}.")),
    "barred": Wording(phrase("{army} halted at {place}, with its way barred."), tone="hit"),
    "met": Wording(phrase("{army} met an enemy at {place}."), tone="turn"),
    "was-met": Wording(phrase("An enemy came upon {army} at {place}."), tone="quiet"),
    "rested": Wording(
        phrase("{army} healed {healed} hp, to {hp}/{hp_max}."), (*CHECK, phrase("The check added {more} hp.")), "heal"
    ),
    "mended": Wording(phrase("{army} healed fully, to {hp} hp."), tone="heal"),
    "restored": Wording(phrase("{army} recovered from energy drain."), tone="heal"),
    "trained": Wording(phrase("{army} finished training: {tactic}."), tone="heal"),
    "sickened": Wording(phrase("{army} grew sicker: OM and DV {penalty}."), CHECK, "hit"),
    "cured": Wording(phrase("{army} shook off the disease, at OM and DV {penalty}."), CHECK, "heal"),
    "convalesced": Wording(phrase("{army} grew stronger: the penalty for disease is now {penalty}."), tone="heal"),
    "paid": Wording(phrase("{army} received {bill} {unit} for the week."), (BILL,), "quiet"),
    "paid-for-turn": Wording(phrase("{army}, in reserve, received {bill} {unit} for the turn."), (BILL,), "quiet"),
    "unpaid": Wording(phrase("{army} went unpaid: the treasury could not cover {bill} {unit}."), OWED, "hit"),
    "withheld": Wording(phrase("{army} went unpaid: the GM withheld {bill} {unit}."), OWED, "hit"),
    "leaderless": Wording(
        phrase("{army} spent too long without a commander, and fell 1 Morale to {morale}."), tone="hit"
    ),
    "deserted": Wording(
        phrase("{army} disbanded, at Morale {morale}."),
        tone="turn",
        specific=(phrase("{army} left at the first missed pay, as {hired} do."),),
    ),
    "rallied": Wording(phrase("{army} rallied, and can fight again."), CHECK, "heal"),
    "not-rallied": Wording(phrase("{army} failed to rally this turn."), CHECK),
}
