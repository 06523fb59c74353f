"""One creature, with the figures of its stat block that mass combat reads."""

from msgspec import Struct

from rulesets.core.text import Bilingual


class Creature(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    cr: str
    hit_die: int
    type: str
    plural: str = ""
    name_fr: str = ""
    plural_fr: str = ""
    family: str = ""
    """Other words under which the book lists it, such as "demon" for a balor."""
    book: int = 0
    """The number of the Bestiary that it comes from."""
    size: str = "medium"
    alignment: str = ""
    subtypes: tuple[str, ...] = ()
    speed: dict[str, int] = {}
    """Feet a round, by `land`, `fly`, `swim`, `climb` and `burrow`."""
    ranged: bool = False
    spell_level: int = 0
    """The highest level of the spells that it casts. Spell-like abilities do not count."""
    sr: int = 0
    dr: str = ""
    """As printed: "10/silver"."""
    immune: tuple[str, ...] = ()
    mindless: bool = False
    traits: tuple[str, ...] = ()
    """Its senses, auras, special attacks and qualities, in lowercase English, with any number: "regeneration 5"."""

    @property
    def one(self) -> Bilingual:
        return Bilingual(self.name, self.name_fr)

    @property
    def many(self) -> Bilingual:
        return Bilingual(self.plural or self.name, self.plural_fr or self.name_fr)

    @property
    def hexes_a_day(self) -> int:
        """Return an army's speed, from the land speed or, for a creature that has none, from its best."""
        return hexes_a_day(self.speed.get("land") or max(self.speed.values(), default=0))


def hexes_a_day(feet: int) -> int:
    if feet > 60:
        return feet // 15
    return sum(feet >= lowest for lowest in (1, 30, 50))
