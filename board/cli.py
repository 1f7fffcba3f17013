"""The command line. Each command's module is imported only when it is asked for."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from board.base.decoding import tell_notices_to
from board.base.files import cause_of
from board.base.language import system_language, translator
from board.base.message import RefusedError, msg

COMMANDS = {
    "run": msg("play a scenario and print the GM's log"),
    "check": msg("validate a track"),
    "export": msg("write what the players may see of a race"),
    "new-track": msg("make a folder with a starter track for Tiled"),
    "pave": msg("paint the lanes of the roads drawn on a map"),
    "simulate": msg("run autopilot races on a track and report on it"),
    "verify": msg("recompute the dice of a disclosure file"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 on success and 1 for refused input; wrong usage exits with 2."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them slows the start.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise get a code page that lacks most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    tr = translator(system_language())
    tell_notices_to(lambda notice: print(tr(notice), file=sys.stderr))
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(f"raceboard {name}", description=tr(COMMANDS[name]))
    else:
        name = "window"
        parser = argparse.ArgumentParser(
            "raceboard",
            description=tr("Opens the board: the start screen, or a race, scenario or track."),
            epilog="\n".join(f"raceboard {n:<10} {tr(does)}" for n, does in COMMANDS.items()),
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    command = import_module(f"board.commands.{name.replace('-', '_')}")
    command.configure(parser, tr)
    try:
        status: int = command.run(parser.parse_args(words), tr)
        sys.stdout.flush()
    except RefusedError as error:
        print(tr(error.message), file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        _drop_output()
        return 0
    except OSError as error:
        # With no file's name, it is the output that could not be written.
        file = error.filename or "raceboard"
        print(tr("{file}: {cause}", file=file, cause=cause_of(error)), file=sys.stderr)
        if not error.filename:
            _drop_output()
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _drop_output() -> None:
    """So that the flush at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
