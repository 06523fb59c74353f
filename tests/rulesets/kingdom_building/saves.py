"""A Kingdom-Manager save. It was written from a description of the format, and is not a real export."""

import json
from pathlib import Path

SAMPLE = Path(__file__).with_name("kingdom-manager.json").read_text(encoding="utf-8")
ODD_VALUES = (None, True, -1, 10**15, 2.5, "", "?" * 300, [], [[None]], {"a": {}})


def save(**fields):
    return json.loads(SAMPLE) | fields


def _slots(parent):
    for key, value in list(parent.items() if isinstance(parent, dict) else enumerate(parent)):
        yield parent, key
        if isinstance(value, dict | list):
            yield from _slots(value)


def spoiled(document, part):
    """Yield the document with each value within one part of it replaced in turn, by two of the odd values."""
    for number, (parent, key) in enumerate(_slots(part)):
        kept = parent[key]
        for step in (0, 3):
            parent[key] = ODD_VALUES[(number + step) % len(ODD_VALUES)]
            yield document
        parent[key] = kept
