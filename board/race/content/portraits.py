"""Any picture as a driver's portrait: upright, square and small enough to keep in a race."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from board.base.message import RefusedError, msg
from board.race.content.crop import Crop, head_crop
from board.race.content.toml_file import read_bytes, refusal
from board.rules.public.view import PORTRAIT_SIDE

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")
MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 64

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "DIB", "TIFF", "AVIF")
_WORKING_SIDE = 2048
"""A picture is cropped from a copy of at most this size."""


def load_picture(path: Path) -> Image.Image:
    return decoded_picture(read_bytes(path, MAX_MEGABYTES << 20), path)


def decoded_picture(data: bytes, source: object) -> Image.Image:
    """Returns the picture as `upright` does. A refusal names `source`."""
    try:
        # Pillow warns of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            return upright(Image.open(io.BytesIO(data), formats=_FORMATS))
    except RefusedError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except UnidentifiedImageError as error:
        cause = msg("this is no picture that can be read; save it as PNG, JPEG or WebP")
        raise refusal(source, cause) from error
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:
        raise refusal(source, msg("the picture is damaged or incomplete")) from error


def upright(picture: Image.Image) -> Image.Image:
    """Returns the picture the right way up, in RGBA, and small enough to crop quickly."""
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_large()
    picture.draft(None, (_WORKING_SIDE // 2, _WORKING_SIDE // 2))
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):
        # Converting 16 bits of grey would clip them, not scale them.
        picture = picture.convert("I").point(lambda value: value / 256)
    picture = picture.convert("RGBA")
    picture.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    return picture


def make_portrait(picture: Image.Image, crop: Crop | None = None) -> bytes:
    """Cuts a square out of an upright picture, by default at the head.

    Nothing but pixels is kept: a photograph's place and date stay out of the race.
    """
    picture, size = picture.convert("RGBA"), (PORTRAIT_SIDE, PORTRAIT_SIDE)
    square = picture.resize(size, Image.Resampling.LANCZOS, (crop or head_crop(picture)).box)
    stored = io.BytesIO()
    Image.frombytes("RGBA", size, square.tobytes()).save(stored, "WEBP", quality=88)
    return stored.getvalue()


def _too_large() -> RefusedError:
    return RefusedError(
        msg("The picture has over {limit} megapixels. Make it smaller.", limit=MAX_MEGAPIXELS)
    )
