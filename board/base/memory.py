"""Running out of memory, which each library reports in its own way."""

import errno

from board.base.message import msg

OUT_OF_MEMORY = msg("There is not enough memory. Close other programs, and try again.")

# The words of SDL, of the loader of libraries on Linux and on Windows, and of threads.
_WORDS = ("out of memory", "failed to map segment", "paging file", "can't start new thread")
# An export's or the live page's process reports its error as text.
_WORDS_OF_A_WORKER = ("memoryerror", "cannot allocate memory")


def is_out_of_memory(error: BaseException) -> bool:
    if isinstance(error, MemoryError) or getattr(error, "errno", None) == errno.ENOMEM:
        return True
    is_a_librarys = isinstance(error, RuntimeError | ImportError | OSError)
    if is_a_librarys and any(words in str(error).lower() for words in _WORDS + _WORDS_OF_A_WORKER):
        return True
    return error.__cause__ is not None and is_out_of_memory(error.__cause__)
