"""Which font or emoji picture draws a character. Each file is opened when first needed."""

from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from board.base.files import ASSETS

if TYPE_CHECKING:
    import zipfile

    import pygame.freetype

FOLDER = ASSETS / "fonts"
MAIN, HEBREW, ARABIC = "NotoSans", "NotoSansHebrew", "NotoSansArabic"
SIGNS = "NotoSansMath", "NotoSansSymbols", "NotoSansSymbols2"
_BUNDLED = MAIN, "NotoSansGeorgian", HEBREW, ARABIC, *SIGNS
# Chinese, Japanese and Korean fonts are too large to bundle: Windows', macOS's, then Linux's.
_SYSTEM = (
    *("microsoftyahei", "yugothic", "malgungothic", "msgothic", "simsun"),
    *("hiraginosansgb", "applesdgothicneo", "arialunicodems"),
    *("notosanscjksc", "wenquanyimicrohei", "droidsansfallback"),
)
_SCRIPTS = {HEBREW: "Hebr", ARABIC: "Arab"}


@lru_cache(4096)
def face_with(character: str) -> str | None:
    faces = (face for face in (*_BUNDLED, *_SYSTEM) if _file(face, False))
    return next((face for face in faces if any(_glyphs(face).get_metrics(character))), None)


def font(face: str, size: int, bold: bool, backwards: bool = False) -> pygame.font.Font:
    """Good until the next call. Opening a font for each size takes 15 times as long as resizing."""
    opened = _opened(face, bold, backwards)
    if opened.point_size != max(1, size):
        opened.point_size = max(1, size)
    return opened


def emoji_name(cluster: str) -> str | None:
    """Of its picture, or of its first character's. Skin tones are not told apart."""
    codes = [f"{ord(c):x}" for c in cluster if c != "\ufe0f" and not "🏻" <= c <= "🏿"]
    names = f"{'-'.join(codes)}.webp", f"{ord(cluster[0]):x}.webp"
    return next((name for name in names if name in _emoji().NameToInfo), None)


def emoji_picture(name: str, size: tuple[int, int]) -> pygame.Surface:
    with _emoji().open(name) as file:
        picture = pygame.image.load(file, name)
    # An opaque picture loads with no alpha channel.
    whole = pygame.Surface(picture.size, pygame.SRCALPHA)
    whole.blit(picture)
    return pygame.transform.smoothscale(whole, size)


@cache
def _emoji() -> "zipfile.ZipFile":
    import zipfile

    return zipfile.ZipFile(FOLDER / "emoji.zip")


@cache
def _file(face: str, bold: bool) -> Path | str | None:
    if face in _SYSTEM:
        return pygame.font.match_font(face, bold)
    return FOLDER / f"{face}-{'Bold' if bold and face not in SIGNS else 'Regular'}.ttf"


@cache
def _glyphs(face: str) -> "pygame.freetype.Font":
    # pygame.font cannot tell a missing glyph from a present one.
    import pygame.freetype

    pygame.freetype.init()
    return pygame.freetype.Font(_file(face, False), 12)


@cache
def _opened(face: str, bold: bool, backwards: bool) -> pygame.font.Font:
    pygame.font.init()
    opened = pygame.font.Font(_file(face, bold))
    if face in _SCRIPTS:
        opened.set_script(_SCRIPTS[face])
    if backwards:
        opened.set_direction(pygame.DIRECTION_RTL)
    return opened
