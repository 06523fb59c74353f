"""The export of armies as stat blocks and rows.

Text is parsed back first, and spelled out in full if it would not give the same army.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

from armies.fields import FIELDS, of_kind
from armies.formats import sources
from armies.formats.entries import KIND_OF, LIST_OF, EntryMatcher
from armies.formats.labels import LABELS
from armies.formats.reading import ParsedArmy
from armies.formats.spreadsheets import Value
from campaigns.web.markup import Markup
from rulesets.core.text import Bilingual, Refusal, Translator
from rulesets.kingdom.catalogue.catalogue import Catalogue
from rulesets.kingdom.catalogue.entries import Kind
from rulesets.kingdom.tables import SIZES

Stated = dict[str, Any]
_FIRST_COLUMNS = (
    *("name", "side", "size", "cr", "hit_die", "acr", "hp_max", "hp", "dv", "om", "ranged", "morale", "speed"),
    *("consumption", "xp", "tactics", "resources", "abilities", "creature", "creature_type", "alignment", "mount_cr"),
    *("commander", "level", "charisma", "ranks", "leadership_feat", "player_character", "role", "boons"),
    *("status", "arrears", "reserve", "notes", "side_kind", "payments_missed", "times_captured"),
)
"""Other programs rely on the order of these columns. Any other field comes after them."""
COLUMNS = tuple(dict.fromkeys([*_FIRST_COLUMNS, *(name for name, field in FIELDS.items() if field.is_exported)]))
_HEADING = ("name", "size", "alignment", "creature")
_FIRST_LINES = (
    ("points", "acr"),
    ("dv", "om"),
    *(("tactics",), ("resources",), ("abilities",)),
    ("speed", "morale", "consumption"),
    ("cr", "hit_die", "mount_cr", "xp"),
    ("creature_type", "ranged"),
    *(
        ("commander",),
        ("level", "charisma", "ranks", "times_captured"),
        ("role", "leadership_feat", "player_character"),
        ("boons",),
    ),
    *(("side",), ("side_kind",), ("status", "arrears", "payments_missed"), ("reserve",)),
)
_PLACED = {*_HEADING, *chain(*_FIRST_LINES), "hp", "hp_max", "notes"}
_LINES = (*_FIRST_LINES, *((name,) for name in COLUMNS if name not in _PLACED))
_SHORT = {"dv": Bilingual("DV", "VDéf")}
_FREE_TEXT = of_kind("text")
_WITH_A_COLON = {*of_kind("text", "flag"), "side_kind"} - {"name"}


class Writer:
    def __init__(self, catalogue: Catalogue, translator: Translator) -> None:
        self.catalogue = catalogue
        self.matcher = EntryMatcher(catalogue)
        self.translate = translator.translate
        self.french = translator.language == "fr"

    def label(self, field: str) -> str:
        return self.translate(_SHORT.get(field, LABELS[field]))

    def _named(self, kind: Kind, reference: str) -> str:
        entry = self.catalogue.by_key[f"{kind}:{reference.partition(':')[0]}"]
        return self.translate(self.catalogue.term(kind, reference).name if ":" in reference else entry.name)

    def listed(self, kind: Kind, references: Sequence[str]) -> str:
        """Write a list of entries by name, or as references if the names would not parse back the same."""
        named = ", ".join(self._named(kind, each) for each in references)
        self.matcher.read(found := ParsedArmy(""), kind, named, "")
        is_same = found.stated == {LIST_OF[kind]: list(references)} and not found.kept
        return named if is_same else "\n".join(references)

    def value(self, field: str, value: Any) -> Value:
        if field in KIND_OF:
            return self.listed(KIND_OF[field], value)
        if value is True:
            return self.translate(Bilingual("yes", "oui"))
        plain: Value = f"d{value}" if field == "hit_die" else value
        return self.translate(FIELDS[field].choices[value]) if field in of_kind("choice") else plain

    def rows(self, armies: Sequence[Stated]) -> list[list[Value]]:
        cells = ([self.value(field, army[field]) if field in army else None for field in COLUMNS] for army in armies)
        return [list(map(self.label, COLUMNS)), *cells]

    def stat_blocks(self, armies: Sequence[Stated], markup: Markup) -> str:
        def reads_back(text: str, expected: Sequence[Stated]) -> bool:
            try:
                found = sources.read_text(text, "", self.matcher, {}).armies
            except Refusal:
                return False
            return [each.stated for each in found] == list(expected) and not any(each.kept for each in found)

        plain = [self._block(army, markup, spelled_out=False) for army in armies]
        if reads_back(text := "\n".join(plain), armies):
            return text
        spelled = [self._block(army, markup, spelled_out=True) for army in armies]
        best = (
            block if reads_back(block, [army]) else other
            for army, block, other in zip(armies, plain, spelled, strict=True)
        )
        text = "\n".join(best)
        return text if reads_back(text, armies) else "\n".join(spelled)

    def _block(self, army: Stated, markup: Markup, *, spelled_out: bool) -> str:
        escape: Callable[[str], str] = _quoted if spelled_out else markup.escape

        def labelled(field: str, text: str) -> str:
            is_text = field in _FREE_TEXT or field in KIND_OF
            colon = ":" if spelled_out or field in _WITH_A_COLON else ""
            label = self.label(field) + (" :" if colon and self.french else colon)
            return f"{markup.bold(label)} {escape(text) if is_text else text}"

        if spelled_out:
            lines = [labelled(field, text) for field in _HEADING for text in self._texts(army, field)]
        else:
            lines = [markup.heading(army["name"]), markup.escape(self._description(army))]
        for fields in _LINES:
            parts = [labelled(field, text) for field in fields for text in self._texts(army, field)]
            lines += ["; ".join(parts)] if len(fields) > 1 and parts else parts
        notes = army.get("notes", "")
        lines += [labelled("notes", line) for line in ([notes] if spelled_out else notes.split("\n")) if notes]
        return markup.lines(lines) + "\n"

    def _texts(self, army: Stated, field: str) -> Iterator[str]:
        if field == "points":
            yield f"{army['hp']}/{army['hp_max']}" if "hp" in army else str(army["hp_max"])
        elif field not in army or (field == "ranged" and "ranged-weapons" not in army.get("resources", ())):
            return
        elif field == "om":
            ranged = self.translate(Bilingual(", ranged", ", à distance")) if "ranged" in army else ""
            yield f"{army['om']:+}{ranged}"
        elif field in ("morale", "charisma"):
            is_led = field == "morale" and "commander" in army
            base = self.translate(Bilingual(" (base)", " (de base)")) if is_led else ""
            yield f"{army[field]:+}{base}"
        else:
            text = str(self.value(field, army[field]))
            yield from text.split("\n") if field in KIND_OF else [text]

    def _description(self, army: Stated) -> str:
        size = self.translate(SIZES[army["size"]].name)
        troops = army.get("creature", "")
        alignment = army.get("alignment", "")
        if not self.french:
            opening = f"{alignment} {size} army".strip()
            return f"{opening} of {troops}" if troops else opening
        text = "Armée"
        if troops:
            text += f" d’{troops}" if re.match(r"(?i)[aeéèiou]|hum|hom", troops) else f" de {troops}"
        text += f" de taille {size.lower()}"
        if alignment:
            text += f", {alignment.translate(str.maketrans('GE', 'BM'))}"
        return text


def _quoted(text: str) -> str:
    """Quote the text as JSON does, and escape whatever a wiki or a forum would take for markup."""

    def escaped(found: re.Match[str]) -> str:
        return f"\\u{ord(found[0]):04x}" if found[0].isascii() else json.dumps(found[0])[1:-1]

    return re.sub(
        r"[\[\]*_<>|&`~\x7f-\xa0\u2028\u2029\U000f0000-\U000fffff]", escaped, json.dumps(text, ensure_ascii=False)
    )
