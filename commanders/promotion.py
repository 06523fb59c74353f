"""Boons that a commander has earned."""

from campaigns import chronicle, records
from campaigns.access import Seat
from catalogue.models import catalogue_of
from commanders.models import Commander
from rulesets.kingdom import earning
from rulesets.words import phrase as _
from rulesets.words import require_one_of

BOON_LEARNED = chronicle.Deed("boon-learned", _("{subject} learned a boon."), "commanders")


def earned_boons(commander: Commander) -> list[str]:
    if not commander.boons_owed or commander.status == Commander.Status.KILLED:
        return []
    return earning.learnable_boons(commander.in_rules, catalogue_of(commander.campaign), commander.campaign.house_rules)


def role_boons(commander: Commander) -> list[str]:
    if commander.role_boon_taken or not commander.leads:
        return []
    return earning.role_boons(commander.in_rules, catalogue_of(commander.campaign), commander.campaign.house_rules)


def learn_boon(*, seat: Seat, commander: Commander, version: int, boon: str, of_role: bool) -> None:
    with chronicle.change(seat, BOON_LEARNED, commander) as recorder:
        records.check_editable(commander, version)
        require_one_of(boon, role_boons(commander) if of_role else earned_boons(commander), _("boon"))
        commander.boons = [*commander.boons, boon]
        if of_role:
            commander.role_boon_taken = True
        else:
            commander.boons_owed -= 1
        recorder.save(commander)
