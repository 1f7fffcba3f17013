"""Every way to publish a turn, with a preview of its picture."""

from functools import partial

from board.base.language import LANGUAGES
from board.base.message import pmsg
from board.publish.film.export import Extent
from board.render.paint.theme import THEME
from board.report.post.dialects import Markup
from board.report.post.venues import VENUES
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import ROW, Ui
from board.ui.share.cards_dialog import CardsDialog
from board.ui.share.phone_view import PhoneView
from board.ui.share.planner_dialog import PlannerDialog
from board.ui.share.sharing import Sharing
from board.ui.share.venue_dialog import WHAT_IT_SETS
from board.ui.shell.dialogs import Dialog
from board.workflow.exports.pictures import PictureKind
from board.workflow.preferences import VIDEO_HEIGHTS

_PREVIEW = 380, 565


class ShareDialog(Dialog):
    width = 1000

    def __init__(self, sharing: Sharing, turn: int | None = None) -> None:
        super().__init__(sharing.app, sharing.app.tr("Export for the players"))
        self._sharing, self._preferences = sharing, sharing.preferences
        self._turn = sharing.number_of(turn)
        self._kind: PictureKind = "picture"
        self._preview = PhoneView("share.preview")

    @classmethod
    def open(cls, sharing: Sharing, turn: int | None = None) -> None:
        sharing.app.open(cls(sharing, turn))

    def body(self, ui: Ui, area: Area) -> None:
        area = area.cut_top(_PREVIEW[1])
        self._draw_preview(ui, area.cut_left(_PREVIEW[0], 20))
        self._draw_turn(ui, area)
        self._draw_picture(ui, self._section(ui, area, self.tr(pmsg("share", "Picture"))))
        self._draw_post(ui, self._section(ui, area, self.tr(pmsg("share", "Post"))))
        self._draw_planner(ui, area)
        self._draw_films(ui, self._section(ui, area, self.tr("Video and animation")))
        self._draw_dice(ui, self._section(ui, area, self.tr(pmsg("share", "Dice"))))

    def _section(self, ui: Ui, area: Area, title: str) -> Area:
        area.cut_top(8)
        row = area.cut_top(22, 5)
        ui.label(row.cut_left(ui.measure(title, bold=True), 10), title, bold=True)
        ui.divider(row)
        return area

    def _draw_preview(self, ui: Ui, area: Area) -> None:
        key = self._turn, self._kind, self._preferences.language.value
        self._preview.draw(ui, area, key, partial(self._sharing.picture, self._turn, self._kind))

    def _draw_turn(self, ui: Ui, area: Area) -> None:
        tr, preferences = self.tr, self._preferences
        turn, venue, language = area.cut_top(56).columns([150, 250, 170], 12)
        last, choose = self._sharing.race.published, partial(setattr, self, "_turn")
        row = ui.captioned(turn, tr("Turn (0 is the grid)"))
        ui.stepper("share.turn", row, self._turn, choose, 0, last)
        ui.dropdown(
            "share.venue",
            ui.captioned(venue, tr("Where the race is played")),
            {name: tr(place.title) for name, place in VENUES.items()},
            preferences.venue_name,
            preferences.choose_venue,
            placeholder=tr("Not chosen"),
        )
        row = ui.captioned(language, tr("The players' language"))
        ui.choice(
            "share.language", row, LANGUAGES, preferences.language.value, preferences.language.set
        )

    def _draw_picture(self, ui: Ui, area: Area) -> None:
        tr, preferences, sharing = self.tr, self._preferences, self._sharing
        kinds: dict[PictureKind, str] = {
            "picture": tr("For a phone"),
            "map": tr("Full-size map"),
            "damage": tr("Damage sheet"),
        }
        choose = partial(setattr, self, "_kind")
        ui.choice("share.kind", area.cut_top(ROW, 6), kinds, self._kind, choose)
        types = {"png": "PNG", "jpg": "JPEG", "webp": "WebP", "forum": tr("JPEG, 500 kB")}
        row, current = area.cut_top(ROW, 6), preferences.picture_type.value
        limit = row.cut_right(200, 10)
        ui.choice("share.type", row, types, current, preferences.picture_type.set)
        if current != "forum":
            ui.tip(limit, tr("The most kilobytes in a saved picture; 0 for no limit"))
            kilobytes, change = preferences.max_kilobytes.value, preferences.max_kilobytes.set
            ui.stepper("share.limit", limit.cut_right(124, 6), kilobytes, change, 0, 99_999, 50)
            ui.label(limit, tr("Limit, kB"), THEME.muted, SMALL, align="right")
        copy = partial(sharing.copy_picture, self._turn, self._kind)
        save = partial(sharing.save_picture_as, self._turn, self._kind)
        self._buttons(
            ui,
            area,
            picture_copy=(tr("Copy"), copy),
            picture_save=(tr("Save as…"), save),
            cards_car=(
                tr("Drivers' cards…"),
                lambda: self.app.open(CardsDialog(sharing, self._turn)),
            ),
        )

    def _draw_post(self, ui: Ui, area: Area) -> None:
        tr, preferences, sharing = self.tr, self._preferences, self._sharing
        markups: dict[Markup, str] = {
            "bbcode": tr("BBCode, for a forum"),
            "markdown": tr("Markdown, for a chat"),
            "text": tr("Plain text"),
        }
        markup, venue = preferences.markup_elsewhere, preferences.venue_name
        if venue is None or venue == "elsewhere":
            ui.choice("share.markup", area.cut_top(ROW, 6), markups, markup.value, markup.set)
        else:
            ui.paragraph(area, tr(WHAT_IT_SETS[venue]), THEME.muted, SMALL, gap=6)
        self._buttons(
            ui,
            area,
            post_copy=(tr("Copy"), partial(sharing.copy_post, self._turn)),
            post_save=(tr("Save as…"), partial(sharing.save_post, self._turn)),
            rules_copy=(tr("Copy house rules"), sharing.copy_house_rules),
        )

    def _draw_planner(self, ui: Ui, area: Area) -> None:
        tr, sharing, host = self.tr, self._sharing, self._preferences.planner
        links = tr("Planner links are on…") if host.address else tr("Add planner links…")
        self._buttons(
            ui,
            area,
            planner_globe=(
                tr("Upload the planner again…") if host.is_outdated else links,
                lambda: self.app.open(PlannerDialog(sharing)),
            ),
            planner_file=(
                tr("The planner as a file…"),
                partial(sharing.save_planner_file, self._turn),
            ),
        )

    def _draw_films(self, ui: Ui, area: Area) -> None:
        tr, preferences, sharing = self.tr, self._preferences, self._sharing
        if sharing.exporting and sharing.exporting.running:
            sharing.exporting.draw(ui, area.cut_top(ROW, 6))
            note = tr("You can close this dialog and go on with the race meanwhile.")
            ui.paragraph(area.cut_top(ROW, 6), note, THEME.muted, SMALL)
            return

        def save(extent: Extent, video: bool) -> Action:
            turn = self._turn if extent == "turn" else sharing.race.published
            return partial(self._press, partial(sharing.save_film, turn, extent, video))

        extents: dict[Extent, str] = {
            "turn": tr("This turn…"),
            "race": tr("The whole race…"),
            "highlights": tr("Highlights…"),
        }
        videos, animations = area.cut_top(ROW, 6), area.cut_top(ROW, 6)
        height, heights = preferences.video_height, {n: f"MP4 {n}p" for n in VIDEO_HEIGHTS}
        ui.choice("share.height", videos.cut_left(190, 10), heights, height.value, height.set)
        kind, kinds = preferences.animation_type, {"gif": "GIF", "webp": "WebP"}
        ui.choice("share.animation", animations.cut_left(190, 10), kinds, kind.value, kind.set)
        cells = zip(extents.items(), videos.columns(3, 4), animations.columns(3, 4), strict=True)
        for (extent, words), video, animation in cells:
            ui.button(f"share.{extent}_video", video, words, save(extent, True))
            if extent != "highlights":
                ui.button(f"share.{extent}_film", animation, words, save(extent, False))

    def _draw_dice(self, ui: Ui, area: Area) -> None:
        save, disclose = area.cut_top(ROW).columns(2, 10)
        words = self.tr("Save the disclosure…")
        ui.button("share.dice", save, words, self._sharing.save_disclosure, icon="dice")
        note = self.tr("After the finish, it lets the players check every roll.")
        ui.paragraph(disclose, note, THEME.muted, SMALL)

    def _buttons(self, ui: Ui, area: Area, **buttons: tuple[str, Action]) -> None:
        """Draws a row of buttons. The last word of each id is its icon."""
        cells = area.cut_top(ROW, 6).columns(len(buttons), 4)
        for cell, (id, (words, action)) in zip(cells, buttons.items(), strict=True):
            press = partial(self._press, action)
            ui.button(f"share.{id}", cell, words, press, icon=id.rpartition("_")[2])

    def _press(self, action: Action) -> None:
        self.refusal = None
        action()
