"""An order in words, as a plan lists it."""

from rulesets.core.text import Text, phrase
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.state import Kingdom
from rulesets.kingdom_building.tables import EDICTS, ROLES

GONE = "?"
"""Stands for whatever an order names that no longer exists."""


def _town(kingdom: Kingdom, key: str) -> str:
    return next((town.name for town in kingdom.towns if town.key == key), GONE)


def _building(kingdom: Kingdom, order: kinds.Place | kinds.Demolish | kinds.Repair) -> dict[str, Text]:
    there = (each for town in kingdom.towns if town.key == order.town for each in town.buildings)
    slug = next((each.slug for each in there if each.id == order.number), GONE)
    return {"what": Glossary(kingdom.catalogue)(f"building:{slug}").name, "town": _town(kingdom, order.town)}


def _of_land(kingdom: Kingdom, order: kinds.Order) -> Text:
    match order:
        case kinds.Claim():
            return phrase("Claim {hex}", hex=order.hex)
        case kinds.Abandon():
            return phrase("Abandon {hex}", hex=order.hex)
        case kinds.Improve():
            what = Glossary(kingdom.catalogue)(f"improvement:{order.improvement}").name
            return phrase("{what} in {hex}", what=what, hex=order.hex)
        case kinds.PrepareSite():
            return phrase("Prepare a site in {hex}", hex=order.hex)
        case kinds.Found():
            return phrase("Found {town} in {hex}", town=order.name, hex=order.hex)
    return ""


def _of_towns(kingdom: Kingdom, order: kinds.Order) -> Text:
    words = Glossary(kingdom.catalogue)
    match order:
        case kinds.AddDistrict():
            return phrase("Add a district to {town}", town=_town(kingdom, order.town))
        case kinds.MoveCapital():
            return phrase("Make {town} the capital", town=_town(kingdom, order.town))
        case kinds.Build():
            what = words(f"building:{order.building}").name
            return phrase("{what} in {town}", what=what, town=_town(kingdom, order.town))
        case kinds.Upgrade():
            what = words(f"building:{order.building}").name
            return phrase("Upgrade in {town}: {what}", what=what, town=_town(kingdom, order.town))
        case kinds.Place():
            return phrase("Place in {town}: {what}").filled(_building(kingdom, order))
        case kinds.Demolish():
            return phrase("Demolish in {town}: {what}").filled(_building(kingdom, order))
        case kinds.Repair():
            return phrase("Repair in {town}: {what}").filled(_building(kingdom, order))
    return ""


def _of_government(kingdom: Kingdom, order: kinds.Order) -> Text:
    words = Glossary(kingdom.catalogue)
    match order:
        case kinds.Issue() if order.step in EDICTS.get(order.edict, ()):
            step = EDICTS[order.edict][order.step].name
            return phrase("{place}: {reason}", place=words(f"edict:{order.edict}").name, reason=step)
        case kinds.Appoint():
            name = next((each.name for each in kingdom.leaders if each.key == order.leader), GONE)
            if order.role in ROLES:
                return phrase("Appoint {leader}: {role}", leader=name, role=words(f"role:{order.role}").name)
            return phrase("{leader} leaves office", leader=name)
        case kinds.Withdraw():
            return phrase("Withdraw {bp} BP", bp=order.bp)
        case kinds.Deposit():
            return phrase("Deposit {gp} gp", gp=order.gp)
        case kinds.SellItem():
            return phrase("Sell an item worth {gp} gp in {town}", gp=order.price, town=_town(kingdom, order.town))
        case kinds.EmptySlot():
            return phrase("Take a magic item off the market of {town}", town=_town(kingdom, order.town))
    return ""


def order_words(kingdom: Kingdom, order: kinds.Order) -> Text:
    return _of_land(kingdom, order) or _of_towns(kingdom, order) or _of_government(kingdom, order) or GONE
