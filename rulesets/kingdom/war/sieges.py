"""A siege's week, and a town's recovery once it is over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil

from msgspec.structs import replace

from rulesets.core.dice import Throw
from rulesets.core.events import Fact, Value
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.visibility import OWN, SecretTag
from rulesets.kingdom.army import sheet
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.campaign.day import CampaignArmy, CampaignDay, event_about
from rulesets.kingdom.campaign.marching import SWIMS
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.war.manpower import strength
from rulesets.kingdom.war.settings import WarRules
from rulesets.kingdom.war.towns import WalledTown, tidy, town_event

BLOCKADES = (*SWIMS, "ability:flight")


@dataclass
class Investment:
    """A town, with the armies that hold it and those that besiege it."""

    town: WalledTown
    side: str
    """The key of the side that leads the siege."""
    besiegers: list[CampaignArmy] = field(default_factory=list)
    garrison: list[CampaignArmy] = field(default_factory=list)
    weeks: int = 0
    hunger: int = 0
    """The weeks that the town has gone without stores."""
    gives_in: bool = False
    """Whether the town has just offered to surrender."""


def strength_of(forces: Iterable[CampaignArmy]) -> int:
    return sum(strength(force.army, force.now.hp) for force in forces if force.now.status != "disbanded")


def strength_needed(siege: Investment, rules: WarRules) -> int:
    return max(1, ceil(siege.town.people / rules.people_a_besieger), strength_of(siege.garrison))


def is_too_weak(siege: Investment, rules: WarRules) -> bool:
    return strength_of(siege.besiegers) < strength_needed(siege, rules)


def engines_of(army: Army, catalogue: Catalogue) -> int:
    return sum(held.number for held in sheet.constant_sources(army, catalogue, Behavior.BESIEGES))


def weekly_ration(siege: Investment, catalogue: Catalogue, rules: WarRules) -> float:
    """Return the weeks of stores that one week uses: less by water, unless a besieger swims or flies."""
    held = (each.key for force in siege.besiegers for each in sheet.equipment(force.army, catalogue))
    return rules.water_percent / 100 if siege.town.has_water and set(held).isdisjoint(BLOCKADES) else 1


def starved(army: Army, hp: int) -> int:
    """Return the hp that a week of hunger leaves an army."""
    return max(1, hp - max(1, sheet.whole_acr(army)))


def resolve_bonus(today: CampaignDay, siege: Investment, hunger: int, rules: WarRules) -> tuple[Total, int] | None:
    """Return the bonus and the DC of the check to hold out, or None for a town that has nobody to make it."""
    penalty = Modifier("hunger", -rules.hunger_penalty * hunger)
    if realm := siege.town.realm:
        return Total((*realm.stability.parts, penalty)), realm.dc
    best = max((_morale_bonus(today, force) for force in siege.garrison), default=None)
    return None if best is None else (Total((Modifier("morale", best), penalty)), rules.hunger_dc)


def _morale_bonus(today: CampaignDay, force: CampaignArmy) -> int:
    commander = force.army.commander if force.is_led(today.date.day) else None
    army = replace(force.army, commander=commander, morale=today.morale(force))
    return sheet.morale_total(army, today.catalogue, today.options).value


def holds_out(town: WalledTown, roll: int, bonus: Total, dc: int) -> bool:
    return town.realm.check(roll, bonus).passed if town.realm else roll + bonus.value >= dc


def pass_week(today: CampaignDay, siege: Investment, rules: WarRules) -> None:
    siege.weeks += 1
    _bombard(today, siege, rules)
    if siege.town.stores:
        siege.hunger = 0
        siege.town.eat(weekly_ration(siege, today.catalogue, rules))
        left = Fact(tidy(siege.town.stores), SecretTag(siege.town.holder, OWN))
        today.events.append(town_event("siege-week", siege.town, siege.side, week=siege.weeks, stores=left))
    else:
        _starve(today, siege, rules)
    _spread_disease(today, siege, rules)


def _free(forces: Iterable[CampaignArmy]) -> list[CampaignArmy]:
    return [force for force in forces if not force.engaged and force.now.status != "disbanded"]


def _tell_of_army(today: CampaignDay, kind: str, force: CampaignArmy, town: WalledTown, **facts: Value) -> None:
    event = event_about(kind, force.key, **facts)
    today.events.append(replace(event, facts=event.facts | {"settlement": Fact(town.key)}))


def _bombard(today: CampaignDay, siege: Investment, rules: WarRules) -> None:
    town = siege.town
    engines = [force.key for force in _free(siege.besiegers) for _ in range(engines_of(force.army, today.catalogue))]
    rolls = today.dice.roll(Throw(key, "bombard", rules.engine_die) for key in engines)
    before = town.defense
    town.batter(sum(roll.value for roll in rolls))
    if town.defense < before:
        thrown = Fact(tuple(rolls), SecretTag(siege.side, OWN))
        today.events.append(town_event("bombarded", town, siege.side, before=before, after=town.defense, rolls=thrown))


def _starve(today: CampaignDay, siege: Investment, rules: WarRules) -> None:
    town = siege.town
    siege.hunger += 1
    hunger = Fact(siege.hunger, SecretTag(town.holder, OWN))
    today.events.append(town_event("siege-hunger", town, siege.side, week=siege.weeks, hunger=hunger))
    for force in _free(siege.garrison):
        before, force.now.hp = force.now.hp, starved(force.army, force.now.hp)
        if force.now.hp < before:
            _tell_of_army(today, "starved", force, town, lost=before - force.now.hp, hp=force.now.hp)
    facts: dict[str, Fact] = {}
    siege.gives_in = True
    if check := resolve_bonus(today, siege, siege.hunger, rules):
        bonus, dc = check
        [roll] = today.dice.roll([Throw(town.key, "hunger")])
        siege.gives_in = not holds_out(town, roll.value, bonus, dc)
        of_kingdom = SecretTag(town.holder, "page")
        facts = {"bonus": Fact(bonus, of_kingdom), "result": Fact(roll.value + bonus.value, of_kingdom)}
        facts |= {"dc": Fact(dc, of_kingdom), "roll": Fact(roll, SecretTag(town.holder, OWN))}
    if siege.gives_in:
        today.events.append(town_event("surrender-offered", town, siege.side, **facts))
    else:
        today.events.append(town_event("held-out", town, "", **facts))


def _spread_disease(today: CampaignDay, siege: Investment, rules: WarRules) -> None:
    camped = _free(siege.besiegers)
    for force, roll in zip(camped, today.dice.roll(Throw(force.key, "camp") for force in camped), strict=True):
        is_immune = any("disease" in held.entry.immune for held in sheet.equipment(force.army, today.catalogue))
        if roll.value <= rules.disease_on and not (is_immune or force.now.infected):
            force.now.infected = True
            _tell_of_army(today, "camp-fever", force, siege.town, roll=roll)


def recover(today: CampaignDay, towns: Sequence[WalledTown], rules: WarRules) -> list[tuple[WalledTown, int]]:
    """Restock and repair these towns for a week, and return those that paid for it, each with the BP."""
    paid = []
    for town in towns:
        town.eat(-rules.restock_a_week)
        town.batter(0)
        points = min(town.damage, rules.repairs_a_week)
        price = points * rules.repair_price if town.realm else 0
        if not points:
            continue
        if town.realm and not town.realm.affords(price):
            today.events.append(town_event("repair-unpaid", town))
            continue
        town.batter(-points)
        today.events.append(town_event("walls-repaired", town, after=town.defense, full=town.full_defense))
        if town.realm and price:
            town.realm.treasury -= price * town.realm.rate
            paid.append((town, price))
    return paid
