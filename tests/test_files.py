"""Writing a file destroys nothing but that file's old content."""

import os
import stat

import pytest

from board.base.files import write_whole
from board.base.language import translator
from board.base.message import RefusedError

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gone/a.txt", "такого файла или папки нет"), ("", "это папка"), ("x" * 300, "длинное имя")],
    ids=["no folder", "a folder", "too long"],
)
def test_the_systems_refusal_is_told_in_russian(tmp_path, name, cause):
    with pytest.raises(RefusedError) as refusal:
        write_whole(tmp_path / name, b"text")
    assert cause in translator("ru")(refusal.value.message)


@posix
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (b"new", 0o600)


@posix
def test_a_link_to_nothing_makes_no_file_elsewhere(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "elsewhere")
    write_whole(tmp_path / "link", b"new")
    assert not (tmp_path / "elsewhere").exists()


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(RefusedError, match="pipe, not a file"):
        write_whole(tmp_path / "pipe", b"text")
    assert (tmp_path / "pipe").is_fifo()


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "map").write_bytes(b"old")
    # To root, no file is read-only.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(RefusedError, match="permission is denied"):
        write_whole(tmp_path / "map", b"new")
    assert (tmp_path / "map").read_bytes() == b"old"
