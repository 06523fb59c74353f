from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from campaigns.access import Seat
from campaigns.history import records
from campaigns.models import Record
from rulesets.core.hex_map import BLANK, HexMap, Town
from theater.models import Map

Added = TypeVar("Added", bound=Record)


def add(seat: Seat, model: type[Added], **fields: Any) -> Added:
    record = model(campaign=seat.campaign, **fields)
    records.save(seat=seat, record=record)
    return record


def add_map(seat: Seat, drawn: str, km: int, towns: Mapping[str, Town]) -> Map:
    """Create the campaign's map from a drawing, in which a digit is a road, `r` a river, and `b` a bridge."""
    rows = [row.split() for row in drawn.strip().splitlines()]
    signs = [sign for row in rows for sign in row]
    terrain = "".join(BLANK if sign in "123rb" else sign for sign in signs)
    roads = "".join(sign if sign.isdigit() else BLANK for sign in "".join(signs).replace("b", "2"))
    rivers = "".join("r" if sign in "rb" else BLANK for sign in signs)
    return add(
        seat, Map, painted=msgspec.to_builtins(HexMap(len(rows[0]), len(rows), km, terrain, roads, rivers, dict(towns)))
    )
