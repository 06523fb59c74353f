"""A settlement as a prize of war: its people, its stores and its walls."""

from collections.abc import Mapping

from msgspec import Struct

from rulesets.core.events import Event, Fact, Value
from rulesets.core.visibility import OWN, PUBLIC, SecretTag
from rulesets.kingdom.battle.state import Work
from rulesets.kingdom.battle.steps.siege import UNBREAKABLE, worn
from rulesets.kingdom.campaign.day import Realm
from rulesets.kingdom.war.settings import WarRules


class WalledTown(Struct):
    key: str
    name: str
    holder: str
    """The key of the side that holds it."""
    people: int = 0
    full_stores: int = 0
    has_water: bool = False
    works: tuple[Work, ...] = ()
    """Its defenses as they were built, from the outside in."""
    damage: int = 0
    eaten: float = 0
    """The weeks of stores that are missing."""
    realm: Realm | None = None

    @property
    def stores(self) -> float:
        return max(0, self.full_stores - self.eaten)

    @property
    def full_defense(self) -> int:
        return sum(work.defense for work in self.works)

    @property
    def defense(self) -> int:
        return sum(work.defense for work in worn(self.works, self.damage))

    def batter(self, points: int) -> None:
        """Take points off its Defense, or mend it if they are negative."""
        breakable = sum(work.defense for work in self.works if work.kind != UNBREAKABLE)
        self.damage = max(0, min(breakable, min(breakable, self.damage) + points))

    def eat(self, weeks: float) -> None:
        """Take weeks off its stores, or bring them back if they are negative."""
        self.eaten = round(max(0, min(self.full_stores, min(self.full_stores, self.eaten) + weeks)), 2)


def usual_stores(buildings: Mapping[str, int], rules: WarRules) -> int:
    granaries = rules.granary_stores * buildings.get("granary", 0)
    cistern = rules.cistern_stores if buildings.get("cistern") else 0
    return min(rules.most_stores, rules.stores + granaries + cistern)


def tidy(weeks: float) -> int | float:
    """Return a whole number of weeks as an integer, so that it is written with no decimal."""
    return int(weeks) if weeks == int(weeks) else round(weeks, 2)


def town_event(kind: str, town: WalledTown, enemy: str = "", **facts: Value | Fact | None) -> Event:
    """Make an event that a town's own side is told of, and so is `enemy`. A fact may carry a narrower tag."""
    given = {
        name: each if isinstance(each, Fact) else Fact(each, PUBLIC) for name, each in facts.items() if each is not None
    }
    given |= {"town": Fact(town.name, PUBLIC), "settlement": Fact(town.key)}
    if enemy:
        given["seen"] = Fact(enemy, SecretTag(enemy, OWN))
    return Event(kind, SecretTag(town.holder, OWN), given)
