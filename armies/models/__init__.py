from armies.models.army import Army
from armies.models.barracks import FIGHTERS
from armies.models.fighters import Caster, Character, Fighter, Unit
from armies.models.knights import Foe, Knight, KnightTables, knights_catalogue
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
    "Foe",
    "Knight",
    "KnightTables",
    "Store",
    "Troops",
    "Unit",
    "UnitType",
    "knights_catalogue",
]
