"""What the stream says: short captions, and the GM's own words."""

from dataclasses import replace

import pygame
import pytest

from board.publish.film.director import Director
from board.publish.picture.canvas import Canvas
from board.report.commentary import commentary, own_lines
from board.rules.public.view import Narration
from tests.publish.races import EN, RU, fight, renderer, views_of
from tests.publish.show.airing import brawl_views, programme


@pytest.fixture
def words_of(monkeypatch):
    written = []
    monkeypatch.setattr(Canvas, "write", lambda _, words, *a, **k: written.append(words) or 0)

    def words_of(clip):
        written.clear()
        for graphic in clip.graphics:
            graphic.paint(Canvas(pygame.Surface(graphic.rect.size), 1, EN))
        return " ".join(written)

    return words_of


def narrated(**narration):
    grid, turn = views_of(fight())
    return Director(renderer(), (grid, replace(turn, narration=Narration(**narration))), EN)


def test_the_gms_prose_follows_the_turn_whole_on_the_stream_and_in_a_video(words_of):
    words = [f"word{n}" for n in range(300)]
    director = narrated(prose=" ".join(words))
    for clips in ([clip for _, clip in programme(director)], [*director.film(range(1, 2))]):
        pages = [[w for w in words_of(clip).split() if w.startswith("word")] for clip in clips]
        assert [bool(page) for page in pages[:4]] == [False, False, True, True]  # lights, turn
        assert [word for page in pages for word in page] == words


def test_captions_and_the_story_follow_the_gms_rewording(words_of):
    ram, *_ = lines = own_lines(views_of(fight())[1], EN, brief=True)
    reworded = {line.key: "" for line in lines} | {ram.key: "Sparks fly."}
    director = narrated(reworded=reworded, added={lines[1].key: "The crowd gasps."})
    _, turn, *later = (words_of(clip) for _, clip in programme(director))
    assert "Sparks fly." in turn
    assert any("Sparks fly. The crowd gasps." in page for page in later)
    assert not any(line.text in words for line in lines for words in (turn, *later))


@pytest.mark.parametrize("tr", [EN, RU])
def test_a_caption_tells_of_one_blow_and_leaves_its_damage_to_the_card(tr):
    shortened = 0
    for view in brawl_views(16, 3, 1)[1:]:
        for brief, full in zip(commentary(view, tr, True), commentary(view, tr), strict=True):
            shortened += len(brief.text) < len(full.text)
            assert tr("Damage: {amounts}.", amounts="")[:5] not in brief.text
            assert brief.text.count(". ") + brief.text.count("! ") <= 1
    assert shortened > 5
