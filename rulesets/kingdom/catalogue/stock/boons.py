"""The stock boons of commanders."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Power
from rulesets.kingdom.catalogue.stock.shorthand import does, dv, entries_of, healing, morale, om

boon = entries_of("boon")

BOONS = (
    boon(
        "bloodied-but-unbroken",
        Bilingual("Bloodied but unbroken", "Blessé mais pas brisé"),
        Bilingual(
            "At half hp or less, OM +1 (+2 from Leadership 10).",
            "À la moitié de ses PV ou moins, MA +1 (+2 dès 10 de Prestige).",
        ),
        om(1, "bloodied", rises=(10, 2)),
        leadership=4,
    ),
    boon(
        "bonus-tactic",
        Bilingual("Bonus tactic", "Tactique supplémentaire"),
        Bilingual(
            "Any army under this commander can use the named tactic.",
            "Toute armée sous ses ordres peut employer la tactique indiquée.",
        ),
        does(Behavior.TEACHES),
        takes="tactic",
        repeatable=True,
    ),
    boon(
        "defensive-tactics",
        Bilingual("Defensive tactics", "Tactique défensive"),
        Bilingual("DV +2 in battle.", "VDéf +2 en bataille."),
        dv(2),
        leadership=5,
    ),
    boon(
        "flexible-tactics",
        Bilingual("Flexible tactics", "Flexibilité tactique"),
        Bilingual(
            "+5 on the check to change tactic (+10 from Leadership 12).",
            "+5 au test pour changer de tactique (+10 dès 12 de Prestige).",
        ),
        morale(5, "roll:tactic", rises=(12, 10)),
        leadership=6,
    ),
    boon(
        "hit-and-run",
        Bilingual("Hit and run", "Attaques éclair"),
        Bilingual(
            "May attack and then withdraw, at +2 (+4 from Leadership 10), in a ranged round or the first melee round.",
            "Peut attaquer puis décrocher, à +2 (+4 dès 10 de Prestige), lors d’un round à distance ou du premier round de mêlée.",
        ),
        morale(2, "used", "roll:withdraw", rises=(10, 4)),
        does(Behavior.SLIPS_AWAY, "used"),
        power=Power(uses=None, lasts="round", when=("ranged-round|first-melee", "not has:withdraw")),
        leadership=5,
    ),
    boon(
        "hold-the-line",
        Bilingual("Hold the line", "Tenir la ligne"),
        Bilingual(
            "A second try at a failed rout check, unless the army is afraid.",
            "Un second essai après un test de déroute raté, sauf si l’armée est effrayée.",
        ),
        does(Behavior.RALLIES, "not afraid"),
    ),
    boon(
        "live-off-the-land",
        Bilingual("Live off the land", "Se débrouiller sur place"),
        Bilingual(
            "A week of foraging halves both Consumption and speed.",
            "Une semaine de fourrage divise par deux la consommation et la vitesse.",
        ),
        does(Behavior.FORAGES),
    ),
    boon(
        "loyalty",
        Bilingual("Loyalty", "Loyauté"),
        Bilingual(
            "+2 on all Morale checks (+4 from Leadership 12).", "+2 à tous les tests de moral (+4 dès 12 de Prestige)."
        ),
        morale(2, rises=(12, 4)),
        leadership=6,
    ),
    boon(
        "merciless",
        Bilingual("Merciless", "Impitoyable"),
        Bilingual(
            "+1 to stop a withdrawal, and OM +1 against an army that withdraws or routs.",
            "+1 pour empêcher une retraite, et MA +1 contre une armée en retraite ou en déroute.",
        ),
        morale(1, "roll:pursue"),
        om(1, "roll:parting|enemy-has:withdraw"),
    ),
    boon(
        "sharpshooter",
        Bilingual("Sharpshooter", "Tireur d’élite"),
        Bilingual(
            "An army that can shoot has OM +2 against fortified troops.",
            "Une armée capable de tirer gagne MA +2 contre des troupes fortifiées.",
        ),
        om(2, "shoots", "enemy-fortified"),
    ),
    boon(
        "triage",
        Bilingual("Triage", "Tri des patients"),
        Bilingual(
            "Once a battle, attacks at OM −4 and heals half its ACR. Potions always heal that much more.",
            "Une fois par bataille, attaque à MA −4 et récupère la moitié de son FPA. Les potions soignent toujours d’autant plus.",
        ),
        om(-4, "used", "not roll:parting"),
        healing(1, "used|drinking", per="acr", divisor=2),
        power=Power(lasts="round", action=True),
    ),
)
