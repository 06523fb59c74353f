"""The turn, a phase at a time."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom_building import leaders, sheet, wartime
from rulesets.kingdom_building.events.phase import play_events
from rulesets.kingdom_building.orders.carrying_out import carry_out, note_milestones
from rulesets.kingdom_building.orders.kinds import Order
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Kingdom, Phase, Turn, TurnRecord
from rulesets.kingdom_building.tables import SCORES
from rulesets.kingdom_building.upkeep import play_upkeep

PHASE_NAMES: dict[Phase, Text] = {
    "upkeep": phrase("Upkeep"),
    "edicts": phrase("Edicts"),
    "income": phrase("Income"),
    "event": phrase("Event"),
}


def open_turn(kingdom: Kingdom) -> None:
    kingdom.turn = Turn(kingdom.turn.number + 1, "upkeep", opening_size=sheet.size(kingdom))


def collect_income(play: Play) -> None:
    kingdom = play.kingdom
    if "treasurer" not in leaders.present(kingdom):
        play.tell("no-treasurer")
        return
    passed, result, _dc = play.check("economy", "taxes")
    taxes = max(0, result // 3) if passed or kingdom.options.failed_taxes == "paid" else 0
    taxed = result if taxes else None
    cut_off = wartime.taxes_lost(kingdom, taxes)
    taxes -= cut_off
    works = sheet.total(kingdom, "income").value
    play.receive(taxes, "taxes")
    play.receive(works, "works")
    play.tell(
        "income", taxes=taxes, result=taxed, works=works or None, cut_off=cut_off or None, treasury=kingdom.treasury
    )


def record_of(kingdom: Kingdom) -> TurnRecord:
    economy, loyalty, stability, dc = (sheet.total(kingdom, stat).value for stat in (*SCORES, "control_dc"))
    return TurnRecord(
        kingdom.turn.number, economy, loyalty, stability, dc, kingdom.unrest, kingdom.treasury, sheet.size(kingdom)
    )


def _close_turn(play: Play) -> None:
    kingdom = play.kingdom
    turn = kingdom.turn
    play_events(play)
    if any(last <= turn.number for last in kingdom.unsettled.values()):
        kingdom.unsettled = {role: last for role, last in kingdom.unsettled.items() if last > turn.number}
    if kingdom.milestones.size and not (turn.opening_size or sheet.size(kingdom)):
        kingdom.has_ended = True
        play.tell("kingdom-ended")
    if not play.unwatched:
        note_milestones(play)
        kingdom.history += (record_of(kingdom),)


_PHASES: dict[Phase, tuple[Callable[[Play], None], Phase]] = {
    "upkeep": (play_upkeep, "edicts"),
    "edicts": (lambda play: None, "income"),
    "income": (collect_income, "event"),
    "event": (_close_turn, ""),
}


def play_phase(play: Play) -> None:
    """Play the phase that is due, and go on to the next. Orders are carried out apart from this."""
    kingdom = play.kingdom
    if not kingdom.turn.phase:
        raise Refusal(phrase("No turn is open."))
    work, following = _PHASES[kingdom.turn.phase]
    work(play)
    kingdom.turn = replace(kingdom.turn, phase=following)
    if following == "edicts":
        kingdom.turn = replace(kingdom.turn, edict_size=sheet.size(kingdom))
    if not following:
        # A levy can be raised on any day of the turn, and then takes its "settlement or army".
        kept = {
            name: used for name, used in kingdom.turn.used.items() if name == "settlements" and kingdom.war.recruiting
        }
        kingdom.turn = replace(kingdom.turn, used=kept)


def try_order(play: Play, order: Order, *, overruled: bool = False) -> Refusal | None:
    """Carry out an order if the rules allow it. Otherwise change nothing, and return the refusal."""
    before = play.kingdom.fork()
    events, payments = len(play.events), len(play.payments)
    try:
        carry_out(play, order, overruled=overruled)
    except Refusal as refusal:
        play.kingdom = before
        play.is_overruled = False
        del play.events[events:], play.payments[payments:]
        return refusal
    return None


def play_unattended(play: Play, plan: Iterable[tuple[Order, bool]]) -> list[tuple[Order, bool]]:
    """Play the rest of the open turn, doing what it can of a plan. Return the orders that must wait."""
    waiting = list(plan)
    while play.kingdom.turn.phase:
        if play.kingdom.turn.phase == "edicts":
            waiting = [
                (order, overruled) for order, overruled in waiting if try_order(play, order, overruled=overruled)
            ]
        play_phase(play)
    return waiting
