"""The armies of a Kingdom-Manager save. The kingdom itself is read by the rules of kingdom building."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from armies.fields import FIELDS, STATUSES
from armies.formats import figures
from armies.formats.normalize import stem
from armies.formats.reading import ParsedArmy, ParsedFile, Remark
from rulesets.core import limits
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army import ratings, sheet, validation
from rulesets.kingdom.army.army import Army
from rulesets.kingdom.campaign.day import ARREARS_MORALE, deserts
from rulesets.kingdom.campaign.settlements import has_room
from rulesets.kingdom.catalogue.entries import Kind
from rulesets.kingdom.catalogue.stock import STOCK
from rulesets.kingdom.tables import HIGHEST_MORALE, HIT_DICE, LOWEST_MORALE, ROLES, SIZES
from rulesets.kingdom_building.files.kingdom_manager import is_save, opened
from rulesets.kingdom_building.files.kingdom_manager_towns import distinct_name, read_towns
from rulesets.kingdom_building.files.lenient import Part, excerpt, folded, shortened, slug_of
from rulesets.kingdom_building.state import Town
from rulesets.kingdom_building.stock import STOCK as BUILDINGS

Stated = dict[str, Any]
SOURCE = "Kingdom-Manager"
ENEMY = "Enemy"
LOWEST_TOTAL_DV = 10
_SLUGS = {
    "bloodied": "bloodied-but-unbroken",
    "live-off-land": "live-off-the-land",
    "low-light": "low-light-vision",
    "flurry": "flurry-of-blows",
    "cavalier-mount": "mount",
}
"""Our slugs for the ids that differ by more than their case."""
_FLAGS = {"mounts": "mounts", "ranged": "ranged-weapons", "potions": "healing-potions"}
_STANDING = ("ready", "routed")


def _references(part: Part, kind: Kind, named: Iterable[tuple[object, str]], unknown: list[str]) -> list[str]:
    """Turn ids and their values into the catalogue's references. The others are added to `unknown`."""
    found: dict[str, str] = {}
    for name, value in named:
        slug = slug_of(excerpt(name))
        slug = _SLUGS.get(slug, slug)
        entry = STOCK.by_key.get(f"{kind}:{slug}")
        reference = f"{slug}:{value}" if entry and entry.takes and value else slug
        try:
            STOCK.held(kind, reference)
        except Refusal:
            unknown.append(f"{excerpt(name)} {value}".strip())
            part.note(phrase("“{text}” is not in the catalogue, and is kept in the notes.", text=unknown[-1]))
        else:
            found.setdefault(slug, reference)
    return list(found.values())


def _specials(army: Part, notes: list[str]) -> Iterator[tuple[object, str]]:
    for part in army.parts("specials"):
        name, value, note = part.text("id"), part.text("value"), part.text("note", 500)
        if note and name != "other":
            notes.append(f"{name}: {note}")
        yield ("", note) if note and name == "other" else (name, value)


def _resources(part: Part) -> list[str]:
    grades = ((("", "improved", "magic")[part.number(gear, 0, 2)], gear) for gear in ("armor", "weapons"))
    found = [f"{grade}-{gear}" for grade, gear in grades if grade]
    found += [slug for key, slug in _FLAGS.items() if part.flag(key)]
    if engines := part.number("siege", 0, 99):
        found.append(f"siege-engines:{engines}")
    part.close()
    return found


def _troops(part: Part, notes: list[str]) -> Stated:
    """Read what the army is made of, under the names of `Army`'s fields."""
    stated: Stated = {
        "size": part.choice("size", SIZES, "medium"),
        "creature": part.text("type", FIELDS["creature"].longest),
        "speed": part.number("speed", 0, 99, default=2),
        "tactics": _references(part, "tactic", ((each, "") for each in part.listed("tactics")), notes),
        "abilities": _references(part, "ability", _specials(part, notes), notes),
        "resources": _resources(part.part("resources")),
        "adjustments": [
            {"figure": figure, "amount": amount, "name": SOURCE}
            for figure in ("om", "dv")
            if (amount := part.number(figure, -99, 99))
        ],
    }
    for name, key in (("cr", "cr"), ("mount_cr", "mountCr")):
        if rating := part.raw(key):
            stated[name] = ratings.normalize(excerpt(rating))
    dice = {written: die for die in HIT_DICE for written in (str(die), f"d{die}")}
    if die := part.choice("hd", dice):
        stated["hit_die"] = dice[die]
    alignment = part.text("alignment")
    if code := figures.CHOICES["alignment"].get(stem(alignment)):
        stated["alignment"] = code
    elif alignment:
        part.reject("alignment", alignment)
    return stated


def _commander(part: Part, leading: set[str], notes: list[str]) -> Stated:
    if not part.values:
        return {}
    name = part.text("name")
    if not name or folded(name) in leading:
        part.note(phrase("Its commander has no name, or leads another army, and was left out."))
        return {}
    leading.add(folded(name))
    tactic = slug_of(part.text("bonusTactic"))
    boons = ((boon, tactic if boon == "bonusTactic" else "") for boon in part.listed("boons"))
    stated = {
        "commander": name,
        "level": part.number("level", *validation.LEVELS, default=1),
        "charisma": part.number("cha", *validation.CHARISMA),
        "ranks": part.number("profession", *validation.RANKS),
        "leadership_feat": part.flag("leadershipFeat"),
        "boons": _references(part, "boon", boons, notes),
    }
    role = part.choice("role", ROLES)
    part.close()
    return stated | ({"role": role} if role else {})


class _Armies:
    """The armies of one save, which share its commanders and its settlements' quarters."""

    def __init__(self, towns: dict[str, Town], kingdom_name: str, enemy_name: str, *, with_lost: bool = False) -> None:
        self.towns = towns
        self.with_lost = with_lost
        self.sides = {"kingdom": kingdom_name, "enemy": enemy_name}
        self.names: dict[str, Counter[str]] = defaultdict(Counter)
        self.leading: set[str] = set()
        self.housed: dict[str, list[tuple[str, bool]]] = defaultdict(list)

    def read(self, part: Part, number: int) -> Stated | None:
        part.place = excerpt(part.values.get("name") or f"#{number}")
        side = part.choice("side", self.sides, "kingdom")
        status = part.choice("status", STATUSES, "ready")
        if status not in _STANDING and not self.with_lost:
            # The save has a lost army's penalty among its modifiers, and importing the army would add it again.
            part.note(phrase("An army that is defeated or disbanded is left out."))
            return None
        notes: list[str] = []
        stated = _troops(part, notes)
        stated["morale"] = part.number("morale", LOWEST_MORALE, HIGHEST_MORALE)
        troops = msgspec.convert(stated | {"name": ""}, Army)
        try:
            validation.check_army(troops, STOCK)
        except Refusal as refusal:
            part.note(phrase("This army was left out. {reason}", reason=refusal.reason))
            return None
        stated |= {"name": distinct_name(part, self.names[self.sides[side]], f"#{number}"), "side": self.sides[side]}
        stated["status"] = status
        if status in _STANDING:
            stated["hp"] = _hp(part, troops)
        stated |= _commander(part.part("commander"), self.leading, notes)
        if side == "kingdom":
            stated |= self._reserve(part, troops) | _arrears(part, troops)
        part.close("id", "hp", "history", "lastBattleTurn")
        return stated | ({"notes": "\n".join(notes)} if notes else {})

    def _reserve(self, part: Part, troops: Army) -> Stated:
        if not (key := part.text("reserve")):
            return {}
        town = self.towns.get(key)
        armies = [*self.housed[key], (troops.size, False)]
        if not (town and has_room(Counter(each.slug for each in town.working), armies)):
            part.note(phrase("Its settlement has no building that can house it, so it is not in reserve."))
            return {}
        self.housed[key] = armies
        return {"reserve": town.name}


def _hp(part: Part, troops: Army) -> int:
    most = sheet.hp_max(troops)
    saved = part.number("hp", -9999, 9999, default=most)
    hp = min(max(1, saved), most)
    if hp != saved:
        part.note(phrase("Its hp were changed from {saved} to {hp}.", saved=saved, hp=hp))
    return hp


def _arrears(part: Part, troops: Army) -> Stated:
    """Give an unpaid army one missed payment, since a save does not say what it is owed."""
    if not part.flag("unpaid"):
        return {}
    if deserts(troops.morale + ARREARS_MORALE):
        part.note(phrase("Its arrears were left out, since they would disband it at once."))
        return {}
    return {"arrears": max(1, sheet.total(troops, STOCK, "consumption").value), "payments_missed": 1}


def armies_of(document: dict[str, Any], kingdom_name: str, enemy_name: str) -> tuple[list[Stated], list[Text]]:
    """Return what a save states of each standing army, on one of these two sides, and what was left out."""
    save = opened(document)
    parts = save.parts("armies", limits.ARMIES_IN_AN_IMPORT)
    # What the settlements leave out is told with the kingdom.
    towns = {saved.id: saved.town for saved in read_towns(Part(document, []), BUILDINGS)}
    armies = _Armies(towns, kingdom_name, enemy_name)
    found = [armies.read(part, number) for number, part in enumerate(parts, 1)]
    return [each for each in found if each], shortened(save.notes)


def is_army(record: dict[str, Any]) -> bool:
    """Say whether an object is one of its armies, whose `om` and `dv` are adjustments and not totals."""
    has_own_keys = record.keys() & {"specials", "mountCr", "lastBattleTurn", "unpaid"}
    is_alike = record.get("side") in ("kingdom", "enemy") or isinstance(record.get("resources"), dict)
    dv = record.get("dv", 0)
    is_adjustment = isinstance(dv, int) and dv < LOWEST_TOTAL_DV
    return {"cr", "hd"} <= record.keys() and is_adjustment and bool(has_own_keys or is_alike)


def read(records: list[dict[str, Any]], document: Any) -> ParsedFile:
    """Read the armies of a save without their kingdom. Its own are left for the GM to give a side."""
    saved_towns = read_towns(Part(document, []), BUILDINGS) if is_save(document) else ()
    armies = _Armies({saved.id: saved.town for saved in saved_towns}, "", ENEMY, with_lost=True)
    parsed = ParsedFile()
    for number, record in enumerate(records, 1):
        part = Part(record, [])
        stated = armies.read(part, number)
        remarks = [Remark(f"#{number}", note) for note in shortened(part.notes)]
        if stated is None:
            parsed.remarks += remarks
            continue
        defaults = {"size", "speed", "morale", "hp", "status"} - record.keys()
        given = {name: value for name, value in stated.items() if value not in ("", []) and name not in defaults}
        army = ParsedArmy(f"#{number}", given, remarks)
        if slug_of(excerpt(record.get("size"))) not in SIZES:
            army.ask(
                "size", army.place, phrase("This is not stated, and is needed: {what}.", what=FIELDS["size"].label)
            )
        parsed.armies.append(army)
    return parsed
