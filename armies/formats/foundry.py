"""An army as Foundry VTT's module pf1-kingdom-sheet exports it. No formula is ever evaluated."""

import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup
from msgspec.structs import asdict

from armies.formats.entries import LIST_OF, EntryMatcher
from armies.formats.field_parsers import parse_fields
from armies.formats.reading import Cell, ParsedArmy, excerpt
from rulesets.core.text import Text, phrase
from rulesets.kingdom.army.army import Adjustment, SheetFigure
from rulesets.kingdom.catalogue.entries import Effect, Entry
from rulesets.kingdom.glossary import adjustment_words
from rulesets.kingdom.tables import SIZES, STRATEGIES

_FIELDS = {
    "acr": "acr",
    "type": "makeup",
    "alignment": "alignment",
    "hd": "hit_die",
    "hp.current": "hp",
    "speed.base": "speed",
    "morale.base": "morale",
}
_RESOURCES = {
    "potions": "healing-potions",
    "impArmor": "improved-armor",
    "magArmor": "magic-armor",
    "impWeapons": "improved-weapons",
    "magWeapons": "magic-weapons",
    "mounts": "mounts",
    "ranged": "ranged-weapons",
}
_ITEMS = {"tactic": ("tactics", "tactic"), "boon": ("boons", "boon"), "special": ("abilities", "ability")}
_TARGETS: dict[str, SheetFigure] = {"pf1ks_om": "om", "pf1ks_dv": "dv", "pf1ks_consumption": "consumption"}


def _at(document: Any, path: str) -> Any:
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def _text(value: Any) -> str:
    return "" if value is None else str(value).strip()


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def _numbered(value: Any, names: list[str]) -> str:
    """Return the name at this index, or the value itself as text if it is no index."""
    return dict(zip(map(str, range(len(names))), names, strict=True)).get(_text(value), _text(value))


def is_actor(value: Any) -> bool:
    return isinstance(_at(value, "system"), dict) and "type" in value


def is_army(value: Any) -> bool:
    return is_actor(value) and _text(value["type"]).endswith("army")


def read_army(actor: dict[str, Any], matcher: EntryMatcher) -> ParsedArmy:
    items = [item for item in _listed(actor.get("items")) if isinstance(item, dict)]
    army = parse_fields(list(_cells(actor, items, matcher)), matcher)
    strategy = _numbered(_at(actor, "system.strategy"), list(STRATEGIES))
    if strategy in STRATEGIES:
        army.stated["strategy"] = strategy
    for item in items:
        name = _text(item.get("name"))
        entry = _entry_of(item, matcher)
        for change in _listed(_at(item, "system.changes")):
            if entry:
                _compare_change(army, entry, change)
            else:
                _take_change(army, name, change)
    if conditions := ", ".join(dict.fromkeys(_conditions(actor))):
        army.keep(
            "effects",
            conditions,
            phrase(
                "Active conditions are kept in the notes, and have no effect: {text}. Set them in a battle.",
                text=excerpt(conditions),
            ),
        )
    commander = _at(actor, "system.commander")
    if (commander.get("actor") if isinstance(commander, dict) else commander) and "boons" not in army.stated:
        army.remark(
            "system.commander", phrase("Foundry exports only the commander’s id. Name them here, or add them later.")
        )
    return army


def _conditions(actor: dict[str, Any]) -> Iterator[str]:
    """Yield the names of the army's active effects, and of the conditions that are switched on."""
    for effect in _listed(actor.get("effects")):
        if isinstance(effect, dict) and not effect.get("disabled"):
            name = _text(effect.get("name") or effect.get("label"))
            yield from [name] if name else map(_text, _listed(effect.get("statuses")))
    switches = _at(actor, "system.conditions")
    if isinstance(switches, dict):
        yield from (name for name, is_on in switches.items() if is_on is True)


def _cells(actor: dict[str, Any], items: list[dict[str, Any]], matcher: EntryMatcher) -> Iterator[Cell]:
    def cell(field: str, text: str, place: Text) -> Cell:
        return Cell(field, text, place, exact=True)

    system = actor["system"]
    yield cell("name", _text(actor.get("name")), _text(actor.get("name")) or "name")
    yield cell("size", _numbered(system.get("size"), list(SIZES)), "system.size")
    yield from (cell(field, _text(_at(system, path)), f"system.{path}") for path, field in _FIELDS.items())
    if notes := _text(system.get("notes") if isinstance(system.get("notes"), str) else _at(system, "notes.value")):
        lines = re.sub(r"(?i)<br ?/?>|</(?:p|div|li|h\d)>", "\n", notes)
        yield cell("notes", BeautifulSoup(f"<div>{lines}</div>", "html.parser").get_text().strip(), "system.notes")
    for flag, slug in _RESOURCES.items():
        if _at(system, f"resources.{flag}") not in (None, False, "false", "", "0"):
            yield cell("resources", slug, f"system.resources.{flag}")
    if (engines := _text(_at(system, "resources.seCount"))) not in ("", "0"):
        yield cell("resources", f"siege engines ({engines})", "system.resources.seCount")
    for number, item in enumerate(items):
        field, _kind = _ITEMS.get(_text(item.get("type")).rpartition(".")[2], ("", ""))
        name = _text(item.get("name"))
        if not re.search(r"\d", name) and (entry := _entry_of(item, matcher)) and (value := _value_of(item, entry)):
            name = f"{name} ({value})"
        yield cell(field, name, f"items[{number}]")


def _entry_of(item: dict[str, Any], matcher: EntryMatcher) -> Entry | None:
    _field, kind = _ITEMS.get(_text(item.get("type")).rpartition(".")[2], ("", "ability"))
    return next(iter(matcher.named(kind, _text(item.get("name")))), None)


def _bonus_of(change: Any) -> int | None:
    """Return what a change adds, if that is a whole number."""
    formula = _text(_at(change, "formula")).replace(" ", "")
    is_plain = re.fullmatch(r"[+-]?[0-9]{1,2}", formula) and _at(change, "operator") in (None, "add", "+")
    return int(formula) if is_plain else None


def _effects_on(entry: Entry, change: Any) -> list[Effect]:
    """List the entry's effects on the figure that a change targets."""
    target = _text(_at(change, "target")).removeprefix("pf1ks_").lower()
    return [effect for effect in entry.effects if effect.on == "self" and target.startswith(effect.figure)]


def _value_of(item: dict[str, Any], entry: Entry) -> int | None:
    """Return the value of an entry such as Spellcasting, which Foundry has only as the bonuses that it gives."""
    for change in _listed(_at(item, "system.changes")):
        bonus = _bonus_of(change) or 0
        for effect in _effects_on(entry, change):
            if effect.per == "value" and effect.amount and bonus % effect.amount == 0 and bonus // effect.amount > 0:
                return bonus // effect.amount
    return None


def _compare_change(army: ParsedArmy, entry: Entry, change: Any) -> None:
    """Warn of a change on a known item that is not what the catalogue's entry does."""
    held = (reference.partition(":") for reference in army.stated.get(LIST_OF[entry.kind], ()))
    value = next((int(text) for slug, _colon, text in held if slug == entry.slug and text.isdigit()), 1)
    amounts = [effect.amount * (value if effect.per == "value" else 1) for effect in _effects_on(entry, change)]
    if _bonus_of(change) not in amounts:
        written = f"{_text(_at(change, 'target'))} {_text(_at(change, 'formula'))}"
        army.remark(
            entry.name,
            phrase("Its change “{text}” was left out, and the rulebook’s effect counts.", text=excerpt(written)),
        )


def _take_change(army: ParsedArmy, name: str, change: Any) -> None:
    target = _text(_at(change, "target"))
    formula = _text(_at(change, "formula"))
    if target in _TARGETS and (bonus := _bonus_of(change)) is not None:
        adjustment = Adjustment(_TARGETS[target], bonus, name[:60])
        army.stated.setdefault("adjustments", []).append(asdict(adjustment))
        army.remark(excerpt(name), phrase("It is taken as an override: {change}.", change=adjustment_words(adjustment)))
    else:
        written = f"{name}: {target} {formula}"
        army.keep(
            excerpt(name),
            written,
            phrase(
                "The change “{text}” is not a plain bonus to OM, DV or Consumption, and is kept in the notes.",
                text=excerpt(written),
            ),
        )
