"""A kingdom as Kingdom-Manager saves it. Its armies are read by `armies.formats.kingdom_manager`."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.tables import ROLES as ROLE_NAMES
from rulesets.kingdom_building import validation
from rulesets.kingdom_building.entries import Catalogue
from rulesets.kingdom_building.files.kingdom_manager_counts import read_counts
from rulesets.kingdom_building.files.kingdom_manager_events import add_events, read_modifiers
from rulesets.kingdom_building.files.kingdom_manager_map import from_the_capital, position_of, read_map
from rulesets.kingdom_building.files.kingdom_manager_towns import SavedTown, read_towns
from rulesets.kingdom_building.files.lenient import Part, shortened, slug_of
from rulesets.kingdom_building.orders.carrying_out import reached
from rulesets.kingdom_building.state import Effect, Kingdom, Leader, Options, Turn
from rulesets.kingdom_building.tables import EDICTS, MOST_UNREST, ROLES, SCORES

TELLTALE_KEYS = {"treasury", "leaders", "edicts", "settlements", "features"}
EDICT_KEYS = {"holidays": "holiday", "promotion": "promotion", "taxation": "taxation"}
LARGEST_TREASURY = 10**6


class Imported(NamedTuple):
    kingdom: Kingdom
    left_out: list[Text]
    """What was not understood or not carried over, in sentences for the GM."""


def is_save(document: object) -> bool:
    """Say whether parsed JSON looks like a save. It has no mark of its own, but our files all name a ruleset."""
    return isinstance(document, dict) and "ruleset" not in document and len(TELLTALE_KEYS & document.keys()) >= 2


def opened(document: dict[str, Any]) -> Part:
    """Begin reading a save, or refuse a document that is not one."""
    if not is_save(document):
        raise Refusal(
            phrase(
                "This is not a Kingdom-Manager save, which has keys such as: {keys}.", keys=tuple(sorted(TELLTALE_KEYS))
            )
        )
    save = Part(document, [])
    save.require_shapes(dict, ("leaders", "edicts", "features", "map"))
    save.require_shapes(list, ("settlements", "modifiers", "events", "armies"))
    return save


def _alignment(part: Part) -> str:
    law = part.choice("law", ("lawful", "neutral", "chaotic"), "neutral")
    moral = part.choice("moral", ("good", "neutral", "evil"), "neutral")
    return "neutral" if law == moral else f"{law}-{moral}"


def _options(part: Part) -> Options:
    options = Options(
        district_consumption=part.flag("districtsAddConsumption", default=True),
        event_effects="lasting" if part.flag("permanentEventEffects") else "turn",
    )
    part.close("setupMode")
    return options


def _edicts(part: Part) -> dict[str, str]:
    steps = {edict: part.number(key, 0, len(EDICTS[edict]) - 1, default=-1) for edict, key in EDICT_KEYS.items()}
    part.close()
    return {edict: list(EDICTS[edict])[step] for edict, step in steps.items() if step >= 0}


def _leaders(listed: Part) -> Iterator[Leader]:
    keys = {slug_of(key): key for key in listed.sorted_keys()}
    for role in (role for role in ROLES if role in keys):
        part = listed.part(keys[role])
        part.place = ROLE_NAMES[role].name
        if name := part.text("name"):
            # A save has only the modifier that counts, without saying which ability it is.
            abilities = dict.fromkeys(ROLES[role].abilities, part.number("mod", -5, 30))
            scores = tuple(part.choices("attrs", SCORES))
            yield Leader(
                role,
                name,
                role,
                abilities,
                part.flag("leadershipFeat"),
                () if ROLES[role].score else scores,
                absent=not part.flag("active", default=True),
            )
            part.close()
    listed.close()


def _settle(save: Part, kingdom: Kingdom, towns: list[SavedTown], names: list[str]) -> None:
    """Put each settlement in the hex of this name, if that is claimed and has no other."""
    free = {place.name for place in kingdom.hexes if place.status == "claimed"}
    for number, saved in enumerate(towns):
        name = names[number] if number < len(names) and names[number] in free else ""
        free.discard(name)
        if not name:
            save.note(phrase("{town} has no claimed hex of its own, and was put in none.", town=saved.town.name))
        kingdom.towns += (replace(saved.town, hex=name),)
    kingdom.capital = towns[0].town.key if towns else ""


def _add_map(save: Part, part: Part, kingdom: Kingdom, towns: list[SavedTown]) -> dict[str, str]:
    """Give the kingdom the save's map, and return the name of the hex that each key or title stands for."""
    kingdom.map, places, labels = read_map(part, kingdom.catalogue)
    names = [labels.get(at, "") if (at := position_of(saved.hex_key)) else "" for saved in towns]
    kingdom.hexes = from_the_capital(places, names[0] if names else "")
    _settle(save, kingdom, towns, names)
    # The other counts and the Size follow from the map, which cannot show an aqueduct.
    if aqueducts := save.part("features").number("aqueduct", 0, validation.MOST_TOWNS):
        gives = kingdom.catalogue.improvements["aqueduct"].gives
        kingdom.effects += (Effect("improvement:aqueduct", {stat: aqueducts * gives.get(stat, 0) for stat in SCORES}),)
        save.note(phrase("Aqueducts are not on the save’s map, so they became a modifier."))
    titles = {place.title.casefold(): place.name for place in places if place.title}
    return titles | {f"{column},{row}": label for (column, row), label in labels.items()}


def _add_counts(save: Part, kingdom: Kingdom, towns: list[SavedTown]) -> None:
    kingdom.hexes, effects = read_counts(save, [saved.terrain for saved in towns], kingdom.catalogue)
    kingdom.effects += tuple(effects)
    _settle(save, kingdom, towns, [place.name for place in kingdom.hexes])


def read(document: dict[str, Any], catalogue: Catalogue) -> Imported:
    """Read a save, as a kingdom between two turns. Its first settlement is the capital."""
    save = opened(document)
    kingdom = Kingdom(
        catalogue,
        name=save.text("name"),
        alignment=_alignment(save.part("alignment")),
        options=_options(save.part("settings")),
        treasury=save.number("treasury", -LARGEST_TREASURY, LARGEST_TREASURY),
        unrest=save.number("unrest", 0, MOST_UNREST),
        fame=save.number("fame", -9999, 9999),
        infamy=save.number("infamy", -9999, 9999),
        leaders=tuple(_leaders(save.part("leaders"))),
        edicts=_edicts(save.part("edicts")),
        had_event=save.flag("eventLastTurn", default=True),
        turn=Turn(save.number("turn", 0, 99_999)),
    )
    towns = read_towns(save, catalogue)
    places: dict[str, str] = {}
    if (map_part := save.part("map")).flag("active"):
        places = _add_map(save, map_part, kingdom, towns)
    else:
        _add_counts(save, kingdom, towns)
        if map_part.raw("hexes"):
            save.note(phrase("The save’s map is switched off, and was left out."))
    kingdom.effects += tuple(read_modifiers(save, kingdom))
    places |= {name.casefold(): each.town.key for each in towns for name in (each.id, each.town.name) if name}
    add_events(save, kingdom, places)
    if save.raw("turnState"):
        save.note(phrase("Turn {number} counts as played, however far it had gone.", number=kingdom.turn.number))
    save.close("id", "size", "armies", "renownAwarded", "createdAt", "updatedAt")
    kingdom.milestones = reached(kingdom)
    validation.check_kingdom(kingdom)
    validation.check_seats(kingdom)
    return Imported(kingdom, shortened(save.notes))
