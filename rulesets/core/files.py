"""What all battle files share: the JSON and the format number."""

import json
import re
from typing import Any, TypeVar

import msgspec

from rulesets.core import limits
from rulesets.core.text import Refusal, phrase, require_one_of

FORMAT = 1
Shape = TypeVar("Shape")


def parse(content: bytes) -> dict[str, Any]:
    """Parse a battle file, and check its size and its format number."""
    limits.require_size(len(content))
    document = parse_json(content)
    if not isinstance(document, dict):
        raise Refusal(phrase("A battle file holds one JSON object."))
    if document.get("format") == str(FORMAT):
        raise Refusal(phrase("The format is in quotation marks. Write it as a plain number."))
    require_one_of(document.get("format"), [FORMAT], phrase("format"))
    return document


def parse_json(content: bytes) -> Any:
    """Parse JSON strictly. Refuse duplicate keys, NaN, NUL characters, long numbers and deep nesting."""
    if not content.strip():
        raise Refusal(phrase("The file is empty."))
    try:
        document = json.loads(
            content, object_pairs_hook=_refuse_duplicate_keys, parse_int=_whole_number, parse_constant=_refuse_constant
        )
        encoded = json.dumps(document, ensure_ascii=False, allow_nan=False).encode()
    except UnicodeError:
        raise Refusal(phrase("The file is not text in UTF-8 or UTF-16. Save it as UTF-8.")) from None
    except json.JSONDecodeError as error:
        raise Refusal(
            phrase(
                "The file is not JSON: {fault}, at line {line}, column {column}.",
                fault=error.msg,
                line=error.lineno,
                column=error.colno,
            )
        ) from None
    except (RecursionError, ValueError):
        raise Refusal(phrase("The file holds a value that is too long or nested too deeply.")) from None
    if re.search(rb"(?<!\\)(?:\\\\)*\\u0000", encoded):
        raise Refusal(phrase("The file holds a NUL character, which no text may."))
    _check_nesting(document)
    return document


def _whole_number(text: str) -> int:
    limits.require_at_most(len(text.lstrip("-")), limits.DIGITS, phrase("digits in a number"))
    return int(text)


def _refuse_constant(text: str) -> None:
    raise Refusal(phrase("“{value}” is not a number that JSON allows.", value=text))


def _check_nesting(document: object) -> None:
    level = [document]
    for _depth in range(limits.NESTING):
        level = [
            value
            for parent in level
            if isinstance(parent, dict | list)
            for value in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(value, dict | list)
        ]
    depth = limits.NESTING + 1 if level else limits.NESTING
    limits.require_at_most(depth, limits.NESTING, phrase("levels of nesting"))


def _refuse_duplicate_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a key that is given twice: JSON would keep the last, and quietly lose an order or a die."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refusal(phrase("The key “{key}” is given twice in one object.", key=key))
        found[key] = value
    return found


def convert_to(document: object, shape: type[Shape]) -> Shape:
    """Convert parsed JSON to the type `shape`, or refuse it with msgspec's message."""
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        raise Refusal(str(error)) from None
