"""A check that an order will bring: its terms, its odds and what is at stake."""

from collections.abc import Iterable
from typing import Literal

from board.render.paint import shapes
from board.render.paint.theme import THEME
from board.rules.forecast.preview import Preview
from board.rules.forecast.risk import Risk
from board.rules.model.formulas import Term
from board.rules.model.kinds import OUTCOMES
from board.rules.public.odds import percent
from board.text.log import check_title, number, term_label
from board.text.words import OUTCOMES as OUTCOME_WORDS
from board.track.track import Track
from board.ui.kit.area import Area
from board.ui.kit.frame import SMALL
from board.ui.kit.widgets import Ui
from board.ui.race.parts.odds import OUTCOME_COLOURS, chance_colour, stake_words

LINE = 18
_HEAD, _BAR, _GAP = 22, 14, 8

Detail = Literal["terms", "stakes", "odds"]
"""From the fullest card to one line for a check."""


def draw_pair(ui: Ui, row: Area, left: str, right: str, bold: bool = False) -> None:
    ui.label(row.cut_right(ui.measure(right, SMALL, bold), 6), right, size=SMALL, bold=bold)
    ui.label(row, left, THEME.text if bold else THEME.muted, SMALL, bold, elastic=True)


def draw_terms(ui: Ui, area: Area, terms: Iterable[Term]) -> None:
    for term in terms:
        value = ("+" if term.value >= 0 else "") + number(term.value)
        draw_pair(ui, area.cut_top(LINE), ui.tr(term_label(term)), value)


def draw_risks(
    ui: Ui, area: Area, track: Track, preview: Preview, name: str, detail: Detail = "terms"
) -> None:
    """Cuts `risks_height` off the top of `area`."""
    for setback in preview.setbacks:
        ui.label(area.cut_top(_HEAD), ui.tr(setback), THEME.warning)
    for risk in preview.risks:
        _draw_risk(ui, area, track, risk, name, detail)
    for collision in preview.collisions:
        words = ui.tr("Certain: {stake}", stake=stake_words(ui.tr, [collision], name))
        ui.label(area.cut_top(_HEAD), words, THEME.bad, bold=True, elastic=True)
    if not preview.risks and not preview.collisions:
        ui.label(area.cut_top(_HEAD), ui.tr("No checks on the way"), THEME.good)


def fitting_detail(preview: Preview, height: float) -> Detail:
    fuller: tuple[Detail, ...] = "terms", "stakes"
    return next((detail for detail in fuller if risks_height(preview, detail) <= height), "odds")


def risks_height(preview: Preview, detail: Detail = "terms") -> float:
    height = _HEAD * (len(preview.setbacks) + max(len(preview.collisions), not preview.risks))
    if detail == "odds":
        return height + _HEAD * len(preview.risks)
    for risk in preview.risks:
        lines = len(_failures(risk)) + (len(risk.check.terms) + 1) * (detail == "terms")
        height += _HEAD + LINE * lines + _BAR * bool(_failures(risk)) + _GAP
    return height


def _failures(risk: Risk) -> list[str]:
    return [outcome for outcome in OUTCOMES[1:] if risk.odds.get(outcome)]


def _draw_risk(ui: Ui, area: Area, track: Track, risk: Risk, name: str, detail: Detail) -> None:
    tr, check, head = ui.tr, risk.check, area.cut_top(_HEAD)
    chance = risk.odds.get("pass", 0)
    odds = tr("{chance}% pass", chance=percent(chance))
    ui.label(head.cut_right(ui.measure(odds), 6), odds, chance_colour(chance))
    title = tr(check_title(check, track))
    ui.label(head, title if check.car == name else f"{check.car}: {title}", bold=True, elastic=True)
    if detail == "odds":
        return
    if detail == "terms":
        draw_terms(ui, area, check.terms)
        draw_pair(ui, area.cut_top(LINE), tr("Difficulty"), number(check.difficulty), bold=True)
    if _failures(risk):
        parts = [(risk.odds.get(outcome, 0), OUTCOME_COLOURS[outcome]) for outcome in OUTCOMES]
        shapes.split_bar(ui.surface, area.cut_top(_BAR).centred(height=7).rect, parts, ui.px(3))
    for outcome in OUTCOMES:
        if outcome in _failures(risk):
            row, colour = area.cut_top(LINE), OUTCOME_COLOURS[outcome]
            words = f"{percent(risk.odds[outcome])}% {tr(OUTCOME_WORDS[outcome])}"
            ui.label(row.cut_left(ui.measure(words, SMALL), 8), words, colour, SMALL)
            stake = stake_words(tr, risk.stakes.get(outcome, ()), name)
            ui.label(row, stake, colour, SMALL, align="right", elastic=True)
    area.cut_top(_GAP)
