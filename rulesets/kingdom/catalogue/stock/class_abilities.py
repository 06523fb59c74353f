"""Abilities that come from the troops' training."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Counter, Entry, Power
from rulesets.kingdom.catalogue.stock.ability_families import ability, blasting, bleeding, paralysing, striking
from rulesets.kingdom.catalogue.stock.shorthand import NERVE, damage, does, dv, healing, morale, om, poison

CHANNELLING = (om(-1, "used", per="a", divisor=2), healing(1, "used", per="acr"))
JUDGING = ("not afraid", "not routed")
REACHES = {"melee": Bilingual("in melee", "en mêlée"), "ranged": Bilingual("at range", "à distance")}
JUDGMENTS = {
    "damage": Bilingual("damage +1", "dégâts +1"),
    "dv": Bilingual("DV +1", "VDéf +1"),
    "heal": Bilingual("healing", "guérison"),
    "magic": Bilingual("magical attacks", "attaques magiques"),
}
SHAPES = {
    "amphibious": Bilingual("amphibious", "amphibie"),
    "aquatic": Bilingual("aquatic", "aquatique"),
    "climb": Bilingual("climb", "escalade"),
    "darkvision": Bilingual("darkvision", "vision dans le noir"),
    "flight": Bilingual("flight", "vol"),
    "low-light-vision": Bilingual("low-light vision", "vision nocturne"),
    "scent": Bilingual("scent", "odorat"),
}


def _holy(slug: str, name: Bilingual) -> Entry:
    about = Bilingual(
        "1d4 more melee damage to the undead; or, for a round, gives up half its ACR in OM to heal its ACR.",
        "1d4 dégâts de plus en mêlée contre les morts-vivants ; ou, pour un round, cède la moitié de son FPA en MA pour récupérer son FPA.",
    )
    return ability(
        slug,
        name,
        about,
        damage(1, "melee", "enemy-kind:undead", "not used", die=4),
        *CHANNELLING,
        power=Power(uses=None, lasts="round"),
    )


def _specialty(slug: str, name: Bilingual, bonus: int) -> Entry:
    about = Bilingual(
        f"Once a battle, picks melee or ranged attacks, and has OM +{bonus} on them to the end.",
        f"Une fois par bataille, choisit la mêlée ou le tir, et y gagne MA +{bonus} jusqu’à la fin.",
    )
    return ability(
        slug,
        name,
        about,
        om(bonus, "used:melee", "melee"),
        om(bonus, "used:ranged", "ranged"),
        power=Power(choices=REACHES),
    )


CLASS_ABILITIES = (
    blasting("bomb", Bilingual("Bomb", "Bombe")),
    bleeding("discovery", Bilingual("Discovery", "Découverte")),
    bleeding("rogue-talent", Bilingual("Rogue talent", "Talent de roublard")),
    paralysing("stunning-fist", Bilingual("Stunning fist", "Coup étourdissant")),
    striking("animal-companion", Bilingual("Animal companion", "Compagnon animal")),
    striking("eidolon", Bilingual("Eidolon", "Eidolon")),
    _holy("channel-positive-energy", Bilingual("Channel positive energy", "Canalisation d’énergie positive")),
    _holy("lay-on-hands", Bilingual("Lay on hands", "Imposition des mains")),
    _specialty("combat-style", Bilingual("Combat style", "Style de combat"), 1),
    _specialty("weapon-specialization", Bilingual("Weapon specialization", "Spécialisation martiale"), 2),
    ability(
        "alchemy",
        Bilingual("Alchemy", "Alchimie"),
        Bilingual(
            "Once a battle, and for free, heals twice its ACR in place of attacking.",
            "Une fois par bataille, et sans frais, récupère le double de son FPA au lieu d’attaquer.",
        ),
        healing(2, "used", per="acr"),
        does(Behavior.DRINKS, "used"),
        power=Power(lasts="round", action=True, forgoes_attack=True),
    ),
    ability(
        "armor-training",
        Bilingual("Armor training", "Entraînement aux armures"),
        Bilingual(
            "Marches at full speed in medium armor: set its speed to match.",
            "Marche à pleine vitesse en armure intermédiaire : réglez sa vitesse en conséquence.",
        ),
        does(Behavior.UNBURDENED),
    ),
    ability(
        "aura-of-courage",
        Bilingual("Aura of courage", "Aura de bravoure"),
        Bilingual(
            "Is never afraid, and never fails a rout check.",
            "N’est jamais effrayée, et ne rate jamais un test de déroute.",
        ),
        does(Behavior.STEADFAST),
        immune=("fear",),
    ),
    ability(
        "bravery",
        Bilingual("Bravery", "Courage"),
        Bilingual(
            "Adds its value to checks against fear and rout.",
            "Ajoute sa valeur aux tests contre la terreur et la déroute.",
        ),
        morale(1, NERVE, per="value"),
        takes="number",
        default="1",
    ),
    ability(
        "brew-potion",
        Bilingual("Brew potion", "Préparation de potion"),
        Bilingual(
            "Its side can buy healing potions without the usual building.",
            "Son camp peut acheter des potions de soins sans le bâtiment requis.",
        ),
        does(Behavior.BREWS),
    ),
    ability(
        "challenge",
        Bilingual("Challenge", "Défi"),
        Bilingual(
            "Once a battle, names a foe: OM +2 against it and DV −1 against the rest, to the end.",
            "Une fois par bataille, désigne un ennemi : MA +2 contre lui et VDéf −1 contre les autres, jusqu’à la fin.",
        ),
        om(2, "used", "enemy-chosen:challenge"),
        dv(-1, "used", "not enemy-chosen:challenge"),
        power=Power(picks="enemy"),
    ),
    ability(
        "channel-negative-energy",
        Bilingual("Channel negative energy", "Canalisation d’énergie négative"),
        Bilingual(
            "1d4 more melee damage to the living; or, if undead, gives up half its ACR in OM for a round to heal its ACR.",
            "1d4 dégâts de plus en mêlée contre les vivants ; ou, si elle est morte-vivante, cède la moitié de son FPA en MA pour un round et récupère son FPA.",
        ),
        damage(1, "melee", "enemy-living", "not used", die=4),
        *CHANNELLING,
        power=Power(uses=None, lasts="round", when=("kind:undead",)),
    ),
    ability(
        "divine-health",
        Bilingual("Divine health", "Santé divine"),
        Bilingual("Cannot catch a disease.", "Ne peut pas tomber malade."),
        immune=("disease",),
    ),
    ability(
        "evasion",
        Bilingual("Evasion", "Esquive totale"),
        Bilingual(
            "Halves an attacker’s OM from spellcasting, and its extra damage from breath or bombs.",
            "Divise par deux le MA qu’un attaquant tire de ses sorts, et ses dégâts de souffle ou de bombe.",
        ),
        Counter(("spells", "breath"), keep=50, whose="enemy"),
    ),
    ability(
        "favored-enemy",
        Bilingual("Favored enemy", "Ennemi juré"),
        Bilingual("OM +1 against the named kind of creature.", "MA +1 contre le type de créature indiqué."),
        om(1, "enemy-kind:value"),
        takes="creature",
        repeatable=True,
    ),
    ability(
        "favored-terrain",
        Bilingual("Favored terrain", "Environnement de prédilection"),
        Bilingual(
            "Halves what enemies gain from advantageous terrain or a battlefield advantage.",
            "Divise par deux ce que ses ennemis tirent d’un terrain avantageux ou de l’avantage du terrain.",
        ),
        Counter(("ground",), keep=50, whose="enemy"),
    ),
    ability(
        "flurry-of-blows",
        Bilingual("Flurry of blows", "Déluge de coups"),
        Bilingual(
            "OM +1 in the first melee round, and +2 in the others.",
            "MA +1 au premier round de mêlée, et +2 aux suivants.",
        ),
        om(1, "first-melee"),
        om(2, "melee-round", "not first-melee"),
    ),
    ability(
        "hex",
        Bilingual("Hex", "Maléfice"),
        Bilingual(
            "Either heals half its ACR once a battle, or brews potions for its side.",
            "Récupère la moitié de son FPA une fois par bataille, ou bien prépare des potions pour son camp.",
        ),
        healing(1, "is:healing", "used", per="acr", divisor=2),
        does(Behavior.BREWS, "is:cauldron"),
        power=Power(lasts="round", when=("is:healing",)),
        takes="choice",
        default="healing",
        choices={"healing": Bilingual("healing", "guérison"), "cauldron": Bilingual("cauldron", "chaudron")},
    ),
    ability(
        "hunters-bond",
        Bilingual("Hunter’s bond", "Pacte du chasseur"),
        Bilingual(
            "With animals, OM +1. With companions, once a battle gives OM +1 to itself or an ally, to the end.",
            "Avec des animaux, MA +1. Avec des compagnons, donne une fois par bataille MA +1 à elle-même ou à un allié, jusqu’à la fin.",
        ),
        om(1, "is:animal"),
        om(1, "is:companions", "used", on="ally"),
        power=Power(picks="ally", when=("is:companions",)),
        takes="choice",
        default="companions",
        choices={"companions": Bilingual("companions", "compagnons"), "animal": Bilingual("animal", "animal")},
    ),
    ability(
        "inspire-courage",
        Bilingual("Inspire courage", "Inspiration vaillante"),
        Bilingual(
            "Gives itself or one ally OM +1, and +2 against fear and rout.",
            "Donne à elle-même ou à un allié MA +1, et +2 contre la terreur et la déroute.",
        ),
        om(1, on="ally"),
        morale(2, NERVE, on="ally"),
        power=Power(uses=None, picks="ally", standing="self"),
    ),
    ability(
        "judgment",
        Bilingual("Judgment", "Jugement"),
        Bilingual(
            "Each round, one of: damage +1, DV +1, healing of half its ACR, magical attacks. Fear suspends it.",
            "À chaque round, au choix : dégâts +1, VDéf +1, soins de la moitié de son FPA, attaques magiques. La terreur le suspend.",
        ),
        damage(1, "used:damage", *JUDGING),
        dv(1, "used:dv", *JUDGING),
        healing(1, "used:heal", *JUDGING, per="acr", divisor=2),
        does(Behavior.MAGICAL, "used:magic", *JUDGING),
        power=Power(uses=None, choices=JUDGMENTS),
    ),
    ability(
        "ki-pool",
        Bilingual("Ki pool", "Réserve de ki"),
        Bilingual("Its attacks are magical.", "Ses attaques sont magiques."),
        does(Behavior.MAGICAL),
    ),
    ability(
        "mercy",
        Bilingual("Mercy", "Grâce"),
        Bilingual(
            "After a battle, rids one army of its side of disease.",
            "Après une bataille, guérit de la maladie une armée de son camp.",
        ),
        does(Behavior.CURES),
    ),
    ability(
        "mount",
        Bilingual("Mount", "Monture"),
        Bilingual("Rides its own steeds: OM +1, DV +1.", "Monte ses propres destriers : MA +1, VDéf +1."),
        om(1),
        dv(1),
        does(Behavior.MOUNTED),
    ),
    ability(
        "order",
        Bilingual("Order", "Ordre"),
        Bilingual("DV +1 against the foe that it has challenged.", "VDéf +1 contre l’ennemi qu’elle a défié."),
        dv(1, "enemy-chosen:challenge"),
    ),
    ability(
        "poison-resistance",
        Bilingual("Poison resistance", "Résistance au poison"),
        Bilingual("Takes half its value off poison damage.", "Retire la moitié de sa valeur aux dégâts de poison."),
        poison(-1, per="value", divisor=2),
        takes="number",
        default="2",
    ),
    ability(
        "rage",
        Bilingual("Rage", "Rage"),
        Bilingual(
            "Once a battle, to the end: OM +2, DV −1, +1 against fear and rout, and no careful tactic or strategy.",
            "Une fois par bataille, jusqu’à la fin : MA +2, VDéf −1, +1 contre la terreur et la déroute, et aucune tactique ni stratégie prudente.",
        ),
        om(2, "used"),
        dv(-1, "used"),
        morale(1, "used", NERVE),
        power=Power(),
        bars=(
            "tactic:cautious-combat",
            "tactic:defensive-wall",
            "tactic:expert-flankers",
            "tactic:sniper-support",
            "tactic:withdraw",
            "boon:hold-the-line",
            "strategy:defensive",
            "strategy:cautious",
        ),
    ),
    ability("shield-ally", Bilingual("Shield ally", "Protection d’allié"), Bilingual("DV +1.", "VDéf +1."), dv(1)),
    ability(
        "smite-evil",
        Bilingual("Smite evil", "Châtiment du Mal"),
        Bilingual(
            "For one melee round a battle, OM +2 against evil, or +4 against the undead and evil outsiders.",
            "Pour un round de mêlée par bataille, MA +2 contre le Mal, ou +4 contre les morts-vivants et les Extérieurs mauvais.",
        ),
        om(2, "used", "enemy-evil", "not enemy-kind:undead", "not enemy-kind:outsider"),
        om(4, "used", "enemy-kind:undead|enemy-kind:outsider", "enemy-kind:undead|enemy-evil"),
        power=Power(lasts="round", when=("melee-round",)),
    ),
    ability(
        "sneak-attack",
        Bilingual("Sneak attack", "Attaque sournoise"),
        Bilingual(
            "OM +1 in an ambush, when flanking, or just after a false retreat.",
            "MA +1 en embuscade, en encerclement, ou juste après une fausse retraite.",
        ),
        om(1, "ambushing|has:expert-flankers|after-feint"),
    ),
    ability(
        "tactician",
        Bilingual("Tactician", "Tacticien"),
        Bilingual(
            "Knows the named tactic, which does not count toward its cap.",
            "Connaît la tactique indiquée, qui ne compte pas dans son maximum.",
        ),
        does(Behavior.TEACHES),
        takes="tactic",
        repeatable=True,
    ),
    ability(
        "track",
        Bilingual("Track", "Pistage"),
        Bilingual(
            "Adds its ACR to pursuit and to DV against an ambush; fog and sand cost it only a quarter of its damage.",
            "Ajoute son FPA à la poursuite et à sa VDéf contre une embuscade ; brouillard et sable ne lui ôtent qu’un quart de ses dégâts.",
        ),
        morale(1, "roll:pursue", per="a"),
        dv(1, "roll:ambush", per="a"),
        Counter(("haze",), keep=50),
    ),
    ability(
        "trap-sense",
        Bilingual("Trap sense", "Sens des pièges"),
        Bilingual(
            "Adds half its ACR to the roll to wreck a siege engine.",
            "Ajoute la moitié de son FPA au jet pour détruire un engin de siège.",
        ),
        om(1, "roll:wreck", per="a", divisor=2),
    ),
    ability(
        "wild-shape",
        Bilingual("Wild shape", "Forme animale"),
        Bilingual(
            "Once a battle, takes an animal’s gift, and casts no spells until it changes back.",
            "Une fois par bataille, prend le don d’un animal, et ne lance plus de sorts avant de reprendre sa forme.",
        ),
        power=Power(choices=SHAPES, grants=True, can_end=True),
        bars=("ability:spellcasting",),
    ),
)
