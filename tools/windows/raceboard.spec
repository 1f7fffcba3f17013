# PyInstaller's recipe: one folder, with a window program and a console program in it.

import os
import runpy
import sys
import sysconfig
import tomllib
from pathlib import Path

from PyInstaller.utils.win32 import versioninfo

here = Path(SPECPATH)
root = here.parents[1]
contents = runpy.run_path(str(here / "contents.py"))
project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
packages = Path(sysconfig.get_path("purelib"))

modules = [contents["module_name"](file.relative_to(root)) for file in root.glob("board/**/*.py")]
data = [(str(root / folder), f"board/{folder}") for folder in ("assets", "tracks")]
data += [
    (str(file), str(file.parent.relative_to(root)))
    for file in root.glob("board/**/*.*")
    if file.suffix not in (".py", ".pyc")
]
python = "{}.{}".format(*sys.version_info)
for package in contents["shipped"](project["dependencies"], packages, python):
    more_modules, more_data = contents["hidden_parts"](package, packages)
    modules += more_modules
    data += more_data

found = Analysis(
    [str(here / "entry.py"), str(root / "tests" / "window" / "launcher.py")],
    pathex=[str(root)],
    hiddenimports=modules,
    datas=data,
    excludes=contents["LEFT_OUT"],
)
code = PYZ(found.pure)
number = (*map(int, project["version"].split(".")[:3]), 0)
facts = {"ProductName": "Raceboard", "FileDescription": "Raceboard", "FileVersion": project["version"]}
table = versioninfo.StringTable("040904B0", [versioninfo.StringStruct(*f) for f in facts.items()])
version = versioninfo.VSVersionInfo(
    versioninfo.FixedFileInfo(number, number),
    [
        versioninfo.StringFileInfo([table]),
        versioninfo.VarFileInfo([versioninfo.VarStruct("Translation", [0x409, 1200])]),
    ],
)


def program(name, console, without):
    return EXE(
        code,
        [script for script in found.scripts if script[0] != without],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=os.environ["RACEBOARD_ICON"],
        version=version,
        upx=False,
    )


COLLECT(
    program("Raceboard", console=False, without="launcher"),
    program("raceboard-cli", console=True, without="launcher"),
    program("probe", console=True, without="entry"),
    # Windows 10 has the C runtime itself.
    [item for item in found.binaries if not item[0].lower().startswith(("api-ms-", "ucrtbase"))],
    found.datas,
    name="Raceboard",
    upx=False,
)
