import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from board.render.paint import shapes, text
from board.render.paint.theme import THEME

ANY_TEXT = st.text(st.sampled_from("aWЖё   \n\t\0\u0301\u200d\ud800😀中한שب"), max_size=40)


def pixels(words):
    return pygame.image.tobytes(text.render(words, 16, THEME.text), "RGBA")


@settings(max_examples=60)
@given(ANY_TEXT, st.integers(30, 200))
def test_any_text_is_drawn_fitted_and_wrapped_within_its_room(words, room):
    assert text.render(words, 14, THEME.text).size == (text.width(words, 14), text.height(14))
    assert text.width(text.fit(words, 14, room), 14) <= room
    lines = text.wrap(words, 14, room)
    assert all(text.width(line, 14) <= room or len(line) == 1 for line in lines)
    assert "".join("".join(lines).split()) == "".join(words.split())


@pytest.mark.parametrize("words", ["😀", "👍🏽", "\ud800", "ก", "\ue000"], ids=ascii)
def test_a_character_that_no_font_has_is_a_dot_and_not_an_empty_box(words):
    assert pixels(words) == pixels("•")


def test_other_scripts_have_their_own_glyphs():
    assert len({pixels(letter) for letter in "•Ёж中文한שبქ→✓★"}) == 12


@pytest.mark.parametrize("width", [60, 300])
def test_a_translucent_box_is_even_all_over_and_round_at_its_corners(width):
    surface = pygame.Surface((width, 40))
    shapes.box(surface, (0, 0, width, 40), (200, 200, 200, 128), 10)
    inside = [surface.get_at((x, y)).r for x in range(4, width - 4) for y in range(4, 36)]
    assert max(inside) - min(inside) <= 2
    assert surface.get_at((0, 0)).r == 0 < min(inside)
