"""The stream window and the clipboard, on a real display."""

import io
import os
import signal
import time

import pygame
import pytest
from PIL import Image

from board.publish.picture.turn import draw_picture
from board.race.race import Race
from board.render.board import BoardRenderer
from board.report.post.markup import write
from board.report.post.venues import VENUES
from board.rules.model.orders import Order
from board.workflow.exports.posts import report_post
from tests.publish.races import EN
from tests.ui.race.gm import PACK, fight
from tests.window.desktop import wait_for

RACE = "app.screen.race"
STREAM = "app.screen.sharing.stream"
SIZE = f"{STREAM}.window.state.size"


@pytest.fixture
def race_file(tmp_path):
    with fight() as race:
        race.set_orders({name: Order(speed="max") for name in PACK})
        race.save_as(tmp_path / "cup.race")
        return race.path


def open_stream(program):
    program.click("stream")
    program.click("stream.window")
    window = wait_for(lambda: program.desktop.windows().get("Raceboard Stream"), "the stream")
    program.until(f"{STREAM}.window.state")
    program.focus()
    return window


def activate(desktop, window):
    desktop.run("wmctrl", "-i", "-a", window)
    wait_for(lambda: int(desktop.run("xdotool", "getactivewindow")) == window, "the focus")


def picture(desktop, window):
    return hash(desktop.run("import", "-window", window, "rgb:-"))


def test_the_stream_ignores_a_draft_and_its_own_clicks_and_shows_what_is_published(
    launch, desktop, race_file
):
    def on_air():
        """The same for some time on end: by then the ground is sharp."""
        seen = []

        def is_still():
            seen.append((picture(desktop, stream), time.monotonic()))
            since = next((at for shown, at in reversed(seen) if shown != seen[-1][0]), seen[0][1])
            return seen[-1][1] - since > 1.5

        wait_for(is_still, "the stream to rest", patience=60)
        return seen[-1][0]

    program = launch(race_file)
    stream = open_stream(program)
    program.click("stream.scene.board")
    program.click("dialog.close")
    # Side by side, or a screenshot would catch one window over the other.
    program.resize(1280, 720)
    desktop.run("xdotool", "windowmove", program.window, 0, 0)
    desktop.run("xdotool", "windowsize", stream, 640, 360, "windowmove", stream, 1280, 0)
    program.until(f"{SIZE} == (640, 360)")
    before = on_air()

    x, y = program.point("copy_post")
    desktop.run("xdotool", "windowsize", stream, 1280, 720, "windowmove", stream, 640, 300)
    activate(desktop, stream)
    program.until(f"{SIZE}[0] == 1280")
    desktop.run("xdotool", "mousemove", "--window", stream, x, y, "click", 1, "key", "Return")
    desktop.run("xdotool", "windowsize", stream, 640, 360, "windowmove", stream, 1280, 0)
    program.until(f"{SIZE} == (640, 360)")
    assert program.ask(f"not app.toasts and not app.dialogs and {RACE}.draft is None")

    program.focus()
    program.click("resolve")
    program.until(f"{RACE}.draft is not None and not app.screen.session.player.playing")
    assert on_air() == before
    assert program.sees("Stream: turn 1")

    program.click("publish")
    program.until(f"{RACE}.published == 2")
    wait_for(lambda: picture(desktop, stream) != before, "the turn")
    assert program.sees("Stream: turn 2")

    desktop.run("wmctrl", "-i", "-c", stream)
    wait_for(lambda: program.sees("Stream: off"), "the stream to close")
    assert program.ask(f"{RACE}.published") == 2


def test_the_stream_fills_a_monitor_until_escape(launch, desktop, race_file):
    program = launch(race_file)
    stream = open_stream(program)
    assert program.ask(SIZE) == [1280, 720]
    program.click("stream.full.0")
    program.until(f"{SIZE} == (1920, 1080)")
    activate(desktop, stream)
    desktop.run("xdotool", "key", "Escape")
    program.until(f"{SIZE} == (1280, 720)")


def test_the_stream_plays_on_while_the_board_stands_still_and_ends_with_it(
    launch, desktop, race_file
):
    program = launch(race_file)
    stream = open_stream(program)
    program.click("stream.replay")
    program.ask("app.screen.sharing.stream._tick()")
    activate(desktop, stream)
    os.kill(program.process.pid, signal.SIGSTOP)
    seen = set()
    wait_for(lambda: seen.add(picture(desktop, stream)) or len(seen) > 4, "the stream to move")
    program.kill()
    wait_for(lambda: "Raceboard Stream" not in desktop.windows(), "the stream to close")


def test_a_stalled_stream_does_not_keep_the_board_from_quitting(launch, desktop, race_file):
    program = launch(race_file)
    open_stream(program)
    (pid,) = program.ask("[child.pid for child in multiprocessing.active_children()]")
    os.kill(pid, signal.SIGSTOP)
    assert program.quit() == 0
    wait_for(lambda: "Raceboard Stream" not in desktop.windows(), "the stream to close")


def test_the_picture_and_the_post_are_read_back_from_the_clipboard(launch, desktop, race_file):
    with Race.open(race_file, read_only=True) as race:
        view = race.public_view()
        picture = draw_picture(BoardRenderer(race.track, race.art), view, EN)
        (post,) = write(report_post(race, view.turn, EN, VENUES["forum"]), "forum")
    program = launch(race_file)

    program.click("copy_picture")
    program.click("venue.discord")
    pasted = wait_for(lambda: desktop.clipboard("image/png"), "a picture")
    with Image.open(io.BytesIO(pasted)) as image:
        assert hash(image.convert("RGB").tobytes()) == hash(pygame.image.tobytes(picture, "RGB"))

    program.ask("app.screen.sharing.preferences.choose_venue('forum')")
    program.click("copy_picture")
    assert wait_for(lambda: desktop.clipboard("text/uri-list"), "a file").strip().endswith(b".jpg")

    program.click("copy_post")
    assert wait_for(desktop.clipboard, "a text").decode() == post.text


def test_the_stream_comes_back_with_a_branch_and_leaves_the_gm_the_keyboard(
    launch, desktop, race_file
):
    program = launch(race_file)
    open_stream(program)
    program.ask(f"app.routes.race({RACE}.branch(1, 'What if'))")
    program.until(f"{STREAM}.window.state")
    wait_for(lambda: "Raceboard Stream" in desktop.windows(), "the stream")
    wait_for(lambda: int(desktop.run("xdotool", "getactivewindow")) == program.window, "the focus")
