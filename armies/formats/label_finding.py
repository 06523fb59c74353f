"""Telling the labels of a line from the same words in a name, a value or a sentence."""

import re
from collections.abc import Iterator

from armies.fields import of_kind
from armies.formats import figures
from armies.formats.entries import EntryMatcher, is_nothing
from armies.formats.labels import DESCRIPTION, LABEL, LISTS, NUMBERS, field_of
from armies.formats.normalize import fold, outside_brackets, stem
from armies.formats.reading import TITLES, Cell

NOT_LABELS = re.compile(
    r"(?:bonus|defensive|flexible|extra) tactics?|tactiques? (?:supplementaire|defensive|bonus)|flexibilite tactique"
    r"|(?:significant|full|total) defen[cs]e|sneak attack|divine health|attaques? (?:sournoise|eclair)"
    r"|ability (?:damage|drain)|dex[ :]{0,2}[\d-]{1,2}(?: \(\0*\))?[,; ]{1,3}con\b"
)
_SIGNS = r"[ :=]*(?:[+-]? ?[\d½⅓¼⅙⅛]|d\d|-+(?![^\W\d])|n/?a\b|none\b|\?)"
_FREE_TEXT = {*of_kind("text", "choice"), "makeup"} - {"size", "commander", "notes"}
_ONLY_WITH_A_COLON = {*of_kind("flag"), "name", "heads", "immunities", "makeup", "side"}
_NAME_ENDING = re.compile(r"\w (?:army|unit|soldier) (?=cr|size|challenge)")

Label = tuple[str, int, int]
"""A label's field, the index where the label starts, and the index where its value starts."""


class LabelFinder:
    """Finds a line's labels, given the cells that come before it."""

    def __init__(self, matcher: EntryMatcher) -> None:
        self.matcher = matcher
        self.cells: list[Cell] = []
        self._open = ""
        """The field of a label whose value may go on on the next line."""
        self._after_gap = False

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
        # The last word of "Reed Garrison:" is part of the name.
        ends_a_name = not within and start > 1 and plain[start - 2].isalnum() and plain[start - 1] == " "
        if ends_a_name and field in ("name", "reserve", "side") and not found[0].endswith(("name", "nom")):
            return False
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
        in_an_army = bool(self.cells) and self.cells[-1].field not in TITLES and not self._after_gap
        if field in LISTS:
            return (stands_out and bool(value)) or (begins and (in_an_army or "," in value or not value[:1].isupper()))
        if field == "commander":
            return stands_out or (begins and bool(self.cells)) or (bool(self._open) and value[:1].isupper())
        return field == "notes" and (begins or stands_out)

    def _labels(self, text: str, within: str) -> Iterator[Label]:
        plain = fold(text)
        outside = NOT_LABELS.sub(lambda found: "\0" * len(found[0]), outside_brackets(plain))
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
                continue
            label = each
            # In "Goblin Army CR 3", the name has the first word of a longer label.
            if not within and each.start() > 1 and _NAME_ENDING.match(plain, each.start() - 2, each.end()):
                label = LABEL.match(plain, plain.index(" ", each.start()) + 1) or each
                field = field_of(label[0])
            if self._is_label(label, plain, text, within):
                yield field, label.start(), label.end()
                within = field
                position = each.end()
                if field == "notes":
                    return
