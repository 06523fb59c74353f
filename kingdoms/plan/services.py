"""Adding to a plan, taking from it, and carrying orders out."""

from collections.abc import Iterable, Sequence

from battles.engine.serialization import as_json
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import ChronicleEntry, Faction
from kingdoms import storage
from kingdoms.access import KingdomView
from kingdoms.change_types import HIRED, LEVIED, ORDERED
from kingdoms.models import Kingdom, Proposal
from kingdoms.plan import armies, basket
from kingdoms.plan.orders import ArmyOrder, BuyResource, Hire, LearnBoon, Learning, LearnTactic, PlannedOrder, RaiseArmy
from kingdoms.recruiting.services import on_offer
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.carrying_out import carry_out
from rulesets.kingdom_building.orders.wording import order_words
from rulesets.kingdom_building.play import Overrulable, Play

MOST_ORDERS = 200
SUBJECTS: dict[type, tuple[str, ...]] = {
    kinds.Issue: ("edict",),
    kinds.Appoint: ("leader",),
    kinds.MoveCapital: (),
    BuyResource: ("army", "resource"),
    Hire: ("army",),
    LearnTactic: ("army",),
    LearnBoon: ("commander", "of_role"),
}
"""The kinds of order of which a plan holds one for each subject, with the fields that name the subject."""


def _add(seat: Seat, faction: Faction, order: PlannedOrder, key: str) -> None:
    """Add an order to a plan, unless a first press has already added it under this key."""
    waiting = Proposal.current(seat.campaign).filter(faction=faction)
    if not Proposal.within(seat.campaign).filter(key=key).exists():
        limits.require_at_most(waiting.count() + 1, MOST_ORDERS, phrase("orders"))
        for earlier in waiting:
            if _replaces(order, earlier.order):
                _retire(earlier)
        author = "" if seat.is_gm else str(seat.member)
        Proposal(
            campaign=seat.campaign, key=key, faction=faction, document=as_json(order), author=author
        ).bump_version()


def _replaces(order: PlannedOrder, earlier: PlannedOrder) -> bool:
    """Say whether an order is a change of mind about an earlier one."""
    names = SUBJECTS.get(type(order))
    return (
        names is not None
        and type(order) is type(earlier)
        and all(getattr(order, name) == getattr(earlier, name) for name in names)
    )


def _retire(proposal: Proposal) -> None:
    proposal.retire()
    proposal.bump_version()


def _require_givable(seat: Seat, order: PlannedOrder) -> None:
    if isinstance(order, kinds.Muster) or (
        isinstance(order, ArmyOrder) and not (seat.is_gm or armies.may_give(seat, order))
    ):
        raise Refusal(phrase("That is not yours to order."))


def propose(*, seat: Seat, kingdom: str, order: PlannedOrder, key: str) -> Refusal | None:
    """Add an order to a kingdom's plan, or refuse one that cannot be. Return why it must wait, if it must."""
    with chronicle.writing(seat.campaign):
        if Proposal.within(seat.campaign).filter(key=key).exists():
            return None
        _require_givable(seat, order)
        record = storage.locked_kingdom(seat, kingdom)
        _add(seat, record.faction, order, key)
        trial = KingdomView(seat, record).basket.items[-1][1]
        if trial.refusal and not trial.is_overrulable:
            raise trial.refusal
        return trial.refusal


def choose(*, seat: Seat, faction: Faction, order: Learning, key: str) -> bool:
    """Propose an earned tactic or boon, for any side. Say whether it was learned at once, as the GM may allow."""
    with chronicle.writing(seat.campaign):
        _require_givable(seat, order)
        armies.quote(faction, order)
        if seat.is_gm or Kingdom.current(seat.campaign).filter(faction=faction, players_carry_out=True).exists():
            armies.carry_out(seat, faction, order)
            return True
        _add(seat, faction, order, key)
        return False


def _waiting(seat: Seat, faction: Faction, key: str) -> Proposal:
    if not (found := Proposal.current(seat.campaign).filter(faction=faction, key=key).first()):
        raise chronicle.Stale
    return found


def withdraw(*, seat: Seat, faction: Faction, key: str) -> None:
    """Take an order out of a plan, if it is still there. A settlement's founding takes its buildings with it."""
    with chronicle.writing(seat.campaign):
        waiting = Proposal.current(seat.campaign).filter(faction=faction)
        for proposal in waiting.filter(key=key):
            _retire(proposal)
            if isinstance(order := proposal.order, kinds.Found):
                for dependent in waiting.filter(document__town=order.key):
                    _retire(dependent)


def overrule(*, seat: Seat, faction: Faction, key: str) -> None:
    with chronicle.writing(seat.campaign):
        proposal = _waiting(seat, faction, key)
        proposal.overruled = True
        proposal.bump_version()


def play_orders(play: Play, faction: Faction, proposals: Iterable[Proposal]) -> list[Proposal]:
    """Play the kingdom's part in as many of these orders as are allowed, and return those. `finish` does the rest."""
    done = []
    owed = 0
    for proposal in proposals:
        order = proposal.order
        if isinstance(order, ArmyOrder):
            trial = basket.rehearse(
                Play(play.kingdom.fork(), is_rehearsal=True), faction, order, overruled=proposal.overruled
            )
            if trial.refusal or basket.muster(play, trial, overruled=proposal.overruled):
                continue
            # The army pays for itself afterward. Until then, later orders must not spend its money.
            play.kingdom.treasury -= trial.cost
            owed += trial.cost
            play.events.append(armies.event_of(faction, order, trial.cost))
        elif basket.try_own_order(play, faction, order, overruled=proposal.overruled):
            continue
        done.append(proposal)
    play.kingdom.treasury += owed
    return done


def finish(seat: Seat, recorder: Recorder, faction: Faction, done: Sequence[Proposal]) -> None:
    """Carry out the orders about armies, once the kingdom has been saved, and take all these out of the plan."""
    for proposal in done:
        if isinstance(order := proposal.order, ArmyOrder):
            try:
                armies.quote(faction, order)
            except Refusal:
                continue  # An earlier order has made it impossible. It stays in the plan, which says why.
            with chronicle.joining(recorder, may_overdraw=proposal.overruled):
                armies.carry_out(seat, faction, order)
        if proposal.pk:
            proposal.retire()
            recorder.save(proposal)


def approve(*, seat: Seat, faction: Faction, key: str) -> None:
    """Carry out one order of a plan at once, in whatever phase."""
    with chronicle.writing(seat.campaign):
        proposal = _waiting(seat, faction, key)
        if isinstance(order := proposal.order, Learning) or (isinstance(order, ArmyOrder) and not faction.is_built):
            armies.quote(faction, order)
            with chronicle.change(seat, ORDERED, faction) as recorder:
                finish(seat, recorder, faction, [proposal])
        else:
            _carry_out_now(seat, storage.locked_kingdom(seat, faction.key), proposal)


def _carry_out_now(seat: Seat, record: Kingdom, proposal: Proposal) -> None:
    with chronicle.change(seat, ORDERED, record) as recorder:
        play = Play(record.for_orders())
        if not play_orders(play, record.faction, [proposal]):
            trial = basket.rehearse(Play(record.for_orders(), is_rehearsal=True), record.faction, proposal.order)
            raise trial.refusal or chronicle.Stale()
        if not proposal.pk:
            recorder.entry.key = proposal.key
        storage.save(recorder, record, play)
        finish(seat, recorder, record.faction, [proposal])


def order_now(*, seat: Seat, kingdom: str, order: PlannedOrder, key: str) -> None:
    """Carry out an order that is in no plan. `key` names its entry, so that a second press does nothing."""
    with chronicle.writing(seat.campaign):
        if ChronicleEntry.within(seat.campaign).filter(key=key).exists():
            return
        _require_givable(seat, order)
        record = storage.locked_kingdom(seat, kingdom)
        if seat.is_gm and record.in_setup and not isinstance(order, ArmyOrder):
            words = translate(order_words(record.in_rules, order))[:200]
            with chronicle.change(seat, chronicle.EDITED, record, reason=words) as recorder:
                recorder.entry.key = key
                play = Play(record.for_orders(), is_setup=True, unwatched=True)
                carry_out(play, order)
                storage.save(recorder, record, play)
        else:
            is_gms_move = seat.is_gm and isinstance(order, kinds.Place)
            _carry_out_now(seat, record, Proposal(key=key, document=as_json(order), overruled=is_gms_move))


def recruit(*, seat: Seat, faction: Faction, order: RaiseArmy | Hire, key: str, overruled: bool = False) -> None:
    """Carry out a levy or a hiring at once, as the GM. `key` names its entry, so that a second press does nothing."""
    with chronicle.writing(seat.campaign):
        if ChronicleEntry.within(seat.campaign).filter(key=key).exists():
            return
        proposal = Proposal(key=key, document=as_json(order), overruled=overruled)
        if faction.is_built:
            _carry_out_now(seat, storage.locked_kingdom(seat, faction.key), proposal)
            return
        if (warnings := armies.quote(faction, order).warnings) and not overruled:
            raise Overrulable(warnings[0])
        army = armies.new_army(faction, order) if isinstance(order, RaiseArmy) else on_offer(faction, order.army)
        with chronicle.change(seat, LEVIED if isinstance(order, RaiseArmy) else HIRED, army) as recorder:
            recorder.entry.key = key
            finish(seat, recorder, faction, [proposal])


def propose_recruiting(*, seat: Seat, faction: Faction, order: RaiseArmy | Hire, key: str) -> Refusal | None:
    """Add a levy or a hiring to any side's plan. Return why it must wait, if it must."""
    if faction.is_built:
        return propose(seat=seat, kingdom=faction.key, order=order, key=key)
    with chronicle.writing(seat.campaign):
        _require_givable(seat, order)
        armies.quote(faction, order)
        _add(seat, faction, order, key)
    return None
