"""The splitting of typed text into cells, each with the field that its label names."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from armies.fields import of_kind
from armies.formats import figures, rosters
from armies.formats.entries import EntryMatcher, is_nothing
from armies.formats.field_parsers import DESCRIPTION
from armies.formats.labels import LABEL, LISTS, NUMBERS, SECTIONS, field_of
from armies.formats.normalize import NormalizedText, TextLine, fold, outside_brackets, stem
from armies.formats.reading import Cell, ParsedFile
from rulesets.core.text import Text, phrase

# Cells that only shape the text: a short line with no label, a marked heading, and the start of a table's row.
TITLE = "title"
HEADING = "heading"
NEXT = "next"
_NOT_LABELS = re.compile(
    r"(?:bonus|defensive|flexible|extra) tactics?|tactiques? (?:supplementaire|defensive|bonus)|flexibilite tactique"
    r"|(?:significant|full|total) defen[cs]e|sneak attack|divine health|attaques? (?:sournoise|eclair)"
    r"|ability (?:damage|drain)"
)
_SIGNS = r"[ :=]*(?:[+-]? ?[\d½⅓¼⅙⅛]|d\d|-+(?![^\W\d])|n/?a\b|none\b|\?)"
_FREE_TEXT = {*of_kind("text", "choice"), "makeup"} - {"size", "commander", "notes"}
_ONLY_WITH_A_COLON = {*of_kind("flag"), "name", "heads", "immunities", "makeup", "side"}
_STUCK_TITLE = re.compile(
    r"([+\-−–]?[\d/½]{1,9})[;.]? (?!(?:BP|PC|GP|RP|PO|Hex\w*|Ranged|Melee|Distance)\b)([A-ZÀ-Ý][^\d()]{3,79})"
)
LONGEST_TITLE = 80


def _place(line: TextLine) -> Text:
    return phrase("Line {number}", number=line.number)


class _Labelling:
    """Turns lines into cells."""

    def __init__(self, matcher: EntryMatcher) -> None:
        self.matcher = matcher
        self.cells: list[Cell] = []
        self._open = ""
        """The field of a label whose value may go on on the next line."""
        self._label = ""
        self._is_empty = False
        self._after_gap = False

    def add(self, line: TextLine) -> None:
        if not line.text:
            self._after_gap = True
            return
        # A title copied from a web page runs into the figure beside it.
        text = re.sub(r"(?<=[a-zé)])(?=(?:ACR|FPA|XP|PX|CR) ?[\d½(-])", " ", line.text)
        if stem(text) not in SECTIONS and not self._continues(line, text):
            self._split(line, text)
        self._after_gap = False

    def _continues(self, line: TextLine, text: str) -> bool:
        """Add the line to the list or the label before it if it belongs there, and say whether it did."""
        field = self._open
        label = LABEL.match(fold(text))
        labelled = label and self._is_label(label, fold(text), text, "") and not _NOT_LABELS.match(fold(text))
        if not field or labelled or line.is_heading:
            return False
        if field in LISTS:
            known = self.matcher.starts_list(LISTS[field], text)
            goes_on = (
                self._is_empty or ((line.is_bullet or known) and not self._after_gap) or (line.is_bullet and known)
            )
            if goes_on and known and (explained := re.match(r"([^:,;]{1,60})(?::| [-–—] )(.+)", text)):
                self.cells.append(Cell(field, f"{explained[1]} ({explained[2].strip()})", _place(line), self._label))
            elif goes_on and not DESCRIPTION.match(fold(text)):
                self._split(line, text, field)
            else:
                return False
        elif self._is_empty:
            self.cells.pop()
            self._split(line, text, field)
        else:
            return False
        self._is_empty = self._is_empty and text.endswith(",")
        return True

    def _is_label(self, found: re.Match[str], plain: str, text: str, within: str) -> bool:
        """Say whether a word that could be a label is one. `within` is the field whose value it would end."""
        field = field_of(found[0])
        start, end = found.span()
        before = plain[max(0, start - 3) : start].rstrip()
        after = plain[end : end + 90]
        begins = start == 0 or before.endswith((";", "|", "."))
        colon = after.lstrip().startswith((":", "="))
        if field in NUMBERS:
            if (
                within in LISTS
                and not begins
                and (before.endswith(":") or (field in ("defense", "dv") and "+" in after[:3]))
            ):
                return False
            return bool(re.match(_SIGNS, after)) or ((start == 0 or field == "xp") and not after.strip(" :"))
        if field == "name" and re.fullmatch(r"[ :=]*[\d ,.]+", after):
            return False
        if not field or colon or (start == 0 and not after.strip() and field not in ("name", "ranged")):
            return bool(field)
        if field in _ONLY_WITH_A_COLON and not (field == "immunities" and start == 0):
            return False
        return self._is_bare_label(field, text[end:][:90].strip(" -–—"), begins, text[start].isupper() and bool(within))

    def _is_bare_label(self, field: str, value: str, begins: bool, stands_out: bool) -> bool:
        """Say whether a word with no colon is a label, and not the first word of a name or of a sentence."""
        if field == "size":
            return bool(figures.size(value, french=True) or value[:1].isdigit())
        if field in figures.CHOICES:
            return (
                stem(re.split("[;,]", value)[0]) in figures.CHOICES[field] or stem(value[:2]) in figures.CHOICES[field]
            )
        if field in LISTS and (
            self.matcher.starts_list(LISTS[field], value) or (is_nothing(value) and (begins or value))
        ):
            return True
        in_an_army = bool(self.cells) and self.cells[-1].field not in (TITLE, HEADING) and not self._after_gap
        if field in LISTS:
            return (stands_out and bool(value)) or (begins and (in_an_army or "," in value or not value[:1].isupper()))
        if field == "commander":
            return stands_out or (begins and bool(self.cells)) or (bool(self._open) and value[:1].isupper())
        return field == "notes" and (begins or stands_out)

    def _labels(self, text: str, within: str) -> Iterator[tuple[str, int, int]]:
        """Yield each label's field, the index where the label starts, and the index where its value starts."""
        plain = fold(text)
        outside = _NOT_LABELS.sub(lambda found: "\0" * len(found[0]), outside_brackets(plain))
        position = 0
        # Brackets hide what is in them, but a label may have some of its own.
        found = [*LABEL.finditer(plain), *DESCRIPTION.finditer(plain)]
        for each in sorted(found, key=lambda each: (each.start(), -each.end())):
            field = "description" if each.re is DESCRIPTION else field_of(each[0])
            if (
                each.start() < position
                or outside[each.start()] == "\0"
                or (within == "description" and field == "size")
            ):
                continue
            # "Rôle : Chef des services secrets" has one label.
            if within in (*_FREE_TEXT, "commander") and position > 0 and not plain[position : each.start()].strip(" :"):
                continue
            if field == "description":
                if within not in (*_FREE_TEXT, "commander"):
                    yield field, each.start(), each.start()
                    within = field
                    position = each.end()
            elif self._is_label(each, plain, text, within):
                yield field, each.start(), each.end()
                within = field
                position = each.end()
                if field == "notes":
                    return

    def _split(self, line: TextLine, text: str, within: str = "") -> None:
        if not within:
            text = _labels_first(text)
        labels = list(self._labels(text, within))
        place = _place(line)
        lead = _trim(text[: labels[0][1] if labels else len(text)])
        if not within and len(lead.split()) > 10 and len(labels) < 3:
            self.cells.append(Cell("", text, place))
            self._open = ""
            return
        if lead and within:
            self.cells.append(Cell(within, lead, place, self._label))
        elif lead:
            title, *traits = _without_traits(lead)
            if fold(title) in figures.SIZE_WORDS and self.cells and not self._after_gap:
                kind = "size"
            elif line.is_heading:
                kind = HEADING
            else:
                kind = TITLE if _is_title(title) else ""
            # Here `exact` marks a title that stands apart from what comes before it.
            self.cells.append(Cell(kind, title, place, exact=line.is_heading or self._after_gap))
            self.cells += [
                Cell("size" if fold(each) in figures.SIZE_WORDS else "alignment", each, place) for each in traits
            ]
            self._open = ""
        for (field, start, end), (_field, stop, _end) in pairwise([*labels, ("", len(text), 0)]):
            value = re.sub(r"^ ?[:=]? ?", "", text[end:stop])
            self._open = field
            self._label = text[start:end]
            self._is_empty = not value.strip() or value.endswith(",")
            self._is_empty &= field in LISTS or not value
            value = value.strip() if field == "notes" else _trim(value)
            # Where several armies share a line, a name is stuck to the figure before it.
            stuck = field in NUMBERS and stop < len(text) and _STUCK_TITLE.fullmatch(value)
            self.cells.append(Cell(field, stuck[1] if stuck else value, place, self._label))
            if stuck:
                self.cells.append(Cell(TITLE, stuck[2], place))


def _trim(text: str) -> str:
    return re.sub(r"(?: [-–—/]+)$", "", text.strip(" ;,:|•·")).strip()


def _without_traits(lead: str) -> list[str]:
    """Split a title such as "Wolf Riders: Large, NE" into the name, followed by the size and the alignment."""
    traits: list[str] = []
    while len(traits) < 2 and (last := re.search(r"(?:[:;,]| [-–—]) ([^\W\d]{1,12}(?: [^\W\d]{6})?)$", lead)):
        if fold(last[1]) not in figures.SIZE_WORDS and not (
            last[1].isupper() and stem(last[1]) in figures.CHOICES["alignment"]
        ):
            break
        lead = lead[: last.start()].strip()
        traits.insert(0, last[1])
    return [lead, *traits]


def _is_title(text: str) -> bool:
    return (
        len(text) <= LONGEST_TITLE and not re.search(r"\w ?: \S|[a-z]{2}[.!?]$", text) and any(map(str.isalnum, text))
    )


def _labels_first(text: str) -> str:
    """Rewrite figures as a label and then a value: "Orcs (ACR 3)" as "Orcs; ACR 3", "1 600 PX" as "PX 1 600"."""
    plain = fold(text)
    beside = re.match(
        r"([^()\d]{1,80})\(((?:acr|fpa|xp|px|cr|fp) ?:? ?[\d½][^()]{0,40}|\d[\d ,.]{0,9}(?:xp|px))\)", plain
    )
    label = LABEL.match(plain)
    if beside and (not label or field_of(label[0]) == "name"):
        text = f"{text[: beside.end(1)]}; {text[beside.start(2) : beside.end(2)]}; {text[beside.end() :]}"
    number = r"\d{1,3}(?:[ ,.]\d{3}){0,3}|\d{1,6}(?:/\d{1,6})?"
    return re.sub(
        rf"(?i)(^|[;,] |(?<=[a-zé)]) (?=[\d ,.]{{1,12}}(?:xp|px)$))({number}) ?(hp|pv|xp|px)(?=[;,]|$)", _swapped, text
    )


def _swapped(found: re.Match[str]) -> str:
    before = LABEL.search(fold(found.string[max(0, found.start() - 20) : found.start()]).rpartition(" ")[2])
    return found[0] if before and not found[1].strip() else f"{found[1]}{found[3]} {found[2]}"


def cells_of(plain: NormalizedText, matcher: EntryMatcher, parsed: ParsedFile) -> list[Cell]:
    labelling = _Labelling(matcher)
    for is_table, group in groupby(_with_aligned_tables(plain.lines), lambda line: bool(line.cells)):
        lines = list(group)
        table = rosters.pasted_roster(lines, parsed) if is_table else None
        for row in table or ():
            if any(cell.field == "name" for cell in row):
                labelling.cells.append(Cell(NEXT, "", row[0].place))
            labelling.cells += row
        if table is None:
            for line in lines:
                labelling.add(line._replace(text=_as_text(line.cells)) if line.cells else line)
    return labelling.cells


def _with_aligned_tables(lines: list[TextLine]) -> Iterator[TextLine]:
    """Split a table laid out with spaces where its header's labels begin, for as long as that cuts no word."""
    starts: list[int] = []
    for line in lines:
        text = line.spaced
        labels = list(re.finditer(r"\S+(?: \S+)*", text[:500]))
        if len(labels) > 2 and all(field_of(label[0]) for label in labels[:3]):
            starts = [0, *(label.start() for label in labels[1:])]
        elif starts and not line.text:
            continue
        elif len(labels) < 2 or any(text[start - 1 : start].strip() for start in starts[1:]):
            starts = []
        cells = tuple(text[start:end].strip() for start, end in pairwise([*starts, len(text)]))
        yield line._replace(cells=cells) if starts else line


def _as_text(cells: tuple[str, ...]) -> str:
    """Rewrite a table's row of labels and their values as a line of text."""
    filled = [cell for cell in cells if cell]
    if stem(" ".join(filled)) in SECTIONS:
        return ""
    if len(filled) == 2 and not LABEL.search(fold(filled[1])):
        return f"{filled[0].rstrip(' :')}: {filled[1]}"
    return " ".join(f"{cell.rstrip(' :')}:" if field_of(cell) else f"{cell};" for cell in filled).rstrip(";")
