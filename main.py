"""Runs Raceboard from a checkout."""

import sys

from board.cli import main

if __name__ == "__main__":
    sys.exit(main())
