"""Fails if a function of the program has a cyclomatic complexity of 20 or more.

Radon counts `and`, `or` and comprehensions, which ruff's own check does not.
"""

import sys
from pathlib import Path

from radon.complexity import add_inner_blocks, cc_visit
from radon.visitors import Function

LIMIT = 20

found = [
    f"{path}:{block.lineno}: {block.fullname} has a complexity of {block.complexity}"
    for path in sorted(Path("board").rglob("*.py"))
    for block in add_inner_blocks(cc_visit(path.read_text(encoding="utf-8")))
    if isinstance(block, Function) and block.complexity >= LIMIT
]
sys.exit("\n".join([*found, f"Split each into functions under {LIMIT}."]) if found else 0)
