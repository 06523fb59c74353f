"""Finding the armies in any program's JSON, wherever it nests them, and reading their keys as labels."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from armies.formats import foundry, kingdom_manager
from armies.formats.creatures import blocks as creature_blocks
from armies.formats.creatures.parsing import parse_creature
from armies.formats.entries import EntryMatcher
from armies.formats.field_parsers import parse_fields
from armies.formats.labels import LISTS, field_of
from armies.formats.reading import Cell, ParsedArmy, ParsedFile, excerpt
from armies.formats.rosters import KEY_FIELDS
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase

Record = dict[str, Any]
_GROUPS = {"stats", "statistics", "combat", "logistics", "attributes", "data", "campaign"}
"""Keys that only gather other keys."""
_BOOKKEEPING = re.compile(r"(?:\w+ )?(?:id|uuid|key)|img|image|icon|colou?r|sort|(?:created|updated)(?: at)?")


def read(document: Any, matcher: EntryMatcher) -> ParsedFile:
    records = list(_records(document, ""))
    if not records:
        raise Refusal(
            phrase("This JSON is not an army from Foundry VTT, and has no object with stats such as size, ACR and hp.")
        )
    limits.require_at_most(len(records), limits.ARMIES_IN_AN_IMPORT, phrase("armies"))
    if any(kingdom_manager.is_army(record) for _key, record in records):
        return kingdom_manager.read([record for _key, record in records], document)
    return ParsedFile([_army(record, key, number, matcher) for number, (key, record) in enumerate(records, 1)])


def _words(key: str) -> str:
    """Turn `maxHp`, `max_hp` or `max-hp` into words."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", key[:100]).strip()


def _flattened(record: Record) -> Record:
    groups = {key: value for key, value in record.items() if key.lower() in _GROUPS and isinstance(value, dict)}
    own = {key: value for key, value in record.items() if key not in groups}
    return own | {key: value for group in groups.values() for key, value in group.items() if key not in own}


def _is_army(value: Any) -> bool:
    if not isinstance(value, dict) or foundry.is_actor(value):
        return foundry.is_army(value)
    fields = {field_of(_words(key)) for key in _flattened(value)} & KEY_FIELDS
    # A settlement has a size and a defense too.
    return len(fields) > 1 and bool(fields - {"size", "defense", "dv"})


def _records(value: Any, key: str) -> Iterator[tuple[str, Record]]:
    """Yield each object that is an army, with the key that it is stored under."""
    if _is_army(value):
        yield key, value
    elif isinstance(value, dict) and not foundry.is_actor(value):
        for name, each in value.items():
            yield from _records(each, name)
    elif isinstance(value, list):
        has_armies = any(map(_is_army, value))
        for each in value:
            if has_armies and isinstance(each, dict) and "name" in each and not foundry.is_actor(each):
                yield "", each
            else:
                yield from _records(each, "")


def _army(record: Record, key: str, number: int, matcher: EntryMatcher) -> ParsedArmy:
    if foundry.is_army(record):
        return foundry.read_army(record, matcher)
    values = _flattened(record)
    limits.require_at_most(len(values), limits.COLUMNS, phrase("keys in one object"))
    place = f"#{number}"
    pairs = [(_words(name), _as_text(each)) for name, each in values.items()]
    if creature_blocks.are_a_creatures(pairs):
        return parse_creature(creature_blocks.of_pairs(pairs, place), matcher)
    cells = [cell for name, value in values.items() for cell in _cells(_words(name), value, f"{place} {excerpt(name)}")]
    if not any(cell.field == "name" for cell in cells) and not field_of(key) and re.search(r"[A-Z ]", key):
        cells.append(Cell("name", key, place, exact=True))
    return parse_fields([Cell("kept", "", place), *cells], matcher)


def _as_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{_words(key)} {_as_text(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ", ".join(map(_as_text, value))
    return "" if value is None else unicodedata.normalize("NFC", str(value).strip())


def _cells(label: str, value: Any, place: str) -> Iterator[Cell]:
    field = field_of(label)
    if value is False or value in (None, "", [], {}) or (not field and _BOOKKEEPING.fullmatch(label.lower())):
        return
    if field in LISTS:
        yield from (Cell(field, item, place, label, exact=True) for item in _items(value))
    elif field and isinstance(value, dict):
        for key, each in value.items():
            part = _words(key)
            if field == "points" and part.lower() == "value" and len(value) > 1:
                part = "current"
            names = (label,) if part.lower() in ("name", "value", "total", "base") else (f"{label} {part}", part)
            yield from _cells(next(filter(field_of, names), names[0]), each, place)
    else:
        yield Cell(field, _as_text(value), place, label, exact=True)


def _items(value: Any) -> Iterator[str]:
    """Yield the entries of a list of names or of objects, or of an object of switches and counts."""
    if isinstance(value, dict):
        held = ((_words(name), each) for name, each in value.items() if each)
        yield from (name if each is True else f"{name} ({_as_text(each)})" for name, each in held)
        return
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            name = _words(_as_text(item.get("name") or item.get("id") or item))
            amount = _as_text(item.get("value") or item.get("count") or item.get("quantity"))
            yield f"{name} ({amount})" if amount else name
        else:
            yield _words(item) if isinstance(item, str) and re.fullmatch(r"\w+", item) else _as_text(item)
