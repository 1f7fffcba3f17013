"""`raceboard check CAR.toml --house RULES`: whether a design is legal."""

import argparse
import json
from pathlib import Path

from board.base.language import Translator
from board.base.message import printable
from board.race.content.designs import load_design
from board.race.content.house_rules import find_house
from board.workflow.designs import judge_design


def check_car(args: argparse.Namespace, tr: Translator) -> int:
    verdict = judge_design(load_design(Path(args.track)), find_house(args.house or "league"))
    if args.json:
        problems = [tr(problem) for problem in verdict.problems]
        report = {"ok": not problems, "price": verdict.price, "problems": problems}
        print(json.dumps(report, ensure_ascii=False))
    else:
        print(*map(printable, verdict.reply(tr).splitlines()), sep="\n")
    return 1 if verdict.problems else 0
