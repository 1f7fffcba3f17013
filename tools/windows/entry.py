"""Where both of the frozen programs begin."""

import sys

from board.cli import main

sys.exit(main())
