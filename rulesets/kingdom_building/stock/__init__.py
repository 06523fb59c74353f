"""The buildings, improvements and events of Ultimate Campaign."""

from importlib.resources import files

import msgspec

from rulesets.kingdom_building.entries import BuildingType, Catalogue
from rulesets.kingdom_building.stock.events import EVENTS
from rulesets.kingdom_building.stock.improvements import IMPROVEMENTS

_BUILDINGS = msgspec.json.decode(files(__name__).joinpath("buildings.json").read_bytes(), type=list[BuildingType])
STOCK = Catalogue({}, {}, {}).merged([*_BUILDINGS, *IMPROVEMENTS, *EVENTS])
