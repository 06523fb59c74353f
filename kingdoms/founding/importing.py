"""Taking in a kingdom from a file: our own, or a Kingdom-Manager save. It joins as it stands, whole or not at all."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from armies.formats import kingdom_manager as saved_armies
from armies.importing.services import ImportedArmy, Rejected, import_armies
from battles.engine.serialization import as_json
from campaigns.access import Seat
from campaigns.history import chronicle
from campaigns.history.recorder import Recorder
from campaigns.i18n import translate
from campaigns.models import Campaign, Faction, Settlement, new_key
from campaigns.names import numbered
from commanders.models import Commander
from kingdoms import storage
from kingdoms.change_types import IMPORTED
from kingdoms.founding.services import has_map, new_record
from kingdoms.leaders.services import set_modifier
from kingdoms.models import Kingdom, KingdomEntry, catalogue_of
from rulesets.core import files, limits
from rulesets.core.hex_map import HexMap, Town
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.campaign.settlements import has_room
from rulesets.kingdom_building import land, leaders, state, typed
from rulesets.kingdom_building.entries import Entry, kind_of
from rulesets.kingdom_building.files import kingdom_file, kingdom_manager
from rulesets.kingdom_building.glossary import Glossary
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.stock import STOCK

OURS, THEIRS = "kingdom", "enemy"
"""What stands for the two sides of a save's armies until they have their names."""


@dataclass(frozen=True)
class Upload:
    kingdom: state.Kingdom
    homebrew: Sequence[Entry] = ()
    armies: Sequence[dict[str, Any]] = ()
    left_out: Sequence[Text] = ()


def read(campaign: Campaign, content: bytes) -> Upload:
    """Read a kingdom file, playing any turns that it lists, or a Kingdom-Manager save."""
    limits.require_size(len(content))
    document = files.parse_json(content)
    if isinstance(document, dict) and document.get("ruleset") == kingdom_file.RULESET:
        kingdom = kingdom_file.play_file(content).kingdom
        known = (*STOCK.entries, *catalogue_of(campaign).entries)
        homebrew = [entry for entry in kingdom.catalogue.entries if entry not in known]
        return Upload(kingdom, homebrew, left_out=_namesakes(campaign, kingdom))
    if not kingdom_manager.is_save(document):
        raise Refusal(phrase("This is neither a kingdom file nor a Kingdom-Manager save."))
    saved = kingdom_manager.read(document, catalogue_of(campaign))
    armies, left_out = saved_armies.armies_of(document, OURS, THEIRS)
    notes = [*saved.left_out, *left_out, *_unhouse(saved.kingdom, armies), *_keep_leaders(saved.kingdom, armies)]
    if any(army["side"] == THEIRS for army in armies):
        notes.append(phrase("The enemy’s armies join the side “{name}”, which is added if need be.", name=_("Enemies")))
    return Upload(saved.kingdom, (), armies, [*notes, *_namesakes(campaign, saved.kingdom)])


def _namesakes(campaign: Campaign, kingdom: state.Kingdom) -> list[Text]:
    """Say which leaders and settlements will be numbered, because the campaign has one of that name."""
    wanted: dict[type[Commander | Settlement], list[str]] = {
        Commander: [each.name for each in kingdom.leaders if each.role and not each.dead],
        Settlement: [each.name for each in kingdom.towns],
    }
    notes: list[Text] = []
    for model, names in wanted.items():
        taken = list(model.current(campaign).values_list("name", flat=True))
        notes += [
            phrase("The name “{name}” is taken, and becomes “{other}”.", name=name, other=other)
            for name in names
            if (other := numbered(name, taken)) != name
        ]
    return notes


def _keep_leaders(kingdom: state.Kingdom, armies: list[dict[str, Any]]) -> list[Text]:
    """Where a save gives one person different figures as a leader and as a commander, keep the leader's, and say so."""
    people = {each.name: each for each in kingdom.leaders}
    notes: list[Text] = []
    for army in armies:
        if leader := people.get(army.get("commander", "")):
            abilities = leader.abilities | {"cha": army.get("charisma", leader.abilities.get("cha", 0))}
            feat = army.get("leadership_feat", leader.leadership_feat)
            as_commander = replace(leader, abilities=abilities, leadership_feat=feat)
            if leaders.bonus(as_commander, leader.role) != leaders.bonus(leader, leader.role):
                army |= {"charisma": leader.abilities.get("cha", 0), "leadership_feat": leader.leadership_feat}
                words = phrase(
                    "{name} has other figures as a commander than as a leader. The leader’s are kept.", name=leader.name
                )
                notes.append(words)
    return notes


def _unhouse(kingdom: state.Kingdom, armies: list[dict[str, Any]]) -> list[Text]:
    """Take out of reserve the armies that their settlement cannot house, and say so for each."""
    counts = {town.name: typed.counts_of(town) for town in kingdom.own_towns}
    housed = defaultdict(list)
    notes: list[Text] = []
    for army in armies:
        if town := army.get("reserve"):
            housed[town].append((army["size"], False))
            if army.get("side") != OURS or not has_room(counts.get(town, {}), housed[town]):
                housed[town].pop()
                del army["reserve"]
                notes.append(phrase("{town} cannot house {army}, which takes the field.", town=town, army=army["name"]))
    return notes


def _add_homebrew(recorder: Recorder, entries: Sequence[Entry]) -> None:
    campaign = recorder.entry.campaign
    own = set(KingdomEntry.current(campaign).values_list("kind", "slug"))
    rows = []
    for entry in entries:
        if (kind_of(entry), entry.slug) not in own:
            # They may name one another, so each is checked only once all are there.
            rows.append(row := KingdomEntry(campaign=campaign, version=1))
            row.entry = entry
            recorder.compare(None, row)
    KingdomEntry.objects.bulk_create(rows)
    for row in rows:
        row.check_rules()


def _add_map(recorder: Recorder, hex_map: HexMap) -> None:
    campaign = recorder.entry.campaign
    towns = {label: Town(town.name) for label, town in hex_map.towns.items()}
    recorder.save(campaign.map_set.model(campaign=campaign, painted=as_json(replace(hex_map, towns=towns))))


def _add_leaders(recorder: Recorder, faction: Faction, kingdom: state.Kingdom) -> dict[str, str]:
    """Make each living leader a commander, and return the names that they had to take, by their own."""
    taken = list(Commander.current(faction.campaign).values_list("name", flat=True))
    names: dict[str, str] = {}
    for leader in (each for each in kingdom.leaders if each.role and not each.dead):
        wanted = leader.name.strip() or translate(Glossary(kingdom.catalogue)(f"role:{leader.role}").name)
        taken.append(numbered(wanted[: limits.CHARACTERS_IN_A_NAME], taken))
        names.setdefault(leader.name, taken[-1])
        commander = Commander(campaign=faction.campaign, faction=faction, name=taken[-1], scores=list(leader.scores))
        for name in ("role", "leadership_feat", "absent", "player_character", "level"):
            setattr(commander, name, getattr(leader, name))
        for ability, modifier in leader.abilities.items():
            set_modifier(commander, ability, modifier)
        try:
            recorder.save(commander)
        except Refusal as refusal:
            raise Refusal(refusal.reason).within(commander.name) from None
    return names


def _adopted(record: Kingdom, theirs: state.Kingdom) -> state.Kingdom:
    """Return a file's kingdom with the campaign's own keys, people, rules and map."""
    ours = record.for_orders()
    taken = list(Settlement.current(record.campaign).values_list("name", flat=True))
    keys = {"": "", **{town.key: new_key() for town in theirs.towns}}
    towns = []
    for town in theirs.towns:
        taken.append(numbered(town.name[: limits.CHARACTERS_IN_A_NAME], taken))
        towns.append(replace(town, key=keys[town.key], name=taken[-1]))
    if ours.map:
        for place in theirs.hexes:
            ours.map.find(place.name, "on_map")
        if taken_land := tuple(sorted(land.claimed(theirs).keys() & ours.foreign)):
            raise Refusal(phrase("Another kingdom holds some of its land: {hexes}.", hexes=taken_land[:10]), "on_map")
    return replace(
        theirs,
        **{name: getattr(ours, name) for name in ("catalogue", "key", "name", "leaders", "map")},
        towns=tuple(towns),
        capital=keys.get(theirs.capital, ""),
        effects=tuple(replace(each, town=keys.get(each.town, each.town)) for each in theirs.effects),
        ongoing=tuple(replace(each, town=keys.get(each.town, each.town)) for each in theirs.ongoing),
    )


def _imported_armies(upload: Upload, sides: dict[str, str], names: dict[str, dict[str, str]]) -> Iterator[ImportedArmy]:
    for army in upload.armies:
        # The leaders have their roles already.
        stated = {field: value for field, value in army.items() if field != "role"} | {"side": sides[army["side"]]}
        for field, renamed in names.items():
            if field in stated:
                stated[field] = renamed.get(stated[field], stated[field])
        yield ImportedArmy(stated)


def take_in(*, seat: Seat, upload: Upload, key: str, name: str, on_map: bool, with_armies: bool) -> Kingdom:
    """Add an uploaded kingdom to the campaign, in setup mode. A campaign with no map takes the file's."""
    campaign = seat.campaign
    theirs = upload.kingdom
    with chronicle.change(seat, IMPORTED, name) as recorder, chronicle.joining(recorder):
        _add_homebrew(recorder, upload.homebrew)
        if on_map and theirs.map and not has_map(campaign):
            _add_map(recorder, theirs.map)
        books = {stat: getattr(theirs, stat) for stat in ("treasury", "unrest", "xp")}
        faction = Faction.next_in(campaign, key=key, name=name, kind=Faction.Kind.KINGDOM, **books)
        record = new_record(recorder, faction, on_map=on_map, in_setup=True)
        names = {"commander": _add_leaders(recorder, faction, theirs)}
        kingdom = _adopted(record, theirs)
        names["reserve"] = {old.name: new.name for old, new in zip(theirs.towns, kingdom.towns, strict=True)}
        storage.save(recorder, record, Play(kingdom))
        if with_armies and upload.armies:
            armies = list(_imported_armies(upload, {OURS: name, THEIRS: _("Enemies")}, names))
            try:
                import_armies(seat=seat, armies=armies)
            except Rejected as rejected:
                raise Refusal(rejected.reason, "with_armies").within(armies[rejected.index].stated["name"]) from None
    return storage.locked_kingdom(seat, key)
