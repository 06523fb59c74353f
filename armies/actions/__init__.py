"""What the GM can do to an army, or to something in store, between battles."""

from armies.actions import command, equipment, reshaping
from campaigns.web.actions import Actions

ARMY_ACTIONS: Actions = {
    "buy": equipment.Buy,
    "give-up": equipment.GiveUp,
    "train": command.Train,
    "assign": command.Assign,
    "promote": command.Promote,
    "orders": command.StandingOrders,
    "reserve": command.Station,
    "call-up": command.CallUp,
    "combine": reshaping.Combine,
    "split": reshaping.Split,
    "reform": reshaping.Reform,
    "disband": equipment.Disband,
}
STORE_ACTIONS: Actions = {"take-out": equipment.TakeOut}
