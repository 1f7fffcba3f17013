"""The lesson's strip at the foot of the window, and its pointer to the next control."""

from functools import partial

import pygame

from board.race.sample_posts import sample_posts
from board.render.paint.theme import THEME, faded, mix
from board.ui.kit.area import Area
from board.ui.kit.frame import HEADING, SMALL
from board.ui.kit.icons import icon_image
from board.ui.kit.widgets import Ui
from board.ui.race.lesson.hints import (
    DONE,
    FINISH,
    GO_ON,
    PASTE,
    SAMPLES,
    STEPS,
    Hint,
    LessonProgress,
    next_hint,
)
from board.ui.race.session import RaceSession
from board.ui.share.sharing import Sharing

_HEIGHT = 64
_COLOUR = THEME.good


class Lesson:
    def __init__(self, session: RaceSession, sharing: Sharing) -> None:
        self._session, self._sharing = session, sharing
        self._turn = session.race.published + 1
        self._progress = LessonProgress()
        self.on = True

    def draw(self, ui: Ui) -> None:
        """Draws the lesson's strip.

        It comes before the screen and has room of its own, so that it hides nothing.
        """
        race = self._session.race
        self._turn = min(self._turn, race.published + 1)
        if self.on and (race.state.racing or race.published >= self._turn):
            ui.on_top = partial(self._draw_strip, ui, ui.reserve_bottom(_HEIGHT))

    @property
    def hint(self) -> Hint:
        published = self._session.race.published >= self._turn
        return next_hint(self._session, self._sharing, published, self._progress)

    def _draw_strip(self, ui: Ui, strip: Area) -> None:
        tr, hint = ui.tr, self.hint
        ui.panel(strip, mix(THEME.panel, _COLOUR, 0.13))
        ui.box(strip.cut_top(2), _COLOUR, 0)
        room = strip.inset(16, 0)
        _draw_progress(ui, room.cut_left(214, 16).centred(height=46), hint.step)

        def button_room(words: str, icon: str = "") -> Area:
            return room.cut_right(ui.button_width(words, icon), 14).centred(height=36)

        if hint.step == DONE:
            words = tr("Finish the lesson")
            ui.button(FINISH, button_room(words), words, self._end, kind="primary")
        else:
            words = tr("Skip the lesson")
            ui.button("lesson.skip", button_room(words), words, self._skip, kind="quiet")
        if hint.target == GO_ON:
            words = tr("Go on with the lesson")
            ui.button(GO_ON, button_room(words), words, self._go_on, kind="primary")
        # The clipboard may have been used for something else since.
        if hint.step == PASTE:
            words, first = tr("Copy sample posts"), hint.target == SAMPLES
            area = button_room(words, "copy")
            ui.button(
                SAMPLES, area, words, self._copy, kind="primary" if first else "plain", icon="copy"
            )
        room.cut_right(30)  # for the arrow
        words = tr(hint.words)
        ui.paragraph(room.centred(height=ui.paragraph_height(words, room.width)), words)
        if target := next((region for region in ui.regions if region.id == hint.target), None):
            _point_at(ui, ui.area(target.rect))

    def _go_on(self) -> None:
        self._progress = self._progress._replace(has_read_odds=True)

    def _copy(self) -> None:
        pygame.scrap.put_text(sample_posts(self._session.state, self._session.tr))
        self._progress = self._progress._replace(has_samples=True)

    def _skip(self) -> None:
        self._end()
        self._session.app.toast(self._session.tr("The menu has the lesson, should you want it."))

    def _end(self) -> None:
        self.on = False
        self._session.app.settings.set("lesson_taken", True)


def _draw_progress(ui: Ui, area: Area, step: int) -> None:
    title = ui.tr("Well done") if step == DONE else ui.tr(STEPS[step])
    ui.label(area.cut_top(24, 3), title, size=HEADING, bold=True)
    count = ui.tr("Step {step} of {steps}", step=min(step + 1, DONE), steps=DONE)
    ui.label(area.cut_left(76), count, THEME.muted, SMALL)
    for number, cell in enumerate(area.centred(height=5).columns(DONE, 4)):
        ui.box(cell, _COLOUR if number < step else THEME.text if number == step else THEME.line, 2)


def _point_at(ui: Ui, control: Area) -> None:
    """A ring, and an arrow on the side where it hides least."""
    ui.box(control.inset(-7), None, 14, faded(_COLOUR, 0.3), 4)
    ui.box(control.inset(-4), None, 11, _COLOUR, 3)
    middle, size = pygame.Vector2(control.rect.center), control.rect.size
    across, down = (side / 2 + ui.px(24) for side in size)
    shifts = {0: (0, -down), 180: (0, down), 90: (-across, 0), 270: (across, 0)}
    discs = {
        turn: control.centred(30, 30).rect.move_to(center=middle + by)
        for turn, by in shifts.items()
    }
    shown = [caption.rect for caption in ui.captions]
    shown += [region.rect for region in ui.regions if region.on_click and region.id != "board"]

    bounds = ui.whole().rect.union(control.rect.inflate(ui.px(100), 0))

    def hidden(turn: int) -> tuple[bool, int]:
        disc = discs[turn]
        covered = (disc.clip(rect) for rect in shown)
        return not bounds.contains(disc), sum(rect.w * rect.h for rect in covered)

    turn = min(discs, key=hidden)
    ui.box(ui.area(discs[turn]).inset(-2), THEME.backdrop, 17)
    ui.box(ui.area(discs[turn]), _COLOUR, 15)
    arrow = pygame.transform.rotate(icon_image("arrow_down", ui.px(20), THEME.ink), turn)
    ui.surface.blit(arrow, arrow.get_rect(center=discs[turn].center))
