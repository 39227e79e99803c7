"""Turns whatever a site sent into a small JPEG, or says why it is no photo."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps

from hopper.core.errors import BadInput
from hopper.files.documents import MEGABYTE

BOX = (450, 550)
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")
_MOST_BYTES = 20 * MEGABYTE
_MOST_PIXELS = 50_000_000
#: Sites serve a transparent dot where they have no photo.
_SHORTEST_SIDE = 32


def portrait(body: bytes) -> bytes:
    """It is drawn anew, so nothing but pixels is passed on."""
    if len(body) > _MOST_BYTES:
        raise BadInput("the image is too large")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(body), formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise BadInput("the image is too large")
            if min(image.size) < _SHORTEST_SIDE:
                raise BadInput("the image is too small")
            image.draft(None, (max(BOX), max(BOX)))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise BadInput("the image is too large") from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("not a whole JPEG, PNG, GIF or WebP image") from None
    upright.thumbnail(BOX)
    canvas, saved = Image.new("RGB", upright.size, "white"), BytesIO()
    canvas.paste(upright, mask=upright)
    canvas.save(saved, "JPEG", quality=85, optimize=True)
    return saved.getvalue()
