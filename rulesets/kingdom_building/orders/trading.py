"""Orders that move gold and magic items in and out of the treasury."""

from math import ceil

from msgspec.structs import replace

from rulesets.core.text import Refusal, phrase, require_between
from rulesets.kingdom_building import sheet, towns
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import Item, Kingdom, Town

GOLD_FOR_A_BP = 4000
LARGEST_SUM = 10**9


def deposit_rate(kingdom: Kingdom) -> int:
    """Return the gp that buy one BP. A withdrawal gives half as much."""
    if not kingdom.options.unsponsored:
        return GOLD_FOR_A_BP
    return next(
        (rate for most, rate in ((25, 1000), (50, 2000), (100, 3000)) if sheet.size(kingdom) <= most), GOLD_FOR_A_BP
    )


def withdraw(play: Play, order: kinds.Withdraw) -> None:
    require_between(order.bp, 1, LARGEST_SUM, phrase("A withdrawal"))
    play.spend(order.bp, "withdrawal")
    play.tell("withdrew", bp=order.bp, gp=order.bp * deposit_rate(play.kingdom) // 2)
    play.change("withdrawal", {"unrest": order.bp})


def deposit(play: Play, order: kinds.Deposit) -> None:
    require_between(order.gp, 1, LARGEST_SUM, phrase("A deposit"))
    rate = deposit_rate(play.kingdom)
    bp = order.gp // rate
    play.receive(bp, "deposit")
    play.tell("deposited", bp=bp, gp=bp * rate)


def sell_item(play: Play, order: kinds.SellItem) -> None:
    kingdom = play.kingdom
    town = kingdom.town(order.town)
    require_between(order.price, GOLD_FOR_A_BP + 1, LARGEST_SUM, phrase("The price"))
    most = towns.base_value(kingdom, town)
    play.require(
        order.price <= most, phrase("Nothing over its base value, {gp} gp, sells in {town}.", gp=most, town=town.name)
    )
    play.require(play.use(f"sold:{town.key}") <= len(town.districts), phrase("Each district buys one item a turn."))
    bp = order.price // (2 * GOLD_FOR_A_BP)
    play.receive(bp, "deposit")
    play.tell("item-sold", bp=bp, gp=order.price, town=town.name)


def items_of(town: Town, number: int) -> tuple[Item, ...]:
    """Return the items in the building with this id, or the settlement's unexpected finds for 0."""
    return town.building(number).items if number else town.finds


def with_items(town: Town, number: int, items: tuple[Item, ...]) -> Town:
    if not number:
        return replace(town, finds=items)
    return towns.with_building(town, replace(town.building(number), items=items))


def empty_slot(play: Play, order: kinds.EmptySlot) -> None:
    """Take an item off the market: someone bought it, the kingdom buys it, or an Economy check clears it."""
    town = play.kingdom.town(order.town)
    items = items_of(town, order.number)
    if not 0 <= order.place < len(items):
        raise Refusal(phrase("That item is no longer for sale."))
    item = items[order.place]
    if order.way == "bought":
        play.spend(ceil(item.price / (GOLD_FOR_A_BP // 2)), "item", f"text:{item.name}")
    if order.way == "cleared":
        if play.use("clearing") > 1:
            play.change("purpose:clearing", {"economy": -1})
        if not play.check("economy", "clearing").passed:
            return
    play.kingdom.put_town(with_items(town, order.number, items[: order.place] + items[order.place + 1 :]))
    play.tell("item-gone", town=town.name)
