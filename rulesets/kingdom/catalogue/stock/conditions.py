"""The stock conditions, of the whole battlefield and of one army."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.catalogue.stock.shorthand import does, dv, entries_of, morale, om, share

field = entries_of("field")
position = entries_of("position")

FOUL_WEATHER = {"tag": "weather", "worst_of": "weather"}
HAZE = (share(-50, tag="haze", worst_of="weather"), morale(2, "roll:withdraw", worst_of="haze"))
WINDS = {
    "strong": Bilingual("strong", "fort"),
    "severe": Bilingual("severe", "violent"),
    "windstorm": Bilingual("windstorm", "tempête"),
    "hurricane": Bilingual("hurricane", "ouragan"),
    "tornado": Bilingual("tornado", "tornade"),
}

CONDITIONS = (
    field(
        "darkness",
        Bilingual("Darkness", "Ténèbres"),
        Bilingual("OM −2 and DV −3 for those who cannot see in it.", "MA −2 et VDéf −3 pour qui n’y voit pas."),
        om(-2, tag="darkness"),
        dv(-3, tag="darkness"),
    ),
    field(
        "dim-light",
        Bilingual("Dim light", "Faible luminosité"),
        Bilingual("OM −1 for those who see poorly in it.", "MA −1 pour qui y voit mal."),
        om(-1, tag="dim-light"),
    ),
    field(
        "bright-light",
        Bilingual("Bright light", "Lumière vive"),
        Bilingual("Hampers only creatures that shun the light.", "Ne gêne que les créatures qui fuient la lumière."),
    ),
    field(
        "fog",
        Bilingual("Fog", "Brouillard"),
        Bilingual(
            "Halves damage, and gives +2 to withdraw.",
            "Divise les dégâts par deux et donne +2 pour battre en retraite.",
        ),
        *HAZE,
    ),
    field(
        "rain",
        Bilingual("Rain", "Pluie"),
        Bilingual("OM −4 on ranged attacks.", "MA −4 aux attaques à distance."),
        om(-4, "ranged", **FOUL_WEATHER),
    ),
    field(
        "snow",
        Bilingual("Snow", "Neige"),
        Bilingual(
            "OM −4 on ranged attacks, and halves all damage.",
            "MA −4 aux attaques à distance, et tous les dégâts sont divisés par deux.",
        ),
        om(-4, "ranged", **FOUL_WEATHER),
        share(-50, worst_of="weather"),
    ),
    field(
        "sandstorm",
        Bilingual("Sandstorm", "Tempête de sable"),
        Bilingual(
            "Works like fog, and costs every army 1 hp a round.",
            "Agit comme le brouillard, et coûte 1 PV par round à chaque armée.",
        ),
        *HAZE,
        does(Behavior.SCOURS),
    ),
    field(
        "wind",
        Bilingual("Wind", "Vent"),
        Bilingual(
            "Spoils ranged attacks, and from a windstorm up prevents them. Engines and thrown rocks suffer less.",
            "Gêne les tirs, et les empêche à partir d’une tempête. Les engins et les rochers en souffrent moins.",
        ),
        om(-2, "is:strong", "ranged", "not hurls", **FOUL_WEATHER),
        om(-4, "is:severe", "ranged", "not hurls", **FOUL_WEATHER),
        om(-4, "is:windstorm", "ranged", "hurls", **FOUL_WEATHER),
        om(-8, "is:hurricane", "ranged", "hurls", **FOUL_WEATHER),
        does(Behavior.STOPS_SHOOTING, "is:windstorm|is:hurricane|is:tornado", "is:tornado|not hurls"),
        takes="choice",
        default="strong",
        choices=WINDS,
    ),
    position(
        "advantageous-terrain",
        Bilingual("Advantageous terrain", "Terrain avantageux"),
        Bilingual("It holds the better ground: DV +2.", "Elle tient le meilleur terrain : VDéf +2."),
        dv(2, tag="ground"),
    ),
    position(
        "battlefield-advantage",
        Bilingual("Battlefield advantage", "Avantage du terrain"),
        Bilingual(
            "It knows or has prepared the field: OM +2, DV +2.", "Elle connaît ou a préparé les lieux : MA +2, VDéf +2."
        ),
        om(2, tag="ground"),
        dv(2, tag="ground"),
    ),
    position(
        "fortifications",
        Bilingual("Fortifications", "Fortifications"),
        Bilingual(
            "Adds its Defense to the army’s DV, until engines wear it down.",
            "Ajoute sa Défense à la VDéf de l’armée, tant que les engins ne l’ont pas entamée.",
        ),
        does(Behavior.FORTIFIED),
        takes="number",
        default="8",
    ),
    position(
        "ambush",
        Bilingual("Ambush", "Embuscade"),
        Bilingual(
            "Before the first round, a roll that beats its target’s DV makes the target start with the standard tactic.",
            "Avant le premier round, un jet qui dépasse la VDéf de sa cible la force à commencer en tactique standard.",
        ),
        does(Behavior.AMBUSHES),
    ),
    position(
        "heroics",
        Bilingual("Heroics", "Exploit"),
        Bilingual(
            "The heroes’ own fight shifts OM and DV: usually +4 for a win, −4 for a loss.",
            "Le combat des héros modifie MA et VDéf : en général +4 s’ils gagnent, −4 s’ils perdent.",
        ),
        om(1, per="value"),
        dv(1, per="value"),
        takes="signed",
        default="4",
    ),
    position(
        "in-water",
        Bilingual("In water or aboard ships", "Dans l’eau ou à bord de navires"),
        Bilingual("Matters against aquatic armies and vortexes.", "Compte face aux armées aquatiques et aux vortex."),
    ),
)
