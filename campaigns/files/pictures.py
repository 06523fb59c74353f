"""Uploaded pictures. Only their pixels are kept, so that nothing else in the file reaches a browser."""

import base64
import io
import warnings
from contextlib import closing
from math import ceil, floor
from threading import Lock

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from PIL import ExifTags, Image, ImageOps

from campaigns.models.pictures import StoredPicture
from rulesets.core import limits
from rulesets.core.text import Refusal, phrase

FORMATS = ("PNG", "JPEG", "WEBP")
MOST_PIXELS = 50_000_000
MOST_WEBP_PIXELS = 15_000_000
"""Decoding a WebP takes four times the memory."""
MOST_PROGRESSIVE_PIXELS = 24_000_000
"""A progressive JPEG is held whole while it is decoded, whatever size is asked for."""
LONGEST_SIDE = 4096
LEAST_DECODED_SIDE = 2800
"""A JPEG is decoded at half its size, in a quarter of the memory, if that leaves this many pixels."""
STRIP_ROWS = 128
_decoding = Lock()
"""A lock for decoding one picture at a time, since each can take hundreds of megabytes."""


def _to_rgba(strip: Image.Image) -> Image.Image:
    """Convert to RGBA. Pillow would clip 16-bit greys to white, so those are scaled first."""
    if strip.mode.startswith("I"):
        strip = strip.point(lambda grey: grey / 257)
        strip.info.clear()
    return strip.convert("RGBA")


def _shrink(image: Image.Image, longest_side: int) -> Image.Image:
    """Return an RGBA copy that fits in `longest_side`. It is made in strips, so that no full-size copy is needed."""
    longest = max(image.size)
    image.draft(
        None, (ceil(image.width * LEAST_DECODED_SIDE / longest), ceil(image.height * LEAST_DECODED_SIDE / longest))
    )
    scale = min(1, longest_side / max(image.size))
    small = Image.new("RGBA", (max(1, round(image.width * scale)), max(1, round(image.height * scale))))
    step = image.height / small.height
    # The filter reads two rows of the result beyond each edge of a strip.
    margin = 2 * step + 1
    for top in range(0, small.height, STRIP_ROWS):
        rows = min(STRIP_ROWS, small.height - top)
        start, end = top * step, min(image.height, (top + rows) * step)
        first, last = max(0, floor(start - margin)), min(image.height, ceil(end + margin))
        strip = _to_rgba(image.crop((0, first, image.width, last)))
        small.paste(strip.resize((small.width, rows), box=(0, start - first, strip.width, end - first)), (0, top))
    small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    return small


def _most_pixels(image: Image.Image) -> int:
    if image.format == "WEBP":
        return MOST_WEBP_PIXELS
    if image.info.get("progressive"):
        return MOST_PROGRESSIVE_PIXELS * 3 // 4 if image.mode == "CMYK" else MOST_PROGRESSIVE_PIXELS
    return MOST_PIXELS


def _too_large(most: int) -> Refusal:
    reason = phrase("The picture has too many pixels: the limit is {most} million.", most=most // 10**6)
    if most < MOST_PIXELS:
        reason = phrase(
            "{reason} As a PNG or an ordinary JPEG, it may have {most} million.",
            reason=reason,
            most=MOST_PIXELS // 10**6,
        )
    return Refusal(reason, "file")


def reencoded(content: bytes, longest_side: int = LONGEST_SIDE) -> str:
    """Shrink an uploaded picture, and return it as WebP in base 64. Raise a Refusal if it cannot be used."""
    limits.require_size(len(content), limits.PICTURE_BYTES)
    try:
        with _decoding, warnings.catch_warnings(action="ignore"):
            # Unlike the image's own `with`, closing it frees its pixels.
            with closing(Image.open(io.BytesIO(content), formats=FORMATS)) as image:
                if image.width * image.height > (most := _most_pixels(image)):
                    raise _too_large(most)
                picture = _shrink(image, longest_side)
            ImageOps.exif_transpose(picture, in_place=True)
            picture.save(written := io.BytesIO(), "WEBP", quality=80, method=2)
    except Image.DecompressionBombError:
        raise _too_large(MOST_PIXELS) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(phrase("This is not a picture that can be read. Save it as PNG, JPEG or WebP."), "file") from None
    return base64.b64encode(written.getvalue()).decode()


def check(content: str) -> None:
    """Raise an error unless a picture that came in a backup is a WebP of a size that the app could have stored."""
    with Image.open(io.BytesIO(base64.b64decode(content, validate=True)), formats=["WEBP"]) as image:
        if max(image.size) > LONGEST_SIDE:
            raise ValueError(image.size)


def response(request: HttpRequest, picture: StoredPicture) -> HttpResponse:
    """Send a stored picture, unless the browser has it already."""
    tag = f'"{picture.stamp}"'
    return get_conditional_response(request, tag) or HttpResponse(
        base64.b64decode(picture.content), "image/webp", headers={"ETag": tag}
    )
