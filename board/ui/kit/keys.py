"""Names for key presses, such as "ctrl+shift+z", that are the same on every layout and system."""

import sys
from string import ascii_lowercase

import pygame

_BY_PLACE = {pygame.KSCAN_A + n: ord(letter) for n, letter in enumerate(ascii_lowercase)} | {
    pygame.KSCAN_LEFTBRACKET: pygame.K_LEFTBRACKET,
    pygame.KSCAN_RIGHTBRACKET: pygame.K_RIGHTBRACKET,
    pygame.KSCAN_SEMICOLON: pygame.K_SEMICOLON,
    pygame.KSCAN_APOSTROPHE: pygame.K_QUOTE,
    pygame.KSCAN_GRAVE: pygame.K_BACKQUOTE,
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}
_SAME_AS = {"return": "enter", "=": "+", "page up": "pageup", "page down": "pagedown"}
_SHOWN = {"escape": "Esc", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn"}


def latin_key(event: pygame.Event) -> int:
    """The key code, or for a letter of another alphabet the Latin key in its place."""
    key: int = event.key
    return _BY_PLACE.get(getattr(event, "scancode", 0), key) if key > 127 or not key else key


def command_held(mod: int) -> bool:
    """Says whether Ctrl is held, or Cmd on macOS.

    AltGr, which Windows reports as Ctrl+Alt, types letters instead.
    """
    command = pygame.KMOD_CTRL | (pygame.KMOD_GUI if sys.platform == "darwin" else 0)
    return bool(mod & command) and not mod & (pygame.KMOD_ALT | pygame.KMOD_MODE)


def key_name(event: pygame.Event) -> str:
    """Names a key press. Plus and minus go by what is typed, as their keys vary by layout."""
    typed = getattr(event, "unicode", "")
    name = typed if typed in ("+", "-") else pygame.key.name(latin_key(event))
    if len(name) == 3 and name[0] == "[":  # The keypad's keys are named "[1]".
        name = name[1]
    name = _SAME_AS.get(name, name)
    held = {
        "ctrl+": command_held(event.mod),
        "alt+": event.mod & pygame.KMOD_ALT,
        "shift+": event.mod & pygame.KMOD_SHIFT and name != "+",
    }
    return "".join(prefix for prefix, down in held.items() if down) + name


def key_label(name: str) -> str:
    """How a key is written for the user: "Ctrl+Z", or "Cmd+Z" on macOS."""
    label = _SHOWN.get(name) or name.title()
    return label.replace("Ctrl", "Cmd") if sys.platform == "darwin" else label
