"""The picture under the map. Only its pixels are kept, so that nothing else in the file reaches a browser."""

import base64
import io
import warnings

from PIL import Image, ImageOps

from campaigns import chronicle, records
from campaigns.access import Seat
from campaigns.models import new_key
from rulesets import limits
from rulesets.words import Refusal
from rulesets.words import phrase as _
from theater.models import Map, Picture

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_PIXELS, LONGEST_SIDE = 50_000_000, 4096


def reencoded(content: bytes) -> str:
    limits.require_size(len(content), limits.PICTURE_BYTES)
    too_large = Refusal(
        _("The picture has too many pixels: the limit is {most} million.", most=MOST_PIXELS // 10**6), "file"
    )
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content), formats=FORMATS) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise too_large
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture.info.clear()
            picture.save(written := io.BytesIO(), "WEBP", quality=80, method=2)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(_("This is not a picture that can be read. Save it as PNG, JPEG or WebP."), "file") from None
    return base64.b64encode(written.getvalue()).decode()


def check(picture: Picture) -> None:
    """For one that comes in a backup."""
    with Image.open(io.BytesIO(base64.b64decode(picture.content, validate=True)), formats=["WEBP"]) as opened:
        if max(opened.size) > LONGEST_SIDE:
            raise ValueError(opened.size)


def replace(*, seat: Seat, content: bytes | None) -> None:
    encoded = None if content is None else reencoded(content)
    with chronicle.locked(seat.campaign):
        had_one, _kinds = Picture.objects.filter(campaign=seat.campaign).delete()
        if encoded:
            if (found := Map.of(seat.campaign)) and not had_one:
                found.picture_width = found.chart.width + 0.5
                records.save(seat=seat, record=found, version=found.version)
            Picture.objects.create(campaign=seat.campaign, stamp=new_key(), content=encoded)
