from armies.models.army import Army
from armies.models.store import Store
from armies.models.troops import LISTS, UNIT_FIELDS, Troops
from armies.models.unit_type import UnitType

__all__ = ["LISTS", "UNIT_FIELDS", "Army", "Store", "Troops", "UnitType"]
