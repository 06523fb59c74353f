"""Abilities that differ from one another in name only."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Counter, Entry
from rulesets.kingdom.catalogue.stock.shorthand import damage, does, entries_of, om

ability = entries_of("ability")


def bleeding(slug: str, name: Bilingual) -> Entry:
    about = Bilingual(
        "Melee damage costs the victim 1d6 more at the start of the next round.",
        "Des dégâts en mêlée coûtent 1d6 de plus à la victime au début du round suivant.",
    )
    return ability(slug, name, about, does(Behavior.BLEEDS, "melee"))


def paralysing(slug: str, name: Bilingual) -> Entry:
    about = Bilingual(
        "Each attack that does damage takes 1 off the victim’s DV for the battle.",
        "Chaque attaque qui blesse retire 1 à la VDéf de la victime pour la bataille.",
    )
    return ability(slug, name, about, does(Behavior.PARALYSES), counts_as="paralysis")


def blasting(slug: str, name: Bilingual) -> Entry:
    about = Bilingual(
        "Gives ranged attacks, and 1d4 more damage on any hit.",
        "Donne des attaques à distance, et 1d4 dégâts de plus à chaque coup porté.",
    )
    return ability(slug, name, about, does(Behavior.SHOOTS), damage(1, die=4, purpose="breath", tag="breath"))


def sensing(slug: str, name: Bilingual) -> Entry:
    about = Bilingual(
        "Halves penalties from darkness, invisible foes, rain, snow and wind.",
        "Divise par deux les malus des ténèbres, des ennemis invisibles, de la pluie, de la neige et du vent.",
    )
    return ability(slug, name, about, Counter(("darkness", "invisibility", "weather"), keep=50))


def striking(slug: str, name: Bilingual) -> Entry:
    return ability(slug, name, Bilingual("OM +1.", "MA +1."), om(1))


def tearing(slug: str, name: Bilingual) -> Entry:
    return ability(slug, name, Bilingual("Its hits do 1 more damage.", "Ses coups font 1 dégât de plus."), damage(1))


def resisting(slug: str, name: Bilingual) -> Entry:
    about = Bilingual(
        "Too slight to count for an army. If there is a lot of it, use significant defense.",
        "Trop faible pour compter à l’échelle d’une armée. Si elle est forte, utilisez la défense importante.",
    )
    return ability(slug, name, about)
