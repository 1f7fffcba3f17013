"""Fills assets/fonts from Debian's fonts-noto-core and fonts-noto-color-emoji.

Noto Sans itself is left as it is: Debian's is older, and has no minus sign.

uv run --with fonttools python -m tools.fonts /usr/share/fonts/truetype/noto
"""

import io
import shutil
import sys
import zipfile
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image

FONTS = Path(__file__).parent.parent / "assets" / "fonts"
SCRIPTS = "Georgian", "Hebrew", "Arabic"
# Arrows, mathematical signs, shapes and dingbats.
SIGNS = [*range(0x2190, 0x2300), *range(0x25A0, 0x27C0)]
SKIN_TONES = range(0x1F3FB, 0x1F400)
EMOJI_SIZE = 68, 64


def copy_signs(source: Path) -> None:
    font, subsetter = TTFont(source), subset.Subsetter()
    subsetter.populate(unicodes=SIGNS)
    subsetter.subset(font)
    font.save(FONTS / source.name)


def emoji_glyphs(font: TTFont) -> dict[tuple[int, ...], str]:
    """Single characters, and the sequences that the font joins: flags, families, keycaps."""
    codes = {glyph: code for code, glyph in font.getBestCmap().items()}
    glyphs = {(code,): glyph for glyph, code in codes.items() if 0xFF < code < 0xE0000}
    for lookup in font["GSUB"].table.LookupList.Lookup:
        for table in lookup.SubTable:
            for first, ligatures in getattr(table, "ligatures", {}).items():
                for ligature in ligatures:
                    parts = [first, *ligature.Component]
                    if all(part in codes for part in parts):
                        glyphs[tuple(codes[part] for part in parts)] = ligature.LigGlyph
    return {key: glyph for key, glyph in glyphs.items() if not set(key) & set(SKIN_TONES)}


def pack_emoji(source: Path) -> None:
    """As small pictures named by their code points: a quarter of the font's size."""
    font = TTFont(source)
    bitmaps = font["CBDT"].strikeData[0]
    with zipfile.ZipFile(FONTS / "emoji.zip", "w") as archive:
        for key, glyph in sorted(emoji_glyphs(font).items()):
            if glyph in bitmaps:
                image, packed = Image.open(io.BytesIO(bitmaps[glyph].imageData)), io.BytesIO()
                small = image.convert("RGBA").resize(EMOJI_SIZE, Image.Resampling.LANCZOS)
                small.save(packed, "WEBP", quality=60, alpha_quality=50)
                name = "-".join(f"{code:x}" for code in key if code != 0xFE0F)
                archive.writestr(zipfile.ZipInfo(f"{name}.webp"), packed.getvalue())


if __name__ == "__main__":
    noto = Path(sys.argv[1])
    for script in SCRIPTS:
        for weight in ("Regular", "Bold"):
            shutil.copy(noto / f"NotoSans{script}-{weight}.ttf", FONTS)
    for face in ("Math", "Symbols", "Symbols2"):
        copy_signs(noto / f"NotoSans{face}-Regular.ttf")
    pack_emoji(noto / "NotoColorEmoji.ttf")
