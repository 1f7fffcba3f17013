"""Any picture as a driver's portrait: upright, square and small enough to keep in a race."""

import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from board.base.message import RefusedError, msg
from board.race.content.toml_file import read_bytes, refusal
from board.rules.public.view import PORTRAIT_SIDE

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")
MAX_MEGABYTES = 40
MAX_MEGAPIXELS = 64

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_FACE = 0.5, 0.25
"""In a tall picture the face is above the middle."""


def load_portrait(path: Path) -> bytes:
    data = read_bytes(path, MAX_MEGABYTES << 20)
    try:
        # Pillow warns of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            return make_portrait(Image.open(io.BytesIO(data), formats=_FORMATS))
    except RefusedError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except UnidentifiedImageError as error:
        cause = msg("this is no picture that can be read; save it as PNG, JPEG or WebP")
        raise refusal(path, cause) from error
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:
        raise refusal(path, msg("the picture is damaged or incomplete")) from error


def make_portrait(picture: Image.Image) -> bytes:
    """Nothing but pixels is kept: a photograph's place and date stay out of the race."""
    if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
        raise _too_large()
    size = PORTRAIT_SIDE, PORTRAIT_SIDE
    picture.draft(None, (2 * PORTRAIT_SIDE, 2 * PORTRAIT_SIDE))
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith("I"):
        # Converting 16 bits of grey would clip them, not scale them.
        picture = picture.convert("I").point(lambda value: value / 256)
    square = ImageOps.fit(picture.convert("RGBA"), size, Image.Resampling.LANCZOS, centering=_FACE)
    stored = io.BytesIO()
    Image.frombytes("RGBA", size, square.tobytes()).save(stored, "WEBP", quality=88)
    return stored.getvalue()


def _too_large() -> RefusedError:
    return RefusedError(
        msg("The picture has over {limit} megapixels. Make it smaller.", limit=MAX_MEGAPIXELS)
    )
