"""Normalization of text: removing its case, its accents and its markup."""

import html
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

_ALIKE = {**dict.fromkeys("‐‑‒–—―−", "-"), **dict.fromkeys("’‘ʼ´`", "'"), "⁄": "/", "∕": "/", "×": "x", "œ": "e"}
_SMALL_WORDS = {"a", "an", "the", "of", "and", "de", "des", "du", "d", "l", "le", "la", "les", "au", "aux", "en", "et"}


@cache
def _fold(character: str) -> str:
    if character.isspace():
        return " "
    bare = _ALIKE.get(character) or unicodedata.normalize("NFD", character)[0].lower()
    return bare[0] if not "！" <= character <= "～" else chr(ord(character) - 0xFEE0).lower()


def fold(text: str) -> str:
    """Return the text in lower case, with no accents and plain punctuation.

    The length is kept, so an index into the result is an index into the original too.
    """
    return text.lower() if text.isascii() and text.isprintable() and "`" not in text else "".join(map(_fold, text))


@lru_cache(maxsize=4096)
def stem(text: str) -> str:
    """Reduce a name to what its spellings have in common: no case, accents, plurals or small words."""
    words = re.findall(r"[^\W_]+", fold(text).replace("'s", "").replace("&", " "))
    kept = [word for word in words if word not in _SMALL_WORDS] or words
    return " ".join(
        re.sub("ie$", "y", word[:-1] if len(word) > 3 and word[-1] in "sx" else word).replace("our", "or")
        for word in kept
    )


def outside_brackets(text: str) -> str:
    """Blank out whatever is in brackets, keeping the text's length. A bracket that is never closed is ignored."""
    characters = list(text)
    open_brackets: list[int] = []
    spans: list[tuple[int, int]] = []
    for bracket in re.finditer(r"[()\[\]]", text):
        if bracket[0] in "([":
            open_brackets.append(bracket.start())
        elif open_brackets:
            start = open_brackets.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.start()))
    for start, end in spans:
        characters[start + 1 : end] = "\0" * (end - start - 1)
    return "".join(characters)


def split_outside_brackets(text: str, pattern: str) -> Iterator[tuple[str, str]]:
    """Split the text at the pattern, except inside brackets, and yield each part with the separator after it."""
    start = 0
    for separator in re.finditer(pattern, outside_brackets(fold(text))):
        yield text[start : separator.start()].strip(), separator[0]
        start = separator.end()
    yield text[start:].strip(), ""


class TextLine(NamedTuple):
    number: int
    text: str
    is_heading: bool = False
    is_bullet: bool = False
    cells: tuple[str, ...] = ()
    """The line's cells, if it is a row of a table."""
    spaced: str = ""
    """The line with its spaces as they were, since they may lay a table out."""


_SAFE = 0xF0000
"""The offset that moves an escaped character into the private use area until the text has been parsed."""
_QUOTED = 0xF0100
_HEADING = "\x01"
_CELL = "\x02"
_BREAK = "\x03"
_TAGS = (
    "b|i|u|s|color|colour|size|font|url|center|centre|left|right|quote|code|spoiler|ooc|list|ul|ol|indent|table|tbody"
)
_STEPS = [
    (re.compile(pattern, re.IGNORECASE), instead)
    for pattern, instead in (
        (r"\[\u200b", chr(_SAFE + ord("["))),
        # Each wiki has its own line break.
        (r"\{{1,2}(?:br|-|clear|break)\}{1,2}|\[\[br\]\]|%%%|&lt;br ?/?&gt;|\\\\(?= |$)|(?<!\\)\\$", _BREAK),
        (r"\\([!-/:-@\[-`{-~])", lambda found: chr(_SAFE + ord(found[1]))),
        (r"[\u200b\ufeff\xad]", ""),
        # A joiner is part of an emoji or of a word's spelling. Beside a figure or a label, it is left from a web page.
        (r"(?:^|(?<=[\s!-@\[-`{-~]))[\u200c\u200d]+|(?<=[a-z])[\u200c\u200d]+(?![^\W\d]|[\u200c\u200d])", ""),
        # What is struck out is neither a figure nor an item, and becomes a question.
        (
            r"(?:~~|\[s(?:trike)?\]|<(?:s|del|strike)>)([^~\[<]{1,200})(?:~~|\[/s(?:trike)?\]|</(?:s|del|strike)>)",
            r"? (\1)",
        ),
        (r"<sup>([^<>]{0,20})</sup>", r" (\1)"),
        (r"(?<=[|!]) ?(?:(?:style|class|align|width|scope|bgcolor)=(?:\"[^\"]{0,200}\"|\w+) ?)+\|(?!\|)", ""),
        (r"<!--.{0,500}?-->|\[img[^\]]{0,200}\].{0,500}?\[/img\]|^\s{0,9}```\w*", ""),
        (r"<h[1-6][^<>]{0,200}>|\[h[1-6]?\]|(?<![^\s])h[1-6]\. |\{s:BDTitre\|", _BREAK + _HEADING),
        (
            r"</?(?:br|p|div|hr|table|tr|ul|ol|section|article|blockquote|details|summary|pre)\b[^<>]{0,300}>|</h[1-6]>|\[/(?:h[1-6]?|tr)\]|\[(?:hr|br|tr)\]| -{2,} ",
            _BREAK,
        ),
        (r"<li\b[^<>]{0,200}>|\[(?:\*|li)\]", _BREAK + "* "),
        (r"<t[dh]\b[^<>]{0,300}>|\[t[dh](?:[ =][^\]]{0,100})?\]", _CELL),
        (r"</?(?:b|i|u|a|em|strong|span|font|center|small|big|sup|img|li|t[dh]|tbody|thead)\b[^<>]{0,500}>", ""),
        (rf"\[/?(?:{_TAGS}|li|t[dh])(?:[ =][^\]]{{0,300}})?\]", ""),
        (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]", r"\1"),
        (r"\[([^\[\]]{0,200})\]\([^()\s]{0,500}\)|\"([^\"]{1,80})\":https?://\S+", r"\1\2"),
        (r"\{s:c\}", " cases"),
        (r"\{s:(?!BD)\w{1,30}\}|\{s:\w{1,30}\|([^{}]{0,2000})\}", r"\1"),
        (r"\{s:\w{1,30}\|?|^\[![\w-]{1,30}\][+-]? ?", ""),
        # What is set in bold in the middle of a line is most likely a label.
        (r"(?<=[\w)])(?:\*\*|''')(?=[\w])", " "),
        (r"'{2,5}|(?<!^)\*{2,3}|^\*{2,3}(?! )|(?<!\w)_{1,2}(?=\w)|(?<=[^\W_])_{1,2}(?!\w)|~~|`", ""),
        (r"(?<![\w*])\*([^\s*][^*]{0,80})\*(?![\w*])", r"\1"),
    )
]
_QUOTATION = re.compile(r'(?<=:)((?:\*\*|\[/b\])? )("(?:[^"\\]|\\.)*")$')


def numbered_lines(text: str) -> list[tuple[int, str]]:
    return list(enumerate(re.split(r"\r\n|[\r\n\x0b\x0c\x85\u2028\u2029]", text), 1))


class NormalizedText:
    """A text's lines without their markup: Markdown, wiki, Textile, BBCode or HTML."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self._quotations: list[str] = []
        clean = ((number, re.sub("[\0-\x08\U000f0000-\U000fffff]", "", raw)) for number, raw in lines)
        self.lines = list(_join_wiki_rows(line for number, raw in clean for line in self._lines_in(number, raw)))

    def _lines_in(self, number: int, raw: str) -> Iterator[TextLine]:
        text = unicodedata.normalize("NFC", _QUOTATION.sub(self._put_aside, raw.rstrip()))
        text = re.sub(r"^(?: {0,3}> ?)+", "", text)
        for pattern, instead in _STEPS:
            text = pattern.sub(instead, text)
        parts = text.split(_BREAK)
        for part in [each for each in parts if each.strip()] or [""]:
            yield _line(number, html.unescape(part) if ";" in part else part)

    def _put_aside(self, found: re.Match[str]) -> str:
        try:
            self._quotations.append(json.loads(found[2]).encode(errors="replace").decode())
        except ValueError:
            return found[0]
        return found[1] + chr(_QUOTED + len(self._quotations) - 1)

    def is_quotation(self, text: str) -> bool:
        return len(text) == 1 and ord(text) >= _QUOTED

    def restore(self, text: str) -> str:
        """Put back the escaped characters and the quotations that were replaced with placeholders."""

        def former(found: re.Match[str]) -> str:
            code = ord(found[0])
            return chr(code - _SAFE) if code < _QUOTED else "".join(self._quotations[code - _QUOTED :][:1])

        return re.sub("[\U000f0000-\U000fffff]", former, text)


def _line(number: int, text: str) -> TextLine:
    stripped = text.strip(" \xa0")
    if _HEADING in text or re.match(r"#{1,6} |={1,6}[^=]", stripped):
        title = re.sub(r"[|}]", "; ", stripped) if stripped.endswith("}") else stripped
        return TextLine(number, " ".join(title.replace(_CELL, " ").strip(f"{_HEADING}#=!; ").split()), is_heading=True)
    if re.fullmatch(r"[-=_*~|:+\s]*|\{\|.*|\|[-}].{0,80}", stripped):
        return TextLine(number, "|-" if stripped.startswith(("|", "{|")) or "|" in stripped else "")
    if _CELL in text or "\t" in text.strip() or stripped.startswith(("|", "!")) or stripped.count(" | ") > 1:
        inner = text if "\t" in text and "|" not in text else stripped.removeprefix(_CELL).strip("|!")
        cells = re.split(rf"\|\||!!|[|\t{_CELL}]", inner)
        return TextLine(number, stripped, cells=tuple(" ".join(cell.removeprefix("_.").split()) for cell in cells))
    bullet = re.match(r"[*•·▪◦]+\s*|[-–—+]\s*(?![\d\s])|[-–—] (?=\d+ ?[^\W\d])|\d{1,3}[.)] ", stripped)
    return TextLine(
        number,
        " ".join(stripped[bullet.end() if bullet else 0 :].split()),
        is_bullet=bool(bullet),
        spaced=text,
    )


def _join_wiki_rows(lines: Iterator[TextLine]) -> Iterator[TextLine]:
    """Join cells that each have a line of their own, as in wiki and HTML tables, into rows."""
    row: list[TextLine] = []
    for line in [*lines, TextLine(0, "")]:
        if len(line.cells) == 1 and not line.text.endswith("|"):
            row.append(line)
            continue
        if row:
            yield row[0]._replace(cells=tuple(each.cells[0] for each in row))
            row = []
        if line.text != "|-":
            yield line
