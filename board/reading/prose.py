"""Reads the order in a post's own words: from clauses to wishes, and from wishes to keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from board.base.message import Message, msg
from board.reading.fire import has_open_shot, in_secret
from board.reading.grammar.clauses import Clause, Weight
from board.reading.grammar.markup import Zone
from board.reading.grammar.words import Word
from board.reading.result import Part, Writer
from board.reading.wishes.choice import changes, choose, order_keys
from board.reading.wishes.companions import used_words
from board.reading.wishes.condition import read_condition
from board.reading.wishes.extras import denials, switch_wishes
from board.reading.wishes.rivals import rival_wishes
from board.reading.wishes.speed import speed_wishes
from board.reading.wishes.steering import steering_wishes
from board.reading.wishes.wish import Wish
from board.rules.model.orders import ANYONE


@dataclass
class Prose:
    """The order that some clauses give."""

    keys: dict[str, Any] = field(default_factory=dict)
    changes: dict[str, Any] = field(default_factory=dict)
    drives: frozenset[Part] = frozenset()
    used: dict[Word, Part] = field(default_factory=dict)
    questions: list[Message] = field(default_factory=list)
    unjudged: bool = False


def read_prose(clauses: Sequence[Clause], writer: Writer) -> Prose:
    """Finds the wishes, chooses among them, and adds the "if"."""
    prose = Prose()
    wishes = _wishes(clauses, writer)
    if not wishes and (wishes := _quoted_wishes(clauses, writer)):
        prose.questions.append(msg("The order looks like a quotation. Is it the writer's own?"))
    main = [wish for wish in wishes if wish.clause.branch == "main"]
    then = [wish for wish in wishes if wish.clause.branch == "then"]
    condition = _add_condition(prose, then, clauses, writer)
    if prose.unjudged and writer.if_holds:
        prose = Prose()
        for wish in then:
            wish.clause.revision = clauses[-1].revision + 1
        main += then
    chosen = choose(main)
    _use(prose, chosen, clauses)
    prose.keys, prose.changes = order_keys(chosen) | condition, changes(chosen)
    prose.drives = frozenset(wish.part for wish in chosen if _drives(wish))
    _add_secrecy(prose, clauses)
    return prose


def _wishes(clauses: Sequence[Clause], writer: Writer) -> list[Wish]:
    found: list[Wish] = []
    for clause in clauses:
        if clause.weight > Weight.ASIDE and clause.branch != "if":
            # Lanes and guns take their numbers first, so that those are not read as speeds.
            found += steering_wishes(clause, writer)
            found += list(rival_wishes(clause, writer, clauses, found))
            found += switch_wishes(clause, writer)
            found += speed_wishes(clause, writer)
            found += denials(clause, writer)
    return found


def _quoted_wishes(clauses: Sequence[Clause], writer: Writer) -> list[Wish]:
    """Reads the wishes in quoted lines.

    A robot's player may write the whole order as a read-out, with `>` before each line.
    """
    quoted = [clause for clause in clauses if Zone.QUOTED in clause.zone]
    for clause in quoted:
        clause.weight = Weight.STORY
    return _wishes(quoted, writer)


def _drives(wish: Wish) -> bool:
    """Whether a wish is a driving order. A story's «не тормозила» is not."""
    stated = wish.clause.weight >= Weight.STATED
    return wish.part != "fire" and (bool(wish.keys) or stated)


def _use(
    prose: Prose, chosen: Sequence[Wish], clauses: Sequence[Clause], part: Part | None = None
) -> None:
    """Notes the words of the chosen wishes as used, and their doubts as questions."""
    for wish in chosen:
        if wish.keys or wish.clause.weight >= Weight.STATED or wish.clause.is_bare:
            sentence = [clause for clause in clauses if clause.sentence == wish.clause.sentence]
            prose.used = dict.fromkeys(used_words(wish, sentence), part or wish.part) | prose.used
        if wish.doubt and not any(o.keys == wish.keys and not o.doubt for o in chosen):
            prose.questions.append(wish.doubt)


def _add_condition(
    prose: Prose, then: Sequence[Wish], clauses: Sequence[Clause], writer: Writer
) -> dict[str, Any]:
    """Returns the key of the post's first "if" that has an order to go with it."""
    for asked in (clause for clause in clauses if clause.branch == "if"):
        branch = [c for c in clauses if c.sentence == asked.sentence and c.branch == "then"]
        found = read_condition(asked, writer, clauses)
        wishes = [wish for wish in then if wish.clause in branch]
        chosen = choose(wishes + _returned_fire(found[0], branch, wishes) if found else wishes)
        if not any(wish.clause.weight >= Weight.STATED for wish in chosen):
            continue
        _use(prose, chosen, clauses, "if")
        if found is None:
            prose.unjudged = True
            prose.questions.append(msg("The board cannot judge this “if”. Does it hold?"))
            return {}
        prose.used |= dict.fromkeys(filter(None, found[1]), "if")
        if not _is_plain_condition(asked, branch, clauses):
            prose.questions.append(msg("How much of the order depends on the “if”?"))
        return {"if": found[0] | {"then": changes(chosen), "amend": True}}
    return {}


def _is_plain_condition(asked: Clause, branch: Sequence[Clause], clauses: Sequence[Clause]) -> bool:
    """Whether it is clear what hangs on an "if": it opens the post's last sentence of orders."""
    later = [clause for clause in clauses if clause.sentence > asked.sentence]
    joined = any(clause.words[0].means("and", "joint", "also") for clause in later[:1])
    own = [clause for clause in clauses if clause.sentence == asked.sentence]
    return not joined and (branch[0].words[0].start > asked.words[0].start or len(own) == 2)


def _returned_fire(
    condition: dict[str, Any], branch: Sequence[Clause], wishes: Sequence[Wish]
) -> list[Wish]:
    """Reads an order to fire back.

    «Если по мне стреляют, стреляю в ответ» fires at the car that meets the condition.
    """
    if condition["when"] in ("lane_taken", "lose_control") or any(w.part == "fire" for w in wishes):
        return []
    car = condition.get("car", ANYONE)
    for clause in branch:
        if word := clause.find("fire", "in_return"):
            keys: dict[str, Any] = {"fire": [car]}
            keys |= {"secret": True} if Zone.PRIVATE in clause.zone else {}
            words = [w for w in clause.free if w.means("in_return", "he", "she")]
            if word.means("fire") or condition["when"] == "shot_at":
                return [Wish("fire", keys, clause, [word, *words], car)]
    return []


def _add_secrecy(prose: Prose, clauses: Sequence[Clause]) -> None:
    """Marks the fire that is secret.

    «Тайно» makes all the fire secret, unless the post also says «открыто» of some.
    """
    words = [word for clause in clauses if clause.weight for word in clause.free]
    secretly = [word for word in words if word.means("secretly")]
    openly = [word for word in words if word.means("openly")]
    if secretly and not openly:
        prose.keys, prose.changes = in_secret(prose.keys), in_secret(prose.changes)
    # Each word is explained only by a shot that agrees with it.
    if "secret" in prose.keys or "secret" in prose.keys.get("if", {}).get("then", ()):
        prose.used |= dict.fromkeys(secretly, "fire")
    if has_open_shot(prose.keys):
        prose.used |= dict.fromkeys(openly, "fire")
