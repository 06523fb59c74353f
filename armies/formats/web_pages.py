"""The visible lines of a saved web page, with no more markup than a stat block needs."""

import html
import re
from html.parser import HTMLParser

_UNSEEN = {"title", "script", "style", "noscript", "template", "svg", "nav", "footer", "select", "button", "iframe"}
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_SECTIONS = {"hr", "section", "article", "aside", "header", "main", "table", "blockquote", "details"}
_BLOCKS = {*_HEADINGS, *_SECTIONS, *("p", "div", "br", "tr", "ul", "ol", "li", "dl", "dt", "pre", "caption", "summary")}
_CELLS = {"td", "th"}
_INLINE = {"s", "del", "strike", "sup"}
"""Tags that change what their text means, and are left for the normalizer."""


def is_web_page(text: str) -> bool:
    """Say whether the text is HTML, and not Markdown or wiki markup with a few tags in it."""
    if not text.lstrip().startswith("<"):
        return False
    if re.search(r"(?i)<(?:!doctype html|html|head|body)\b", text[:5000]):
        return True
    lines = [line for line in text.splitlines() if line.strip()]
    return bool(re.search(r"(?i)</(?:p|td|li|dd|div)>", text)) and sum("<" in each for each in lines) > 0.8 * len(lines)


def visible_lines(page: str) -> list[tuple[int, str]]:
    """Return each line that a browser would show, with the number of the line of the file on which it begins."""
    parser = _PageParser()
    # The parser fails on a "<![" that it does not know. Closing it would be slow on a page that is cut short.
    parser.feed(page.replace("<![", "<!") + "<p>")
    parser.handle_endtag("table")
    return parser.lines


class _PageParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self._parts: list[str] = []
        self._number = 1
        self._has_text = False
        self._unseen = 0
        self._in_cell = False
        self._in_pre = False

    def _write(self, text: str) -> None:
        if not self._has_text:
            self._number = self.getpos()[0]
        self._parts.append(text)

    def _end_line(self) -> None:
        if self._has_text:
            self.lines.append((self._number, "".join(self._parts)))
        self._parts = []
        self._has_text = False

    def _add_gap(self) -> None:
        if self.lines and self.lines[-1][1]:
            self.lines.append((self._number, ""))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        # A word processor wraps the text of every cell and every item in a paragraph.
        is_wrapper = tag in ("p", "div") and "".join(self._parts[-2:]).strip().endswith(("<td>", "<li>"))
        if tag in _UNSEEN:
            self._unseen += 1
        elif tag in _BLOCKS and not is_wrapper:
            self._end_line()
        if tag in _SECTIONS:
            self._add_gap()
        if tag in _CELLS:
            self._in_cell = True
            self._write("<td>")
        elif tag in (*_HEADINGS, *_INLINE, "li"):
            self._write(f"<{tag}>")
        elif tag == "dd" and self._has_text:
            self._parts = ["".join(self._parts).rstrip(" :"), ": "]
        self._in_pre |= tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = max(0, self._unseen - 1)
        elif tag in _INLINE:
            self._write(f"</{tag}>")
        elif tag == "dd" or (tag in _BLOCKS - {"dt"} and not (self._in_cell and tag in ("p", "div"))):
            self._end_line()
        if tag in _SECTIONS:
            self._add_gap()
        self._in_cell &= tag not in (*_CELLS, "tr", "table")
        self._in_pre &= tag != "pre"

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        for number, line in enumerate(data.split("\n") if self._in_pre else [re.sub(r"[ \t\r\n]+", " ", data)]):
            if number:
                if not self._has_text:
                    self._add_gap()
                self._end_line()
            self._write(html.escape(line, quote=False))
            self._has_text |= bool(line.strip())
