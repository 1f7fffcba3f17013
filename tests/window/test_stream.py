"""The stream window and the clipboard, on a real display."""

import io

import pygame
import pytest
from PIL import Image

from board.publish.picture.turn import draw_picture
from board.publish.post.markup import write
from board.publish.post.report import turn_post
from board.race.race import Race
from board.render.board import BoardRenderer
from board.rules.model.orders import Order
from tests.publish.races import EN, NAMES, fight
from tests.window.desktop import wait_for

RACE = "app.screen.race"
AT_REST = "not app.side_window.refresh(app.now)"


@pytest.fixture
def race_file(tmp_path):
    with fight() as race:
        race.set_orders({name: Order(speed="max") for name in NAMES})
        race.save_as(tmp_path / "cup.race")
        return race.path


def open_stream(program):
    program.click("stream")
    program.click("stream.window")
    window = wait_for(lambda: program.desktop.windows().get("Raceboard Stream"), "the stream")
    program.focus()
    return window


def test_the_stream_ignores_a_draft_and_its_own_clicks_and_shows_what_is_published(
    launch, desktop, race_file
):
    def on_air():
        program.until(AT_REST)
        return hash(desktop.run("import", "-window", stream, "rgb:-"))

    program = launch(race_file)
    stream = open_stream(program)
    program.click("dialog.close")
    # Side by side, or a screenshot would catch one window over the other.
    program.resize(1280, 720)
    desktop.run("xdotool", "windowmove", program.window, 0, 0)
    desktop.run("xdotool", "windowsize", stream, 640, 360, "windowmove", stream, 1280, 0)
    program.until("app.side_window.window.get_surface().get_size() == (640, 360)")
    before = on_air()

    x, y = program.point("copy_post")
    desktop.run("xdotool", "windowsize", stream, 1280, 720, "windowmove", stream, 640, 300)
    desktop.run("wmctrl", "-i", "-a", stream)
    program.until("app.side_window.window.focused and app.side_window.window.size[0] == 1280")
    released = program.ask("heard['MouseButtonUp']")
    desktop.run("xdotool", "mousemove", "--window", stream, x, y, "click", 1, "key", "Return")
    program.until(f"heard['MouseButtonUp'] > {released} and heard['KeyUp']")
    assert program.ask(f"not app.toasts and not app.dialogs and {RACE}.draft is None")
    desktop.run("xdotool", "windowsize", stream, 640, 360, "windowmove", stream, 1280, 0)
    program.until("app.side_window.window.get_surface().get_size() == (640, 360)")

    program.focus()
    program.click("resolve")
    program.until(f"{RACE}.draft is not None and not app.screen.session.player.playing")
    assert on_air() == before
    assert program.sees("Stream: turn 1")

    program.click("publish")
    program.until(f"{RACE}.published == 2")
    assert on_air() != before
    assert program.sees("Stream: turn 2")

    desktop.run("wmctrl", "-i", "-c", stream)
    wait_for(lambda: program.sees("Stream: off"), "the stream to close")
    assert program.ask(f"{RACE}.published") == 2


def test_the_stream_fills_a_monitor_until_escape(launch, desktop, race_file):
    size = "app.side_window.window.get_surface().get_size()"
    program = launch(race_file)
    stream = open_stream(program)
    assert program.ask(size) == [1280, 720]
    program.click("stream.full.0")
    program.until(f"{size} == (1920, 1080)")
    desktop.run("wmctrl", "-i", "-a", stream)
    program.until("app.side_window.window.focused")
    program.key("Escape")
    program.until(f"{size} == (1280, 720)")


def test_the_picture_and_the_post_are_read_back_from_the_clipboard(launch, desktop, race_file):
    with Race.open(race_file, read_only=True) as race:
        view = race.public_view()
        picture = draw_picture(BoardRenderer(race.track, race.art), view, EN)
        (post,) = write(turn_post(view, race.private_reports(), EN), "bbcode")
    program = launch(race_file)

    program.click("copy_picture")
    pasted = wait_for(lambda: desktop.clipboard("image/png"), "a picture")
    with Image.open(io.BytesIO(pasted)) as image:
        assert hash(image.convert("RGB").tobytes()) == hash(pygame.image.tobytes(picture, "RGB"))

    program.click("copy_post")
    assert wait_for(desktop.clipboard, "a text").decode() == post.text


def test_the_stream_comes_back_with_a_branch_and_leaves_the_gm_the_keyboard(
    launch, desktop, race_file
):
    program = launch(race_file)
    open_stream(program)
    program.ask(f"app.routes.race({RACE}.branch(1, 'What if'))")
    program.until("app.side_window is not None")
    wait_for(lambda: "Raceboard Stream" in desktop.windows(), "the stream")
    wait_for(lambda: int(desktop.run("xdotool", "getactivewindow")) == program.window, "the focus")
