"""`python -m tools.windows`: see docs/windows.md."""

import argparse
import os
import signal
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

from tools.windows.build import INSTALLER, PORTABLE, PROBE, build
from tools.windows.machine import PROJECT, PYPROJECT, Windows, Wine, pin_versions, windows


def pytest(machine: Windows, *words: str, **variables: str) -> int:
    machine.install(PYPROJECT["dependency-groups"]["dev"], tools := machine.work / "test-tools")
    if isinstance(machine, Wine):
        # Wine 8 aborts in this function, and shutil does without.
        (tools / "sitecustomize.py").write_text("import _winapi\ndel _winapi.CopyFile2\n")
    # Under Wine, a program cannot start with the files that pytest would give it for output.
    options = ["--capture=sys", "-p", "no:cacheprovider"]
    options += ["-n0"]  # There is one mouse, and the trial's steps go in order.
    options += ["-o", "faulthandler_timeout=900", "-o", "faulthandler_exit_on_timeout=true"]
    path = ";".join(map(machine.path, (tools, PROJECT)))
    command = "-m", "pytest", *options, *words
    return machine.run_python(*command, PYTHONPATH=path, **variables)


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m tools.windows",
        description="Makes the Windows installer and portable zip, and tries them.",
        epilog="Other words go to pytest.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "only",
        nargs="?",
        choices=("build", "trial", "test", "pin"),
        help="only build, only try the last build, run the test suite as on Windows, "
        "or pin the newest libraries",
    )
    parser.add_argument("--quick", action="store_true", help="compress the installer lightly")
    parser.add_argument(
        "--work",
        type=Path,
        default=platformdirs.user_cache_path("raceboard-build", appauthor=False),
        help="the folder that is kept between runs, with the results in its dist (%(default)s)",
    )
    args, words = parser.parse_known_args()
    if args.only == "pin":
        pin_versions()
        return 0
    # So that Wine and its display are ended too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    work = args.work.resolve()
    work.mkdir(parents=True, exist_ok=True)
    with FileLock(work / "lock"), windows(work) as machine:
        if args.only == "test":
            return pytest(machine, *words)
        if args.only != "trial":
            build(machine, args.quick)
        if args.only == "build":
            return 0
        return pytest(
            machine,
            os.path.relpath(Path(__file__).with_name("trial"), PROJECT),
            *("-v", "-rA", "--tb=short", "--show-capture=stdout", *words),
            TRIAL_INSTALLER=machine.path(work / INSTALLER),
            TRIAL_PORTABLE=machine.path(work / PORTABLE),
            TRIAL_PROBE=machine.path(work / PROBE),
            TRIAL_PICTURES=machine.path(work / "pictures"),
        )


sys.exit(main())
