"""The earned tactics and boons that wait for a player's choice, or for the GM's approval of it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from armies.models import Army
from armies.raising.services import earned_tactics
from campaigns.access import Seat
from catalogue.models import catalogue_of
from commanders import promotion
from commanders.models import Commander
from kingdoms.models import Proposal
from kingdoms.plan import armies
from kingdoms.plan.orders import ArmyOrder, LearnBoon, Learning, LearnTactic
from rulesets.core.modifiers import Term
from rulesets.core.text import Refusal, Text, phrase


class Choice(NamedTuple):
    heading: Text
    side: str
    options: list[tuple[Learning, Term]]
    proposed: Learning | None


def _choice(seat: Seat, heading: Text, side: str, kind: str, orders: list[Learning]) -> Iterator[Choice]:
    if orders and armies.may_give(seat, orders[0]):
        catalogue = catalogue_of(seat.campaign)
        waiting = [each.order for each in Proposal.current(seat.campaign).filter(faction__key=side)]
        options = [(each, catalogue.term("tactic" if kind == "tactic" else "boon", each.choice)) for each in orders]
        yield Choice(heading, side, options, next((each for each in orders if each in waiting), None))


def open_choices(seat: Seat, own_armies: Iterable[Army], own_commanders: Iterable[Commander]) -> Iterator[Choice]:
    """Yield what these armies, their commanders and these other commanders have earned, for this seat to choose."""
    commanders = {each.key: each for each in own_commanders}
    for army in own_armies:
        if not army.engaged:
            heading = phrase("{name} has earned a tactic", name=army.name)
            tactics: list[Learning] = [LearnTactic(army.key, slug) for slug in earned_tactics(army)]
            yield from _choice(seat, heading, army.faction.key, "tactic", tactics)
        if army.commander:
            commanders[army.commander.key] = army.commander
    for each in commanders.values():
        if not each.engaged and (each.boons_owed or (each.role and not each.role_boon_taken)):
            for of_role, slugs in ((False, promotion.earned_boons(each)), (True, promotion.role_boons(each))):
                boons: list[Learning] = [LearnBoon(each.key, slug, of_role) for slug in slugs]
                yield from _choice(
                    seat, phrase("{name} has earned a boon", name=each.name), each.faction.key, "boon", boons
                )


def awaiting_approval(seat: Seat) -> Iterator[tuple[Proposal, armies.Quote]]:
    """Yield each tactic, boon, levy or hiring that a player has proposed, and that can still be carried out."""
    kinds = ["tactic", "boon", *(["raise", "hire"] if seat.campaign.war_rules.recruiting else [])]
    proposed = seat.campaign.proposal_set.filter(retired=False, document__order__in=kinds).exclude(author="")
    for proposal in proposed.prefetch_related("faction"):
        try:
            if isinstance(order := proposal.order, ArmyOrder):
                yield proposal, armies.quote(proposal.faction, order)
        except Refusal:
            continue
