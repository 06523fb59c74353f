"""How the events between battles read in the chronicle."""

from rulesets.core.events import Wording
from rulesets.core.text import Text
from rulesets.core.text import phrase as _

PURPOSES: dict[str, Text] = {
    "recovery": _("Loyalty check to heal faster"),
    "rally": _("Loyalty check to rally"),
    "cure": _("Stability check against disease"),
}

CHECK = (
    (_("Rolled {roll} {bonus_signed} = {result}, against DC {dc}."), _("Rolled {roll}.")),
    _("Its bonus: {bonus_parts}."),
    _("A natural {natural} decides it, whatever the total."),
)
BILL = _("The bill: {bill_parts}.")
OWED = (_("It is owed {arrears} {unit} in all, and its Morale is {morale}."), BILL)

WORDINGS = {
    "marched": Wording(_("{army} marched, and is at {place}."), tone="quiet"),
    "arrived": Wording(_("{army} arrived at {place}.")),
    "barred": Wording(_("{army} halted at {place}, with its way barred."), tone="hit"),
    "met": Wording(_("{army} met an enemy at {place}."), tone="turn"),
    "was-met": Wording(_("An enemy came upon {army} at {place}."), tone="quiet"),
    "rested": Wording(
        _("{army} healed {healed} hp, to {hp}/{hp_max}."), (*CHECK, _("The check added {more} hp.")), "heal"
    ),
    "mended": Wording(_("{army} healed fully, to {hp} hp."), tone="heal"),
    "restored": Wording(_("{army} recovered from energy drain."), tone="heal"),
    "trained": Wording(_("{army} finished training: {tactic}."), tone="heal"),
    "sickened": Wording(_("{army} grew sicker: OM and DV {penalty}."), CHECK, "hit"),
    "cured": Wording(_("{army} shook off the disease, at OM and DV {penalty}."), CHECK, "heal"),
    "convalesced": Wording(_("{army} grew stronger: the penalty for disease is now {penalty}."), tone="heal"),
    "paid": Wording(_("{army} received {bill} {unit} for the week."), (BILL,), "quiet"),
    "paid-for-turn": Wording(_("{army}, in reserve, received {bill} {unit} for the turn."), (BILL,), "quiet"),
    "unpaid": Wording(_("{army} went unpaid: the treasury could not cover {bill} {unit}."), OWED, "hit"),
    "withheld": Wording(_("{army} went unpaid: the GM withheld {bill} {unit}."), OWED, "hit"),
    "leaderless": Wording(_("{army} spent too long without a commander, and fell 1 Morale to {morale}."), tone="hit"),
    "deserted": Wording(_("{army} disbanded, at Morale {morale}."), tone="turn"),
    "rallied": Wording(_("{army} rallied, and can fight again."), CHECK, "heal"),
    "not-rallied": Wording(_("{army} failed to rally this turn."), CHECK),
}
