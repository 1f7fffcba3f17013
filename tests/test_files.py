"""Writing a file destroys nothing but that file's old content."""

import errno
import os
import stat
import time
from pathlib import Path

import pytest

from board.base import files
from board.base.files import cause_of, replacing, write_whole
from board.base.language import translator
from board.base.message import RefusedError
from board.tiled.kit import make_kit

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone/a.txt", "такого файла или папки нет"),
        ("", "это папка"),
        ("x" * 300, "длинное имя"),
        ("a\0b", "недопустимый"),
    ],
    ids=["no folder", "a folder", "too long", "a bad name"],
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


def test_what_a_killed_writer_left_is_cleared_and_a_live_draft_is_not(tmp_path):
    (tmp_path / ".writing-old").mkdir()
    for name in (".writing-old/draft", ".writing-killed"):
        (tmp_path / name).write_bytes(b"half")
        os.utime(tmp_path / name, (0, 0))
    with replacing(tmp_path / "slow") as slow:
        write_whole(tmp_path / "quick", b"quick")
        slow.write(b"slow")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "slow": "slow",
        "quick": "quick",
    }


@pytest.mark.parametrize("busy", [2, 99])
def test_a_file_that_is_open_elsewhere_is_waited_for_and_then_named(tmp_path, monkeypatch, busy):
    (path := tmp_path / "turn.png").write_bytes(b"old")
    pauses, rename = [], Path.replace

    def held(draft, target):
        if len(pauses) >= busy:
            return rename(draft, target)
        error = PermissionError(errno.EACCES, "Access is denied", str(draft), None, str(target))
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", pauses.append)
    if busy == 2:
        write_whole(path, b"new")
    else:
        with pytest.raises(RefusedError, match="open in another program"):
            write_whole(path, b"new")
    assert [p.read_bytes() for p in tmp_path.iterdir()] == [b"new" if busy == 2 else b"old"]
    assert sum(pauses) < 1


def test_what_windows_says_of_a_name_is_put_truly(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_WINDOWS", True)
    assert "too long" in str(cause_of(OSError(errno.ENOENT, "No such file", "x" * 300)))
    assert "no such file" in str(cause_of(OSError(errno.ENOENT, "No such file", "x")))
    assert "character" in str(cause_of(OSError(errno.EINVAL, "Invalid argument", "a?/b")))
    with pytest.raises(RefusedError, match="character"):
        write_whole(tmp_path / "turn 3: crash.png", b"")


def test_a_new_track_that_fails_leaves_nothing(tmp_path, monkeypatch):
    write = Path.write_bytes

    def filling_up(path, content):
        write(path, content[:10])
        if path.name == "track.tmx":
            raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(Path, "write_bytes", filling_up)
    with pytest.raises(RefusedError, match="the disk is full"):
        make_kit(tmp_path / "new" / "track")
    assert not list(tmp_path.iterdir())
