"""The fields of an army, each declared once for the army's form, the import, its preview and the export."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from rulesets.core.text import Bilingual
from rulesets.kingdom.army import validation
from rulesets.kingdom.army.emblems import EMBLEMS
from rulesets.kingdom.tables import ALIGNMENTS, CREATURE_TYPES, HIGHEST_MORALE, LOWEST_MORALE, ROLES, SIZES

Kind = Literal["text", "number", "rating", "flag", "choice", "list"]
Owner = Literal["unit", "army", "commander", ""]


class ArmyField(NamedTuple):
    name: str
    kind: Kind
    group: str
    """The field's section in the import's preview. A field with none has no input there."""
    label: Bilingual
    """The field's label, as stat blocks and rosters write it."""
    aliases: str = ""
    """Other labels that an import takes. Case, accents, plurals and small words do not matter."""
    owner: Owner = ""
    """The record that stores the value, under the same name.

    A `unit` field belongs to the unit type while the army follows one. A field with no owner is worked out by code in
    the import and the export.
    """
    limits: tuple[int, int] | None = None
    choices: Mapping[str, Bilingual] = {}
    longest: int = 80
    is_exported: bool = True


STATUSES = {
    "ready": Bilingual("ready", "prête"),
    "routed": Bilingual("routed", "en déroute"),
    "defeated": Bilingual("defeated", "vaincue"),
    "disbanded": Bilingual("disbanded", "dissoute"),
}
SIDE_KINDS = {
    "kingdom": Bilingual("kingdom", "royaume"),
    "party": Bilingual("party", "groupe"),
    "faction": Bilingual("faction", "faction"),
}

_DECLARED = (
    ArmyField(
        "name",
        "text",
        "who",
        Bilingual("Name", "Nom"),
        "army, army name, unit, unit name, armée, nom de l'armée, unité, nom de l'unité, regiment",
    ),
    ArmyField(
        "side",
        "text",
        "who",
        Bilingual("Side", "Camp"),
        "faction, kingdom, serves, owner, allegiance, royaume, allégeance, au service de",
    ),
    ArmyField(
        "size",
        "choice",
        "who",
        Bilingual("Size", "Taille"),
        "army size, sz, taille de l'armée",
        choices={slug: size.name for slug, size in SIZES.items()},
        owner="army",
    ),
    ArmyField("emblem", "choice", "troops", Bilingual("Emblem", "Emblème"), choices=EMBLEMS, owner="army"),
    ArmyField(
        "acr",
        "rating",
        "figures",
        Bilingual("ACR", "FPA"),
        "army CR, army challenge rating, FP de l'armée, facteur de puissance de l'armée",
    ),
    ArmyField(
        "hp_max",
        "number",
        "figures",
        Bilingual("Maximum hp", "PV maximum"),
        "max hp, hp max, hp maximum, maxhp, total hp, max hit points, PV max, max PV, points de vie max",
        limits=(1, validation.HIGHEST_FIGURE),
    ),
    ArmyField(
        "hp",
        "number",
        "figures",
        Bilingual("Present hp", "PV actuels"),
        "current hp, hp current, cur hp, hp left, remaining hp, hp now, current hit points, PV restants",
        limits=(0, validation.HIGHEST_FIGURE),
    ),
    ArmyField(
        "dv",
        "number",
        "figures",
        Bilingual("Defense Value", "VDéf"),
        "defence value, defensive value, defense, defence, def, valeur de défense, VD, V déf",
        limits=(-99, 999),
    ),
    ArmyField(
        "om",
        "number",
        "figures",
        Bilingual("OM", "MA"),
        "offense modifier, offence modifier, offensive modifier, offense, offence, attack, att, atk, modificateur d'attaque, attaque",
        limits=(-99, 999),
    ),
    ArmyField(
        "morale",
        "number",
        "figures",
        Bilingual("Morale", "Moral"),
        "base morale, army morale, moral de base",
        limits=(LOWEST_MORALE, HIGHEST_MORALE),
        owner="army",
    ),
    ArmyField(
        "speed",
        "number",
        "figures",
        Bilingual("Speed", "Vitesse"),
        "spd, move, movement, vit, déplacement, mouvement",
        limits=(0, 99),
        owner="unit",
    ),
    ArmyField(
        "consumption",
        "number",
        "figures",
        Bilingual("Consumption", "Consommation"),
        "cons, consum, upkeep, BP a week, conso, entretien",
        limits=(0, 9999),
    ),
    ArmyField(
        "tactics",
        "list",
        "lists",
        Bilingual("Tactics", "Tactiques"),
        "known tactics, tactics known, tactiques connues",
        owner="army",
    ),
    ArmyField(
        "resources",
        "list",
        "lists",
        Bilingual("Resources", "Ressources"),
        "equipment, gear, équipement, matériel",
        owner="army",
    ),
    ArmyField(
        "abilities",
        "list",
        "lists",
        Bilingual("Special", "Spécial"),
        "special abilities, abilities, special qualities, SQ, traits, pouvoirs, pouvoirs spéciaux, capacités, capacités spéciales, aptitudes",
        owner="unit",
    ),
    ArmyField(
        "creature",
        "text",
        "troops",
        Bilingual("Troops", "Troupes"),
        "creature, race, composition, unit type, type d'unité, type de troupes",
        longest=120,
        owner="unit",
    ),
    ArmyField(
        "creature_type",
        "choice",
        "troops",
        Bilingual("Creature type", "Type de créature"),
        choices=CREATURE_TYPES,
        owner="unit",
    ),
    ArmyField(
        "alignment",
        "choice",
        "troops",
        Bilingual("Alignment", "Alignement"),
        "align, al",
        choices=ALIGNMENTS,
        owner="unit",
    ),
    ArmyField(
        "cr",
        "rating",
        "troops",
        Bilingual("CR", "FP"),
        "unit CR, soldier CR, challenge rating, CR of one soldier, facteur de puissance, FP d'un soldat",
        owner="unit",
    ),
    ArmyField(
        "hit_die", "number", "troops", Bilingual("Hit die", "Dé de vie"), "hit dice, HD, DdV, dés de vie", owner="unit"
    ),
    ArmyField(
        "mount_cr", "rating", "troops", Bilingual("Mount CR", "FP des montures"), "CR of the mounts", owner="unit"
    ),
    ArmyField("xp", "number", "troops", Bilingual("XP", "PX"), "exp, experience", limits=(0, 10**11)),
    ArmyField(
        "ranged", "flag", "troops", Bilingual("Ranged", "À distance"), "ranged attack, attaque à distance", owner="unit"
    ),
    ArmyField(
        "commander",
        "text",
        "commander",
        Bilingual("Commander", "Commandant"),
        "commander name, cmdr, cdr, leader, led by, commanded by, chef, nom du commandant, commandante",
    ),
    ArmyField(
        "level",
        "number",
        "commander",
        Bilingual("Commander level", "Niveau du commandant"),
        "level, lvl, niveau, niv",
        limits=validation.LEVELS,
        owner="commander",
    ),
    ArmyField(
        "charisma",
        "number",
        "commander",
        Bilingual("Charisma modifier", "Modificateur de Charisme"),
        "charisma, cha, cha mod, charisma mod, cha modifier, commander cha, commander charisma, charisme, mod de Cha",
        limits=validation.CHARISMA,
        owner="commander",
    ),
    ArmyField(
        "ranks",
        "number",
        "commander",
        Bilingual("Profession (soldier) ranks", "Rangs en Profession (soldat)"),
        "profession soldier, prof soldier, profession, profession ranks, ranks, profession soldat, rangs",
        limits=validation.RANKS,
        owner="commander",
    ),
    ArmyField("leadership_feat", "flag", "commander", Bilingual("Leadership feat", "Don Prestige"), owner="commander"),
    ArmyField(
        "player_character", "flag", "commander", Bilingual("Player character", "Personnage joueur"), owner="commander"
    ),
    ArmyField(
        "role",
        "choice",
        "commander",
        Bilingual("Role", "Rôle"),
        "kingdom role, leadership role",
        choices={slug: role.name for slug, role in ROLES.items()},
        owner="commander",
    ),
    ArmyField(
        "boons",
        "list",
        "commander",
        Bilingual("Boons", "Bienfaits"),
        "commander boons, avantages, atouts, privilèges, faveurs, bienfaits du commandant",
        owner="commander",
    ),
    ArmyField(
        "times_captured",
        "number",
        "commander",
        Bilingual("Times captured", "Nombre de captures"),
        limits=(0, 99),
        owner="commander",
    ),
    ArmyField(
        "captor",
        "text",
        "commander",
        Bilingual("Captor", "Geôlier"),
        "captive of, captured by, prisonnier de, captif de",
        is_exported=False,
    ),
    ArmyField("ransom", "number", "commander", Bilingual("Ransom", "Rançon"), limits=(0, 10**6), is_exported=False),
    ArmyField("status", "choice", "standing", Bilingual("Status", "Statut"), "state, état", choices=STATUSES),
    ArmyField("arrears", "number", "standing", Bilingual("Arrears", "Arriérés"), "owed, back pay", limits=(0, 10**6)),
    ArmyField(
        "payments_missed", "number", "standing", Bilingual("Payments missed", "Soldes impayées"), limits=(0, 9999)
    ),
    ArmyField("reserve", "text", "standing", Bilingual("In reserve at", "En réserve à"), "reserve, garrison, garnison"),
    ArmyField(
        "notes",
        "text",
        "notes",
        Bilingual("Notes", "Notes"),
        "comment, remark, description, remarques, commentaires, NB",
    ),
    ArmyField("side_kind", "choice", "", Bilingual("Kind of side", "Type de camp"), choices=SIDE_KINDS),
)
FIELDS = {field.name: field for field in _DECLARED}


def of_kind(*kinds: Kind) -> tuple[str, ...]:
    """Return the names of the fields of these kinds."""
    return tuple(field.name for field in FIELDS.values() if field.kind in kinds)


def owned_by(*owners: Owner) -> tuple[str, ...]:
    """Return the names of the fields that these records hold."""
    return tuple(field.name for field in FIELDS.values() if field.owner in owners)
