"""Markdown that users write. It can hold no HTML, script or picture."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough").disable("image")


def _link(renderer: RendererHTML, tokens: Sequence[Token], place: int, options: Any, env: Any) -> str:
    tokens[place].attrSet("rel", "nofollow noopener noreferrer")
    return renderer.renderToken(tokens, place, options, env)


_parser.add_render_rule("link_open", _link)


def as_html(text: str, *, has_headings: bool = False) -> SafeString:
    """Render Markdown. Only a whole document `has_headings`, and never in a quotation: others become bold lines."""
    tokens = _parser.parse(text)
    for token in tokens:
        if token.type.startswith("heading") and (token.level or not has_headings):
            token.tag = "p"
            if token.nesting > 0:
                token.attrSet("class", "subheading")
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


def plain(text: str) -> str:
    """Return a text on one line, without its markup. A slash parts lines that no punctuation does."""
    blocks = [
        "".join(" / " if each.type.endswith("break") else each.content for each in token.children or [token])
        for token in _parser.parse(text)
        if token.content
    ]
    return re.sub(r"(?<=[.!?:…,;]) /", "", " ".join(" / ".join(blocks).split()))


def quoted(text: str) -> str:
    """Return a text as a quotation that is safe inside another Markdown document, whatever reads that."""
    safe = text.replace("<", "&lt;").replace("![", "!&#91;")
    return "\n".join(f"> {line}".rstrip() for line in safe.splitlines())
