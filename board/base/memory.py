"""Running out of memory, which each library reports in its own way."""

import errno

from board.base.message import msg

OUT_OF_MEMORY = msg("There is not enough memory. Close other programs, and try again.")

# The words of SDL, of the loader of libraries on Linux and on Windows, and of threads.
_WORDS = ("out of memory", "failed to map segment", "paging file", "can't start new thread")


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return True
    is_a_librarys = isinstance(error, RuntimeError | ImportError | OSError)
    if is_a_librarys and any(words in str(error).lower() for words in _WORDS):
        return True
    return error.__cause__ is not None and is_out_of_memory(error.__cause__)
