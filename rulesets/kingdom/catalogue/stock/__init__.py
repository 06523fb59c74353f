"""The stock catalogue. The database holds only edits of these entries, and additions to them."""

from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.stock.boons import BOONS
from rulesets.kingdom.catalogue.stock.class_abilities import CLASS_ABILITIES
from rulesets.kingdom.catalogue.stock.conditions import CONDITIONS
from rulesets.kingdom.catalogue.stock.creature_abilities import CREATURE_ABILITIES
from rulesets.kingdom.catalogue.stock.resources import RESOURCES
from rulesets.kingdom.catalogue.stock.tactics import TACTICS

_ABILITIES = sorted((*CLASS_ABILITIES, *CREATURE_ABILITIES), key=lambda entry: entry.slug)

STOCK = Catalogue((*TACTICS, *BOONS, *RESOURCES, *CONDITIONS, *_ABILITIES))
