"""A small program that serves the board's last copy on X11, after the board has ended.

It ends when something else is copied, or with the display. copykitten's own detached copy would be
a fork with all the board's memory, and would outlast the display.
"""

import pickle
import sys
import time

from Xlib.display import Display


def main() -> None:
    copy, content = pickle.load(sys.stdin.buffer)
    copy(*content)
    display = Display()
    clipboard = display.intern_atom("CLIPBOARD")
    owner = display.get_selection_owner(clipboard)
    print("The copy is taken over.", flush=True)
    while display.get_selection_owner(clipboard) == owner:
        time.sleep(2)


if __name__ == "__main__":
    main()
