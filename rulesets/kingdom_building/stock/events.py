"""The events' data. What data cannot say is in `events/specials.py`, under the same slug."""

from rulesets.core.text import Bilingual
from rulesets.kingdom_building.entries import EventType, Outcome
from rulesets.kingdom_building.tables import Score


def amounts(**changes: int | str) -> dict[str, str]:
    return {stat: str(amount) for stat, amount in changes.items()}


def out(**changes: int | str) -> Outcome:
    return Outcome(amounts(**changes))


def goes_on(**changes: int | str) -> Outcome:
    return Outcome(amounts(**changes), goes_on=True)


BOTH: tuple[Score, ...] = ("loyalty", "stability")
VICE = dict.fromkeys(("dance-hall", "tenement", "waterfront", "squatters"), -1)
PLAGUE = {
    **dict.fromkeys(("dance-hall", "foreign-quarter", "highway", "inn", "pier", "road", "stable"), -1),
    **dict.fromkeys(("stockyard", "tenement", "waterfront"), -1),
    **dict.fromkeys(("alchemist", "cathedral", "herbalist", "temple"), 1),
    "hospital": 3,  # 1 like any healer, and its own +2 against plague
}

EVENTS = (
    EventType(
        "archaeological-find",
        Bilingual("Archaeological find", "Découverte archéologique"),
        Bilingual(
            "Diggers turn up the relics of an older people.",
            "Des fouilles mettent au jour les vestiges d’un peuple ancien.",
        ),
        rolls={"A": (1, 7)},
        always=out(lore=1),
    ),
    EventType(
        "diplomatic-overture",
        Bilingual("Diplomatic overture", "Ouverture diplomatique"),
        Bilingual("A neighbor sends an envoy, with gifts.", "Un voisin envoie un émissaire, avec des présents."),
        rolls={"A": (8, 12)},
        always=out(bp="1d4"),
    ),
    EventType(
        "discovery",
        Bilingual("Discovery", "Découverte"),
        Bilingual("Scholars make a name for the realm.", "Des savants font parler du royaume."),
        rolls={"A": (13, 20), "C": (15, 26)},
        always=out(fame=1, lore="1d4"),
    ),
    EventType(
        "economic-boom",
        Bilingual("Economic boom", "Essor économique"),
        Bilingual("Trade is brisk, and the coffers fill.", "Le commerce prospère, et les coffres se remplissent."),
        rolls={"A": (21, 31)},
        always=out(bp="d6!"),
    ),
    EventType(
        "festive-invitation",
        Bilingual("Festive invitation", "Invitation à des festivités"),
        Bilingual(
            "Another realm invites the leaders to a feast.", "Un autre royaume invite les dirigeants à une fête."
        ),
        rolls={"A": (32, 39)},
    ),
    EventType(
        "food-surplus",
        Bilingual("Food surplus", "Surplus de vivres"),
        Bilingual("The barns are full.", "Les granges sont pleines."),
        rolls={"A": (40, 53)},
        always=out(next_consumption=50),
    ),
    EventType(
        "good-weather",
        Bilingual("Good weather", "Beau temps"),
        Bilingual("Mild skies lift everyone’s spirits.", "Un ciel clément met tout le monde de bonne humeur."),
        rolls={"A": (54, 66)},
        always=Outcome(brief=amounts(economy=2, loyalty=2, productivity=2)),
    ),
    EventType(
        "land-rush",
        Bilingual("Land rush", "Ruée vers les terres"),
        Bilingual(
            "Settlers take land beyond the border, without leave.",
            "Des colons s’installent hors des frontières, sans permission.",
        ),
        rolls={"A": (67, 75)},
        always=out(stability=-1, productivity=-1, society=-1),
        checks=("loyalty",),
        outcomes=(out(unrest=1), out(unrest="1d4")),
    ),
    EventType(
        "natural-blessing",
        Bilingual("Natural blessing", "Bénédiction de la nature"),
        Bilingual("A fine omen steadies the realm.", "Un heureux présage rassure le royaume."),
        rolls={"A": (76, 85)},
        always=Outcome(brief=amounts(stability_checks=4)),
    ),
    EventType(
        "new-subjects",
        Bilingual("New subjects", "Nouveaux sujets"),
        Bilingual("A small people asks to join the realm.", "Un petit peuple demande à rejoindre le royaume."),
        rolls={"A": (86, 90)},
        always=out(stability=1, society=1, unrest=-1, bp="d6!"),
    ),
    EventType(
        "political-calm",
        Bilingual("Political calm", "Calme politique"),
        Bilingual("For once, nobody is plotting.", "Pour une fois, personne ne complote."),
        rolls={"A": (91, 100)},
        always=Outcome(amounts(unrest="-1d6"), amounts(continuing_checks=2)),
    ),
    EventType(
        "assassination-attempt",
        Bilingual("Assassination attempt", "Tentative d’assassinat"),
        Bilingual("Someone wants a leader dead.", "Quelqu’un veut la mort d’un dirigeant."),
        rolls={"B": (1, 5)},
        checks=("stability",),
        outcomes=(out(), out(unrest="1d6")),
    ),
    EventType(
        "bandit-activity",
        Bilingual("Bandit activity", "Banditisme"),
        Bilingual("Bandits prey on the roads.", "Des bandits écument les routes."),
        rolls={"B": (6, 18)},
        checks=("stability",),
        outcomes=(out(), out(bp="-d6!")),
    ),
    EventType(
        "feud",
        Bilingual("Feud", "Querelle"),
        Bilingual("Two great houses are at each other’s throats.", "Deux grandes familles se déchirent."),
        rolls={"B": (19, 28), "D": (34, 41)},
        checks=("loyalty",),
        outcomes=(out(unrest=1), goes_on(corruption=1, unrest="1d6")),
    ),
    EventType(
        "food-shortage",
        Bilingual("Food shortage", "Disette"),
        Bilingual("The stores have spoiled or run short.", "Les réserves sont gâtées ou épuisées."),
        rolls={"B": (29, 41)},
        checks=("stability",),
        outcomes=(out(next_consumption=150), out(next_consumption=200)),
    ),
    EventType(
        "improvement-demand",
        Bilingual("Improvement demand", "Aménagement réclamé"),
        Bilingual("The countryside has a demand.", "Les campagnes ont une exigence."),
        rolls={"B": (42, 51)},
    ),
    EventType(
        "building-demand",
        Bilingual("Building demand", "Bâtiment réclamé"),
        Bilingual("The townsfolk have a demand.", "Les citadins ont une exigence."),
        rolls={"D": (1, 10)},
    ),
    EventType(
        "inquisition",
        Bilingual("Inquisition", "Inquisition"),
        Bilingual("Zealots are hunting their neighbors.", "Des fanatiques traquent leurs voisins."),
        rolls={"B": (52, 59), "D": (42, 49)},
        checks=("loyalty",),
        outcomes=(
            goes_on(loyalty=-1, stability=-1, lore=-1, productivity=-1),
            goes_on(loyalty=-2, stability=-2, lore=-2, productivity=-2, infamy=1, law=1),
        ),
    ),
    EventType(
        "large-disaster",
        Bilingual("Large disaster", "Catastrophe étendue"),
        Bilingual(
            "Fire, flood or storm sweeps the countryside.", "Un incendie, une crue ou une tempête ravage les campagnes."
        ),
        rolls={"B": (60, 64)},
    ),
    EventType(
        "monster-attack",
        Bilingual("Monster attack", "Attaque de monstre"),
        Bilingual("A monster is loose in the realm.", "Un monstre rôde dans le royaume."),
        rolls={"B": (65, 76), "D": (55, 61)},
        checks=("stability",),
        outcomes=(out(), goes_on(unrest=4)),
    ),
    EventType(
        "plague",
        Bilingual("Plague", "Peste"),
        Bilingual(
            "Sickness spreads, and all building there stops.", "Une épidémie se répand, et plus rien ne s’y construit."
        ),
        rolls={"B": (77, 84), "D": (62, 66)},
        checks=("stability", "stability"),
        outcomes=(
            out(stability=-2, bp="-1d3"),
            goes_on(stability=-4, bp="-1d6", unrest="1d3"),
            goes_on(stability=-4, bp="-1d6", unrest="1d6"),
        ),
        check_bonuses=PLAGUE,
    ),
    EventType(
        "public-scandal",
        Bilingual("Public scandal", "Scandale public"),
        Bilingual("A leader is caught in a disgrace.", "Un dirigeant est pris dans une affaire honteuse."),
        rolls={"B": (85, 92)},
        always=out(infamy=1),
        checks=("loyalty",),
        outcomes=(out(), Outcome(amounts(unrest=2), amounts(loyalty_checks=-4))),
    ),
    EventType(
        "smugglers",
        Bilingual("Smugglers", "Contrebandiers"),
        Bilingual("Goods slip past the tax collectors.", "Des marchandises échappent aux percepteurs."),
        rolls={"B": (93, 100)},
        checks=BOTH,
        outcomes=(
            out(),
            out(corruption="1d2", crime=1, productivity="-1d3", bp="-1d3"),
            goes_on(corruption="1d4", crime=1, productivity="-1d6", bp="-1d6"),
        ),
        check_bonuses={"pier": -1, "waterfront": -1},
    ),
    EventType(
        "boomtown",
        Bilingual("Boomtown", "Ville en plein essor"),
        Bilingual("Everyone wants to trade here.", "Tout le monde veut commercer ici."),
        rolls={"C": (1, 14)},
        always=Outcome(brief=amounts(corruption="1d4")),
    ),
    EventType(
        "justice-prevails",
        Bilingual("Justice prevails", "Triomphe de la justice"),
        Bilingual(
            "A villain is brought to trial, or an innocent cleared.", "Un scélérat est jugé, ou un innocent blanchi."
        ),
        rolls={"C": (27, 40)},
        always=out(loyalty=1, law=1, unrest=-1, crime=-1),
    ),
    EventType(
        "noblesse-oblige",
        Bilingual("Noblesse oblige", "Noblesse oblige"),
        Bilingual("A noble family makes the town a gift.", "Une famille noble fait un don à la ville."),
        rolls={"C": (41, 46)},
    ),
    EventType(
        "outstanding-success",
        Bilingual("Outstanding success", "Réussite éclatante"),
        Bilingual(
            "A citizen’s masterpiece is talked of everywhere.", "On parle partout du chef-d’œuvre d’un habitant."
        ),
        rolls={"C": (47, 58)},
        always=Outcome(amounts(fame=1, bp="1d6", unrest=-2), amounts(economy_checks=4)),
    ),
    EventType(
        "pilgrimage",
        Bilingual("Pilgrimage", "Pèlerinage"),
        Bilingual(
            "Pilgrims arrive, and hold a festival at no cost to the realm.",
            "Des pèlerins affluent, et donnent une fête qui ne coûte rien au royaume.",
        ),
        rolls={"C": (59, 66)},
        needs_one_of=("shrine", "temple", "cathedral"),
    ),
    EventType(
        "remarkable-treasure",
        Bilingual("Remarkable treasure", "Trésor remarquable"),
        Bilingual("A rare magic item comes up for sale.", "Un objet magique rare est mis en vente."),
        rolls={"C": (67, 72)},
    ),
    EventType(
        "unexpected-find",
        Bilingual("Unexpected find", "Trouvaille inattendue"),
        Bilingual(
            "A magic item turns up, for this month only.", "Un objet magique refait surface, pour ce mois seulement."
        ),
        rolls={"C": (73, 81)},
    ),
    EventType(
        "visiting-celebrity",
        Bilingual("Visiting celebrity", "Célébrité de passage"),
        Bilingual("A famous guest draws crowds.", "Un hôte célèbre attire les foules."),
        rolls={"C": (82, 93)},
        always=out(fame=1, bp="d6!"),
    ),
    EventType(
        "wealthy-immigrant",
        Bilingual("Wealthy immigrant", "Riche immigrant"),
        Bilingual("A rich newcomer builds a home.", "Un riche nouveau venu se fait bâtir une demeure."),
        rolls={"C": (94, 100)},
    ),
    EventType(
        "crop-failure",
        Bilingual("Crop failure", "Mauvaise récolte"),
        Bilingual("Blight strikes the fields.", "La maladie frappe les champs."),
        rolls={"D": (11, 17)},
        checks=("stability", "stability"),
    ),
    EventType(
        "cult-activity",
        Bilingual("Cult activity", "Activité d’une secte"),
        Bilingual("A cult is winning converts.", "Une secte fait des adeptes."),
        rolls={"D": (18, 25)},
        checks=BOTH,
        outcomes=(
            out(),
            out(unrest=1, stability=-1, productivity=-1, society=-1),
            goes_on(unrest=2, stability=-2, productivity=-2, society=-2),
        ),
    ),
    EventType(
        "drug-den",
        Bilingual("Drug den", "Fumerie clandestine"),
        Bilingual("A house has become a den of vice.", "Une maison est devenue un lieu de perdition."),
        rolls={"D": (26, 33)},
        checks=BOTH,
        outcomes=(out(), out(crime=1, unrest=1), goes_on(crime=1, unrest=1, economy=-1, loyalty=-1, stability=-1)),
        check_bonuses=VICE,
    ),
    EventType(
        "localized-disaster",
        Bilingual("Localized disaster", "Sinistre"),
        Bilingual("Fire or flood strikes a few streets.", "Un incendie ou une crue frappe quelques rues."),
        rolls={"D": (50, 54)},
    ),
    EventType(
        "sensational-crime",
        Bilingual("Sensational crime", "Crime retentissant"),
        Bilingual("A daring criminal has the town in fear.", "Un criminel audacieux terrorise la ville."),
        rolls={"D": (67, 74)},
        checks=("stability", "stability"),
        outcomes=(out(), goes_on(unrest=1), goes_on(loyalty=-1, law=-1, bp="-1d4", unrest=2)),
    ),
    EventType(
        "slavers",
        Bilingual("Slavers", "Esclavagistes"),
        Bilingual("People are being taken from the streets.", "Des habitants sont enlevés en pleine rue."),
        rolls={"D": (75, 80)},
        checks=BOTH,
        outcomes=(out(), out(loyalty=-1, stability=-1, unrest=1), goes_on(loyalty=-2, stability=-2, unrest=2)),
        check_bonuses=VICE,
    ),
    EventType(
        "squatters",
        Bilingual("Squatters", "Squatteurs"),
        Bilingual("The homeless have taken over an empty lot.", "Des sans-abri occupent une parcelle vide."),
        rolls={"D": (81, 90)},
        always=out(fame=-1, stability=-1, unrest=2),
        checks=("stability",),
        outcomes=(out(), goes_on()),
    ),
    EventType(
        "vandals",
        Bilingual("Vandals", "Vandales"),
        Bilingual("A mob is smashing what it finds.", "Une bande saccage ce qu’elle trouve."),
        rolls={"D": (91, 100)},
        checks=BOTH,
        outcomes=(out(), out(society=-1), out()),
    ),
)
