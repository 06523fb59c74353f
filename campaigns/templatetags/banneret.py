from functools import cache
from typing import Any

import msgspec
import segno
from django import template
from django.forms.utils import flatatt
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaigns import i18n
from campaigns.cache import LruCache
from campaigns.models import Faction
from campaigns.web import prose
from rulesets.core import text

register = template.Library()
_fragments: LruCache[str] = LruCache(4096)

register.filter("attributes", flatatt)
register.filter("translate", i18n.translate)
register.filter("chance", i18n.percent)
register.filter("prose", prose.as_html)
register.filter("plain", prose.plain)
register.filter("signed", text.signed)


@register.filter
def percent_of(part: int, whole: int) -> str:
    """Write a share for an SVG attribute, which must not get a French decimal comma."""
    return f"{100 * min(part, whole) / whole:.1f}%"


@register.filter
def remainder(number: int, divisor: int) -> int:
    return number % divisor


@register.filter
def at_least(number: int, least: int) -> int:
    return max(number, least)


@register.simple_tag
def stylesheets(*names: str) -> str:
    """Link these files of `static/css`."""
    return format_html_join("\n", '<link rel="stylesheet" href="{}">', ([static(f"css/{name}.css")] for name in names))


@register.simple_tag
def scripts(*names: str) -> str:
    """Load these modules of `static/js`."""
    return format_html_join(
        "\n", '<script type="module" src="{}"></script>', ([static(f"js/{name}.js")] for name in names)
    )


@register.filter
@cache
def sheet_address(sheet: str) -> str:
    """Return the address of a sheet of symbols in `static`. A page may ask hundreds of times."""
    return static(f"{sheet}.svg")


@register.simple_tag
def icon(name: str, sheet: str = "icons") -> str:
    """Draw one of the symbols of a sheet in `static`, as large as the text and in its color."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}#{}" /></svg>', sheet_address(sheet), name)


@register.filter
def money(coins: int, faction: Faction) -> str:
    return i18n.translate(faction.money(coins))


@register.filter
def price(bp: int, faction: Faction) -> str:
    return i18n.translate(faction.price(bp))


@register.filter
def qr_code(address: str) -> str:
    """Draw the address as a QR code, always dark on white: some cameras cannot read the reverse."""
    return SafeString(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None))


@register.simple_tag
def memo(name: str, **values: Any) -> str:
    """Render a template as `include … only` does, and cache it by its values, so no viewer gets another's secrets."""
    key = (name, get_language(), msgspec.msgpack.encode(values))
    return _fragments.get(key, lambda: render_to_string(name, values))


@register.filter
def get(mapping: Any, key: str) -> Any:
    return mapping.get(key) if mapping else None


@register.filter
def as_json(value: object) -> str:
    """Encode a value for an attribute. The result is escaped like any other text."""
    return msgspec.json.encode(value).decode()


@register.filter
def count_options(groups: list[tuple[str | None, list[dict[str, Any]], int]]) -> int:
    return sum(len(options) for _name, options, _index in groups)


@register.filter
def as_options(groups: list[tuple[str | None, list[dict[str, Any]], int]]) -> str:
    def listed(options: list[dict[str, Any]]) -> str:
        parts = ((each["value"], flatatt(each["attrs"]) if each["attrs"] else "", each["label"]) for each in options)
        return format_html_join("", '<option value="{}"{}>{}</option>', parts)

    return SafeString(
        "\n".join(
            format_html('<optgroup label="{}">{}</optgroup>', name, listed(options)) if name else listed(options)
            for name, options, _index in groups
        )
    )
