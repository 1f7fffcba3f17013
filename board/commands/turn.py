"""`raceboard turn`: plays a stored race on, with no window."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.language import Translator
from board.base.message import RefusedError, printable

if TYPE_CHECKING:
    from board.race.race import Race


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    add = parser.add_argument
    add("race", type=Path, metavar="RACE", help=tr("a race file"))
    add("--reopen", type=int, metavar="N", help=tr("make this published turn the draft again"))
    add("--reason", default="", metavar="TEXT", help=tr("with --reopen: the reason, for the post"))
    add("--posts", type=Path, metavar="FILE", help=tr("read a thread, and enter trusted orders"))
    for flag, about in {
        "--accept": tr("also enter the orders that want a check, as proposed"),
        "--publish": tr("resolve and publish the open turn"),
        "--play-out": tr("publish turns on autopilot until the race is over"),
        "--json": tr("print the open turn as JSON"),
    }.items():
        add(flag, action="store_true", help=about)


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.race.race import Race

    changes = args.reopen is not None or args.posts or args.accept or args.publish or args.play_out
    # A mere look takes no lock, so it works while a window has the race.
    with Race.open(args.race, read_only=not changes) as race:
        try:
            _act(args, race, tr)
        finally:
            # After a refusal too: it shows what was done, and what holds the turn up.
            lines = [json.dumps(_as_json(race))] if args.json else _as_lines(race, tr)
            print(*map(printable, lines), sep="\n")
            race.check_file()
            if race.conflict:
                print(printable(tr(race.conflict)), file=sys.stderr)
        if race.trouble and not race.saved:
            raise RefusedError(race.trouble)
    return 0


def _act(args: argparse.Namespace, race: "Race", tr: Translator) -> None:
    from board.workflow.corrections import reopen_turn
    from board.workflow.turn import play_out, publish_turn

    if args.reopen is not None:
        reopen_turn(race, args.reopen, args.reason)
    if args.posts or args.accept:
        _take_posts(race, args.posts, args.accept, tr)
    for asked, publish in ((args.publish, publish_turn), (args.play_out, play_out)):
        for left_out in publish(race) if asked else ():
            print(printable(tr(left_out)), file=sys.stderr)


def _take_posts(race: "Race", thread: Path | None, accept: bool, tr: Translator) -> None:
    from board.workflow.inbox import Inbox

    inbox = Inbox(race)
    if inbox.trouble:
        raise RefusedError(inbox.trouble)
    if thread:
        inbox.paste_file(thread)
        inbox.accept_trusted()
        if strangers := dict.fromkeys(e.post.author for e in inbox.waiting if not e.post.driver):
            names = ", ".join(name or tr("No author") for name in strangers)
            print(printable(tr("Not in the race: {names}", names=names)), file=sys.stderr)
    if accept:
        inbox.accept_all()


def _as_json(race: "Race") -> dict[str, object]:
    from board.race.scenario.order_keys import order_keys
    from board.workflow.turn import drivers_to_check

    return {
        "turn": race.published + 1,
        "orders": {name: order_keys(order) for name, order in race.orders.items()},
        "to_check": drivers_to_check(race),
        "waiting": race.waiting,
        "over": race.over,
    }


def _as_lines(race: "Race", tr: Translator) -> Iterator[str]:
    from board.orders.order_words import describe_order
    from board.workflow.turn import drivers_to_check

    if race.over:
        yield tr("The race is over after turn {turn}.", turn=race.published)
        return
    yield tr("Turn {turn} is open.", turn=race.published + 1)
    for name, order in race.orders.items():
        yield f"{name}: {tr(describe_order(order))}"
    if drivers := drivers_to_check(race):
        yield tr("Posts wait for a check: {names}.", names=", ".join(drivers))
    if race.waiting:
        yield tr("No order yet: {names}.", names=", ".join(race.waiting))
