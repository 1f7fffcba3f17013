"""What the frozen program must hold besides what PyInstaller sees it import."""

from importlib.metadata import Distribution, distributions
from pathlib import Path, PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_WINDOWS = {
    "sys_platform": "win32",
    "os_name": "nt",
    "platform_system": "Windows",
    "platform_machine": "AMD64",
}
_NOT_RUN = {"test", "tests", "testing", "docs", "examples", "bin", "include", "__pycache__", ".."}
LEFT_OUT = ["tkinter", "setuptools", "pkg_resources", "PyInstaller"]
"""Some libraries name these, and none needs them to run."""
_NOT_DATA = {".py", ".pyc", ".pyd", ".pyi", ".pyx", ".pxd", ".c", ".h", ".lib", ".pth", ".typed"}


def shipped(requirements: list[str], packages: Path, python: str) -> list[Distribution]:
    """These requirements as they are installed in a folder, and all that they require."""
    installed = {canonicalize_name(d.name): d for d in distributions(path=[str(packages)])}
    system = {**_WINDOWS, "python_version": python, "python_full_version": f"{python}.0"}
    seen: set[tuple[str, str]] = set()
    waiting = [(text, "") for text in requirements]
    while waiting:
        text, extra = waiting.pop()
        wanted = Requirement(text)
        if wanted.marker is None or wanted.marker.evaluate({**system, "extra": extra}):
            name = canonicalize_name(wanted.name)
            for part in {(name, extra) for extra in ("", *wanted.extras)} - seen:
                seen.add(part)
                waiting += [(text, part[1]) for text in installed[name].requires or ()]
    return [installed[name] for name in sorted({name for name, _ in seen}.difference(LEFT_OUT))]


def module_name(file: PurePath) -> str:
    return ".".join([*file.parts[:-1], file.name.split(".")[0]]).removesuffix(".__init__")


def hidden_parts(package: Distribution, packages: Path) -> tuple[list[str], list[tuple[str, str]]]:
    """Its modules and data files: all of them, unless PyInstaller has a hook that knows better."""
    files = [file for file in package.files or () if _NOT_RUN.isdisjoint(file.parts)]
    metadata = [file for file in files if file.parts[0].endswith(".dist-info")]
    data = [file for file in metadata if file.name in ("METADATA", "entry_points.txt")]
    code = [file for file in files if file.suffix in (".py", ".pyd") and file.stem != "__main__"]
    hooks = ("PyInstaller/hooks", "_pyinstaller_hooks_contrib/stdhooks")
    tops = {module_name(file).split(".")[0] for file in code}
    if package.entry_points.select(group="pyinstaller40") or any(
        (packages / folder / f"hook-{top}.py").is_file() for folder in hooks for top in tops
    ):
        code = []
        # PyInstaller would keep one of two packages' equal DLLs, where only one of them looks.
        data += [file for file in files if file.parts[0].endswith(".libs")]
    else:
        data += [file for file in files if file not in metadata and file.suffix not in _NOT_DATA]
    return [*map(module_name, code)], [(str(packages / file), _folder(file)) for file in data]


def _folder(file: PurePath) -> str:
    """A wheel may reach its own folder by way of Python's."""
    parts = file.parent.parts
    return str(PurePath(*(parts[2:] if parts[:2] == ("Lib", "site-packages") else parts)))
