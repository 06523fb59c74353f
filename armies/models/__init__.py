from armies.models.army import Army
from armies.models.fighters import FIGHTERS, Caster, Character, Fighter, Unit
from armies.models.store import Store
from armies.models.troops import LISTS, UNIT_FIELDS, Troops
from armies.models.unit_type import UnitType

__all__ = [
    "FIGHTERS",
    "LISTS",
    "UNIT_FIELDS",
    "Army",
    "Caster",
    "Character",
    "Fighter",
    "Store",
    "Troops",
    "Unit",
    "UnitType",
]
