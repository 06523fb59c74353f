"""Abilities that come from what the troops are."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Counter, Power
from rulesets.kingdom.catalogue.stock.ability_families import (
    ability,
    blasting,
    bleeding,
    paralysing,
    resisting,
    sensing,
    striking,
    tearing,
)
from rulesets.kingdom.catalogue.stock.shorthand import damage, does, dv, healing, morale, om, share
from rulesets.kingdom.tables import WORKS

DIGGING = Power(uses=None, lasts="round", picks="works", action=True)
IGNORES_ARMOR = Counter(("armor",), whose="enemy")
LIFELESS = ("disease", "fear", "paralysis", "poison")

CREATURE_ABILITIES = (
    bleeding("ability-damage", Bilingual("Ability damage or drain", "Affaiblissement de caractéristique")),
    bleeding("bleed", Bilingual("Bleed", "Saignement")),
    bleeding("burn", Bilingual("Burn", "Combustion")),
    blasting("breath-weapon", Bilingual("Breath weapon", "Souffle")),
    paralysing("paralysis", Bilingual("Paralysis", "Paralysie")),
    paralysing("petrification", Bilingual("Petrification", "Pétrification")),
    paralysing("whirlwind", Bilingual("Whirlwind", "Tourbillon")),
    resisting("damage-reduction", Bilingual("Damage reduction", "Réduction de dégâts")),
    resisting("resistance", Bilingual("Resistance", "Résistance")),
    sensing("blindsense", Bilingual("Blindsense", "Perception aveugle")),
    sensing("scent", Bilingual("Scent", "Odorat")),
    sensing("tremorsense", Bilingual("Tremorsense", "Perception des vibrations")),
    striking("pounce", Bilingual("Pounce", "Bond")),
    striking("powerful-charge", Bilingual("Powerful charge", "Charge puissante")),
    striking("trample", Bilingual("Trample", "Piétinement")),
    tearing("rake", Bilingual("Rake", "Pattes arrières")),
    tearing("rend", Bilingual("Rend", "Éventration")),
    ability(
        "amphibious",
        Bilingual("Amphibious", "Amphibie"),
        Bilingual(
            "At home in water: a moat gives no Defense against it.",
            "À l’aise dans l’eau : les douves ne protègent pas contre elle.",
        ),
        Counter(("moat",), whose="enemy"),
    ),
    ability(
        "aquatic",
        Bilingual("Aquatic", "Aquatique"),
        Bilingual(
            "OM +1 and DV +1 against troops afloat or swimming; OM −2 against those on land, unless amphibious.",
            "MA +1 et VDéf +1 contre des troupes à flot ou à la nage ; MA −2 contre celles à terre, sauf si elle est amphibie.",
        ),
        om(1, "enemy-in-water"),
        dv(1, "enemy-in-water"),
        om(-2, "not enemy-in-water", "not has:amphibious"),
    ),
    ability(
        "blindsight",
        Bilingual("Blindsight", "Vision aveugle"),
        Bilingual(
            "Ignores penalties from poor light, invisible foes, rain, snow and wind.",
            "Ignore les malus du manque de lumière, des ennemis invisibles, de la pluie, de la neige et du vent.",
        ),
        Counter(("darkness", "dim-light", "invisibility", "weather")),
        does(Behavior.SEES_INVISIBLE),
    ),
    ability(
        "burrow",
        Bilingual("Burrow", "Creusement"),
        Bilingual(
            "After a round underground, where only diggers meet it, it ignores one kind of fortification.",
            "Après un round sous terre, où seuls les fouisseurs l’affrontent, elle ignore un type de fortification.",
        ),
        does(Behavior.TUNNELS),
        does(Behavior.BURROWS, "used"),
        power=DIGGING,
    ),
    ability(
        "cannibalize",
        Bilingual("Cannibalize", "Cannibalisme"),
        Bilingual(
            "Feeds on the fallen: Consumption is 1 lower in a week with a victory.",
            "Se nourrit des morts : consommation réduite de 1 la semaine d’une victoire.",
        ),
        does(Behavior.FEEDS),
    ),
    ability(
        "climb",
        Bilingual("Climb", "Escalade"),
        Bilingual(
            "Walls and other works that can be scaled give a quarter less Defense against it.",
            "Les murs et ouvrages escaladables perdent un quart de leur Défense contre elle.",
        ),
        Counter(("walls", "stone", "timber"), keep=75, whose="enemy"),
    ),
    ability(
        "construct",
        Bilingual("Construct", "Créature artificielle"),
        Bilingual(
            "Disease, fear, paralysis and poison do nothing to it.",
            "La maladie, la terreur, la paralysie et le poison sont sans effet sur elle.",
        ),
        immune=LIFELESS,
    ),
    ability(
        "create-sandstorm",
        Bilingual("Create sandstorm", "Création de tempête de sable"),
        Bilingual(
            "Once a battle, raises a sandstorm that blows to the end.",
            "Une fois par bataille, lève une tempête de sable qui souffle jusqu’à la fin.",
        ),
        power=Power(brings="sandstorm"),
    ),
    ability(
        "create-spawn",
        Bilingual("Create spawn", "Création de rejeton"),
        Bilingual(
            "Destroying a living army at least its size heals twice its ACR, or raises a new army two sizes below its own.",
            "Détruire une armée vivante au moins aussi grande lui rend le double de son FPA, ou lève une armée de deux tailles de moins.",
        ),
        does(Behavior.SPAWNS, "enemy-living"),
        power=Power(
            uses=None,
            standing="heal",
            choices={
                "heal": Bilingual("feed and heal", "se nourrir"),
                "spawn": Bilingual("raise an army", "lever une armée"),
            },
        ),
    ),
    ability(
        "darkvision",
        Bilingual("Darkvision", "Vision dans le noir"),
        Bilingual("Fights normally in darkness and dim light.", "Combat normalement dans les ténèbres et la pénombre."),
        Counter(("darkness", "dim-light")),
    ),
    ability(
        "disease",
        Bilingual("Disease", "Maladie"),
        Bilingual(
            "An army that it damages falls ill, and loses 1 OM and 1 DV a day until cured.",
            "Une armée qu’elle blesse tombe malade, et perd 1 MA et 1 VDéf par jour jusqu’à sa guérison.",
        ),
        does(Behavior.INFECTS),
    ),
    ability(
        "earth-glide",
        Bilingual("Earth glide", "Nage dans la terre"),
        Bilingual(
            "Passes through works of earth or stone, and can burrow under the rest.",
            "Traverse les ouvrages de terre ou de pierre, et peut creuser sous les autres.",
        ),
        Counter(("walls", "stone"), whose="enemy"),
        does(Behavior.TUNNELS),
        does(Behavior.BURROWS, "used"),
        power=DIGGING,
    ),
    ability(
        "energy-drain",
        Bilingual("Energy drain", "Absorption d’énergie"),
        Bilingual(
            "An army that it damages has OM −1 and DV −1 for a day.",
            "Une armée qu’elle blesse subit MA −1 et VDéf −1 pendant un jour.",
        ),
        does(Behavior.DRAINS),
    ),
    ability(
        "fast-healing",
        Bilingual("Fast healing", "Guérison accélérée"),
        Bilingual(
            "Heals half its value every round, and quickly between battles.",
            "Récupère la moitié de sa valeur à chaque round, et vite entre les batailles.",
        ),
        healing(1, per="value", divisor=2),
        does(Behavior.MENDS),
        takes="number",
        default="1",
    ),
    ability(
        "fear",
        Bilingual("Fear", "Terreur"),
        Bilingual(
            "An army that it damages passes a Morale check or is afraid next round: no attack, and any failed check routs it.",
            "Une armée qu’elle blesse réussit un test de moral ou est effrayée au round suivant : pas d’attaque, et tout test raté la met en déroute.",
        ),
        does(Behavior.FRIGHTENS),
    ),
    ability(
        "ferocity",
        Bilingual("Ferocity", "Férocité"),
        Bilingual(
            "Once beaten or routed, it still fights one melee round at OM −4 and DV −4.",
            "Vaincue ou en déroute, elle combat encore un round de mêlée à MA −4 et VDéf −4.",
        ),
        does(Behavior.FIGHTS_ON),
    ),
    ability(
        "flight",
        Bilingual("Flight", "Vol"),
        Bilingual(
            "Ignores city walls. In a melee round in which it does not attack, only fliers and missiles reach it.",
            "Ignore les murs d’enceinte. Lors d’un round de mêlée où elle n’attaque pas, seuls les tirs et les armées volantes l’atteignent.",
        ),
        Counter(("walls",), whose="enemy"),
        does(Behavior.FLIES),
    ),
    ability(
        "grab",
        Bilingual("Grab", "Étreinte"),
        Bilingual(
            "Its target has −2 against rout and to withdraw.",
            "Sa cible subit −2 contre la déroute et pour battre en retraite.",
        ),
        morale(-2, "roll:rout|roll:withdraw", on="target"),
    ),
    ability(
        "immunity",
        Bilingual("Immunity", "Immunité"),
        Bilingual(
            "The named enemy ability has no effect on it.", "La capacité ennemie indiquée est sans effet sur elle."
        ),
        takes="ability",
        repeatable=True,
        immune=("value",),
    ),
    ability(
        "incorporeal",
        Bilingual("Incorporeal", "Intangible"),
        Bilingual(
            "Only magic harms it, and by half. It ignores armor and cannot be kept from withdrawing.",
            "Seule la magie la blesse, et de moitié. Elle ignore les armures et rien ne l’empêche de battre en retraite.",
        ),
        share(-100, "not enemy-magical", on="enemy"),
        share(-50, "enemy-magical", on="enemy"),
        IGNORES_ARMOR,
        does(Behavior.ESCAPES),
    ),
    ability(
        "invisibility",
        Bilingual("Invisibility", "Invisibilité"),
        Bilingual(
            "Enemies have OM −2 and DV −2 against it, and cannot pursue what they do not see.",
            "Ses ennemis subissent MA −2 et VDéf −2 contre elle, et ne peuvent poursuivre ce qu’ils ne voient pas.",
        ),
        om(-2, on="enemy", tag="invisibility"),
        dv(-2, on="enemy", tag="invisibility"),
        does(Behavior.ESCAPES, "not enemy-sees"),
    ),
    ability(
        "light-blindness",
        Bilingual("Light blindness", "Aveuglé par la lumière"),
        Bilingual("Bright light costs it 2 OM and 2 DV.", "La lumière vive lui coûte 2 MA et 2 VDéf."),
        om(-2, "has:bright-light"),
        dv(-2, "has:bright-light"),
    ),
    ability(
        "light-sensitivity",
        Bilingual("Light sensitivity", "Sensibilité à la lumière"),
        Bilingual("Bright light costs it 1 OM and 1 DV.", "La lumière vive lui coûte 1 MA et 1 VDéf."),
        om(-1, "has:bright-light"),
        dv(-1, "has:bright-light"),
    ),
    ability(
        "low-light-vision",
        Bilingual("Low-light vision", "Vision nocturne"),
        Bilingual("Fights normally in dim light.", "Combat normalement dans la pénombre."),
        Counter(("dim-light",)),
    ),
    ability(
        "mindless",
        Bilingual("Mindless", "Dépourvu d’intelligence"),
        Bilingual(
            "Never fails a Morale check against a DC, but knows only the standard tactic and strategy.",
            "Ne rate jamais un test de moral contre un DD, mais ne connaît que la tactique et la stratégie standard.",
        ),
        does(Behavior.MINDLESS),
        bars=("strategy:defensive", "strategy:cautious", "strategy:aggressive", "strategy:reckless"),
    ),
    ability(
        "mobility",
        Bilingual("Mobility", "Mobilité"),
        Bilingual(
            "On the named ground, OM +1 against armies that are less at ease there.",
            "Sur le terrain indiqué, MA +1 contre les armées qui y sont moins à l’aise.",
        ),
        om(1, "terrain:value", "not enemy-mobile"),
        takes="terrain",
        repeatable=True,
    ),
    ability(
        "plant",
        Bilingual("Plant", "Végétale"),
        Bilingual(
            "Fear, paralysis and poison do nothing to it.",
            "La terreur, la paralysie et le poison sont sans effet sur elle.",
        ),
        immune=("fear", "paralysis", "poison"),
    ),
    ability(
        "poison",
        Bilingual("Poison", "Poison"),
        Bilingual(
            "Melee damage poisons the victim, for 1d6 more at the start of the next round.",
            "Des dégâts en mêlée empoisonnent la victime : 1d6 de plus au début du round suivant.",
        ),
        does(Behavior.POISONS, "melee"),
    ),
    ability(
        "regeneration",
        Bilingual("Regeneration", "Régénération"),
        Bilingual(
            "Heals half its value every round, and rises again if no enemy is left to finish it.",
            "Récupère la moitié de sa valeur à chaque round, et se relève s’il ne reste aucun ennemi pour l’achever.",
        ),
        healing(1, per="value", divisor=2),
        does(Behavior.REGENERATES),
        does(Behavior.MENDS),
        takes="number",
        default="1",
    ),
    ability(
        "rock-catching",
        Bilingual("Rock catching", "Réception de rochers"),
        Bilingual(
            "DV +1 against ranged attacks, or +2 if they come from engines or rock throwers.",
            "VDéf +1 contre les tirs, ou +2 s’ils viennent d’engins ou de lanceurs de rochers.",
        ),
        dv(1, "ranged", "not enemy-hurls"),
        dv(2, "ranged", "enemy-hurls"),
    ),
    ability(
        "rock-throwing",
        Bilingual("Rock throwing", "Lancer de rochers"),
        Bilingual(
            "Gives ranged attacks, which do 4 more damage.", "Donne des attaques à distance, qui font 4 dégâts de plus."
        ),
        damage(4, "ranged"),
        does(Behavior.SHOOTS),
        does(Behavior.HURLS),
    ),
    ability(
        "significant-defense",
        Bilingual("Significant defense", "Défense importante"),
        Bilingual(
            "DV +10 against any army with no way past it. Magic is one, unless the GM rules otherwise.",
            "VDéf +10 contre toute armée incapable de la percer. La magie y parvient, sauf avis contraire du MJ.",
        ),
        dv(10, "not enemy-overcomes"),
    ),
    ability(
        "spell-resistance",
        Bilingual("Spell resistance", "Résistance à la magie"),
        Bilingual("DV +6 when spellcasters attack it.", "VDéf +6 face aux lanceurs de sorts."),
        dv(6, "enemy-has:spellcasting"),
    ),
    ability(
        "spellcasting",
        Bilingual("Spellcasting", "Incantation"),
        Bilingual(
            "Adds its highest spell level to OM and DV, and makes its attacks magical.",
            "Ajoute son plus haut niveau de sort au MA et à la VDéf, et rend ses attaques magiques.",
        ),
        om(1, per="value", tag="spells"),
        dv(1, per="value"),
        does(Behavior.MAGICAL),
        takes="number",
        default="1",
    ),
    ability(
        "swarm",
        Bilingual("Swarm", "Nuée"),
        Bilingual(
            "Takes half from weapons and half again as much from magic; ignores armor; always gets away; cannot hurt the incorporeal or a significant defense.",
            "Subit moitié moins des armes et moitié plus de la magie ; ignore les armures ; s’échappe toujours ; ne peut rien contre l’intangible ou une défense importante.",
        ),
        share(-50, "not enemy-magical", on="enemy"),
        share(50, "enemy-magical", on="enemy"),
        share(-100, "enemy-has:incorporeal|enemy-has:significant-defense"),
        IGNORES_ARMOR,
        does(Behavior.ESCAPES),
    ),
    ability(
        "teleportation",
        Bilingual("Teleportation", "Téléportation"),
        Bilingual(
            "No fortification stops it, nobody can pursue it, and it arrives anywhere within the day.",
            "Aucune fortification ne l’arrête, nul ne peut la poursuivre, et elle arrive partout dans la journée.",
        ),
        Counter(tuple(WORKS), whose="enemy"),
        does(Behavior.ESCAPES),
        does(Behavior.TELEPORTS),
    ),
    ability(
        "trip",
        Bilingual("Trip", "Croc-en-jambe"),
        Bilingual(
            "In a melee round, its target has DV −1 against everyone.",
            "Lors d’un round de mêlée, sa cible subit VDéf −1 contre tous.",
        ),
        dv(-1, "melee-round", on="target"),
    ),
    ability(
        "undead",
        Bilingual("Undead", "Mort-vivant"),
        Bilingual(
            "DV +2. Disease, fear, paralysis and poison do nothing to it.",
            "VDéf +2. La maladie, la terreur, la paralysie et le poison sont sans effet sur elle.",
        ),
        dv(2),
        immune=LIFELESS,
    ),
    ability(
        "unnatural-aura",
        Bilingual("Unnatural aura", "Aura surnaturelle"),
        Bilingual(
            "Works like fear, on animals and on riders only.",
            "Agit comme la terreur, sur les animaux et les cavaliers seulement.",
        ),
        does(Behavior.FRIGHTENS, "enemy-kind:animal|enemy-mounted"),
        counts_as="fear",
    ),
    ability(
        "vortex",
        Bilingual("Vortex", "Vortex"),
        Bilingual(
            "Works like paralysis, on troops afloat or swimming only.",
            "Agit comme la paralysie, sur les troupes à flot ou à la nage seulement.",
        ),
        does(Behavior.PARALYSES, "enemy-in-water"),
        counts_as="paralysis",
    ),
)
