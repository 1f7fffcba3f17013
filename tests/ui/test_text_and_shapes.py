import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from board.render.paint import fonts, shapes, text
from board.render.paint.runs import runs
from board.render.paint.theme import THEME

ANY_TEXT = st.text(
    st.sampled_from("aWЖё   \n\t\0\u0301\u200d\ud800😀中한שبي1(🇷\ufe0f\u202e\u2067"), max_size=40
)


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


@pytest.mark.parametrize("words", ["\ud800", "𓀀", "\ue000"], ids=ascii)
def test_a_character_that_no_font_has_is_a_dot_and_not_an_empty_box(words):
    assert pixels(words) == pixels("•")


@pytest.mark.parametrize("bold", [False, True])
def test_the_main_font_has_the_signs_that_it_is_trusted_with(bold):
    font = fonts.font(fonts.MAIN, 16, bold)
    missing = font.metrics("\ue000")
    assert [sign for sign in "–—…−№•×«»ЀЁџ" if font.metrics(sign) == missing] == []


def test_other_scripts_have_their_own_glyphs():
    assert len({pixels(letter) for letter in "•Ёж中文한שبქ→✓★"}) == 12


def test_emoji_are_drawn_in_their_own_colours_and_a_sequence_is_one_picture():
    heart = text.render("❤\ufe0f", 32, THEME.text)
    red, green, _, alpha = heart.get_at(heart.get_rect().center)
    assert red > 200 and green < 110 and alpha > 240
    emoji = ["😀", "👍🏽", "🇷🇺", "🇷🇸", "👨\u200d👩\u200d👧", "👨", "1\ufe0f\u20e3", "🏎", "⚡"]
    assert {text.width(one, 16) for one in emoji} == {20}
    assert len({pixels(one) for one in emoji}) == len(emoji)
    assert text.fit("🇷🇺🇷🇸🇷🇺", 16, 55) == "🇷🇺🇷🇸…"


@pytest.mark.parametrize(
    ("line", "from_the_left"),
    [
        ("דן 12", ["12", " ", "דן"]),
        ("علي ٢٧", ["٢٧", " ", "علي"]),
        ("אאא-בבב", ["בבב", "-", "אאא"]),
        ("דן 12 rams Bo", ["12", " ", "דן", " rams Bo"]),
        ("דן (1) Bo", [")", "1", " (", "דן", " Bo"]),
    ],
    ids=ascii,
)
def test_hebrew_and_arabic_names_read_from_the_right(line, from_the_left):
    assert [run.text for run in runs(line)] == from_the_left


@pytest.mark.parametrize("size", [13, 16, 40])
def test_the_dots_under_a_final_yeh_are_drawn(size):
    dotted, bare = (text.render(name, size, THEME.text) for name in ("علي", "على"))
    assert dotted.get_bounding_rect(60).bottom > bare.get_bounding_rect(60).bottom


@pytest.mark.parametrize("width", [60, 300])
def test_a_translucent_box_is_even_all_over_and_round_at_its_corners(width):
    surface = pygame.Surface((width, 40))
    shapes.box(surface, (0, 0, width, 40), (200, 200, 200, 128), 10)
    inside = [surface.get_at((x, y)).r for x in range(4, width - 4) for y in range(4, 36)]
    assert max(inside) - min(inside) <= 2
    assert surface.get_at((0, 0)).r == 0 < min(inside)
