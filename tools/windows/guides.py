"""The README and the docs as web pages, since Windows has nothing to open Markdown with."""

import re
import shutil
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

from tools.windows.machine import PROJECT

_PAGE = """<!doctype html>
<html lang="{language}"><meta charset="utf-8"><title>Raceboard</title>
<style>
body {{ font: 17px/1.5 "Segoe UI", sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }}
img {{ max-width: 100% }}
table {{ border-collapse: collapse }}
td, th {{ border: 1px solid #ccc; padding: .3em .6em; text-align: left; vertical-align: top }}
pre {{ background: #f3f3f3; padding: .8em; overflow-x: auto }}
</style>
{body}</html>
"""


def write_guides(folder: Path) -> None:
    shutil.copytree(PROJECT / "docs", folder / "docs", ignore=shutil.ignore_patterns("*.md"))
    (folder / "assets").mkdir()
    for linked in PROJECT.glob("assets/*.toml"):
        shutil.copy(linked, folder / "assets")
    for source in (PROJECT / "README.md", PROJECT / "CHANGELOG.md", *PROJECT.glob("docs/**/*.md")):
        body = _html(source.read_text(encoding="utf-8"))
        page = _PAGE.format(language="ru" if ".ru" in source.suffixes else "en", body=body)
        (folder / source.relative_to(PROJECT)).with_suffix(".html").write_text(page, "utf-8")


def _html(text: str) -> str:
    markdown = MarkdownIt("commonmark").enable("table")
    tokens = markdown.parse(text)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", following.content.lower()).replace(" ", "-"))
    html = markdown.renderer.render(tokens, markdown.options, {})
    return re.sub(r'(href="[^":]+)\.md\b', r"\1.html", html)
