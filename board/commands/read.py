"""`raceboard read`: the orders that players' posts ask for. It changes nothing."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from board.base.language import Translator
from board.base.message import RefusedError, msg, printable

if TYPE_CHECKING:
    from board.workflow.inbox import Entry


def configure(parser: argparse.ArgumentParser, tr: Translator) -> None:
    add = parser.add_argument
    add("race", type=Path, metavar="RACE", help=tr("a race or a scenario"))
    about = tr("a copied thread or a chat log, as text or .html")
    add("text", type=Path, metavar="TEXT", help=about)
    add("--as", dest="driver", metavar="DRIVER", help=tr("the file is one post, by this driver"))
    add("--json", action="store_true", help=tr("print the orders as JSON"))


def run(args: argparse.Namespace, tr: Translator) -> int:
    from board.race.content.toml_file import refusal
    from board.race.file.database import is_race_file
    from board.race.race import Race
    from board.race.scenario.play import play_scenario
    from board.race.scenario.turn import driver
    from board.workflow.inbox import Inbox

    stored = is_race_file(args.race)
    with Race.open(args.race, read_only=True) if stored else play_scenario(args.race) as race:
        inbox = Inbox(race)
        if inbox.trouble:
            raise RefusedError(inbox.trouble)
        author = None if args.driver is None else driver(race.state, args.driver)
        pasted = inbox.paste_file(args.text, author)
    if any(not entry.post.author for entry in pasted):
        raise refusal(args.text, msg("it names no driver as an author; give one with --as"))
    entries = [entry for entry in pasted if entry.post.driver]
    strangers = list(dict.fromkeys(e.post.author for e in pasted if not e.post.driver))
    if args.json:
        posts = [_as_json(entry, tr) for entry in entries]
        print(json.dumps({"posts": posts, "strangers": strangers, "past": len(inbox.past)}))
        return 0
    lines = [line for entry in entries for line in _as_lines(entry, tr)]
    if strangers:
        lines.append(tr("Not in the race: {names}", names=", ".join(strangers)))
    if inbox.past:
        lines.append(tr("Posts of other turns, left out: {n}", n=len(inbox.past)))
    print("\n".join(map(printable, lines)))
    return 0


def _as_json(entry: "Entry", tr: Translator) -> dict[str, object]:
    post, proposal = entry.post, entry.proposal
    return {
        "driver": post.driver,
        "order": proposal.keys,
        "questions": [tr(question) for question in proposal.questions],
        "trust": proposal.trust,
        "unread": _unread(entry),
        "role": proposal.role,
        "private": post.guarded,
        "edited": post.edited,
        "words": [
            {"part": mark.part, "text": post.text[mark.start : mark.end]} for mark in proposal.marks
        ],
    }


def _as_lines(entry: "Entry", tr: Translator) -> Iterator[str]:
    from board.reading.summary import summary

    proposal = entry.proposal
    yield f"{entry.post.driver}: " + "; ".join(tr(words) for _, words in summary(proposal))
    if entry.post.edited:
        yield "  ! " + tr("The post was edited, which the rulebook forbids.")
    if proposal.held_speech:
        yield "  ! " + tr("Held back from the radio: “{line}”", line=proposal.held_speech)
    doubts = filter(None, (*proposal.questions, proposal.reason))
    yield from (f"  ? {tr(doubt)}" for doubt in doubts)
    if proposal.trust == "check" and (unread := _unread(entry)):
        yield "  ? " + tr("Left over: {words}", words=" | ".join(unread))


def _unread(entry: "Entry") -> list[str]:
    return [entry.post.text[piece.start : piece.end] for piece in entry.proposal.unread]
