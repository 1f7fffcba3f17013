"""The bar under the board: the turn's timeline, and whether the race is saved."""

from functools import partial

from board.render.paint import shapes
from board.render.paint.theme import THEME
from board.rules.model.events import Check, Collision, Lap, Radio, Rulable, Volley, Wreck
from board.ui.common.opening import save_race_as
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.records import Action
from board.ui.kit.widgets import Ui
from board.ui.race.parts.log_lines import LogLine
from board.ui.race.parts.log_list import LogList
from board.ui.race.session import RaceSession

HEIGHT = 40
_HEADLINES = 3


def draw_bottom_bar(ui: Ui, bar: Area, session: RaceSession, log: LogList) -> None:
    ui.panel(bar)
    bar, tr, player = bar.inset(12, 5), ui.tr, session.player
    _draw_saved(ui, bar, session)
    turn = player.view.turn
    words = tr("Turn {turn}", turn=turn) if turn else tr("On the grid")
    ui.label(bar.cut_left(ui.measure(words, bold=True), 10), words, bold=True)
    if not turn or session.mode == "edit":
        return

    def button(id: str, icon: str, tip: str, action: Action, key: str) -> None:
        ui.button(id, bar.cut_left(32, 2), "", action, kind="quiet", icon=icon, tip=tip, key=key)

    if session.mode == "orders" and player.ended:
        button("replay", "replay", tr("Replay the turn"), session.play, "space")
        room, browse = bar.inset(4, 0), partial(session.browse, turn)
        ui.clickable("headline", room, browse, None, tip=tr("Open the log"))
        ui.label(room.inset(6, 0), _headline(ui, log), THEME.muted, SMALL, elastic=True)
        return
    button("replay", "replay", tr("Replay the turn"), session.play, "home")
    button("step.back", "left", tr("Previous event"), partial(log.step, -1), "left")
    icon, tip = ("pause", tr("Pause")) if player.playing else ("play", tr("Play"))
    button("play", icon, tip, player.toggle, "space")
    button("step.on", "right", tr("Next event"), partial(log.step, 1), "right")
    button("skip", "skip", tr("Skip to the end"), player.skip, "end")
    _draw_timeline(ui, bar.inset(8, 0), session, log)


def _headline(ui: Ui, log: LogList) -> str:
    notable = Collision, Wreck, Lap, Volley, Radio
    lines = [line for kind in notable for line in log.lines if isinstance(line.event, kind)]
    told = [_in_short(line) for line in lines[:_HEADLINES]]
    return "   ·   ".join(told) or ui.tr("No incidents")


def _in_short(line: LogLine) -> str:
    if isinstance(line.event, Collision):
        blows = ", ".join(f"{blow.car} −{blow.damage}" for blow in line.event.blows)
        return f"{line.title}: {blows}"
    return f"{line.title} ({line.verdict})" if line.title else line.words


def _draw_timeline(ui: Ui, area: Area, session: RaceSession, log: LogList) -> None:
    player, groove = session.player, area.inset(8, 0).rect
    duration = player.playback.duration or 1
    for line in sorted(log.lines, key=lambda line: line.stripe != THEME.good):
        if isinstance(line.event, Rulable):
            x = groove.x + groove.w * min(1, line.seconds / duration)
            tall = ui.px(15 if isinstance(line.event, Check) else 24)
            mark = x - ui.px(1.5), groove.centery - tall // 2, ui.px(3), tall
            shapes.box(ui.surface, mark, line.stripe, 1)
    ui.slider("timeline", area, player.seconds / duration, lambda s: player.seek(s * duration))


def _draw_saved(ui: Ui, bar: Area, session: RaceSession) -> None:
    tr, race = ui.tr, session.race
    save_as = partial(save_race_as, session.app, race)
    if race.saved and race.path:
        words, colour, icon = tr("Saved"), THEME.good, "check"
        if race.trouble:
            words, colour, icon = tr("Saved, no backup"), THEME.warning, "warning"
        room = bar.cut_right(ui.measure(words, SMALL) + 22, 10)
        ui.tip(room, tr(race.trouble) if race.trouble else str(race.path))
        ui.icon(room.cut_left(16, 5), icon, colour, 15)
        ui.label(room, words, colour, SMALL)
        return
    words = tr("Not saved: Save as…")
    ui.button(
        "save_as",
        bar.cut_right(ui.measure(words, SMALL, True) + 44, 10),
        words,
        save_as,
        kind="danger" if race.trouble else "quiet",
        icon="save",
        tip=tr(race.trouble) if race.trouble else tr("This race is in memory only."),
        size=SMALL,
    )
