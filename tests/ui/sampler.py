"""A screen with one of each widget, for the tests of the kit and the loop."""

from board.ui.kit.records import Region
from board.ui.shell.screen import Screen


class Sampler(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.frames, self.heard = 0, []
        self.text, self.number, self.chosen = "", 3, "a"
        self.action = lambda: self.heard.append("button")
        self.closed = self.dirty = False
        self.limit = 20

    def draw(self, ui):
        self.frames += 1
        window = ui.whole()
        self.top_bar(ui, window, "Sampler")
        ui.add(
            Region(
                "board",
                window.rect,
                on_click=lambda pointer: self.heard.append("click"),
                on_drag=lambda pointer: self.heard.append(pointer.moved),
                on_drop=lambda pointer: self.heard.append("drop"),
                on_wheel=lambda pointer: self.heard.append("wheel"),
            )
        )
        side = window.cut_left(300)
        ui.panel(side)
        side = side.inset(12)
        ui.button("go", side.cut_top(32, 6), "Go", self.action, key="ctrl+z")
        ui.hotkey("g", self.action)
        ui.hotkey("enter", self.action)
        ui.entry("text", side.cut_top(32, 6), self.text, self.setter("text"), limit=self.limit)
        ui.stepper("number", side.cut_top(32, 6), self.number, self.setter("number"), 1, 5)
        options = {"a": "First", "b": "Second"}
        ui.dropdown("pick", side.cut_top(32, 6), options, self.chosen, self.setter("chosen"))
        ui.button("off", window.inset(20).cut_top(32), "Off", self.action, enabled=False)
        with ui.scroll("rows", side) as rows:
            for number in range(40):
                ui.button(f"row.{number}", rows.cut_top(32, 4), str(number), self.action)

    def setter(self, name):
        return lambda value: setattr(self, name, value)

    def unsaved(self):
        return self.dirty

    def save_as(self, then):
        self.heard.append("saved")
        then()

    def close(self):
        self.closed = True
