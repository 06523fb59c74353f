"""A page of the manual as HTML. The files are the project's own, and are read as GitHub reads them."""

import re
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

FOLDER = settings.ASSETS / "docs"
FRENCH = ".fr"
FOR_USERS = (
    *("guide", "kingdom", "war", "players", "story", "encounters", "odds", "map", "import-export"),
    *("zones", "skirmish", "knights", "divisions", "rules", "rules-campaign", "rules-kingdom", "running", "credits"),
)
"""The pages that the manual's menu lists, in order."""

_parser = MarkdownIt("commonmark", {"html": False}).enable("table")


class Page(NamedTuple):
    name: str
    title: str
    html: SafeString


@cache
def names() -> frozenset[str]:
    return frozenset(path.stem for path in FOLDER.glob("*.md"))


def in_language(name: str, language: str) -> str:
    """Return the name of a page's French twin if that is wanted and exists, or else the page's own."""
    return name + FRENCH if language.startswith("fr") and name + FRENCH in names() else name


def _tokens(name: str) -> list[Token]:
    return _parser.parse((FOLDER / f"{name}.md").read_text(encoding="utf-8"))


def _headings(tokens: list[Token]) -> list[tuple[Token, Token]]:
    return [(token, tokens[place + 1]) for place, token in enumerate(tokens) if token.type == "heading_open"]


def anchors(name: str) -> list[str]:
    return [
        re.sub(r"[^\w -]", "", words.content.lower()).replace(" ", "-") for _open, words in _headings(_tokens(name))
    ]


@cache
def page(name: str) -> Page:
    """Render a page. A French one also gets its twin's anchors, so that one link serves both languages."""
    tokens = _tokens(name)
    headings = _headings(tokens)
    for (opening, words), own, english in zip(headings, anchors(name), anchors(name.removesuffix(FRENCH)), strict=True):
        opening.attrSet("id", own)
        if english != own and words.children:
            words.children.insert(0, Token("html_inline", "", 0, content=f'<span id="{english}"></span>'))
    for token in tokens:
        # A table's alignment is an inline style, which the site's policy forbids.
        token.attrs.pop("style", None)
        for part in token.children or ():
            if part.type == "link_open":
                _point_into_the_site(part)
            elif part.type == "text" and name.endswith(FRENCH):
                part.content = re.sub(r" (?=[;:?!»])|(?<=«) ", "\N{NO-BREAK SPACE}", part.content)
    html = _parser.renderer.render(tokens, _parser.options, {})
    html = html.replace("<table>", '<div class="wide-table" tabindex="0"><table>').replace("</table>", "</table></div>")
    return Page(name, headings[0][1].content, SafeString(html.replace("<pre>", '<pre tabindex="0">')))


def _point_into_the_site(link: Token) -> None:
    """Send a link to another page of the manual to its address. One to another file of the project leads nowhere."""
    file, mark, anchor = str(link.attrs["href"]).partition("#")
    if file.endswith(".md") and (name := PurePosixPath(file).stem) in names():
        link.attrSet("href", reverse("manual", args=[name]) + mark + anchor)
    elif file and "://" not in file:
        del link.attrs["href"]
