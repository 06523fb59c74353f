"""A battle at one moment. It is a copy: nothing in it refers to the campaign, except by key."""

from copy import copy
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from rulesets.core.sides import Side
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Entry
from rulesets.kingdom.options import Options

Status = Literal["fighting", "withdrawn", "routed", "defeated"]
Phase = Literal["ranged", "melee"]
HeroesResult = Literal["won", "lost", "drawn", "unfinished", "unknown"]


class Work(Struct, frozen=True, forbid_unknown_fields=True):
    """One part of a fortification, with the Defense that it has left."""

    kind: str
    defense: int
    name: str = ""


class Fortification(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    parts: tuple[Work, ...]


class Ruling(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A named modifier from the GM, for one army or one side."""

    name: str
    figure: Literal["om", "dv", "om-dv", "damage", "morale"]
    amount: int
    army: str = ""
    side: str = ""
    lasts: Literal["round", "battle"] = "battle"


class TakenHeroics(Struct, frozen=True):
    """What the GM took from one of the heroes' own fights, and how that fight stood then."""

    result: HeroesResult
    amount: int
    armies: tuple[str, ...]


class Bleeding(Struct, frozen=True):
    victim: str
    source: str
    poison: bool


class Moment(Struct, omit_defaults=True):
    """What is true of an army in the present round only."""

    present: bool = False
    """Whether the army was fighting when orders were given."""
    holds: str = ""
    """The key of the reason why the army makes no attack."""
    attacks: bool = False
    lets_go: bool = False
    withdrawal: Literal["", "caught", "at-range"] = ""
    leaving: bool = False
    shoots_only: bool = False
    taunted_by: tuple[str, ...] = ()
    hurt: bool = False
    frightened_by: tuple[tuple[str, str], ...] = ()
    """Each enemy that calls for a fear check, with the ability that does."""
    broken: bool = False
    """Whether the army failed a check while afraid."""


class Force(Struct, omit_defaults=True):
    """An army on the field. Its containers are replaced, never changed in place, so copies can share them."""

    key: str
    side: str
    army: Army
    hp: int
    status: Status = "fighting"

    target: str | None = None
    tactic: str = "standard"
    strategy: str = "standard"
    opening_strategy: str = "standard"
    withdraw_to: Literal["leave", "range"] = "leave"

    conditions: tuple[str, ...] = ()
    exempt: tuple[str, ...] = ()
    """The slugs of the field's conditions that the army ignores."""
    fortification: str = ""
    trapped: bool = False
    struck_by: tuple[str, ...] | None = None
    """The armies that take a parting shot if this one routs, where the GM has said."""
    overcome_by: dict[str, bool] = {}
    """Whether each enemy gets past this army's significant defense, where the GM has said."""

    using: dict[str, str] = {}
    """Powers in use, by the entry's key, each with its choice."""
    spent: dict[str, int] = {}
    undermined: tuple[str, ...] = ()
    taunts_resisted: dict[str, int] = {}
    bleeding: Bleeding | None = None
    """The bleeding that this army has caused, which does its damage in the next round."""
    paralysis: int = 0
    drained: bool = False
    infected: bool = False
    stumbles_in: int = 0
    afraid_in: int = 0
    ambushes_in: int = 0
    springs_in: int = 0
    feinted: tuple[str, str] | None = None
    """The tactic with which the army feinted, and the enemy that it meant to trap."""
    doom: Status | None = None
    """The status that the army takes once its last stand is over."""
    doomed_in: int = 0
    spawned_by: str = ""
    mustered_morale: int = 0
    """The army's Morale as it came to the field. Upkeep can change its Morale in the campaign meanwhile."""
    mustered_hp: int = 0
    """The army's hp as it came to the field, where casualties are counted."""
    arrives_in: int = 0
    """The round in which an army that is still on its way takes the field."""
    moment: Moment = field(default_factory=Moment)

    @property
    def fighting(self) -> bool:
        return self.status == "fighting"

    @property
    def hp_in_hand(self) -> int:
        """Return the hp that its side still has the use of. An army that surrendered has hp, but none of these."""
        return 0 if self.status == "defeated" else self.hp


class Battle(Struct, omit_defaults=True):
    sides: tuple[Side, ...]
    forces: list[Force]
    catalogue: Catalogue = Catalogue()
    options: Options = Options()
    conditions: tuple[str, ...] = ()
    terrain: str = "plains"
    fortifications: tuple[Fortification, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    heroics: dict[str, TakenHeroics] = {}
    """What was taken from each of the heroes' fights, by the fight's key."""
    late_entries: tuple[Entry, ...] = ()
    """The entries that came with reinforcements, kept apart because the catalogue is stored only at the start."""

    stage: Literal["tactics", "orders", "nerve", "over"] = "tactics"
    phase: Phase = "ranged"
    """The phase of the round under way, or of the next one."""
    ranged_rounds: int = 0
    melee_rounds: int = 0
    winner: str | None = None

    def __post_init__(self) -> None:
        self.add_late_entries(())

    def add_late_entries(self, entries: tuple[Entry, ...]) -> None:
        """Record these late entries, and merge into the catalogue every late entry that it lacks."""
        self.late_entries += entries
        if missing := [entry for entry in self.late_entries if entry.key not in self.catalogue.by_key]:
            self.catalogue = self.catalogue.merged(missing)

    @property
    def round(self) -> int:
        """Return the number of the round under way, or of the next one, counting both phases."""
        return self.ranged_rounds + self.melee_rounds + 1

    @property
    def fighting(self) -> list[Force]:
        return [force for force in self.forces if force.status == "fighting"]

    @property
    def expects_arrivals(self) -> bool:
        return any(force.arrives_in for force in self.forces)

    def force(self, key: str | None) -> Force | None:
        for force in self.forces:
            if force.key == key:
                return force
        return None

    def enemies(self, force: Force) -> list[Force]:
        return [other for other in self.forces if other.side != force.side and other.status == "fighting"]

    def attackers(self, force: Force) -> list[Force]:
        """List the enemies that target this army."""
        return [enemy for enemy in self.enemies(force) if enemy.target == force.key]

    def fork(self) -> "Battle":
        """Return a copy that a step can change freely."""
        return replace(self, forces=[replace(force, moment=copy(force.moment)) for force in self.forces])
