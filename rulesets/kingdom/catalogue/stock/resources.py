"""The stock resources that an army can be equipped with."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Power
from rulesets.kingdom.catalogue.stock.shorthand import does, dv, entries_of, healing, om

resource = entries_of("resource")

FORGES = ("foreign-quarter", "military-academy", "smithy")

RESOURCES = (
    resource(
        "healing-potions",
        Bilingual("Healing potions", "Potions de soins"),
        Bilingual(
            "Twice a battle, heals twice its ACR in place of attacking.",
            "Deux fois par bataille, récupère le double de son FPA au lieu d’attaquer.",
        ),
        healing(2, "used", per="acr"),
        does(Behavior.DRINKS, "used"),
        power=Power(uses=2, lasts="round", action=True, forgoes_attack=True, order="potions"),
        price=10,
        consumption=3,
        buildings=("alchemist", "casters-tower", "cathedral", "herbalist", "magic-shop", "magical-academy", "temple"),
    ),
    resource(
        "improved-armor",
        Bilingual("Improved armor", "Armures améliorées"),
        Bilingual("DV +1.", "VDéf +1."),
        dv(1, tag="armor"),
        price=3,
        consumption=1,
        buildings=FORGES,
    ),
    resource(
        "magic-armor",
        Bilingual("Magic armor", "Armures magiques"),
        Bilingual("DV +2, in place of improved armor.", "VDéf +2, à la place des armures améliorées."),
        dv(2, tag="armor"),
        replaces="improved-armor",
        price=15,
        consumption=2,
        buildings=FORGES,
    ),
    resource(
        "improved-weapons",
        Bilingual("Improved weapons", "Armes améliorées"),
        Bilingual("OM +1.", "MA +1."),
        om(1),
        price=5,
        consumption=1,
        buildings=FORGES,
    ),
    resource(
        "magic-weapons",
        Bilingual("Magic weapons", "Armes magiques"),
        Bilingual(
            "OM +2 and magical attacks, in place of improved weapons.",
            "MA +2 et attaques magiques, à la place des armes améliorées.",
        ),
        om(2),
        does(Behavior.MAGICAL),
        replaces="improved-weapons",
        price=50,
        consumption=2,
        buildings=FORGES,
    ),
    resource(
        "mounts",
        Bilingual("Mounts", "Montures"),
        Bilingual("The troops ride: OM +2, DV +2.", "Les troupes sont montées : MA +2, VDéf +2."),
        om(2),
        dv(2),
        does(Behavior.MOUNTED),
        price=1,
        consumption=1,
        buildings=("foreign-quarter", "stable", "stockyard"),
    ),
    resource(
        "ranged-weapons",
        Bilingual("Ranged weapons", "Armes à distance"),
        Bilingual("Lets the army make ranged attacks.", "Permet à l’armée d’attaquer à distance."),
        does(Behavior.SHOOTS),
        price=2,
        consumption=1,
    ),
    resource(
        "siege-engines",
        Bilingual("Siege engines", "Engins de siège"),
        Bilingual(
            "OM +2. In each melee round, each engine knocks 1d4 off the target’s fortifications.",
            "MA +2. À chaque round de mêlée, chaque engin retire 1d4 aux fortifications de la cible.",
        ),
        om(2),
        does(Behavior.BESIEGES),
        does(Behavior.HURLS),
        takes="number",
        default="1",
        price=15,
        consumption=3,
        buildings=("academy", "foreign-quarter", "military-academy", "university"),
    ),
)
