"""An army as Foundry VTT's module pf1-kingdom-sheet exports it. No formula is ever evaluated."""

import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup
from msgspec.structs import asdict

from armies.formats.entries import EntryMatcher
from armies.formats.field_parsers import parse_fields
from armies.formats.reading import Cell, ParsedArmy, ParsedFile, excerpt
from rulesets.core import limits
from rulesets.core.text import Refusal, Text, phrase
from rulesets.kingdom.army.army import Adjustment, SheetFigure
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


def read(document: Any, matcher: EntryMatcher) -> ParsedFile:
    actors = document if isinstance(document, list) else [document]
    limits.require_at_most(len(actors), limits.ARMIES_IN_AN_IMPORT, phrase("armies"))
    for actor in actors:
        if not _text(_at(actor, "type")).endswith("army") or not isinstance(actor.get("system"), dict):
            raise Refusal(
                phrase("This JSON is not an army from Foundry VTT: it needs “system”, and a “type” ending in “army”.")
            )
    return ParsedFile([_army(actor, matcher) for actor in actors])


def _army(actor: dict[str, Any], matcher: EntryMatcher) -> ParsedArmy:
    items = [item for item in _listed(actor.get("items")) if isinstance(item, dict)]
    army = parse_fields(list(_cells(actor, items)), matcher)
    strategy = _numbered(_at(actor, "system.strategy"), list(STRATEGIES))
    if strategy in STRATEGIES:
        army.stated["strategy"] = strategy
    for item in items:
        if not matcher.named("ability", name := _text(item.get("name"))):
            for change in _listed(_at(item, "system.changes")):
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


def _cells(actor: dict[str, Any], items: list[dict[str, Any]]) -> Iterator[Cell]:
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
        yield cell(field, _text(item.get("name")), f"items[{number}]")


def _take_change(army: ParsedArmy, name: str, change: Any) -> None:
    target = _text(_at(change, "target"))
    formula = _text(_at(change, "formula"))
    if (
        target in _TARGETS
        and re.fullmatch(r"[+-]?[0-9]{1,2}", formula)
        and _at(change, "operator") in (None, "add", "+")
    ):
        adjustment = Adjustment(_TARGETS[target], int(formula), name[:60])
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
