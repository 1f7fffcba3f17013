"""The licences of all that the Windows program holds."""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution
from pathlib import Path
from typing import NamedTuple

from tools.windows.contents import shipped
from tools.windows.machine import PROJECT, PYPROJECT, PYTHON, Windows

_NAMED = re.compile(r"licen[cs]e|copying|notice|^l?gpl|^ofl|^sboms$", re.IGNORECASE)
# These come with conda's Python, and nothing of them is shipped.
_UNUSED = {
    "pip",
    "setuptools",
    "wheel",
    "packaging",
    "tk",
    "ucrt",
    "tzdata",
    "ca-certificates",
    "vc",
}


class _Part(NamedTuple):
    name: str
    about: str
    texts: list[Path]


def write_licences(folder: Path, machine: Windows, makensis: Path) -> None:
    packages = shipped(PYPROJECT["project"]["dependencies"], machine.packages, PYTHON)
    starter = next(Distribution.discover(name="pyinstaller", path=[str(machine.packages)]))
    nsis = (makensis.with_name("COPYING"), Path("/usr/share/doc/nsis/copyright"))
    parts = [
        *map(_package, [*packages, starter]),
        *_python(machine.home),
        _Part("nsis", "the installer; zlib licence", [file for file in nsis if file.is_file()]),
        _Part("fonts", "", [f for f in PROJECT.glob("assets/**/*.txt") if _NAMED.search(f.name)]),
    ]
    shutil.copytree(Path(__file__).with_name("notices"), folder / "inside-packages")
    for name, about, texts in parts:
        (folder / name).mkdir(parents=True)
        (folder / name / "ABOUT.txt").write_text(f"{name} {about}\n", encoding="utf-8")
        for number, text in enumerate(texts, 1):
            shutil.copyfile(text, folder / name / f"{number}-{text.name.removesuffix('.txt')}.txt")


def _package(package: Distribution) -> _Part:
    facts, files = package.metadata, package.files or []
    classes = [c for c in facts.get_all("Classifier", []) if c.startswith("License")]
    about = [
        package.version,
        facts.get("License-Expression") or facts.get("License") or "\n".join(classes),
        *facts.get_all("Home-page", []),
        *facts.get_all("Project-URL", []),
        *(f"holds {file.name}" for file in files if file.suffix == ".dll"),
    ]
    texts = [
        Path(file.locate())
        for file in files
        if any(map(_NAMED.search, file.parts)) and file.suffix not in (".py", ".pyc", ".html")
    ]
    return _Part(package.name, "\n".join(about), texts)


def _python(home: Path) -> Iterator[_Part]:
    """Conda's Python is several packages. Any other has one file for all its libraries."""
    for file in sorted(home.glob("conda-meta/*.json")):
        facts = json.loads(file.read_text(encoding="utf-8"))
        if facts["name"] not in _UNUSED:
            texts = Path(facts["extracted_package_dir"], "info", "licenses").rglob("*")
            about = f"{facts['version']}\n{facts.get('license', '')}"
            yield _Part(facts["name"], about, sorted(filter(Path.is_file, texts)))
    if (settings := home / "pyvenv.cfg").is_file():
        base = re.findall(r"^home = (.*)", settings.read_text(encoding="utf-8"), re.MULTILINE)[0]
        yield _Part("python", PYTHON, list(Path(base).glob("LICENSE*")))
