"""A film fits the venue's limit, or is refused and leaves no file."""

import math

import av
import numpy as np
import pygame
import pytest
from PIL import Image

from board.base.message import RefusedError
from board.publish.film.animation import write_animation
from board.publish.film.video import write_video


class Confetti:
    """A clip that compresses badly."""

    score = ()

    def __init__(self, duration):
        self.duration, self._random = duration, np.random.default_rng(1)

    def draw(self, surface, seconds):
        dots = self._random.integers(0, 256, (surface.width // 12, surface.height // 12, 3))
        surface.blit(pygame.transform.scale(pygame.surfarray.make_surface(dots), surface.size))
        return seconds


def test_a_video_gives_up_quality_and_size_to_fit(tmp_path):
    path = tmp_path / "turn.mp4"
    list(write_video(lambda: [Confetti(3)], 720, path, 200_000))
    assert path.stat().st_size <= 200_000
    with av.open(path) as video:
        assert (video.streams.video[0].frames, video.streams.video[0].height) == (90, 540)


@pytest.mark.parametrize("seconds", [0.01, 20])
def test_a_video_has_its_index_first_with_room_to_spare(tmp_path, seconds):
    path, still = tmp_path / "turn.mp4", Confetti(seconds)
    still.draw = lambda *_: math.inf
    list(write_video(lambda: [still], 90, path))
    content = path.read_bytes()
    index, spare, media = (content.index(box) for box in (b"moov", b"free", b"mdat"))
    # The room beyond the headers grows with the length, so a long film has enough too.
    assert index < spare < media and spare - index < 0.9 * (media - index)
    with av.open(path) as video:
        assert len(list(video.decode(video=0))) == math.ceil(seconds * 30)


def test_an_animation_is_drawn_again_smaller_to_fit(tmp_path):
    path = tmp_path / "turn.gif"
    list(write_animation(lambda: [Confetti(0.1)], path))
    limit = path.stat().st_size // 2
    list(write_animation(lambda: [Confetti(0.1)], path, limit))
    with Image.open(path) as film:
        assert path.stat().st_size <= limit and film.n_frames == 3


def test_a_film_that_cannot_fit_is_refused(tmp_path):
    folder = tmp_path / "films"
    folder.mkdir()
    with pytest.raises(RefusedError, match="20 min of video cannot fit in 10 MB"):
        list(write_video(lambda: [Confetti(1200)], 720, folder / "a.mp4", 10 * 2**20))
    with pytest.raises(RefusedError, match="cannot fit"):
        list(write_animation(lambda: [Confetti(0.1)], folder / "a.gif", 1000))
    assert not list(folder.iterdir())
