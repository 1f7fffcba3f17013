"""Puts the files of assets/planner together as one page that fetches nothing."""

import base64
import hashlib
import html
import json
import re
import tomllib
from collections.abc import Sequence
from string import Template

from board.base.files import ASSETS
from board.base.language import LANGUAGES, Language, translator
from board.publish.planner import FORMAT
from board.publish.planner.words import NO_SCRIPT, page_words
from board.rules.public.odds import RISKY, SAFE

_SCRIPTS = "link", "words", "dom", "order", "road", "sheets", "panel", "main"
"""Each imports only from those before it."""
_STYLES = "style", "road", "cars", "panel", "sheets", "screens"
_ICONS = "left", "plus", "minus", "check", "copy", "target", "lock", "wrench", "undo", "warning"
# Imports and exports, since the modules become one; block comments; indents.
_NOT_FOR_THE_PAGE = re.compile(r"^import [^;]*;\n|^export |/\*[\s\S]*?\*/|^ +", re.MULTILINE)


def planner_page(language: Language, drivers: Sequence[str] = ()) -> str:
    """The page for a host. With `drivers`, the texts of their links, it holds a whole turn.

    `language` is that of its messages until a link names one.
    """
    script = "".join(_source(f"{name}.js") for name in _SCRIPTS)
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    icons = tomllib.loads(_read("icons.toml"))
    given = {
        "format": FORMAT,
        "language": language,
        "grades": {"safe": SAFE, "risky": RISKY},
        "words": {each: page_words(translator(each)) for each in LANGUAGES},
        "drivers": drivers,
    }
    return Template(_read("planner/page.html")).substitute(
        script=script,
        script_hash=f"sha256-{digest}",
        style=_style(),
        icon=_picture("icon.svg"),
        icons="".join(
            f'<symbol id="i-{name}" viewBox="0 0 24 24"><path d="{icons[name]}"/></symbol>'
            for name in _ICONS
        ),
        no_script="<br>".join(html.escape(translator(each)(NO_SCRIPT)) for each in LANGUAGES),
        given=json.dumps(given, ensure_ascii=False).replace("<", "\\u003c"),
    )


def _style() -> str:
    """The style sheets, with those of the board's colours and pictures that they name."""
    style = "".join(_source(f"{name}.css") for name in _STYLES)
    style = re.sub(r'url\("\.\./([^"]+)"\)', lambda found: f"url({_picture(found[1])})", style)
    colours = (
        tomllib.loads(_read("art/palette.toml")) | tomllib.loads(_read("theme.toml"))["interface"]
    )
    used = (f"--{name}: {value};" for name, value in colours.items() if f"(--{name})" in style)
    return f":root {{{''.join(used)}}}\n{style}"


def _source(name: str) -> str:
    """A script or a style sheet, without what a phone need not download."""
    return _NOT_FOR_THE_PAGE.sub("", _read(f"planner/{name}"))


def _picture(name: str) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(_read(name).encode()).decode()


def _read(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")
