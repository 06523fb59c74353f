from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Record
from rulesets.core.hex_map import BLANK, HexMap, Town
from theater.models import Map

Kept = TypeVar("Kept", bound=Record)


def add(seat: Seat, model: type[Kept], **fields: Any) -> Kept:
    record = model(campaign=seat.campaign, **fields)
    records.save(seat=seat, record=record)
    return record


def add_map(seat: Seat, drawn: str, km: int, towns: Mapping[str, Town]) -> Map:
    """In the drawing, a digit is a road, `r` a river, and `b` a bridge."""
    rows = [row.split() for row in drawn.strip().splitlines()]
    signs = [sign for row in rows for sign in row]
    terrain = "".join(BLANK if sign in "123rb" else sign for sign in signs)
    roads = "".join(sign if sign.isdigit() else "2" if sign == "b" else BLANK for sign in signs)
    rivers = "".join("r" if sign in "rb" else BLANK for sign in signs)
    return add(
        seat, Map, painted=msgspec.to_builtins(HexMap(len(rows[0]), len(rows), km, terrain, roads, rivers, dict(towns)))
    )
