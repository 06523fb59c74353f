"""What an army or a commander may learn."""

from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import Army, Commander
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Behavior, Entry
from rulesets.kingdom.options import Options
from rulesets.kingdom.tables import ROLES


def learnable_tactics(army: Army, catalogue: Catalogue) -> list[str]:
    if len(sheet.learned_tactics(army)) >= sheet.tactic_cap(army) or sheet.constant_sources(
        army, catalogue, Behavior.MINDLESS
    ):
        return []
    return [slug for slug in catalogue.of_kind("tactic") if slug not in (*sheet.BASIC_TACTICS, *army.tactics)]


def learnable_boons(commander: Commander, catalogue: Catalogue, options: Options) -> list[str]:
    """List the boons that a commander can learn next, as references: one for each value that a boon takes."""
    boons = [boon for boon in catalogue.of_kind("boon").values() if boon.leadership <= max(0, commander.leadership)]
    return _new_boons(commander, boons, catalogue, options)


def role_boons(commander: Commander, catalogue: Catalogue, options: Options) -> list[str]:
    """List the boons that a kingdom leader can pick on taking command, whatever their Leadership."""
    slugs = ROLES[commander.role].boons if commander.role else ()
    return _new_boons(commander, [catalogue.of_kind("boon")[slug] for slug in slugs], catalogue, options)


def _new_boons(commander: Commander, boons: list[Entry], catalogue: Catalogue, options: Options) -> list[str]:
    if len(commander.boons) >= commander.boon_cap(options):
        return []
    known = {boon.partition(":")[0] for boon in commander.boons}
    found = []
    for boon in boons:
        if boon.repeatable or boon.slug not in known:
            values = [value for value in catalogue.values(boon) if value not in sheet.BASIC_TACTICS]
            found += [f"{boon.slug}:{value}" for value in values] or [boon.slug]
    return [reference for reference in found if reference not in commander.boons]
