"""Text that is written in one place and put into a language in another."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Message:
    """An English template and its values. A value may be another message."""

    text: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str | None = None
    count: int = 1
    context: str | None = None
    russian: str = ""
    """A user's own Russian for the whole of it."""

    def fill(self, template: str, say: Callable[["Message"], str]) -> str:
        # Values are substituted once and never parsed, so a name such as "{0}" stays text.
        values = {k: say(v) if isinstance(v, Message) else v for k, v in self.values.items()}
        return template.format(**values)

    def __str__(self) -> str:
        return self.fill(self.plural if self.plural and self.count != 1 else self.text, str)


def msg(text: str, /, **values: object) -> Message:
    return Message(text, values)


def nmsg(one: str, many: str, count: int, /, **values: object) -> Message:
    """A message that agrees with `count`, which the templates may show as `{n}`."""
    return Message(one, {"n": count, **values}, many, count)


def pmsg(context: str, text: str, /, **values: object) -> Message:
    """A message whose English is ambiguous without its context."""
    return Message(text, values, context=context)


def joined(separator: str, parts: Iterable[object]) -> Message:
    """Messages and plain values in a row. The separator may hold no braces."""
    values = {f"part{index}": part for index, part in enumerate(parts)}
    return Message(separator.join(f"{{{key}}}" for key in values), values)


def printable(text: str) -> str:
    """A user's text on one line, and without the control characters that a terminal obeys."""
    return "".join(c if c.isprintable() else " " for c in text)


class RefusedError(ValueError):
    """Input that cannot be accepted. The message names the cause, and is all a user sees."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message
