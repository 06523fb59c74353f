"""Carrying out an order, and the milestones that it may reach."""

from collections.abc import Callable
from typing import Any

from rulesets.core.text import phrase
from rulesets.kingdom_building import sheet, towns
from rulesets.kingdom_building.orders import building, expanding, governing, kinds, trading
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Kingdom, Milestones
from rulesets.kingdom_building.tables import CAPITAL_XP, LOTS_XP, RENOWN_SIZES, SIZE_XP

RULES: dict[type[kinds.Order], Callable[[Play, Any], None]] = {
    kinds.Claim: expanding.claim,
    kinds.Abandon: expanding.abandon,
    kinds.Improve: expanding.improve,
    kinds.PrepareSite: expanding.prepare_site,
    kinds.Found: expanding.found,
    kinds.AddDistrict: expanding.add_district,
    kinds.Build: building.build,
    kinds.Upgrade: building.upgrade,
    kinds.Place: building.place,
    kinds.Demolish: building.demolish,
    kinds.Repair: building.repair,
    kinds.Issue: governing.issue,
    kinds.Appoint: governing.appoint,
    kinds.MoveCapital: governing.move_capital,
    kinds.Muster: governing.muster,
    kinds.Withdraw: trading.withdraw,
    kinds.Deposit: trading.deposit,
    kinds.SellItem: trading.sell_item,
    kinds.EmptySlot: trading.empty_slot,
}


def reached(kingdom: Kingdom) -> Milestones:
    """Return the kingdom's milestones, with those that it has just reached."""
    before = kingdom.milestones
    return Milestones(
        max(before.size, sheet.size(kingdom)),
        max([before.lots, *(towns.lots(kingdom, town) for town in kingdom.own_towns)]),
        before.capital or bool(kingdom.capital),
    )


def note_milestones(play: Play) -> None:
    """Give the XP, and the Fame or Infamy, for whatever the kingdom has reached for the first time."""
    kingdom = play.kingdom
    before, now = kingdom.milestones, reached(kingdom)
    kingdom.milestones = now
    if play.is_setup:
        return
    for_size = sum(award for size, award in SIZE_XP.items() if before.size < size <= now.size)
    for_lots = sum(award for lots, award in LOTS_XP.items() if before.lots < lots <= now.lots)
    for_capital = CAPITAL_XP if now.capital and not before.capital else 0
    if xp := for_size + for_lots + for_capital:
        kingdom.xp += xp
        play.tell(
            "xp-earned",
            xp=xp,
            size=now.size if for_size else None,
            lots=now.lots if for_lots else None,
            capital=kingdom.town(kingdom.capital).name if for_capital else None,
        )
    play.change("size", {kingdom.renown: sum(before.size < size <= now.size for size in RENOWN_SIZES)})


def carry_out(play: Play, order: kinds.Order, *, overruled: bool = False) -> None:
    """Carry out one order, or refuse it. After a refusal, the kingdom in play is half changed: throw it away."""
    play.is_overruled = overruled
    if isinstance(order, kinds.EdictOrder):
        play.require(not sheet.is_in_anarchy(play.kingdom), phrase("In anarchy, the kingdom can do nothing."))
    RULES[type(order)](play, order)
    play.is_overruled = False
    note_milestones(play)
