"""What a plan can hold: the kingdom's own orders, and these about its armies."""

from rulesets.kingdom_building.orders.kinds import BaseOrder, Order


class LearnTactic(BaseOrder, frozen=True, tag="tactic"):
    army: str
    choice: str


class LearnBoon(BaseOrder, frozen=True, tag="boon"):
    commander: str
    choice: str
    of_role: bool = False


class BuyResource(BaseOrder, frozen=True, tag="resource"):
    army: str
    resource: str
    mount_cr: str = "1"
    number: int = 1
    """How many, of a resource that is counted, as siege engines are."""


class RaiseArmy(BaseOrder, frozen=True, tag="raise"):
    template: str
    size: str
    name: str = ""
    settlement: str = ""
    """Where it is levied, with the rules for recruiting."""


class Hire(BaseOrder, frozen=True, tag="hire"):
    army: str


Learning = LearnTactic | LearnBoon
ArmyOrder = Learning | BuyResource | RaiseArmy | Hire
PlannedOrder = Order | ArmyOrder
