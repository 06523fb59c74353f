import base64
import io

import numpy as np
import pytest
from PIL import ExifTags, Image

from campaigns.files import pictures


def uploaded(picture, kind="PNG", **options):
    picture.save(written := io.BytesIO(), kind, **options)
    return Image.open(io.BytesIO(base64.b64decode(pictures.reencoded(written.getvalue()))))


def test_a_16_bit_grey_keeps_its_shade():
    grey = Image.fromarray(np.full((20, 20), 0x4000, np.uint16))
    assert uploaded(grey).getpixel((10, 10)) == pytest.approx((64, 64, 64), abs=2)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_shrinking_in_strips_leaves_no_seam(monkeypatch, mode):
    monkeypatch.setattr(pictures, "LONGEST_SIDE", 300)
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 256, (701, 53, 3), np.uint8)).convert(mode)
    strips, whole = (
        np.asarray(each, int)
        for each in (pictures._shrink(noise, pictures.LONGEST_SIDE), noise.convert("RGBA").resize((23, 300)))
    )
    assert np.abs(strips - whole).max() <= 1


def test_a_large_photograph_is_decoded_at_half_its_size_and_turned_upright(monkeypatch):
    monkeypatch.setattr(pictures, "LONGEST_SIDE", 400)
    monkeypatch.setattr(pictures, "LEAST_DECODED_SIDE", 280)
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    stored = uploaded(Image.new("RGB", (700, 500), "green"), "JPEG", exif=exif)
    assert (stored.size, dict(stored.getexif())) == ((250, 350), {})
