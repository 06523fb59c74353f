"""An order of battle as a spreadsheet: a row for each division and each general."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from armies.formats import sources, spreadsheets
from armies.formats.normalize import stem
from armies.formats.spreadsheets import Worksheet, WorksheetRow
from rulesets.core import hexes, limits
from rulesets.core.text import Bilingual, Refusal, Text, phrase

GENERAL = "general"
CHIEF = "chief"
COLUMNS = {
    "side": (Bilingual("Side", "Camp"), "faction, army, armée"),
    "name": (Bilingual("Name", "Nom"), "division, unit, unité"),
    "arm": (Bilingual("Kind", "Type"), "arm, arme"),
    "nation": (Bilingual("Nation", "Nation"), "nationality, nationalité"),
    "men": (Bilingual("Men", "Hommes"), "men or guns, strength, effectif, hommes ou canons"),
    "experience": (Bilingual("Experience", "Expérience"), "quality, qualité"),
    "morale": (Bilingual("Morale", "Moral"), ""),
    "fatigue": (Bilingual("Fatigue", "Fatigue"), ""),
    "place": (Bilingual("Hex", "Hex"), "hexagone, case, position"),
    "bonus": (Bilingual("Dice", "Dés"), "bonus"),
    "strategy": (Bilingual("Strategic value", "Valeur stratégique"), "strategy, stratégie"),
    "rides_with": (Bilingual("Rides with", "Accompagne"), "with, avec"),
    "notes": (Bilingual("Notes", "Notes"), "remarks, remarques"),
}
KINDS = {
    "infantry": (Bilingual("infantry", "infanterie"), "line infantry, line, foot, inf, infanterie de ligne, ligne"),
    "light-infantry": (Bilingual("light infantry", "infanterie légère"), "light, légère"),
    "cavalry": (Bilingual("cavalry", "cavalerie"), "horse, cav"),
    "artillery": (Bilingual("artillery", "artillerie"), "guns, art, canons"),
    GENERAL: (Bilingual("general", "général"), ""),
    CHIEF: (Bilingual("commander-in-chief", "général en chef"), "chief, commandant en chef"),
}
EXPERIENCE = {
    "militia": (Bilingual("militia", "milice"), "milicien"),
    "conscript": (Bilingual("conscript", "conscrit"), ""),
    "trained": (Bilingual("trained", "entraîné"), "regular, entraînée"),
    "veteran": (Bilingual("veteran", "vétéran"), ""),
    "elite": (Bilingual("elite", "élite"), ""),
}
NATIONS = {
    "austrian": (Bilingual("Austrian", "Autrichiens"), "Austria, Autriche, autrichienne"),
    "french": (Bilingual("French", "Français"), "France, française"),
}
FOR_DIVISIONS = {"nation", "men", "experience", "morale", "fatigue", "place"}
FOR_GENERALS = {"bonus", "strategy", "rides_with"}
Vocabulary = Mapping[str, tuple[Bilingual, str]]


@dataclass
class OrderOfBattleRow:
    number: int
    stated: dict[str, Any] = field(default_factory=dict)
    faults: list[Text] = field(default_factory=list)

    @property
    def is_general(self) -> bool:
        return self.stated.get("arm") in (GENERAL, CHIEF)


@dataclass
class Roster:
    lines: list[OrderOfBattleRow]
    left_out: list[Text]
    doubts: list[Text] = field(default_factory=list)


def _meaning(text: str, vocabulary: Vocabulary) -> str | None:
    spellings = (
        (key, name) for key, (words, more) in vocabulary.items() for name in (words.en, words.fr, *more.split(","))
    )
    return next((key for key, name in spellings if name and stem(name) == stem(text)), None)


def _choice(text: str, vocabulary: Vocabulary) -> str:
    if not (key := _meaning(text, vocabulary)):
        choices = tuple(words for words, _more in vocabulary.values())
        raise Refusal(phrase("“{value}” is none of: {choices}.", value=text[:40], choices=choices))
    return key


def _number(text: str, *, whole: bool) -> float:
    """Parse a number. In a whole number, a comma, a point or a space can only separate thousands."""
    text = re.sub(r"(?<=\d)[.,]00?$", "", text)
    if whole and re.fullmatch(r"\+?([0-9]{1,3}([\s,.'][0-9]{3}){1,2}|[0-9]{1,9})", text):
        return int(re.sub(r"\D", "", text))
    if not whole and re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,9})?", text):
        return float(text.replace(",", "."))
    if whole:
        raise Refusal(phrase("“{value}” is not a whole number.", value=text[:40]))
    raise Refusal(phrase("“{value}” is not a number.", value=text[:40]))


def _value(column: str, text: str, nations: Vocabulary) -> object:
    if vocabulary := {"arm": KINDS, "experience": EXPERIENCE, "nation": nations}.get(column):
        return _choice(text, vocabulary)
    if column in ("men", "morale", "bonus", "strategy", "fatigue"):
        return _number(text, whole=column != "fatigue")
    if column == "place":
        if not (place := hexes.labelled(text)) or place.r < 0:
            raise Refusal(phrase("“{value}” is not a hex, such as F7.", value=text[:40]))
        return place.label
    if column != "notes":
        text = " ".join(text.split())
        limits.require_at_most(len(text), limits.CHARACTERS_IN_A_NAME, phrase("characters"))
    limits.require_at_most(len(text), 10_000, phrase("characters"))
    return text


def _line(row: WorksheetRow, columns: Mapping[int, str], nations: Vocabulary) -> OrderOfBattleRow:
    line = OrderOfBattleRow(row.number)
    cells = {columns[place]: text for place, text in enumerate(row.cells) if text and place in columns}
    for column, text in cells.items():
        try:
            line.stated[column] = _value(column, text, nations)
        except Refusal as refusal:
            line.faults.append(refusal.within(COLUMNS[column][0]).reason)
    needed = ("side", "name", "arm") if line.is_general else ("side", "name", "arm", "men")
    line.faults += [phrase("{column} is blank.", column=COLUMNS[each][0]) for each in needed if each not in cells]
    if "arm" in line.stated:
        foreign = (each for each in cells if each in (FOR_DIVISIONS if line.is_general else FOR_GENERALS))
        line.faults += [
            phrase("{column} does not apply to this kind of row.", column=COLUMNS[each][0]) for each in foreign
        ]
    return line


def _headings(row: WorksheetRow) -> dict[int, str]:
    return {place: key for place, text in enumerate(row.cells) if text and (key := _meaning(text, COLUMNS))}


def _grids(content: bytes, roster: Roster) -> list[Worksheet]:
    if content.startswith(b"PK\3\4"):
        return spreadsheets.read_xlsx(content)
    text, doubts = sources.decode(content)
    roster.doubts += [each.text for each in doubts]
    tried = {each: sources.sample(text, each) for each in spreadsheets.DELIMITERS}
    best = max(tried, key=lambda each: max((len(_headings(row)) for row in tried[each].rows[:20]), default=0))
    return [spreadsheets.read_csv(text, best)]


def _read_tab(grid: Worksheet, nations: Vocabulary, roster: Roster) -> None:
    header = next((row for row in grid.rows[:20] if {"name", "arm"} <= set(_headings(row).values())), None)
    if not header:
        roster.left_out.append(phrase("the tab “{name}”", name=grid.name))
        return
    columns = _headings(header)
    rows = [row for row in grid.rows if row.number > header.number]
    limits.require_at_most(len(roster.lines) + len(rows), limits.ARMIES_IN_AN_IMPORT, phrase("rows"))
    if len(set(columns.values())) < len(columns):
        raise Refusal(phrase("Two columns have headings that mean the same. Remove one."))
    roster.left_out += [phrase("row {number}", number=row.number) for row in grid.rows if row.number < header.number]
    unread = {place for row in rows for place, text in enumerate(row.cells) if text} - columns.keys()
    titles = dict(enumerate(header.cells))
    roster.left_out += [
        phrase("the column “{name}”", name=titles.get(place, "")[:40] or place + 1) for place in sorted(unread)
    ]
    roster.lines += [_line(row, columns, nations) for row in rows]


def read(content: bytes, own_nations: Iterable[tuple[str, str]]) -> Roster:
    limits.require_size(len(content))
    nations = {key: (Bilingual(name), "") for key, name in own_nations} | NATIONS
    roster = Roster([], [])
    for grid in _grids(content, roster):
        _read_tab(grid, nations, roster)
    if not roster.lines:
        raise Refusal(
            phrase("No division was found. The headings Side, Name, Kind and Men are needed, with rows below.")
        )
    return roster
