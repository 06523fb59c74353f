"""What the GM can do to an army, or to something in store, between battles."""

from armies.equipment import actions as equipment
from armies.payroll import actions as payroll
from armies.raising import actions as raising
from armies.reshaping import actions as reshaping
from campaigns.web.actions import Actions

ARMY_ACTIONS: Actions = {
    "buy": equipment.Buy,
    "give-up": equipment.GiveUp,
    "train": raising.Train,
    "assign": raising.Assign,
    "promote": raising.Promote,
    "orders": payroll.StandingOrders,
    "reserve": payroll.Station,
    "call-up": payroll.CallUp,
    "combine": reshaping.Combine,
    "split": reshaping.Split,
    "reform": reshaping.Reform,
    "disband": equipment.Disband,
}
STORE_ACTIONS: Actions = {"take-out": equipment.TakeOut}
