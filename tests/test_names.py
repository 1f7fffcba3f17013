"""A name means one thing throughout the source."""

import re
from collections import defaultdict
from pathlib import Path

SOURCE = Path(__file__).parents[1] / "board"


def test_no_public_class_name_is_defined_twice():
    files = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for name in re.findall(r"^class ([A-Z]\w*)", path.read_text(encoding="utf-8"), re.M):
            files[name].append(path.relative_to(SOURCE).as_posix())
    assert files["Race"] == ["race/race.py"]
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
