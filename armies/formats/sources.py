"""Detection of the format of a file or a pasted text, which is then handed to that format's parser."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from bs4 import UnicodeDammit

from armies.formats import json_documents, rosters, spreadsheets, stat_blocks, web_pages
from armies.formats.entries import EntryMatcher
from armies.formats.reading import ParsedFile, Remark
from armies.formats.spreadsheets import Worksheet
from rulesets.core import files, limits
from rulesets.core.text import Refusal, phrase
from rulesets.kingdom.catalogue.catalogue import Catalogue

OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"{\\rtf")


class Decoded(NamedTuple):
    text: str
    doubts: list[Remark]


def read(content: bytes, name: str, catalogue: Catalogue, mapping: Mapping[str, str] | None = None) -> ParsedFile:
    """Parse a file of armies in any format.

    Raise a Refusal if it has no army, unless it has columns that could be mapped by hand.
    """
    limits.require_size(len(content))
    parsed = _read(content, name.lower(), EntryMatcher(catalogue), mapping or {})
    if not (parsed.armies or parsed.columns):
        raise Refusal(
            phrase("No army was found. A stat block needs labels such as hp, ACR, DV or OM, each with its stat.")
        )
    return parsed


def _read(content: bytes, name: str, matcher: EntryMatcher, mapping: Mapping[str, str]) -> ParsedFile:
    if content.startswith(b"PK\3\4"):
        return rosters.read(spreadsheets.read_xlsx(content), matcher, mapping)
    text, doubts = decode(content)
    parsed = read_text(text, name, matcher, mapping)
    parsed.remarks[:0] = doubts
    return parsed


def read_text(text: str, name: str, matcher: EntryMatcher, mapping: Mapping[str, str]) -> ParsedFile:
    if fenced := re.fullmatch(r"```json\s(.*)```", text.strip(), re.DOTALL):
        text = fenced[1]
    if name.endswith(".json") or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        document = files.parse_json(text.encode())
        if isinstance(document, dict) and type(document.get("format")) is int:
            raise Refusal(
                phrase(
                    "This is a battle file or a backup. Upload a battle under Battles, and a backup on the first page."
                )
            )
        return json_documents.read(document, matcher)
    if not web_pages.is_web_page(text) and (grid := _as_grid(text, name)):
        return rosters.read([grid], matcher, mapping)
    return stat_blocks.read(text, matcher)


def decode(content: bytes) -> Decoded:
    """Turn a file into text, with a warning if its encoding had to be guessed."""
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if content.startswith(OTHER_FORMATS) or "\0" in text.rstrip("\0"):
        raise Refusal(phrase("This kind of file cannot be read. Save it as xlsx, or as CSV or text in UTF-8."))
    if not text.strip("\0\x1a\ufeff \t\r\n"):
        raise Refusal(phrase("The file is empty."))
    text = text.rstrip("\0\x1a").lstrip("\ufeff")
    is_certain = str(decoded.original_encoding).startswith("utf") and not decoded.contains_replacement_characters
    return Decoded(text, [] if is_certain else [_warn_of_encoding(text)])


def _warn_of_encoding(text: str) -> Remark:
    doubtful = dict.fromkeys(word[:30] for word in re.split(r'[ \t\r\n,;|"]', text) if not word.isascii())
    return Remark(
        phrase("The file"),
        phrase(
            "It is not in UTF-8, so its accents were guessed: {words}. If one is wrong, save it again as UTF-8.",
            words=tuple(doubtful)[:8],
        ),
    )


def _as_grid(text: str, name: str) -> Worksheet | None:
    """Parse the text as a table, with the delimiter that gives the most labels, or return None if it is no table.

    A pasted text, which has no file name to go by, counts as a table only if it can be nothing else.
    """
    is_named = name.endswith((".csv", ".tsv", ".tab"))
    text = re.sub(r'(?i)\A"?sep=."?(?=[\r\n])', "", text)
    samples = {
        each: sample(text, each) for each in (spreadsheets.DELIMITERS if is_named else spreadsheets.DELIMITERS[:-1])
    }
    labelled = {each: rosters.labels_in(grid) for each, grid in samples.items()}
    best = max(samples, key=lambda each: (labelled[each], sum(len(row.cells) - 1 for row in samples[each].rows)))
    widths = [len(row.cells) for row in samples[best].rows]
    is_regular = len(widths) > 1 and sorted(widths)[len(widths) // 4] > 2
    if (is_named and max(widths, default=0) > 1) or (
        is_regular and (labelled[best] > 2 or (best == "\t" and not re.search(r"\t[^\W\d]+ \+?\d", text[:5000])))
    ):
        return spreadsheets.read_csv(text, best)
    return None


def sample(text: str, delimiter: str) -> Worksheet:
    """Parse the start of the text with this delimiter. The worksheet is empty if that fails."""
    try:
        return spreadsheets.read_csv(text[:20_000], delimiter, is_sample=True)
    except Refusal:
        return Worksheet("", [])
