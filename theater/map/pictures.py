"""The picture under the map."""

from campaigns.access import Seat
from campaigns.files.pictures import reencoded
from campaigns.history import chronicle, records
from campaigns.models import new_key
from theater.models import Map, Picture


def replace(*, seat: Seat, content: bytes | None) -> None:
    encoded = None if content is None else reencoded(content)
    with chronicle.writing(seat.campaign):
        had_one, _kinds = Picture.objects.filter(campaign=seat.campaign).delete()
        if encoded:
            if (found := Map.of(seat.campaign)) and not had_one:
                found.picture_width = found.hex_map.width + 0.5
                records.save(seat=seat, record=found, version=found.version)
            Picture.objects.create(campaign=seat.campaign, stamp=new_key(), content=encoded)
