"""The terms on which a levy is raised or mercenaries are hired, and the day on which they come."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import ceil

from rulesets.core.calendar import DAYS_A_WEEK
from rulesets.core.text import Text, phrase
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay
from rulesets.kingdom.campaign.equipment import kits
from rulesets.kingdom.campaign.settlements import ACADEMY
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.tables import SIZES
from rulesets.kingdom.war.manpower import Manpower, manpower_of, soldier_cr
from rulesets.kingdom.war.settings import WarRules


@dataclass(frozen=True)
class LevyTerms:
    soldiers: int
    price: int
    weeks: int
    before: Manpower
    after: Manpower
    unrest: int
    objections: tuple[Text, ...]
    """What the rules have against it, which the GM can overrule."""

    @property
    def manpower(self) -> int:
        return self.after.used - self.before.used


def highest_cr(buildings: Container[str], rules: WarRules) -> int:
    allowed = {"barracks": rules.barracks_cr, "garrison": rules.garrison_cr, ACADEMY: rules.academy_cr}
    return max([rules.levy_cr, *(cr for slug, cr in allowed.items() if slug in buildings)])


def weeks_to_muster(soldiers: int, buildings: Container[str], rules: WarRules) -> int:
    weeks = ceil(soldiers / rules.soldiers_a_week)
    return ceil(weeks / 2) if "barracks" in buildings or "garrison" in buildings else weeks


def beyond_limit(manpower: Manpower, rules: WarRules) -> Text:
    """Say why a kingdom cannot use this much manpower unless the GM allows it, or return "" if it can."""
    most = manpower.total * rules.most_levied_percent // 100
    if manpower.used <= most:
        return ""
    return phrase("That would use {used} manpower, and the most allowed is {most}.", used=manpower.used, most=most)


def levy_terms(
    army: Army, buildings: Container[str], manpower: Manpower, catalogue: Catalogue, rules: WarRules
) -> LevyTerms:
    """Work out what raising this army takes, in a settlement with these buildings."""
    soldiers = SIZES[army.size].heads
    after = manpower.with_levy(manpower_of(army))
    objections: list[Text] = []
    if (cr := soldier_cr(army)) > (highest := highest_cr(buildings, rules)):
        reason = phrase("Its soldiers are CR {cr}, and that settlement trains CR {highest} at most.")
        objections.append(reason.filled({"cr": str(cr), "highest": highest}))
    if excess := beyond_limit(after, rules):
        objections.append(excess)
    pay = rules.levy_price * max(1, int(ratings.value(sheet.acr(army))))
    return LevyTerms(
        soldiers,
        pay + sum(kit.price for kit in kits(army, catalogue)),
        weeks_to_muster(soldiers, buildings, rules),
        manpower,
        after,
        rules.overlevy_unrest if after.free < 0 else 0,
        tuple(objections),
    )


def mercenary_pay(army: Army, catalogue: Catalogue, rules: WarRules) -> int:
    """Return what a company costs each week."""
    return rules.mercenary_rate * max(0, sheet.total(army, catalogue, "consumption").value)


@dataclass
class Levy:
    """An army that is mustering, or mercenaries who are on their way."""

    force: CampaignArmy
    ready_on: int
    is_hemmed_in: bool = False
    """Whether its settlement is besieged."""


def muster(today: CampaignDay, levies: Sequence[Levy]) -> None:
    """Bring out the armies whose day has come. A levy needs a Loyalty check, or takes another week."""
    due = [levy for levy in levies if levy.ready_on <= today.date.day + 1]
    checked = [levy.force for levy in due if not (levy.force.is_mercenary or levy.is_hemmed_in)]
    checks = {force.key: (passed, facts) for force, passed, facts in today.check("muster", checked)}
    for levy in due:
        passed, facts = checks.get(levy.force.key, (not levy.is_hemmed_in, {}))
        if passed:
            levy.force.now.status = "ready"
        else:
            levy.ready_on = today.date.day + 1 + DAYS_A_WEEK
        kind = "mustered" if passed else "muster-hemmed-in" if levy.is_hemmed_in else "muster-delayed"
        today.tell(kind, levy.force, **facts)
