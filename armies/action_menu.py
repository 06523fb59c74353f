"""What the GM can do to an army, or to something in store, between battles."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from armies.equipment import actions as equipment
from armies.models import Army
from armies.payroll import actions as payroll
from armies.raising import actions as raising
from armies.reshaping import actions as reshaping
from campaigns.web.actions import Actions, offered

ARMY_ACTIONS: Actions = {
    "buy": equipment.Buy,
    "give-up": equipment.GiveUp,
    "train": raising.Train,
    "assign": raising.Assign,
    "promote": raising.Promote,
    "orders": payroll.StandingOrders,
    "pay-twice": payroll.PayTwice,
    "reserve": payroll.Station,
    "call-up": payroll.CallUp,
    "combine": reshaping.Combine,
    "split": reshaping.Split,
    "reform": reshaping.Reform,
    "disband": equipment.Disband,
}
STORE_ACTIONS: Actions = {"take-out": equipment.TakeOut}
GROUPS = (
    (_("Equip and train"), ("buy", "give-up", "train")),
    (_("Command and pay"), ("assign", "promote", "orders", "reserve", "call-up")),
    (_("War"), ("garrison", "leave-post", "pillage")),
    (_("Reorganize"), ("combine", "split", "reform", "disband")),
)


def main_action(army: Army) -> str:
    """Name the action that the army most needs."""
    if not army.is_standing:
        return "reform"
    return "assign" if not army.commander else "buy"


def menu_of(army: Army) -> dict[str, Any]:
    """Return an army's main action and its other actions by group, as names and titles. In a battle it has none."""
    titles = {} if army.engaged else dict(offered(ARMY_ACTIONS, army))
    main = main_action(army)
    groups = (
        (label, [(name, titles[name]) for name in names if name in titles and name != main]) for label, names in GROUPS
    )
    return {"main": (main, titles[main]) if main in titles else None, "groups": [group for group in groups if group[1]]}
