"""A settlement's people, stores and worth: as typed, or else as its buildings give them."""

from campaigns.i18n import current_translator
from campaigns.models import Settlement
from rulesets.core import files
from rulesets.kingdom.campaign.day import Realm
from rulesets.kingdom.war.towns import WalledTown, usual_stores
from rulesets.kingdom_building import typed, wartime
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.state import Town
from rulesets.kingdom_building.tables import PEOPLE_A_LOT
from rulesets.kingdom_building.towns import lots_in


def as_town(settlement: Settlement, catalogue: Catalogue) -> Town:
    """Return any side's settlement as a built kingdom would hold it."""
    plan = files.convert_to(settlement.plan | {"key": settlement.key, "name": settlement.name}, Town)
    return typed.with_counts(plan, settlement.buildings, catalogue)


def people_of(settlement: Settlement, catalogue: Catalogue) -> int:
    if settlement.people is not None and not settlement.faction.is_built:
        return settlement.people
    return PEOPLE_A_LOT * lots_in(as_town(settlement, catalogue), catalogue)


def worth_of(settlement: Settlement, catalogue: Catalogue) -> int:
    return wartime.worth(as_town(settlement, catalogue), catalogue) if settlement.worth is None else settlement.worth


def walled(settlement: Settlement, catalogue: Catalogue, realm: Realm | None) -> WalledTown:
    usual = usual_stores(settlement.buildings, settlement.campaign.war_rules)
    return WalledTown(
        settlement.key,
        settlement.name,
        settlement.faction.key,
        people_of(settlement, catalogue),
        usual if settlement.stores is None else settlement.stores,
        settlement.water_border or wartime.has_water(as_town(settlement, catalogue)),
        settlement.works_as_built(current_translator()),
        settlement.damage,
        settlement.eaten,
        realm,
    )
