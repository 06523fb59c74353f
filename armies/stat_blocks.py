"""The stat block of an army or a unit type, ready for a page."""

from armies.models import Troops
from campaigns.models import Campaign
from rulesets.core.visibility import Viewer
from rulesets.kingdom.army.stat_block import StatBlock, stat_block
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.options import HOUSE_RULES


def block_of(troops: Troops, campaign: Campaign | None, catalogue: Catalogue, viewer: Viewer) -> StatBlock:
    return stat_block(troops.key, troops.in_rules, catalogue, campaign.house_rules if campaign else HOUSE_RULES, viewer)
