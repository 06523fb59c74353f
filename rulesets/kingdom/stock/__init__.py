"""The stock catalogue. The database holds only edits of these entries, and additions to them."""

from rulesets.kingdom.catalogue import Catalogue
from rulesets.kingdom.stock.boons import BOONS
from rulesets.kingdom.stock.class_abilities import CLASS_ABILITIES
from rulesets.kingdom.stock.conditions import CONDITIONS
from rulesets.kingdom.stock.creature_abilities import CREATURE_ABILITIES
from rulesets.kingdom.stock.resources import RESOURCES
from rulesets.kingdom.stock.tactics import TACTICS

_ABILITIES = sorted((*CLASS_ABILITIES, *CREATURE_ABILITIES), key=lambda entry: entry.slug)

STOCK = Catalogue((*TACTICS, *BOONS, *RESOURCES, *CONDITIONS, *_ABILITIES))
