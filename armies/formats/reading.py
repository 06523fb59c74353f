"""The results of parsing a file of armies."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from armies.fields import FIELDS
from rulesets.core.text import Phrase, Text, phrase
from rulesets.kingdom.army.army import Commander
from rulesets.kingdom.files.battle_file import WrittenArmy

COMMANDER = ("commander", *(name for name in Commander.__struct_fields__ if name != "name"))
NEEDED: tuple[tuple[str, ...], ...] = (("name",), ("size",), ("acr", "cr"), ("hp_max", "hit_die"))
"""The required fields. An army needs one field from each group."""
STANDING = tuple(name for name in FIELDS if name not in (*WrittenArmy.__struct_fields__, *COMMANDER))
"""The fields that only a campaign uses, and a battle file lacks."""

# Cells that only shape a text: a short line with no label, a marked heading, and the start of a table's row.
TITLE = "title"
HEADING = "heading"
TITLES = (TITLE, HEADING)
NEXT = "next"


class Cell(NamedTuple):
    """Text that a label or a column gives for one field."""

    field: str
    text: str
    place: Text
    label: str = ""
    exact: bool = False
    """Whether the text has a column or quotation marks to itself, and so is not split further."""
    paragraph: int = 0
    is_bracketed: bool = False
    """Whether it is a rating in brackets beside the name, which gives way to any other."""


class Remark(NamedTuple):
    place: Text
    words: Text
    asks: str = ""
    """The field that the user must fill in, because the source is ambiguous there."""
    unread: str = ""
    """The text that went into the notes because of this remark."""

    @property
    def text(self) -> Text:
        return Phrase("{place}: {reason}", {"place": self.place, "reason": self.words})


class PastedCreature(NamedTuple):
    """What a creature's stat block gives besides the army's fields."""

    plural: str
    heads: int | None
    unused: tuple[Text, ...]
    """Its traits that have no effect in mass combat."""


@dataclass
class ParsedArmy:
    """One parsed army. `stated` has just what its source states, under the names of a battle file."""

    place: Text
    stated: dict[str, Any] = field(default_factory=dict)
    remarks: list[Remark] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    """Text with no field of its own, which goes into the notes."""
    om_says_ranged: bool = False
    """Whether the army's OM is marked "ranged", which does not say whether that comes from its gear."""
    creature: PastedCreature | None = None

    def remark(self, place: Text, words: Text) -> None:
        self.remarks.append(Remark(place, words))

    def keep(self, place: Text, text: str, words: Text = "") -> None:
        """Keep the text for the notes, with a remark that says so."""
        self.kept.append(text)
        words = words or phrase("“{text}” was not understood, and is kept in the notes.", text=excerpt(text))
        self.remarks.append(Remark(place, words, unread=excerpt(text)))

    def ask(self, name: str, place: Text, words: Text) -> None:
        """Drop a field's value, with a remark that asks the user for it."""
        self.stated.pop(name, None)
        self.remarks.append(Remark(place, words, name))

    @property
    def notes(self) -> str:
        return "\n".join(filter(None, [self.stated.get("notes"), *dict.fromkeys(self.kept)]))

    def as_json(self) -> dict[str, Any]:
        army = {name: value for name, value in self.stated.items() if name not in (*COMMANDER, *STANDING, "notes")}
        commander = {
            "name" if name == "commander" else name: self.stated[name] for name in COMMANDER if name in self.stated
        }
        standing = {name: self.stated[name] for name in STANDING if name in self.stated}
        more = {"commander": commander, "campaign": standing, "notes": self.notes}
        return army | {name: value for name, value in more.items() if value}


class RosterColumn(NamedTuple):
    key: str
    place: Text
    header: str
    sample: str
    field: str
    """The field that the column holds, or an empty string if its header was not recognized."""


@dataclass
class ParsedFile:
    armies: list[ParsedArmy] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    """Remarks about the source as a whole."""
    columns: list[RosterColumn] = field(default_factory=list)

    @property
    def every_remark(self) -> list[Remark]:
        return [*self.remarks, *(remark for army in self.armies for remark in army.remarks)]


def excerpt(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:79]}…"
