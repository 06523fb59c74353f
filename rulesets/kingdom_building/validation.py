"""What makes a kingdom valid, wherever it comes from: a form, a file or a backup."""

from collections import Counter

from rulesets.core import limits
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.kingdom_building.entries import LASTING_STATS, Catalogue, check_numbers
from rulesets.kingdom_building.placing import LOTS
from rulesets.kingdom_building.state import Hex, Kingdom, Leader, Ongoing, Town
from rulesets.kingdom_building.tables import (
    ABILITIES,
    ALIGNMENTS,
    EDICTS,
    FEATURES,
    GRADES,
    MOST_UNREST,
    ROLES,
    ROLLERS,
    SCORES,
    TERRAINS,
)

MOST_HEXES = 10_000
MOST_TOWNS = 200
MOST_DISTRICTS = 40
MOST_BUILDINGS = 2000
MOST_EFFECTS = 500


def check_leader(leader: Leader) -> None:
    require_one_of(leader.role, ("", *ROLES), phrase("role"))
    for ability, modifier in leader.abilities.items():
        require_one_of(ability, ABILITIES, phrase("ability"))
        require_between(modifier, -5, 30, phrase("An ability modifier"))
    for score in leader.scores:
        require_one_of(score, SCORES, phrase("score"))


def check_hex(place: Hex, catalogue: Catalogue) -> None:
    if not place.name.strip() or len(place.name) > limits.CHARACTERS_IN_A_NAME:
        raise Refusal(phrase("A hex needs a name, of up to 80 letters."))
    require_one_of(place.terrain, TERRAINS, phrase("terrain"))
    for feature in (*place.features, *place.hidden):
        require_one_of(feature, FEATURES, phrase("feature"))
    groups = Counter(catalogue.improvement(slug).group or slug for slug in place.improvements)
    if clashing := [slug for slug in place.improvements if groups[catalogue.improvements[slug].group or slug] > 1]:
        names = tuple(catalogue.improvements[slug].name for slug in clashing)
        raise Refusal(phrase("{hex} cannot have all of these: {names}.", hex=place.name, names=names))


def check_town(town: Town, catalogue: Catalogue) -> None:
    require_between(len(town.districts), 1, MOST_DISTRICTS, phrase("The number of districts"))
    limits.require_at_most(len(town.buildings), MOST_BUILDINGS, phrase("buildings"))
    for building in town.buildings:
        catalogue.building(building.slug)
        require_between(building.id, 1, town.last_id, phrase("A building’s number"))
        require_between(building.district, 0, len(town.districts) - 1, phrase("A building’s district"))
    taken = (*(each.lots for each in town.buildings), *(each.squatted for each in town.districts))
    for lot in (lot for lots in taken for lot in lots):
        require_between(lot, 0, LOTS - 1, phrase("A lot"))
    for item in (*town.finds, *(item for building in town.buildings for item in building.items)):
        require_one_of(item.grade, GRADES, phrase("grade of item"))


def check_ongoing(event: Ongoing, catalogue: Catalogue) -> None:
    catalogue.event(event.slug)
    if event.subject and event.slug != "land-rush":
        require_one_of(event.subject.partition(":")[0], ("building", "improvement"), phrase("subject"))


def _require_distinct(names: list[str]) -> None:
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise Refusal(phrase("“{name}” is listed twice.", name=twice[0]))


def check_kingdom(kingdom: Kingdom) -> None:
    """Refuse a kingdom that the rules could not play."""
    require_one_of(kingdom.alignment, ALIGNMENTS, phrase("alignment"))
    require_between(kingdom.unrest, 0, MOST_UNREST, phrase("Unrest"))
    limits.require_at_most(len(kingdom.hexes), MOST_HEXES, phrase("hexes"))
    limits.require_at_most(len(kingdom.towns), MOST_TOWNS, phrase("settlements"))
    limits.require_at_most(len(kingdom.effects), MOST_EFFECTS, phrase("modifiers"))
    _require_distinct([place.name for place in kingdom.hexes])
    _require_distinct([town.name for town in kingdom.towns])
    for edict, step in kingdom.edicts.items():
        require_one_of(edict, EDICTS, phrase("edict"))
        require_one_of(step, EDICTS[edict], edict)
    for duty in kingdom.rollers:
        require_one_of(duty, ROLLERS, phrase("check"))
    for role in (*kingdom.rollers.values(), *kingdom.unsettled):
        require_one_of(role, ROLES, phrase("role"))
    for leader in kingdom.leaders:
        check_leader(leader)
    for place in kingdom.hexes:
        check_hex(place, kingdom.catalogue)
    for town in kingdom.towns:
        check_town(town, kingdom.catalogue)
    for effect in kingdom.effects:
        check_numbers(effect.gives, LASTING_STATS, phrase("stat"))
        require_between(effect.turns, 0, 9999, phrase("A modifier’s turns"))
    for event in kingdom.ongoing:
        check_ongoing(event, kingdom.catalogue)


def check_seats(kingdom: Kingdom) -> None:
    """Refuse more leaders in a role than it has seats."""
    for role, count in Counter(each.role for each in kingdom.leaders if each.role and not each.dead).items():
        limits.require_at_most(count, ROLES[role].seats, role)
