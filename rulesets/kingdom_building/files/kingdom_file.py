"""Reading a kingdom file, and playing the turns that it lists."""

import unicodedata
from collections import defaultdict, deque
from random import Random
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from rulesets.core import files, limits
from rulesets.core.dice import Dice, Die, Roll
from rulesets.core.events import Event
from rulesets.core.hex_map import HexMap, check_map
from rulesets.core.text import Refusal, phrase, require_between, require_one_of
from rulesets.kingdom_building import land, towns, turn, validation
from rulesets.kingdom_building.entries import Entry, check_entry
from rulesets.kingdom_building.events.phase import CHOICE
from rulesets.kingdom_building.glossary import PURPOSES
from rulesets.kingdom_building.orders import kinds
from rulesets.kingdom_building.orders.carrying_out import carry_out, reached
from rulesets.kingdom_building.play import Play
from rulesets.kingdom_building.state import (
    Building,
    District,
    Effect,
    Hex,
    Item,
    Kingdom,
    Leader,
    Milestones,
    Ongoing,
    Options,
    Rubble,
    Town,
    Turn,
)
from rulesets.kingdom_building.stock import STOCK

RULESET = "kingdom-building"
MOST_TURNS = 600
ACTIONS = ("claim", "improve", "build", "upgrade", "edicts", "order")


class Written(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """The base of a file's parts."""


class WrittenLeader(Written):
    role: str
    name: str = ""
    abilities: dict[str, int] = {}
    leadership_feat: bool = False
    scores: tuple[str, ...] = ()
    absent: bool = False
    player_character: bool = False
    level: int = 1


class WrittenTown(Written):
    name: str
    hex: str = ""
    districts: int | tuple[District, ...] = 1
    buildings: list[str | Building] = []
    damaged: list[str] = []
    capital: bool = False
    free_city: bool = False
    rubble: tuple[Rubble, ...] = ()
    finds: tuple[Item, ...] = ()


class WrittenTurn(Written):
    enforce: bool = False
    actions: list[dict[str, Any]] = []
    withdraw: int = 0
    deposit: int = 0
    event: str = ""
    lose: str = ""
    renown: Literal["fame", "infamy"] = "fame"
    dice: dict[str, list[int]] = {}


class KingdomFile(Written):
    format: int
    ruleset: str
    alignment: str
    name: str = ""
    treasury: int = 0
    unrest: int = 0
    fame: int = 0
    infamy: int = 0
    options: dict[str, Any] = {}
    leaders: list[WrittenLeader] = []
    edicts: dict[str, str | int] = {}
    hexes: list[Hex] = []
    settlements: list[WrittenTown] = []
    modifiers: list[dict[str, Any]] = []
    turns: list[WrittenTurn] = []
    turns_played: int = 0
    events: tuple[Ongoing, ...] = ()
    next_consumption: int = 100
    stored_food: int = 0
    event_last_turn: bool = True
    vacant_until: dict[str, int] = {}
    failed_crops: dict[str, int] = {}
    xp: int = 0
    milestones: Milestones = Milestones()
    has_ended: bool = False
    catalogue: list[Entry] = []
    map: HexMap | None = None
    seed: int | str | None = None
    notes: str = ""


class WrittenClaim(Written):
    claim: Hex


class WrittenImprovement(Written):
    improve: str
    improvement: str = field(name="with")


class WrittenBuilding(Written):
    town: str = field(name="in")
    build: str = ""
    upgrade: str = ""


class WrittenEdicts(Written):
    edicts: dict[str, str | int]


def _town(written: WrittenTown) -> Town:
    districts = written.districts
    if isinstance(districts, int):
        require_between(districts, 1, validation.MOST_DISTRICTS, phrase("The number of districts"))
        districts = (District(),) * districts
    limits.require_at_most(len(written.buildings), validation.MOST_BUILDINGS, phrase("buildings"))
    listed = (Building(0, each) if isinstance(each, str) else each for each in written.buildings)
    buildings = tuple(replace(each, id=number) for number, each in enumerate(listed, 1))
    town = Town(written.name, written.name, written.hex, districts, buildings, last_id=len(buildings))
    town = replace(town, rubble=written.rubble, finds=written.finds, is_free=written.free_city)
    for slug in written.damaged:
        if not (building := next((each for each in town.working if each.slug == slug), None)):
            raise Refusal(phrase("{town} has no “{building}” to be damaged.", town=town.name, building=slug))
        town = towns.with_building(town, replace(building, damaged=True))
    return town


def _effect(written: dict[str, Any]) -> Effect:
    gives = {stat: amount for stat, amount in written.items() if stat not in ("name", "turns", "settlement")}
    shaped = {"source": f"named:{written.get('name', '?')}", "gives": gives}
    return files.convert_to(shaped | {"turns": written.get("turns", 0), "town": written.get("settlement", "")}, Effect)


def _ongoing(event: Ongoing, settlements: list[WrittenTown]) -> Ongoing:
    """Complete a listed event: by default it goes on, in the hex of its settlement."""
    hexes = event.hexes or tuple(town.hex for town in settlements if town.name == event.town and town.hex)
    return replace(event, hexes=hexes, stage="awaiting" if event.stage == "awaiting" else "continuing")


def _on_map(place: Hex, hex_map: HexMap | None) -> Hex:
    """Give a hex the map's label, terrain and river, and the map's road unless it lists one itself."""
    if not hex_map:
        return place
    found = land.painted(replace(place, name=hex_map.find(place.name).label), hex_map)
    return replace(found, improvements=place.improvements) if land.has_way(place) else found


def _check_references(kingdom: Kingdom) -> None:
    for town in kingdom.own_towns:
        if town.hex and town.hex not in land.claimed(kingdom):
            raise Refusal(phrase("{town} stands in “{hex}”, which is not a claimed hex.", town=town.name, hex=town.hex))
    for name in (*(each.town for each in kingdom.effects), *(each.town for each in kingdom.ongoing)):
        if name:
            require_one_of(name, (town.key for town in kingdom.towns), phrase("settlement"))


def _check_counts(file: KingdomFile) -> None:
    limits.require_at_most(len(file.catalogue), limits.ENTRIES_IN_A_FILE, phrase("catalogue entries"))
    limits.require_at_most(len(file.hexes), validation.MOST_HEXES, phrase("hexes"))
    limits.require_at_most(len(file.events), validation.MOST_EFFECTS, phrase("events"))
    for key in ("turns_played", "next_consumption", "stored_food", "xp"):
        require_between(getattr(file, key), 0, 10**9, key)


def kingdom_of(file: KingdomFile) -> Kingdom:
    """Make the kingdom that a file describes, before its turns."""
    _check_counts(file)
    catalogue = STOCK.merged(file.catalogue)
    for entry in file.catalogue:
        check_entry(entry, catalogue)
    if file.map:
        check_map(file.map)
    capitals = (each.name for each in sorted(file.settlements, key=lambda each: not each.capital) if not each.free_city)
    kingdom = Kingdom(
        catalogue,
        name=file.name,
        alignment=file.alignment,
        options=files.convert_to({"granaries": bool(file.map)} | file.options, Options),
        treasury=file.treasury,
        unrest=file.unrest,
        fame=file.fame,
        infamy=file.infamy,
        leaders=tuple(Leader(str(number), **asdict(each)) for number, each in enumerate(file.leaders)),
        edicts={edict: str(step) for edict, step in file.edicts.items()},
        hexes=tuple(_on_map(each, file.map) for each in file.hexes),
        towns=tuple(map(_town, file.settlements)),
        capital=next(capitals, ""),
        effects=tuple(map(_effect, file.modifiers)),
        ongoing=tuple(_ongoing(each, file.settlements) for each in file.events),
        next_consumption=file.next_consumption,
        stored_food=file.stored_food,
        had_event=file.event_last_turn,
        unsettled=file.vacant_until,
        blighted=file.failed_crops,
        xp=file.xp,
        milestones=file.milestones,
        has_ended=file.has_ended,
        turn=Turn(file.turns_played),
        map=file.map,
    )
    validation.check_kingdom(kingdom)
    validation.check_seats(kingdom)
    _check_references(kingdom)
    kingdom.milestones = reached(kingdom)
    return kingdom


class ListedDice(Dice):
    """The dice that a file lists for a turn, by purpose and in order. The others are rolled."""

    def __init__(self, listed: dict[str, list[int]], random: Random) -> None:
        super().__init__(random=random)
        for purpose in listed:
            require_one_of(purpose, PURPOSES, phrase("purpose"))
        self._listed: dict[str, deque[int]] = defaultdict(
            deque, {purpose: deque(each) for purpose, each in listed.items()}
        )

    def value_of(self, die: Die) -> Roll:
        waiting = self._listed[die.purpose]
        return die.showing(waiting.popleft(), typed=True) if waiting else super().value_of(die)


def _clear_for_claim(kingdom: Kingdom, action: dict[str, Any]) -> str:
    """Take the hex that an action claims as explored and cleared, and return its name."""
    place = _on_map(files.convert_to(action, WrittenClaim).claim, kingdom.map)
    if known := land.by_name(kingdom).get(place.name):
        place = replace(known, **{key: getattr(place, key) for key in action["claim"]})
    validation.check_hex(place, kingdom.catalogue)
    if place.name not in land.claimed(kingdom):
        kingdom.put_hex(replace(place, status="cleared"))
    return place.name


def _own_order(kingdom: Kingdom, action: dict[str, Any]) -> kinds.Order:
    order: kinds.Order = files.convert_to(action, kinds.Order)  # type: ignore[arg-type]
    if isinstance(order, kinds.Appoint):
        keys = {each.name: each.key for each in kingdom.leaders}
        require_one_of(order.leader, keys, phrase("leader"))
        return replace(order, leader=keys[order.leader])
    return order


def _orders(kingdom: Kingdom, action: dict[str, Any]) -> list[kinds.Order]:
    """Turn one of a turn's actions into orders."""
    if "order" in action:
        return [_own_order(kingdom, action)]
    if "claim" in action:
        return [kinds.Claim(_clear_for_claim(kingdom, action))]
    if "improve" in action:
        improvement = files.convert_to(action, WrittenImprovement)
        return [kinds.Improve(improvement.improve, improvement.improvement)]
    if "edicts" in action:
        return [kinds.Issue(edict, str(step)) for edict, step in files.convert_to(action, WrittenEdicts).edicts.items()]
    if ("build" in action) == ("upgrade" in action):
        raise Refusal(phrase("An action needs one of these keys: {keys}.", keys=ACTIONS))
    work = files.convert_to(action, WrittenBuilding)
    return [kinds.Upgrade(work.town, work.upgrade) if work.upgrade else kinds.Build(work.town, work.build)]


def _with_known_town(kingdom: Kingdom, action: dict[str, Any]) -> dict[str, Any]:
    """Return the action with its settlement's own name, if it is written in another case or with other spaces."""

    def plain(name: object) -> list[str]:
        return unicodedata.normalize("NFKC", str(name)).casefold().split()

    keys = [town.key for town in kingdom.towns]
    written = {field: action[field] for field in ("in", "town") if field in action and action[field] not in keys}
    return action | {field: key for field, name in written.items() for key in keys if plain(key) == plain(name)}


def _play_turn(kingdom: Kingdom, written: WrittenTurn, random: Random) -> list[Event]:
    if kingdom.has_ended:
        raise Refusal(phrase("The kingdom has come to an end."))
    ours = land.claimed(kingdom)
    if written.lose:
        require_one_of(written.lose, ours, phrase("hex"))
    answers = {CHOICE: written.event, "lose-1": written.lose or next(reversed(ours), "")}
    play = Play(kingdom, ListedDice(written.dice, random), answers, heeds_placement=False)
    kingdom.enforces = written.enforce
    kingdom.renown = written.renown
    turn.open_turn(kingdom)
    turn.play_phase(play)
    for action in written.actions:
        for order in _orders(kingdom, _with_known_town(kingdom, action)):
            carry_out(play, order)
    turn.play_phase(play)
    if written.withdraw:
        carry_out(play, kinds.Withdraw(written.withdraw))
    if written.deposit:
        carry_out(play, kinds.Deposit(written.deposit))
    turn.play_phase(play)
    turn.play_phase(play)
    return play.events


class Played(NamedTuple):
    kingdom: Kingdom
    turns: list[list[Event]]


def play_document(document: dict[str, Any]) -> Played:
    require_one_of(document.get("ruleset"), [RULESET], phrase("ruleset"))
    file = files.convert_to(document, KingdomFile)
    limits.require_at_most(len(file.turns), MOST_TURNS, phrase("turns"))
    limits.require_at_most(sum(len(each.actions) for each in file.turns), limits.COMMANDS_IN_A_FILE, phrase("actions"))
    kingdom = kingdom_of(file)
    random = Random(file.seed)
    turns = []
    for number, written in enumerate(file.turns, 1):
        try:
            turns.append(_play_turn(kingdom, written, random))
        except Refusal as refusal:
            raise refusal.within(phrase("Turn {number}", number=number)) from None
    return Played(kingdom, turns)


def play_file(content: bytes) -> Played:
    """Play the turns that a kingdom file lists."""
    return play_document(files.parse(content))
