"""A private X display with a window manager, and the real program on it under a real mouse."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

TOOLS = ("Xvfb", "openbox", "xdotool", "wmctrl", "xclip", "import")
LAUNCHER = Path(__file__).with_name("launcher.py")
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def wait_for(condition, what="", patience=30):
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what or condition}"
        time.sleep(0.02)
    return value


def stop(process):
    process.terminate()
    process.wait()


class Desktop:
    def __init__(self, size=(1920, 1080)):
        screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.display = f":{int(self.server.stdout.readline())}"
        self.manager = subprocess.Popen(["openbox"], env=self.environment(), **QUIET)
        wait_for(lambda: self.run("wmctrl", "-m", check=False), "the window manager")

    def environment(self, **more):
        own = {"DISPLAY": self.display, "SDL_VIDEODRIVER": "x11", "LC_ALL": "C.UTF-8"}
        return {**os.environ, **own, **more}

    def run(self, *command, check=True):
        words = [str(word) for word in command]
        done = subprocess.run(
            words, env=self.environment(), capture_output=True, check=check, timeout=30
        )
        return done.stdout

    def clipboard(self, kind="UTF8_STRING"):
        """Its bytes, as another program would paste them."""
        return self.run("xclip", "-selection", "clipboard", "-o", "-t", kind, check=False)

    def windows(self):
        """Their X ids, by title."""
        lines = self.run("wmctrl", "-l", check=False).decode().splitlines()
        return {line.split(None, 3)[-1]: int(line.split()[0], 16) for line in lines}

    def screenshot(self, path, window="root"):
        self.run("import", "-window", window, path)

    def close(self):
        stop(self.manager)
        stop(self.server)
        self.server.stdout.close()


class Program:
    """A target is a widget's id, or a point in the main window."""

    def __init__(self, desktop, *arguments, language="en"):
        self.desktop, self.clicks = desktop, 0
        self.process = subprocess.Popen(
            [sys.executable, LAUNCHER, *arguments],
            env=desktop.environment(LANGUAGE=language, PYGAME_HIDE_SUPPORT_PROMPT="1"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.window = self.ask("app.main.window.handle")
        self.focus()

    def ask(self, expression):
        """Evaluates an expression about `app` inside the program."""
        print(expression, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, "the program has ended"
        answer = json.loads(line)
        assert "value" in answer, answer
        return answer["value"]

    def until(self, expression):
        return wait_for(lambda: self.ask(expression), expression)

    def ids(self):
        return self.ask("[r.id for r in app.ui.regions if '@' not in r.id]")

    def texts(self):
        return self.ask("[c.text for c in app.ui.captions] + [t.text for t in app.toasts]")

    def sees(self, words):
        return words in " ".join(self.texts())

    def point(self, target):
        if isinstance(target, str):
            found = f"[r.rect.center for r in app.ui.regions if r.id == {target!r} and r.enabled]"
            return self.until(found)[-1]
        return round(target[0]), round(target[1])

    def hover(self, target):
        x, y = self.point(target)
        self.desktop.run("xdotool", "mousemove", "--window", self.window, x, y)

    def click(self, target, button=1):
        self.hover(target)
        self.clicks += 1
        self._act("MouseButtonUp", "click", button)

    def key(self, name):
        """As xdotool names it: "Return", "ctrl+z"."""
        self._act("KeyUp", "key", name, times=name.count("+") + 1)

    def fill(self, id, words):
        self.click(id)
        self.key("ctrl+a")
        if words.isascii():
            self.desktop.run("xdotool", "type", "--", words)
        else:  # xdotool types other letters by remapping a key for a moment, which is not reliable.
            self.ask(f"pygame.scrap.put_text({words!r})")
            self.key("ctrl+v")
        self.until(f"app.widgets.editor.text == {words!r}")

    def focus(self):
        wait_for(lambda: self.window in self.desktop.windows().values(), "the window")
        self.desktop.run("wmctrl", "-i", "-a", self.window)
        self.until("app.main.window.focused")

    def resize(self, width, height):
        self.desktop.run("xdotool", "windowsize", self.window, width, height)
        self.until(f"app.ui.surface.get_size() == {width, height}")

    def screenshot(self, path):
        self.desktop.screenshot(path, self.window)

    def quit(self):
        """Closes the window as its cross does, and returns the exit status."""
        self.desktop.run("wmctrl", "-i", "-c", self.window)
        return self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def _act(self, event, *command, times=1):
        before = self.ask(f"heard[{event!r}]")
        self.desktop.run("xdotool", *command)
        self.until(f"heard[{event!r}] >= {before + times}")
