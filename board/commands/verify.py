"""`raceboard verify`: checks the dice of a disclosure file."""

import argparse
import sys
from pathlib import Path

from board.base.language import Translator
from board.base.message import RefusedError, msg, nmsg


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=tr("the GM's disclosure file"))
    parser.add_argument("--hash", metavar="H", help=tr("the hash from the race's first post"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.race.audit.verification import faults, read_disclosure, rulings

    disclosed = read_disclosure(args.file)
    if found := list(faults(disclosed, args.hash)):
        for fault in found:
            print(tr(fault), file=sys.stderr)
        raise RefusedError(msg("{file}: the dice do not hold.", file=args.file))
    ruled = [f"  {tr(line)}" for line in rulings(disclosed)]
    print(tr("The GM's rulings:") if ruled else tr("The GM overruled nothing."), *ruled, sep="\n")
    dice = nmsg("{n} die", "{n} dice", disclosed.dice)
    turns = len(disclosed.turns)
    print(tr("The dice hold. Recomputed: {dice}, up to turn {turn}.", dice=dice, turn=turns))
    if args.hash is None:
        print(tr("Compare this hash with the one in the first post: {hash}", hash=disclosed.hash))
    else:
        print(tr("The secret gives the hash that was posted."))
    if not disclosed.over:
        print(tr("The race was not over when this file was made."))
    return 0
