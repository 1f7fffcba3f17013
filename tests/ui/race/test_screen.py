"""The camera, the history, the end of a race, saving, and what an audience may see."""

import sys
import traceback
from collections import OrderedDict

import pygame
import pytest

from board.base.language import translator
from board.race import library
from board.race.demo import demo_race
from board.race.library import races_folder
from board.render.actors.art import bodywork
from board.render.paint.memo import MASTERS, PICTURES
from board.render.paint.theme import THEME
from board.rules.forecast.preview import preview
from board.rules.forecast.rehearsal import Rehearsal
from board.rules.model.orders import Order
from board.rules.public.odds import percent
from board.rules.turn.movement import Movement
from board.ui.race.board import reach_overlay
from board.ui.race.board.view import BoardView
from board.ui.screens.start.screen import StartScreen
from board.ui.shell.dialogs import Notice
from tests.ui.race.gm import at, finished_race, played, race_of


def pixels(g):
    return pygame.image.tobytes(g.app.ui.surface, "RGB")


def test_the_board_pans_zooms_at_the_pointer_fits_and_follows(gm):
    g = gm()
    camera, cell, (x, y) = g.session.camera, at(4, 13), g.at((4, 13))
    size = camera.cell_px
    g.wheel((x, y), 2)
    g.settle()
    assert camera.cell_px > size and camera.cells_at((x, y)) == [cell]
    g.drag((x, y), (x + 50, y), (x + 100, y))
    assert camera.cells_at((x + 100, y)) == [cell] and not g.race.orders
    g.click("minimap")
    assert not camera.sees(at(2, 11))
    g.click("fit")
    g.settle()
    assert all(map(camera.sees, g.race.track.road.cells))
    g.click("follow")
    g.settle()
    assert camera.centre == g.race.track.geometry.centre(at(2, 11))


def test_the_camera_goes_to_a_selected_car_that_is_out_of_sight(gm):
    g = gm(race_of({"Ada": ((2, 11), 5), "Far": ((2, -35), 5)}))
    for name in ("Ada", "Far"):
        g.click(f"car.{name}")
        g.settle()
        assert all(map(g.session.camera.sees, g.session.forecast.reach(name)))


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_turn_is_played_close_up_unless_the_gm_has_chosen_the_zoom(gm, by_hand):
    g = gm()
    camera = g.session.camera
    g.settle()
    if by_hand:
        g.wheel(g.at((4, 13)), 1)
        g.settle()
    camera.look_at(camera.geometry.centre(at(3, 9)), 20)
    g.resolve()
    g.settle()
    assert (camera.cell_px == 20) if by_hand else (camera.cell_px > 26)


def test_the_minimap_moves_off_the_cells_that_are_lit(gm):
    g = gm()
    g.drag(g.at((2, 5)), (200, 500), (100, 610))
    g.hover((500, 300))
    lit = [g.session.camera.cell_rect(cell) for cell in g.session.forecast.reach("Ada")]
    minimap, board = g.region("minimap").rect, g.region("board").rect
    assert minimap.move_to(bottomleft=board.bottomleft).collidelist(lit) >= 0
    assert minimap.collidelist(lit) < 0


def test_a_board_at_rest_is_not_drawn_again(gm):
    g = gm()
    g.rest()
    frame = g.app.ui
    g.wait(30, frames=5)
    assert g.app.ui is frame


def test_panels_kept_from_earlier_frames_are_those_that_would_be_drawn_afresh(gm):
    g = gm()
    side = g.region("cars").rect.left, 0, 350, 720

    def panel():
        return pygame.image.tobytes(g.app.ui.surface.subsurface(side), "RGB")

    g.hover(g.at((4, 13)))
    for key in ("up", "tab", "ctrl+z", "e", "e", "enter", "enter", "end", "right", "escape"):
        g.key(key)
        kept = panel()
        g.hover("menu" if g.has("menu") else (0, 0))
        g.hover((300, 500))
        assert panel() == kept, key


@pytest.mark.parametrize("key", ["tab", "f9"])
def test_no_pixel_of_an_earlier_frame_is_left(gm, key):
    g = gm(size=(1367, 769))
    g.click("fit")
    g.settle()
    g.key(key)
    g.app.ui.surface.fill("magenta")
    g.send(pygame.WINDOWEXPOSED)
    assert pygame.mask.from_threshold(g.app.ui.surface, "magenta", (1, 1, 1)).count() == 0


def test_what_is_kept_from_frame_to_frame_is_what_would_be_drawn_afresh(gm):
    g = gm()

    def look():
        g.until(lambda: not g.app.toasts)
        g.rest()
        return pygame.image.tobytes(g.app.ui.surface, "RGB")

    def drag():
        g.drag((500, 400), (560, 380), (700, 330))

    steps = [
        lambda: g.click(g.at(g.cell_for(12))),
        drag,
        lambda: (g.click_car("Cleo"), g.key("escape")),
        lambda: g.click(g.at(g.race.state.car("Ёж").cell), button=3),
        lambda: g.press("layers", "layer.foresight"),
        lambda: g.press("layers", "layer.foresight"),
        lambda: g.race.set_order("Ada", Order(speed=12, ram="Boris", fire=("Cleo",))),
        g.resolve,
        lambda: g.wheel((500, 400), -2),
        lambda: g.click("language.ru"),
        lambda: g.key("ctrl+enter"),
    ]
    for number, step in enumerate(steps):
        step()
        g.app.redraw()
        g.hover((500, 60))
        kept = look()
        g.screen.board = BoardView(g.session, g.screen.board.layers, g.screen.board._renderer)
        g.send(pygame.WINDOWEXPOSED)
        assert look() == kept, number


def test_panels_are_not_redrawn_until_the_board_stops_moving(gm):
    g = gm(played(race_of(), turns=1))
    g.click("replay")
    frame, before = g.app.ui, pixels(g)
    g.race.set_order("Ada", Order(speed=11))
    g.wait(0.5, frames=3)
    assert g.app.ui is frame and pixels(g) != before
    g.settle()
    assert g.texts().count("no order yet") == 3


def test_the_card_of_odds_waits_until_the_camera_has_stopped(gm):
    g = gm()
    g.wheel(g.at(g.cell_for(10)), 1)
    assert not any(words.endswith("% clean") for words in g.texts())
    g.settle()
    assert any(words.endswith("% clean") for words in g.texts())


def test_the_card_of_odds_hides_no_car_and_no_tag(gm, monkeypatch):
    behind = {f"Car {n}": ((1 + -n % 4, n), 1) for n in (11, 9, 6, 4)}
    g, cards = gm(race_of({"Ada": ((3, -1), 1)} | behind)), []
    monkeypatch.setattr(reach_overlay, "draw_card", lambda _, area: cards.append(area.rect))
    g.press("car.Ada")
    for cell in g.session.forecast.reach("Ada"):
        g.hover(g.at(cell))
        assert cards[-1].collidelist(g.screen.board.input.frame.taken) == -1, cell


def test_in_a_pack_the_odds_under_the_pointer_count_every_car(gm):
    pack = {f"Car {n}": ((1 + 2 * (n % 2) + n // 2 % 2, 23 - n // 2), n % 7) for n in range(20)}
    g = gm(race_of(pack))
    g.session.select("Car 6")
    g.settle()
    cell = g.cell_for(12)
    full = preview(Rehearsal(g.race.state, {"Car 6": Order(speed=12)}), "Car 6")
    g.hover(g.at(cell))
    assert g.sees(f"{percent(full.chance)}% safe")
    assert g.session.forecast.preview("Car 6", cell) == full


def test_no_turn_is_resolved_while_a_frame_with_the_pointer_on_a_lit_cell_is_drawn(gm, monkeypatch):
    g, callers, real = gm(race_of({"Ada": ((2, 11), 12)})), set(), Movement.play_moment
    g.press("car.Ada")

    def play_moment(movement):
        callers.update(frame.f_code.co_name for frame, _ in traceback.walk_stack(None))
        real(movement)

    monkeypatch.setattr(Movement, "play_moment", play_moment)
    for speed in (13, 14, 15):
        lit = g.session.forecast.reach("Ada")[g.cell_for(speed)]
        g.hover(g.at(g.cell_for(speed)))
        assert g.sees(f"{percent(lit.chance)}% clean")
        assert g.sees(f"{percent(lit.run.odds.crash)}% crash, up to {lit.run.odds.damage} damage")
    assert "prepare" in callers and "draw" not in callers


def test_a_toast_leaves_no_trace_on_the_panels(gm):
    g = gm()
    g.settle()
    side = g.app.ui.surface.subsurface(930, 0, 350, 720)
    before = pygame.image.tobytes(side, "RGB")
    g.app.toast("A long toast that reaches over the side panel. " * 4)
    g.step()
    assert pygame.image.tobytes(side, "RGB") != before
    g.wait(11)
    assert pygame.image.tobytes(side, "RGB") == before


def test_a_past_turn_is_browsed_replayed_and_branched_from(gm):
    g = gm(played(race_of(), turns=3))
    g.press("history", "history.turn.less", "replay")
    assert g.session.player.view.turn == 2 and g.session.player.playing
    g.click("tab.orders")
    assert g.sees("Ada")
    after = g.race.turn(2).after.position
    g.press("history.branch", "dialog.ok")
    copy = g.app.screen.race
    assert copy.state.position == after and copy.title == "Night cup, from turn 2"
    assert copy.path != g.race.path


def test_an_enter_that_repeats_while_a_branch_is_made_resolves_nothing(gm):
    g = gm(played(race_of(), turns=1))
    g.press("history", "history.branch")
    for _ in range(2):
        g.send(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, scancode=0)
    assert g.app.screen is not g.screen and not g.app.dialogs
    g.send(pygame.KEYUP, key=pygame.K_RETURN, mod=0, scancode=0)
    g.key("enter")
    assert g.sees("Resolve anyway")


def test_one_key_saves_a_png_of_the_turn_being_browsed(gm, user_folder):
    g = gm(played(race_of(), turns=2))
    g.press("history", "history.turn.less")
    g.key("p")
    (picture,) = user_folder.rglob("*.png")
    assert picture.stem.endswith("1") and picture.read_bytes().startswith(b"\x89PNG")


def test_the_results_are_shown_once_when_the_race_ends(gm):
    g = gm(finished_race())
    assert g.sees("Results: Night cup") and g.sees("finished on turn 1") and g.sees("retired")
    g.click("dialog.close")
    g.wait(1)
    assert not g.app.dialogs
    g.click("results")
    assert g.sees("Results: Night cup")


def test_the_demo_plays_itself_until_the_gm_takes_over(gm):
    g = gm(demo_race(translator("en")))
    first = g.race.published
    g.click("autoplay")
    while g.race.published < first + 2:
        g.wait(10)
    g.click("autoplay", pause=0)
    g.wait(60, frames=6)
    assert g.race.published == first + 2 and g.session.selected


def test_a_race_in_a_file_does_not_offer_to_play_itself(gm):
    g = gm()
    assert g.sees("Saved") and not g.has("autoplay")
    g.press("menu", "menu.home")
    assert isinstance(g.app.screen, StartScreen)


def test_a_race_that_cannot_be_saved_says_so_and_is_saved_elsewhere(gm, user_folder, tmp_path):
    user_folder.mkdir()
    (user_folder / "races").write_bytes(b"a file where the folder should be")
    g = gm()
    assert g.sees("The race is not saved")
    g.press("dialog.later")
    g.set_speed(12)
    g.press("menu", "menu.home")
    assert g.sees("Save before leaving?")
    g.press("dialog.cancel", "save_as")
    g.fill("file.name", str(tmp_path / "safe.race"))
    g.key("enter")
    assert g.race.saved and g.race.orders["Ada"].speed == 12 and not g.has("save_as")


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_race_whose_file_has_gone_is_not_left_without_a_question(gm):
    g = gm()
    g.race.path.unlink()
    g.app.quit()
    g.step()
    assert g.app.running and "Save before leaving?" in [dialog.title for dialog in g.app.dialogs]


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_deleted_file_is_noticed_with_no_action_and_can_be_written_again(gm):
    g = gm(played(race_of(), turns=1))
    g.race.path.unlink()
    g.wait(4, frames=2)
    assert g.sees("moved or deleted")
    g.press("dialog.save", "dialog.ok")
    assert g.race.saved and library.summary(g.race.path).turn == 1


def sharp_pixels(g):
    """The clock stands, since the show moves with it."""
    player = g.screen.sharing.stream._in_main_window
    for _ in range(2):
        while player.sharpen():
            pass
        g.app.redraw()
        g.step()
    return pixels(g)


@pytest.mark.parametrize("leave", ["f9", "escape"])
def test_the_stream_view_shows_no_draft_toast_or_dialog(gm, leave):
    g = gm()
    g.race.set_order("Ada", Order(speed=5))  # Who has posted is public.
    g.key("f9")
    g.wait(2, frames=4)
    public = sharp_pixels(g)
    g.session.set_order("Ada", Order(speed=16, ram="Boris"))
    g.session.resolve()
    g.app.toast("rolled 3")
    g.app.open(Notice(g.app, "A secret", "for the GM"))
    assert sharp_pixels(g) == public
    g.key(leave)
    assert g.sees("A secret") and g.sees("rolled 3")


def test_closing_the_stream_view_asks_about_an_unsaved_race_and_stays_on_air(gm):
    g = gm(demo_race(translator("en")))
    g.race.set_order(g.race.state.racing[0].name, Order(speed="safe"))
    g.key("f9")
    g.send(pygame.WINDOWCLOSE)
    assert g.sees("Save before leaving?") and g.screen.stream_view.on
    g.click("dialog.save")
    g.click("dialog.ok")
    assert g.race.path.parent == races_folder().resolve() and not g.app.running


def test_the_post_button_is_outlined_from_publishing_until_it_is_used(gm, monkeypatch):
    monkeypatch.setattr("copykitten.copy", len)

    def outlined():
        rect = g.region("copy_post").rect
        return g.app.ui.surface.get_at(rect.midtop)[:3] == THEME.link[:3]

    g = gm()
    g.resolve()
    assert not outlined()
    g.click("publish")
    assert outlined()
    g.click("copy_post")
    assert not outlined()
    g.press("history", "history.turn.less", "copy_post", "history.done")
    assert not outlined()
    g.press("undo", "reopen")
    g.set_speed(12)
    g.resolve()
    g.click("publish")
    assert outlined(), "a correction is still to be posted"


def test_a_board_that_has_rested_draws_no_car_from_scratch_in_a_zoom(gm, monkeypatch):
    monkeypatch.setattr(MASTERS, "_surfaces", OrderedDict())
    monkeypatch.setattr(PICTURES, "_surfaces", OrderedDict())
    monkeypatch.setattr(MASTERS, "size", 0)
    monkeypatch.setattr(PICTURES, "size", 0)
    g, drawn, read = gm(), [], bodywork._read
    monkeypatch.setattr(bodywork, "_read", lambda *args: drawn.append(args) or read(*args))
    g.driver.rest()
    assert drawn
    drawn.clear()
    session = g.driver.app.screen.session
    for size in (20, 60, 85):  # Closer still, few cars are in sight, and none is drawn ahead.
        session.camera.look_at(session.camera.geometry.centre(session.state.cars[0].cell), size)
        g.driver.app.redraw()
        g.driver.step()
    assert not drawn
