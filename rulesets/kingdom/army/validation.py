"""Whether an army or a commander is one that the rules can play."""

from rulesets.core.text import Refusal, Text, phrase, plural, require_between, require_one_of
from rulesets.kingdom.army import ratings, sheet
from rulesets.kingdom.army.army import Army, Commander
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Behavior
from rulesets.kingdom.options import Options
from rulesets.kingdom.tables import CREATURE_TYPES, HIGHEST_MORALE, HIT_DICE, LOWEST_MORALE, ROLES, SIZES

HIGHEST_FIGURE = 9999
HIGHEST_XP = 10**11
LEVELS = (1, 40)
CHARISMA = (-5, 30)
RANKS = (0, 40)


def check_commander(commander: Commander, catalogue: Catalogue) -> None:
    require_between(commander.level, *LEVELS, phrase("Level"), "level")
    require_between(commander.charisma, *CHARISMA, phrase("Charisma modifier"), "charisma")
    require_between(commander.ranks, *RANKS, phrase("Profession (soldier) ranks"), "ranks")
    if commander.role:
        require_one_of(commander.role, ROLES, phrase("role"), "role")
    catalogue.check("boon", commander.boons, "boons")


def check_makeup(army: Army, catalogue: Catalogue) -> None:
    """Refuse an army with a fault that would keep its figures from being worked out."""
    require_one_of(army.size, SIZES, phrase("size"), "size")
    for field, rating in (("cr", army.cr), ("mount_cr", army.mount_cr)):
        if rating is not None and ratings.rung(rating, field) > ratings.HIGHEST_CR:
            raise Refusal(phrase("A CR cannot be above {highest}.", highest=ratings.HIGHEST_CR), field)
    if army.hit_die is not None:
        require_one_of(army.hit_die, HIT_DICE, phrase("hit die"), "hit_die")
    if army.creature_type:
        require_one_of(army.creature_type, CREATURE_TYPES, phrase("creature type"), "creature_type")
    catalogue.check("tactic", army.tactics, "tactics")
    catalogue.check("resource", army.resources, "resources")
    catalogue.check("ability", army.abilities, "abilities")
    if army.commander:
        check_commander(army.commander, catalogue)
    for each in army.adjustments:
        most = HIGHEST_XP if each.figure == "xp" else HIGHEST_FIGURE
        require_between(each.amount, -most, most, phrase("An override’s difference from the formula"))
    for burden in army.burdens:
        require_between(burden.amount, -HIGHEST_FIGURE, HIGHEST_FIGURE, phrase("A modifier"))
    require_between(sheet.acr_total(army).value, -HIGHEST_FIGURE, ratings.HIGHEST_ACR, phrase("ACR"), "cr")


def check_rating(army: Army) -> None:
    """Refuse an army that has no ACR, from which its other figures follow."""
    if army.cr is None and not sheet.adjustments(army, "acr"):
        raise Refusal(phrase("An army needs a CR, or else a typed ACR."), "cr")
    if sheet.acr_total(army).value < ratings.LOWEST_RUNG:
        raise Refusal(
            phrase("At this size and CR, the ACR falls below 1/8, which is no army. Raise one or the other."), "cr"
        )


def check_army(army: Army, catalogue: Catalogue) -> None:
    check_makeup(army, catalogue)
    check_rating(army)
    if army.hit_die is None and not sheet.adjustments(army, "hp_max"):
        raise Refusal(phrase("An army needs a hit die, or else typed maximum hp."), "hit_die")
    require_between(sheet.hp_max(army), 1, HIGHEST_FIGURE, phrase("Maximum hp"), "hit_die")
    require_between(army.morale, LOWEST_MORALE, HIGHEST_MORALE, phrase("Morale"), "morale")


def check_hp(army: Army, hp: int, *, is_defeated: bool) -> None:
    """Refuse hp that the GM has typed, unless they are 0 for a defeated army, or from 1 to the maximum for another."""
    if is_defeated and hp:
        raise Refusal(phrase("A defeated army has 0 hp. To bring it back, change its status."), "hp")
    if not is_defeated and not hp:
        raise Refusal(phrase("An army that is not defeated needs at least 1 hp."), "hp")
    require_between(hp, 0 if is_defeated else 1, sheet.hp_max(army), phrase("hp"), "hp")


def regrouped_hp(army: Army) -> int:
    """Return the hp that a broken army has once it has regrouped: its ACR."""
    return min(sheet.whole_acr(army), sheet.hp_max(army))


def hp_for_status(army: Army, hp: int, *, is_defeated: bool) -> int:
    """Return the hp of an army whose status alone is changed. One that is brought back from defeat regroups."""
    return 0 if is_defeated else hp or max(1, regrouped_hp(army))


def army_warnings(army: Army, catalogue: Catalogue) -> list[Text]:
    """Warn of the limits that an army passes. A GM may allow that, but should know of it."""
    warnings: list[Text] = []
    known = len(sheet.learned_tactics(army))
    cap = sheet.tactic_cap(army)
    if known > cap:
        warnings.append(
            phrase("Tactics known: {known}. At this ACR, an army earns at most {cap}.", known=known, cap=cap)
        )
    if sheet.constant_sources(army, catalogue, Behavior.MINDLESS):
        if known:
            warnings.append(phrase("A mindless army cannot use the tactics that it knows."))
        if sheet.constant_sources(army, catalogue, Behavior.BESIEGES):
            warnings.append(phrase("Mindless troops cannot normally work siege engines."))
    return warnings


def rank_warnings(ranks: int, level: int) -> list[Text]:
    """Warn of more ranks than levels, which is most often the skill's whole bonus typed as its ranks."""
    if ranks <= level:
        return []
    return [
        plural(
            "A commander of level {level} has at most {level} rank in Profession (soldier), not {ranks}. "
            "If that is the skill’s bonus, give its ranks instead.",
            "A commander of level {level} has at most {level} ranks in Profession (soldier), not {ranks}. "
            "If that is the skill’s bonus, give its ranks instead.",
            "level",
            level=level,
            ranks=ranks,
        )
    ]


def commander_warnings(commander: Commander, catalogue: Catalogue, options: Options) -> list[Text]:
    warnings = rank_warnings(commander.ranks, commander.level)
    if len(commander.boons) > (cap := commander.boon_cap(options)):
        warnings.append(
            phrase("Boons known: {known}. This commander earns at most {cap}.", known=len(commander.boons), cap=cap)
        )
    entries = [catalogue.held("boon", boon).entry for boon in commander.boons]
    beyond = [entry for entry in entries if entry.leadership > commander.leadership]
    of_role = ROLES[commander.role].boons if commander.role else ()
    waived = next((entry for entry in beyond if entry.slug in of_role), None)
    return warnings + [
        phrase("{boon} is normally learned at Leadership {needed}.", boon=entry.name, needed=entry.leadership)
        for entry in beyond
        if entry is not waived
    ]
