from armies.models.army import Army
from armies.models.divisions import Division, DivisionTables, General, Nation, nations_of, numbers_of
from armies.models.fighters import Caster, Character, Fighter, Unit
from armies.models.knights import Foe, Knight, KnightTables, knights_catalogue
from armies.models.store import Store
from armies.models.troops import LISTS, UNIT_FIELDS, Troops
from armies.models.unit_type import UnitType
from armies.models.war import Casualties, Siege

__all__ = [
    "LISTS",
    "UNIT_FIELDS",
    "Army",
    "Caster",
    "Casualties",
    "Character",
    "Division",
    "DivisionTables",
    "Fighter",
    "Foe",
    "General",
    "Knight",
    "KnightTables",
    "Nation",
    "Siege",
    "Store",
    "Troops",
    "Unit",
    "UnitType",
    "knights_catalogue",
    "nations_of",
    "numbers_of",
]
