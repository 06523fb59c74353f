from rulesets.core.text import Bilingual
from rulesets.kingdom_building.entries import ImprovementType

ROAD = {"plains": 1, "hills": 3, "desert": 4, "forest": 2, "marsh": 4, "cavern": 4, "jungle": 4, "mountains": 4}

IMPROVEMENTS = (
    ImprovementType(
        "farm",
        Bilingual("Farm", "Ferme"),
        Bilingual(
            "Needs water in or next to its hex, or two farms next to it.",
            "Demande de l’eau dans son hexagone ou un voisin, ou deux fermes voisines.",
        ),
        costs={"plains": 2, "hills": 4, "desert": 8},
        gives={"consumption": -2},
    ),
    ImprovementType(
        "fishery",
        Bilingual("Fishery", "Pêcherie"),
        Bilingual("Needs water, a coast, a river or a marsh.", "Demande de l’eau, une côte, une rivière ou un marais."),
        costs=dict.fromkeys((*ROAD, "water"), 4),
        gives={"consumption": -1},
    ),
    ImprovementType(
        "mine",
        Bilingual("Mine", "Mine"),
        costs=dict.fromkeys(("cavern", "desert", "hills", "mountains"), 6),
        gives={"economy": 1, "income": 1},
        group="works",
    ),
    ImprovementType(
        "quarry",
        Bilingual("Quarry", "Carrière"),
        costs=dict.fromkeys(("cavern", "hills", "mountains"), 6),
        gives={"stability": 1, "income": 1},
        group="works",
    ),
    ImprovementType(
        "sawmill",
        Bilingual("Sawmill", "Scierie"),
        costs=dict.fromkeys(("forest", "jungle"), 3),
        gives={"stability": 1, "income": 1},
        group="works",
    ),
    ImprovementType(
        "road",
        Bilingual("Road", "Route"),
        Bilingual(
            "Economy +1 for every 4 hexes of road, and Stability +1 for every 8.",
            "Économie +1 par tranche de 4 hexagones de route, et Stabilité +1 par tranche de 8.",
        ),
        costs=ROAD,
        group="way",
    ),
    ImprovementType(
        "highway",
        Bilingual("Highway", "Grande route"),
        Bilingual("Counts as a road, and gives as much again.", "Compte comme une route, et rapporte autant en plus."),
        costs={terrain: 2 * cost for terrain, cost in ROAD.items()},
        group="way",
        replaces="road",
        least_size=26,
    ),
    ImprovementType(
        "canal",
        Bilingual("Canal", "Canal"),
        Bilingual(
            "Waters farms, and gives a settlement a river.",
            "Irrigue les fermes, et donne une rivière à une agglomération.",
        ),
        costs={terrain: 2 * ROAD[terrain] for terrain in ("desert", "hills", "plains")},
    ),
    ImprovementType(
        "aqueduct",
        Bilingual("Aqueduct", "Aqueduc"),
        Bilingual(
            "Counts once it joins a settlement to hills or mountains that have water.",
            "Compte dès qu’il relie une agglomération à des collines ou des montagnes qui ont de l’eau.",
        ),
        costs=ROAD,
        gives={"loyalty": 1, "stability": 1},
    ),
    ImprovementType(
        "watchtower",
        Bilingual("Watchtower", "Tour de guet"),
        costs=dict.fromkeys(ROAD, 12),
        gives={"stability": 1, "defense": 2},
        unrest=-1,
        group="stronghold",
    ),
    ImprovementType(
        "fort",
        Bilingual("Fort", "Fort"),
        costs=dict.fromkeys(ROAD, 24),
        gives={"stability": 2, "defense": 4, "consumption": 1},
        unrest=-1,
        group="stronghold",
        replaces="watchtower",
    ),
)
