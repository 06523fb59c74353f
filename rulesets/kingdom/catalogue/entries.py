"""The shape of a catalogue entry: a tactic, boon, resource, ability or condition, as data."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from rulesets.core.text import Bilingual

Kind = Literal["tactic", "boon", "resource", "ability", "field", "position"]
"""`field` is a condition of the whole battlefield, and `position` a condition of one army."""

Figure = Literal["om", "dv", "damage", "morale", "healing", "share", "poison"]
"""`share` changes the damage by a percentage, last. `poison` changes the damage that poison does to the army."""

When = tuple[str, ...]
"""Circumstances that must all hold. Each is `name`, `name:argument`, `not name`, or several joined by `|`."""


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Effect(Data, frozen=True):
    figure: Figure
    amount: int
    when: When = ()
    on: Literal["self", "enemy", "target", "ally"] = "self"
    """Who is affected.

    `enemy` is whoever faces this army, `target` the army that it targets, and `ally` the army that it chose.
    """
    per: Literal["", "value", "a", "acr"] = ""
    """Multiplies the amount by the entry's value, the whole ACR or the true ACR."""
    divisor: int = 1
    rises: tuple[int, int] | None = None
    """A Leadership, and the amount from there on."""
    die: int = 0
    """For damage: the sides of a die that is rolled on a hit, in place of the amount."""
    purpose: str = "extra"
    tag: str = ""
    """The name by which counters find this effect."""
    worst_of: str = ""
    """The name of a group of effects, of which only the worst counts."""


class Counter(Data, frozen=True):
    """Shrinks tagged modifiers: the army's own, or those of the enemy that it faces."""

    tags: tuple[str, ...]
    keep: int = 0
    """The percentage that is left."""
    whose: Literal["own", "enemy"] = "own"


class Behavior(StrEnum):
    """What an entry does beyond changing a figure. Each is read at one step of the round."""

    SHOOTS = "shoots"
    STOPS_SHOOTING = "stops-shooting"
    MAGICAL = "magical"
    MOUNTED = "mounted"
    HURLS = "hurls"
    FLIES = "flies"
    TUNNELS = "tunnels"
    SEES_INVISIBLE = "sees-invisible"
    MINDLESS = "mindless"
    STEADFAST = "steadfast"
    RALLIES = "rallies"
    TEACHES = "teaches"
    AMBUSHES = "ambushes"
    TAUNTS = "taunts"
    FEINTS = "feints"
    WITHDRAWS = "withdraws"
    ESCAPES = "escapes"
    SLIPS_AWAY = "slips-away"
    BURROWS = "burrows"
    FORTIFIED = "fortified"
    BESIEGES = "besieges"
    BREAKS_ENGINES = "breaks-engines"
    DRINKS = "drinks"
    BLEEDS = "bleeds"
    POISONS = "poisons"
    PARALYSES = "paralyses"
    FRIGHTENS = "frightens"
    INFECTS = "infects"
    DRAINS = "drains"
    SCOURS = "scours"
    REGENERATES = "regenerates"
    FIGHTS_ON = "fights-on"
    SPAWNS = "spawns"
    # Read between battles.
    CURES = "cures"
    BREWS = "brews"
    FEEDS = "feeds"
    FORAGES = "forages"
    MENDS = "mends"
    UNBURDENED = "unburdened"
    TELEPORTS = "teleports"


class Hook(Data, frozen=True):
    behavior: Behavior
    when: When = ()


class Power(Data, frozen=True):
    """The part of an entry that is used by choice. While it is in use, the circumstance `used` holds."""

    uses: int | None = 1
    lasts: Literal["round", "battle"] = "battle"
    when: When = ()
    choices: dict[str, Bilingual] = {}
    picks: Literal["", "enemy", "ally", "works"] = ""
    standing: str = ""
    """The choice that holds until another is ordered. It is `self` where the power picks an ally."""
    action: bool = False
    """Whether the power is the army's action for the round."""
    forgoes_attack: bool = False
    order: str = ""
    """The power's name in orders, if that is not the entry's slug."""
    automatic: bool = False
    """Whether the power is used with the army's first attack for which `when` holds, and is never ordered."""
    can_end: bool = False
    grants: bool = False
    """Whether the choice is an ability, which the army has while the power is in use."""
    brings: str = ""
    """A condition that the power brings to the whole field."""


class Entry(Data, frozen=True):
    kind: Kind
    slug: str
    name: Bilingual
    about: Bilingual
    effects: tuple[Effect, ...] = ()
    counters: tuple[Counter, ...] = ()
    hooks: tuple[Hook, ...] = ()
    power: Power | None = None
    takes: Literal["", "number", "signed", "choice", "tactic", "ability", "terrain", "creature"] = ""
    """What follows the colon in `slug:value`."""
    default: str = ""
    choices: dict[str, Bilingual] = {}
    repeatable: bool = False
    immune: tuple[str, ...] = ()
    """Enemy abilities that do nothing to the army. `value` stands for the entry's value."""
    counts_as: str = ""
    """Another ability, whose immunity also stops this one."""
    bars: tuple[str, ...] = ()
    """`kind:slug` keys that the army cannot use, while the power is in use if there is one."""
    replaces: str = ""
    leadership: int = 0
    price: int = 0
    consumption: int = 0
    buildings: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.slug}"
