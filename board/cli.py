"""The command line. Each command's module is imported only when it is asked for."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from board.base.files import cause_of
from board.base.language import Translator, system_language, translator
from board.base.libraries import INSTALL_LIBRARIES, lacks_a_library
from board.base.memory import OUT_OF_MEMORY, is_out_of_memory
from board.base.message import Message, RefusedError, msg

COMMANDS = {
    "run": msg("play a scenario and print the GM's log"),
    "read": msg("read players' posts and print the orders that they ask for"),
    "turn": msg("play a stored race on, with no window"),
    "season": msg("run a season: its races, table and garage"),
    "check": msg("validate a track or a car"),
    "export": msg("write what the players may see of a race"),
    "live": msg("serve the stream to OBS, with no window"),
    "new-track": msg("make a folder with a starter track for Tiled"),
    "pack": msg("pack a track with its art into one file to send"),
    "pave": msg("paint the lanes of the roads drawn on a map"),
    "simulate": msg("run autopilot races on a track and report on it"),
    "verify": msg("recompute the dice of a disclosure file"),
}
_OBJECTS_TO_A_COLLECTION = 100_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns 0 on success and 1 for refused input; wrong usage exits with 2."""
    is_unseen = sys.stderr is None
    _prepare_process()
    words = list(sys.argv[1:] if arguments is None else arguments)
    tr = translator(system_language())
    try:
        status = _run(words, tr)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        _drop_output()
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if (cause := _cause(error)) is None:
            raise
    else:
        return status
    # By now the memory that the command held is free again.
    print(tr(cause), file=sys.stderr)
    if is_unseen and not (words and words[0] in COMMANDS):
        import pygame

        pygame.display.message_box("Raceboard", tr(cause), "error")
    return 1


def _prepare_process() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them slows the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # So do NumPy's idle threads.
    # Looking for garbage would take a sixth of a short command, at its start and at its exit.
    gc.set_threshold(_OBJECTS_TO_A_COLLECTION)
    atexit.register(gc.freeze)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            # A program with no console has neither.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8"))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            # A pipe on Windows would otherwise get a code page that lacks most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if getattr(sys, "frozen", False):
        import multiprocessing

        # The frozen program is also what its worker processes run. For them this never returns.
        multiprocessing.freeze_support()


def _cause(error: Exception) -> Message | None:
    """The line that a user is shown in place of a traceback."""
    if is_out_of_memory(error):
        return OUT_OF_MEMORY
    if lacks_a_library(error):
        return INSTALL_LIBRARIES
    if isinstance(error, RefusedError):
        return error.message
    if not isinstance(error, OSError):
        return None
    if not error.filename:
        # It is the output that could not be written.
        _drop_output()
    return msg("{file}: {cause}", file=error.filename or "raceboard", cause=cause_of(error))


def _run(words: list[str], tr: Translator) -> int:
    if words and words[0] in COMMANDS:
        name, *words = words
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
    status: int = command.run(parser.parse_args(words), tr)
    return status


def _drop_output() -> None:
    """Sends further output nowhere, so that the flush at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
