"""Windows' own mouse, keyboard and windows. The trial runs in a Windows Python."""

import ctypes
import json
import os
import subprocess
from ctypes import wintypes

from PIL import ImageGrab

from tests.window.desktop import Program, wait_for

user32, kernel32 = ctypes.windll.user32, ctypes.windll.kernel32
user32.SetProcessDPIAware()

PATIENCE = 120
_CLOSE, _KEY_UP, _QUERY = 0x10, 2, 0x400
_UNICODE_TEXT, _MOVABLE = 13, 2
_BUTTONS = {1: (0x2, 0x4), 3: (0x8, 0x10)}
_KEYS = {"ctrl": 0x11, "shift": 0x10, "Return": 0x0D, "Escape": 0x1B, "Tab": 0x09, "space": 0x20}


def windows():
    """The handles of all that are shown, by title."""
    found = {}

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def note(handle, _):
        title = ctypes.create_unicode_buffer(300)
        if user32.IsWindowVisible(handle) and user32.InternalGetWindowText(handle, title, 300):
            found[title.value] = handle
        return True

    user32.EnumWindows(note, 0)
    return found


def processes_of(program):
    """How many are running. Wine's tasklist prints nothing."""
    ids, size, count = (wintypes.DWORD * 4096)(), wintypes.DWORD(), 0
    kernel32.K32EnumProcesses(ids, ctypes.sizeof(ids), ctypes.byref(size))
    for id in ids[: size.value // 4]:
        if process := kernel32.OpenProcess(_QUERY, False, id):
            name = ctypes.create_unicode_buffer(1024)
            kernel32.K32GetProcessImageFileNameW(process, name, len(name))
            kernel32.CloseHandle(process)
            count += name.value.endswith(program.name)
    return count


def window_titled(words):
    def found():
        return next((handle for title, handle in windows().items() if words in title), None)

    try:
        window = wait_for(found, patience=PATIENCE)
    except AssertionError:
        screenshot("no window")
        raise AssertionError(f"no “{words}” among {list(windows())}") from None
    # It answers once it has drawn its first frame and looks for input again.
    user32.SendMessageTimeoutW(window, 0, 0, 0, 0, 1000 * PATIENCE, None)
    return window


def close(window):
    """As its cross does."""
    user32.PostMessageW(window, _CLOSE, 0, 0)
    wait_for(lambda: not user32.IsWindow(window), "the window to close", PATIENCE)


def copy_from_a_browser(html, text):
    """Puts a page's part on the clipboard as Chrome does: as HTML under its header, and as text."""
    before, after = b"<html><body><!--StartFragment-->", b"<!--EndFragment--></body></html>"
    header = "Version:0.9\r\nStartHTML:{:010}\r\nEndHTML:{:010}\r\n"
    header += "StartFragment:{:010}\r\nEndFragment:{:010}\r\n"
    start, page = len(header.format(0, 0, 0, 0)), before + html.encode() + after
    end = start + len(page)
    page = header.format(start, end, start + len(before), end - len(after)).encode() + page
    kernel32.GlobalAlloc.restype = kernel32.GlobalLock.restype = ctypes.c_void_p
    wait_for(lambda: user32.OpenClipboard(None), "the clipboard")
    user32.EmptyClipboard()
    for kind, content in (
        (user32.RegisterClipboardFormatW("HTML Format"), page + b"\0"),
        (_UNICODE_TEXT, f"{text}\0".encode("utf-16-le")),
    ):
        memory = ctypes.c_void_p(kernel32.GlobalAlloc(_MOVABLE, len(content)))
        ctypes.memmove(kernel32.GlobalLock(memory), content, len(content))
        kernel32.GlobalUnlock(memory)
        user32.SetClipboardData(kind, memory)
    user32.CloseClipboard()


def colours_in(window):
    """How many the middle of it has on the screen."""
    rect = wintypes.RECT()
    user32.GetWindowRect(window, ctypes.byref(rect))
    middle = rect.left + 60, rect.top + 60, rect.right - 60, rect.bottom - 60
    return len(ImageGrab.grab().crop(middle).getcolors(1 << 24))


def screenshot(name):
    os.makedirs(folder := os.environ["TRIAL_PICTURES"], exist_ok=True)  # noqa: PTH103
    ImageGrab.grab().save(f"{folder}/{name}.png")


class FrozenProgram(Program):
    """The window tests' `Program`, frozen and under Windows' input."""

    def __init__(self, probe, *arguments, language="ru"):
        self.clicks = 0
        self.process = subprocess.Popen(
            [probe, *arguments],
            env={**os.environ, "LANGUAGE": language, "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def until(self, expression):
        return wait_for(lambda: self.ask(expression), expression, PATIENCE)

    def focus(self):
        self.window = self.ask("app.main.window.handle")
        user32.SetForegroundWindow(self.window)
        self.until("app.main.window.focused")

    def hover(self, target):
        # A dialog that has just grown is centred again a frame or two later.
        wait_for(lambda: len({tuple(self.point(target)) for _ in range(4)}) == 1, target, PATIENCE)
        point = wintypes.POINT(*self.point(target))
        user32.ClientToScreen(self.window, ctypes.byref(point))
        user32.SetCursorPos(point.x, point.y)

    def click(self, target, button=1):
        self.hover(target)
        self.clicks += 1
        before = self.ask("heard['MouseButtonUp']")
        for action in _BUTTONS[button]:
            user32.mouse_event(action, 0, 0, 0, 0)
        self.until(f"heard['MouseButtonUp'] > {before}")

    def key(self, name):
        codes = [_KEYS.get(key) or ord(key.upper()) for key in name.split("+")]
        before = self.ask("heard['KeyUp']")
        for code, up in [*((c, 0) for c in codes), *((c, _KEY_UP) for c in reversed(codes))]:
            user32.keybd_event(code, user32.MapVirtualKeyW(code, 0), up, 0)
        self.until(f"heard['KeyUp'] >= {before + len(codes)}")

    def paste(self, words):
        """Through Windows' clipboard."""
        self.ask(f"pygame.scrap.put_text({json.dumps(words)})")
        self.key("ctrl+v")

    def fill(self, id, words):
        self.click(id)
        self.key("ctrl+a")
        self.paste(words)
        self.until(f"app.widgets.editor.text == {words!r}")

    def screenshot(self, path):
        screenshot(path)

    def quit(self):
        close(self.window)
        return self.process.wait(PATIENCE)
