"""What the passing of a day reads and changes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec import Struct

from rulesets.core.calendar import Date
from rulesets.core.dice import Dice, Roll, Throw
from rulesets.core.events import Event, Fact, Named, Value
from rulesets.core.modifiers import Modifier, Total
from rulesets.core.visibility import KINGDOM, SecretTag
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.options import Options
from rulesets.kingdom.tables import LOWEST_MORALE

GOLD_A_BP = 500
ARREARS_MORALE = -2
UNLUCKY_MORALE = -1


class CheckResult(NamedTuple):
    passed: bool
    bonus: Total
    result: int
    natural: int | None
    """The die, if it decided the check by itself."""


class Realm(Struct):
    """A kingdom, or whoever else pays for armies and makes checks for them."""

    key: str
    loyalty: Total
    stability: Total
    dc: int
    treasury: int = 0
    rate: int = 1
    """How many of the realm's coins make a BP."""
    overdraft: bool = False
    is_kingdom: bool = True
    in_anarchy: bool = False

    def check(self, roll: int, bonus: Total) -> "CheckResult":
        """Judge a kingdom check. A 1 fails and a 20 succeeds, but in anarchy every result is 0."""
        if self.in_anarchy:
            return CheckResult(False, Total((*bonus.parts, Modifier("anarchy", -roll - bonus.value))), 0, None)
        result = roll + bonus.value
        if roll in (1, 20):
            return CheckResult(roll == 20, bonus, result, roll)
        return CheckResult(result >= self.dc, bonus, result, None)

    def bonus(self, purpose: str, illness: int) -> Total:
        """Return the bonus to a kingdom check: Stability less the illness for a cure, and otherwise Loyalty."""
        return Total((*self.stability.parts, Modifier("infected", -illness))) if purpose == "cure" else self.loyalty

    def affords(self, bp: int) -> bool:
        return self.overdraft or not bp or bp * self.rate <= self.treasury


class Upkeep(Struct):
    """The part of an army that time changes. Its fields have the names that the campaign stores them under."""

    hp: int
    morale: int = 0
    status: str = "ready"
    arrears: int = 0
    payments_missed: int = 0
    potions_drunk: int = 0
    fed: bool = False
    days_unled: int = 0
    days_rested: int = 0
    infected: bool = False
    illness: int = 0
    drained: bool = False
    tactics: list[str] = []
    training: str = ""
    weeks_prepaid: int = 0


class CampaignArmy(Struct):
    """An army as the passing of time sees it: its sheet, its upkeep, and who pays for it."""

    key: str
    army: Army
    now: Upkeep
    realm: Realm | None = None
    """Whoever pays and rolls for the army. It is None for a faction that does neither."""
    has_commander: bool = False
    commander_back_on: int | None = 0
    """The first day on which the commander is with the army. It is None while they are away for no set time."""
    unlucky: bool = False
    engaged: bool = False
    fought_on: int | None = None
    trained_on: int = 0
    in_reserve: bool = False
    pay_withheld: bool = False
    pays_twice: bool = False
    forages: bool = False
    unreplaced: bool = False
    marched: bool = False
    """Whether the army has marched today."""
    is_mercenary: bool = False
    pay_rate: int = 1
    """How many times its Consumption the army is paid."""
    is_starving: bool = False

    def is_led(self, day: int) -> bool:
        return self.has_commander and self.commander_back_on is not None and self.commander_back_on <= day


class Payment(NamedTuple):
    realm: str
    army: str
    amount: int
    """The sum paid, in the realm's coins."""


def morale_penalties(payments_missed: int, *, unlucky: bool, options: Options) -> dict[str, int]:
    """Return the penalties to Morale for arrears and for an unlucky commander, by source."""
    times = payments_missed if options.arrears == "each-period" else min(1, payments_missed)
    penalties = {}
    if times:
        penalties["arrears"] = ARREARS_MORALE * times
    if unlucky:
        penalties["unlucky"] = UNLUCKY_MORALE
    return penalties


def deserts(morale: int) -> bool:
    """Say whether an army disbands at this Morale, which must include all its penalties."""
    return morale < LOWEST_MORALE


@dataclass
class CampaignDay:
    """A campaign on one day. The forces are in the order in which they are paid."""

    date: Date
    forces: list[CampaignArmy]
    catalogue: Catalogue
    options: Options
    dice: Dice = field(default_factory=Dice)
    events: list[Event] = field(default_factory=list)
    payments: list[Payment] = field(default_factory=list)

    @property
    def standing(self) -> list[CampaignArmy]:
        """List the forces that have not disbanded."""
        return [force for force in self.forces if force.now.status != "disbanded"]

    def morale(self, force: CampaignArmy) -> int:
        """Return a force's Morale, with its penalties."""
        penalties = morale_penalties(force.now.payments_missed, unlucky=force.unlucky, options=self.options)
        return force.now.morale + sum(penalties.values())

    def tell(self, kind: str, force: CampaignArmy, **facts: Value | None) -> None:
        self.events.append(event_about(kind, force.key, **facts))

    def check(self, purpose: str, forces: list[CampaignArmy]) -> list[tuple[CampaignArmy, bool, dict[str, Value]]]:
        """Roll a kingdom check for each army that has a realm.

        Return each of those armies, with whether it passed and the facts that explain the roll.
        """
        rollers = [(force, force.realm) for force in forces if force.realm]
        rolls = self.dice.roll(Throw(force.key, purpose) for force, _realm in rollers)
        return [_checked(force, realm, roll) for (force, realm), roll in zip(rollers, rolls, strict=True)]


def _checked(force: CampaignArmy, realm: Realm, roll: Roll) -> tuple[CampaignArmy, bool, dict[str, Value]]:
    check = realm.check(roll.value, realm.bonus(roll.die.purpose, force.now.illness))
    facts: dict[str, Value] = {"roll": roll, "bonus": check.bonus, "result": check.result, "dc": realm.dc}
    if check.natural:
        facts["natural"] = check.natural
    return force, check.passed, facts


def event_about(kind: str, army: str, **facts: Value | None) -> Event:
    """Make an event about one army between battles. The facts of a kingdom check are tagged as the kingdom's."""
    tag = SecretTag(army, "books")
    tags = dict.fromkeys(("bonus", "result", "dc"), SecretTag(army, KINGDOM))
    given = {name: Fact(value, tags.get(name, tag)) for name, value in facts.items() if value is not None}
    return Event(kind, tag, {"army": Fact(Named(f"army:{army}"), SecretTag(army)), **given})
