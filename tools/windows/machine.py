"""Where Windows programs run: on Windows itself, or under Wine on a private display."""

import filecmp
import os
import shutil
import subprocess
import sys
import threading
import tomllib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import distributions
from pathlib import Path

from packaging.utils import canonicalize_name

from tests.window.desktop import TOOLS, Desktop

PROJECT = Path(__file__).resolve().parents[2]
PYPROJECT = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))
PYTHON_RELEASE = "3.12.14"
PYTHON = PYTHON_RELEASE.rpartition(".")[0]
PINS = Path(__file__).with_name("versions.txt")
_TARGET = [
    *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
    *("--only-binary", ":all:", "--quiet"),
]

# Rust's standard library needs this of Windows 10, and Wine 8 lacks it. It is never shipped.
_RANDOM_DLL = """
printf 'LIBRARY bcryptprimitives.dll\\nEXPORTS\\nProcessPrng = advapi32.SystemFunction036\\n' >b.def
printf '.text\\n.globl DllMain\\nDllMain: mov $1,%%eax\\nret\\n' | as -o b.o
objcopy -O pe-x86-64 b.o b.obj
ld -m i386pep --shared -e DllMain b.obj b.def -o drive_c/windows/system32/bcryptprimitives.dll
"""


def need(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"Install these first (docs/windows.md): {', '.join(missing)}")


def pin_versions() -> None:
    """Writes down the newest versions that pyproject.toml allows, with no address or hash."""
    need("uv")
    groups = ["--group", "windows", "--group", "dev"]
    command = ["uv", "pip", "compile", "pyproject.toml", *groups, *_TARGET, "--upgrade"]
    bare = ["--no-header", "--no-annotate", "--output-file", PINS]
    subprocess.run([*command, *bare], cwd=PROJECT, check=True)


class Windows:
    """`work` keeps a Windows Python with the project's dependencies from run to run."""

    def __init__(self, work: Path) -> None:
        self.work, self.home = work, work / "python"
        self.python = self.home / "Scripts" / "python.exe"
        self.packages = self.home / "Lib" / "site-packages"
        self.launcher: list[str] = []
        self.environment = dict(os.environ)
        # Or the unfrozen program would be slower than a user finds it.
        self.environment.pop("PYTHONDONTWRITEBYTECODE", None)

    def path(self, path: Path) -> str:
        return str(path)

    def start(self) -> None:
        """Windows itself is running already."""

    def make_python(self) -> None:
        subprocess.run(["uv", "venv", "--clear", "--python", PYTHON_RELEASE, self.home], check=True)

    def install(self, requirements: list[str], into: Path) -> None:
        """Leaves those packages there and no others, so that none is shipped by mistake."""
        pins = PINS.read_text(encoding="utf-8").split()
        stamp, wanted = into / "requirements.txt", "\n".join([*requirements, *pins])
        if stamp.is_file() and stamp.read_text(encoding="utf-8") == wanted:
            return
        shutil.rmtree(into, ignore_errors=True)
        command = ["uv", "pip", "install", *_TARGET, "--constraints", PINS, "--target", into]
        subprocess.run([*command, *requirements], check=True)
        installed = distributions(path=[str(into)])
        if loose := {f"{canonicalize_name(d.name)}=={d.version}" for d in installed} - {*pins}:
            sys.exit(f"Run `python -m tools.windows pin` first, for {', '.join(sorted(loose))}.")
        stamp.write_text(wanted, encoding="utf-8")

    def run_python(self, *words: str, minutes: float = 90, **variables: str) -> int:
        """In the project's folder. Under Wine a program starts only if its output is a pipe."""
        environment = {**self.environment, "PYTHONIOENCODING": "utf-8", **variables}
        limit = ["timeout", f"{minutes}m"] if self.launcher else []
        process = subprocess.Popen(
            [*limit, *self.launcher, self.python, "-u", *words],
            cwd=PROJECT,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        process.stdin.close()
        # A program that it leaves running may keep the pipe open for ever.
        relay = threading.Thread(target=_relay, args=[process.stdout.fileno()], daemon=True)
        relay.start()
        process.wait()
        relay.join(2)
        return process.returncode


def _relay(pipe: int) -> None:
    while output := os.read(pipe, 4096):
        os.write(sys.stdout.fileno(), output)


class Wine(Windows):
    def __init__(self, work: Path, display: str) -> None:
        super().__init__(work)
        self.python, self.launcher = self.home / "python.exe", ["wine"]
        self.prefix = work / "prefix"
        for name in ("VIRTUAL_ENV", "PYTHONPATH", "LANGUAGE", "SDL_VIDEODRIVER"):
            self.environment.pop(name, None)
        self.environment.update(
            DISPLAY=display,
            LC_ALL="C.UTF-8",
            WINEPREFIX=str(self.prefix),
            WINEDEBUG="-all",
            # With winedbg a crash would hang.
            WINEDLLOVERRIDES="mscoree,mshtml,winealsa.drv=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b",
            WINEPATH=f"{self.path(self.home)};{self.path(self.home / 'Library' / 'bin')}",
        )

    def path(self, path: Path) -> str:
        return "Z:" + str(path).replace("/", "\\")

    def make_python(self) -> None:
        need("micromamba")
        shutil.rmtree(self.home, ignore_errors=True)
        where = ["--root-prefix", self.work / "conda", "--prefix", self.home]
        what = ["--platform", "win-64", "--channel", "conda-forge", f"python={PYTHON_RELEASE}"]
        subprocess.run(["micromamba", "create", "--quiet", "--yes", *where, *what], check=True)
        # It would clash with Lib, and holds only pip.
        shutil.rmtree(self.home / "lib", ignore_errors=True)
        # Wine 8 aborts in it, and Python does without.
        (self.home / "DLLs" / "_wmi.pyd").unlink()

    def start(self) -> None:
        self.prefix.mkdir(exist_ok=True)
        self._quietly("wineserver", "--persistent")
        # Wine's own services begin here, and would else hold the next program's pipe open.
        self._quietly("wineboot")
        if not (self.prefix / "drive_c/windows/system32/bcryptprimitives.dll").is_file():
            self._quietly("wine", "winecfg", "-v", "win10")
            self._quietly("sh", "-ec", _RANDOM_DLL)
        # numpy needs functions of Windows' C runtime that Wine 8's own lacks.
        runtime = self.prefix / "drive_c/windows/system32/ucrtbase.dll"
        if not filecmp.cmp(self.home / runtime.name, runtime):
            Path(shutil.copy2(self.home / runtime.name, self.prefix)).replace(runtime)

    def stop(self) -> None:
        """Ends the programs of this prefix alone."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.environment, check=False)

    def _quietly(self, *command: str) -> None:
        with (self.work / "wine.log").open("ab") as log:
            output = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            subprocess.run(
                command, cwd=self.prefix, env=self.environment, timeout=600, check=True, **output
            )


@contextmanager
def windows(work: Path) -> Iterator[Windows]:
    need("uv")
    with ExitStack() as stack:
        if sys.platform == "win32":
            machine = Windows(work)
        else:
            need("wine", "as", "ld", "objcopy", *TOOLS)
            stack.callback((desktop := Desktop()).close)
            machine = Wine(work, desktop.display)
            stack.callback(machine.stop)
        if not machine.python.is_file():
            machine.make_python()
        machine.start()
        groups = PYPROJECT["dependency-groups"]
        machine.install(PYPROJECT["project"]["dependencies"] + groups["windows"], machine.packages)
        yield machine
