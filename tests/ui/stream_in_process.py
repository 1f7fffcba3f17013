"""Runs the stream window in the test's own process, by the driver's clock."""

import pygame

from board.ui.stream.display import StreamDisplay


class InProcess:
    """Stands in for `StreamProcess`. `tests/window` runs the real one."""

    def __init__(self, app, play):
        self.app, self.placement = app, play.args[0]
        self.display = self.reported = None
        self.running = True
        self.due = 0

    def show(self, programme):
        self.display = self.display or StreamDisplay(self.placement, programme)
        self.display.take(programme)

    def tell(self, command):
        self.display.take(command)

    def reports(self):
        self.due, self.running = self.display.refresh(self.app.now), self.display.is_open
        before, self.reported = self.reported, self.display.state
        return [] if before == self.reported else [self.reported]

    def close(self):
        if self.display:
            self.display.close()

    def frame(self):
        return hash(pygame.image.tobytes(self.display.window.get_surface(), "RGB"))

    def is_moving(self):
        return self.due < self.app.now + 0.1
