"""The orders of a plan that are about armies: what each would cost, and carrying it out."""

from typing import NamedTuple, TypeVar

from django.db.models import Q, QuerySet

from armies.bestiary import index
from armies.bestiary.services import army_of
from armies.equipment import services as equipment
from armies.models import Army, UnitType
from armies.raising import services as raising
from campaigns.access import Seat, as_key
from campaigns.models import Faction
from catalogue.models import catalogue_of
from commanders import promotion
from commanders.models import Commander
from kingdoms.plan.orders import ArmyOrder, BuyResource, Hire, LearnBoon, LearnTactic, RaiseArmy
from kingdoms.recruiting import services as recruiting
from rulesets.core import limits
from rulesets.core.events import Event, Fact
from rulesets.core.text import Refusal, Text, phrase, require_one_of
from rulesets.core.visibility import OWN, SecretTag
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.campaign.equipment import Kit, is_ridden, kits, with_kit
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.tables import SIZES
from rulesets.kingdom_building.play import PAGE

Member = TypeVar("Member", Army, Commander)


class Quote(NamedTuple):
    words: Text
    cost: int = 0
    weekly: int = 0
    """What it adds to the armies' Consumption."""
    warnings: tuple[Text, ...] = ()
    """What the rules have against it, which the GM can overrule."""
    manpower: int = 0


def _find(model: type[Member], faction: Faction, key: str) -> Member:
    if not (found := model.current(faction.campaign).filter(faction=faction, key=as_key(key)).first()):
        raise Refusal(phrase("That army or commander no longer serves this side."))
    found.require_editable()
    return found


def templates_for(seat: Seat) -> QuerySet[UnitType]:
    """Query the army templates on offer. The campaign's own are secret until a player knows an army of that kind."""
    every = UnitType.current(seat.campaign)
    return every if seat.is_gm else every.filter(Q(campaign=None) | Q(army__key__in=seat.viewer.forces)).distinct()


def is_known(seat: Seat, order: ArmyOrder) -> bool:
    """Say whether the seat may know whom an order is about."""
    match order:
        case LearnTactic(army=key) | BuyResource(army=key) | Hire(army=key):
            return seat.viewer.knows(key)
        case LearnBoon(commander=key):
            led = Army.current(seat.campaign).filter(commander__key=as_key(key)).values_list("key", flat=True)
            return seat.viewer.sees(SecretTag(key)) or any(map(seat.viewer.knows, led))
        case RaiseArmy(template=key):
            return templates_for(seat).filter(key=as_key(key)).exists() or bool(index.soldiers_of(key))


def may_give(seat: Seat, order: ArmyOrder) -> bool:
    """Say whether the seat may give an order. A tactic or a boon is for its own player to choose."""
    match order:
        case LearnTactic(army=key):
            return seat.viewer.commands(key)
        case LearnBoon(commander=key):
            led = Army.current(seat.campaign).filter(commander__key=as_key(key)).values_list("key", flat=True)
            return seat.viewer.sees(SecretTag(key)) or any(map(seat.viewer.commands, led))
    return is_known(seat, order)


def new_army(faction: Faction, order: RaiseArmy) -> Army:
    """Build the unsaved army that an order asks for, from an army template or from the bestiary."""
    require_one_of(order.size, SIZES, phrase("size"))
    limits.require_at_most(len(order.name), limits.CHARACTERS_IN_A_NAME, phrase("letters in a name"))
    if template := UnitType.current(faction.campaign).filter(key=as_key(order.template)).first():
        return raising.of_type(template, faction, order.size, order.name)
    if soldiers := index.soldiers_of(order.template):
        return army_of(soldiers, faction, order.size, None, order.name)
    raise Refusal(phrase("That army template has been removed."))


def _quote_new_army(faction: Faction, order: RaiseArmy) -> Quote:
    army = new_army(faction, order)
    catalogue = catalogue_of(faction.campaign)
    weekly = sheet.total(army.in_rules, catalogue, "consumption").value
    size = SIZES[army.size].name
    if not faction.campaign.war_rules.recruiting:
        price = sum(kit.price for kit in kits(army.in_rules, catalogue))
        return Quote(phrase("Raise {army} ({size})", army=army.name, size=size), price, weekly)
    settlement = recruiting.place_for_levy(faction, order.settlement)
    terms = recruiting.terms_for(army, settlement)
    words = phrase("Levy {army} ({size}) in {town}", army=army.name, size=size, town=settlement.name)
    return Quote(words, terms.price, weekly, terms.objections, terms.manpower)


def _reference(catalogue: Catalogue, order: BuyResource) -> str:
    entry = catalogue.held("resource", order.resource).entry
    return f"{entry.slug}:{order.number}" if entry.takes == "number" else entry.slug


def _quote_resource(faction: Faction, order: BuyResource) -> Quote:
    army = _find(Army, faction, order.army)
    if not army.is_standing:
        raise Refusal(phrase("That army or commander no longer serves this side."))
    catalogue = catalogue_of(faction.campaign)
    held = catalogue.held("resource", _reference(catalogue, order))
    ratings.rung(order.mount_cr)
    kit = Kit(held, army.size, order.mount_cr if is_ridden(held) else "")
    with_kit(army.in_rules, kit, catalogue)
    what = catalogue.term("resource", kit.reference).name
    return Quote(
        phrase("Equip {army}: {what}", army=army.name, what=what),
        kit.price,
        0 if held.entry.power else sheet.scaled(held.entry.consumption, held, army.in_rules),
        tuple(equipment.purchase_warnings(army, kit)),
    )


def quote(faction: Faction, order: ArmyOrder) -> Quote:
    """Word and price an order, or raise a Refusal if it cannot be carried out."""
    catalogue = catalogue_of(faction.campaign)
    match order:
        case LearnTactic():
            army = _find(Army, faction, order.army)
            _require_earned(order.choice, raising.earned_tactics(army), army.name)
            return Quote(
                phrase("Teach {name}: {what}", name=army.name, what=catalogue.term("tactic", order.choice).name)
            )
        case LearnBoon():
            commander = _find(Commander, faction, order.commander)
            earned = promotion.role_boons(commander) if order.of_role else promotion.earned_boons(commander)
            _require_earned(order.choice, earned, commander.name)
            what = catalogue.term("boon", order.choice).name
            return Quote(phrase("Teach {name}: {what}", name=commander.name, what=what))
        case BuyResource():
            return _quote_resource(faction, order)
        case RaiseArmy():
            return _quote_new_army(faction, order)
        case Hire():
            company = recruiting.on_offer(faction, order.army)
            words = phrase("Hire {army}", army=company.name)
            return Quote(words, recruiting.advance_for(company), recruiting.weekly_pay(company))


def event_of(faction: Faction, order: ArmyOrder, cost: int) -> Event:
    """Describe an order for the turn's log. Only those who know its army are told which."""
    page = SecretTag(faction.key, PAGE)
    facts = {"bp": Fact(cost, page)}
    match order:
        case RaiseArmy():
            named = {"name": Fact(order.name, SecretTag(faction.key, OWN))} if order.name else {}
            return Event("army-raised", page, facts | named | {"heads": Fact(SIZES[order.size].heads, page)})
        case Hire():
            name = recruiting.on_offer(faction, order.army).name
            return Event("army-hired", page, facts | {"name": Fact(name, SecretTag(order.army))})
        case BuyResource():
            name = _find(Army, faction, order.army).name
            return Event("army-equipped", page, facts | {"name": Fact(name, SecretTag(order.army, "entries"))})
    return Event("army-taught", page, {})


def _require_earned(choice: str, earned: list[str], name: str) -> None:
    if choice not in earned:
        raise Refusal(phrase("{name} cannot learn that now.", name=name))


def carry_out(seat: Seat, faction: Faction, order: ArmyOrder) -> None:
    """Carry out an order that has been quoted and approved. Call this under the campaign's lock."""
    match order:
        case LearnTactic():
            army = _find(Army, faction, order.army)
            raising.learn_tactic(seat=seat, army=army, version=army.version, tactic=order.choice)
        case LearnBoon():
            commander = _find(Commander, faction, order.commander)
            promotion.learn_boon(
                seat=seat, commander=commander, version=commander.version, boon=order.choice, of_role=order.of_role
            )
        case BuyResource():
            army = _find(Army, faction, order.army)
            equipment.buy(
                seat=seat,
                army=army,
                version=army.version,
                resource=_reference(catalogue_of(seat.campaign), order),
                mount_cr=order.mount_cr,
                overruled=True,
            )
        case RaiseArmy() if seat.campaign.war_rules.recruiting:
            settlement = recruiting.place_for_levy(faction, order.settlement)
            recruiting.levy(seat=seat, army=new_army(faction, order), settlement=settlement)
        case RaiseArmy():
            raising.save_army(seat=seat, record=new_army(faction, order), bought=True)
        case Hire():
            recruiting.hire(seat=seat, company=recruiting.on_offer(faction, order.army))
