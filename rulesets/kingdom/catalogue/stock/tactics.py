"""The stock tactics."""

from rulesets.core.text import Bilingual
from rulesets.kingdom.catalogue.entries import Behavior, Power
from rulesets.kingdom.catalogue.stock.shorthand import damage, does, dv, entries_of, morale, om

tactic = entries_of("tactic")

TACTICS = (
    tactic("standard", Bilingual("Standard", "Standard"), Bilingual("No bonus and no penalty.", "Ni bonus ni malus.")),
    tactic(
        "withdraw",
        Bilingual("Withdraw", "Retraite"),
        Bilingual(
            "OM −2, DV −2. Breaks off by beating each pursuer’s Morale check.",
            "MA −2, VDéf −2. Décroche en battant le test de moral de chaque poursuivant.",
        ),
        om(-2),
        dv(-2),
        does(Behavior.WITHDRAWS),
    ),
    tactic(
        "cautious-combat",
        Bilingual("Cautious combat", "Combat prudent"),
        Bilingual("Trades OM −2 for +2 on all Morale checks.", "Échange MA −2 contre +2 à tous les tests de moral."),
        om(-2),
        morale(2),
    ),
    tactic(
        "cavalry-experts",
        Bilingual("Cavalry experts", "Cavaliers experts"),
        Bilingual(
            "OM +2 when riders attack troops on foot.", "MA +2 quand des cavaliers attaquent des troupes à pied."
        ),
        om(2, "mounted", "not enemy-mounted"),
    ),
    tactic(
        "defensive-wall",
        Bilingual("Defensive wall", "Mur protecteur"),
        Bilingual("Closes ranks: OM −2, DV +2.", "Serre les rangs : MA −2, VDéf +2."),
        om(-2),
        dv(2),
    ),
    tactic(
        "dirty-fighters",
        Bilingual("Dirty fighters", "Sales coups"),
        Bilingual(
            "OM +6 in the first melee round in which it attacks this way; once a battle.",
            "MA +6 au premier round de mêlée où elle attaque ainsi ; une fois par bataille.",
        ),
        om(6, "used"),
        power=Power(lasts="round", when=("melee-round",), automatic=True),
    ),
    tactic(
        "expert-flankers",
        Bilingual("Expert flankers", "Spécialistes de l’encerclement"),
        Bilingual("Spreads out to envelop: OM +2, DV −2.", "S’étire pour envelopper : MA +2, VDéf −2."),
        om(2),
        dv(-2),
    ),
    tactic(
        "false-retreat",
        Bilingual("False retreat", "Fausse retraite"),
        Bilingual(
            "Gives up one attack, then has OM +6 and DV +6 against its target for a round; once a battle.",
            "Renonce à une attaque, puis gagne MA +6 et VDéf +6 contre sa cible pour un round ; une fois par bataille.",
        ),
        om(6, "after-feint", "enemy-lured"),
        dv(6, "after-feint", "enemy-lured"),
        does(Behavior.FEINTS),
    ),
    tactic(
        "full-defense",
        Bilingual("Full defense", "Défense totale"),
        Bilingual("Thinks only of holding: OM −4, DV +4.", "Ne pense qu’à tenir : MA −4, VDéf +4."),
        om(-4),
        dv(4),
    ),
    tactic(
        "relentless-brutality",
        Bilingual("Relentless brutality", "Brutes infatigables"),
        Bilingual("Attacks with no thought of safety: OM +4, DV −4.", "Frappe sans se protéger : MA +4, VDéf −4."),
        om(4),
        dv(-4),
    ),
    tactic(
        "siegebreaker",
        Bilingual("Siegebreaker", "Briseurs de siège"),
        Bilingual(
            "Damaging an army earns a second roll, to wreck one of its siege engines.",
            "Blesser une armée donne un second jet, pour détruire un de ses engins de siège.",
        ),
        does(Behavior.BREAKS_ENGINES),
    ),
    tactic(
        "sniper-support",
        Bilingual("Sniper support", "Snipers en soutien"),
        Bilingual(
            "Its shooters add 2 to the damage of its melee hits.",
            "Ses tireurs ajoutent 2 aux dégâts de ses coups en mêlée.",
        ),
        damage(2, "shoots", "melee"),
    ),
    tactic(
        "spellbreaker",
        Bilingual("Spellbreaker", "Briseurs de sorts"),
        Bilingual("DV +4 when spellcasters attack it.", "VDéf +4 face aux lanceurs de sorts."),
        dv(4, "enemy-has:spellcasting"),
    ),
    tactic(
        "taunt",
        Bilingual("Taunt", "Raillerie"),
        Bilingual(
            "Its target passes a Morale check or has OM −2 and DV −2 against it for the round.",
            "Sa cible réussit un test de moral ou subit MA −2 et VDéf −2 contre elle pour le round.",
        ),
        om(-2, "enemy-taunted", on="enemy"),
        dv(-2, "enemy-taunted", on="enemy"),
        does(Behavior.TAUNTS),
    ),
)
