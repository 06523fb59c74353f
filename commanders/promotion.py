"""Boons that a commander has earned."""

from campaigns.access import Seat
from campaigns.history import chronicle, records
from catalogue.models import catalogue_of
from commanders.change_types import BOON_LEARNED
from commanders.models import Commander
from rulesets.core.text import phrase, require_one_of
from rulesets.kingdom.army import learning


def earned_boons(commander: Commander) -> list[str]:
    """List the boons that the commander may pick from, if they are owed one."""
    if not commander.boons_owed or commander.status == Commander.Status.KILLED:
        return []
    return learning.learnable_boons(
        commander.in_rules, catalogue_of(commander.campaign), commander.campaign.house_rules
    )


def role_boons(commander: Commander) -> list[str]:
    """List the boons that the commander may pick from for their role, if they lead an army and have not yet."""
    if commander.role_boon_taken or not commander.leads:
        return []
    return learning.role_boons(commander.in_rules, catalogue_of(commander.campaign), commander.campaign.house_rules)


def learn_boon(*, seat: Seat, commander: Commander, version: int, boon: str, of_role: bool) -> None:
    with chronicle.change(seat, BOON_LEARNED, commander) as recorder:
        records.require_current_and_editable(commander, version)
        require_one_of(boon, role_boons(commander) if of_role else earned_boons(commander), phrase("boon"))
        commander.boons = [*commander.boons, boon]
        if of_role:
            commander.role_boon_taken = True
        else:
            commander.boons_owed -= 1
        recorder.save(commander)
