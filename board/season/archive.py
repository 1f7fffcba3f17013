"""A season as one zip file, to hand to a co-GM."""

import io
import posixpath
import re
import tempfile
import zipfile
import zlib
from pathlib import Path

from board.base.files import write_whole, writing_to
from board.base.message import msg
from board.race.content.toml_file import read_bytes, refusal
from board.race.file.database import MAX_FILE_BYTES, SUFFIX
from board.race.names import free_path, safe_stem
from board.season.folder import read_season
from board.season.location import FILE, SPARE, seasons_folder
from board.season.races import race_path
from board.season.season import Season

_MAX_BYTES = 1 << 30
_OTHER_FILES = re.compile(rf"{re.escape(FILE)}|{re.escape(SPARE)}|tracks/[\w-]+\.rbtrack")


def pack_season(season: Season, to: Path) -> None:
    """Packs the season's file, its races and its own tracks. The races' backups stay behind."""
    folder = season.folder
    files = {race_path(folder, n).name: r.path for n, r in enumerate(season.races, 1) if r.path}
    for path in (folder / FILE, folder / SPARE, *folder.glob("tracks/*.rbtrack")):
        files |= {path.relative_to(folder).as_posix(): path} if path.exists() else {}
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, path in files.items():
            archive.writestr(f"season/{name}", read_bytes(path, MAX_FILE_BYTES))
    write_whole(to, content.getvalue())


def unpack_season(path: Path) -> Path | None:
    """Unpacks a zipped season into a new folder among the user's. None if the zip holds none."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = _members(archive)
            if sum(member.file_size for member in members.values()) > _MAX_BYTES:
                raise refusal(path, msg("the file is larger than {limit} MB", limit=1024))
            files = {name: archive.read(member) for name, member in members.items()}
    except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        if zipfile.is_zipfile(path) and FILE.encode() in read_bytes(path, _MAX_BYTES):
            raise refusal(path, msg("the season's file is damaged")) from error
        return None
    if not files:
        return None
    with writing_to(parent := seasons_folder()):
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".", dir=parent) as draft:
            for name, content in files.items():
                (file := Path(draft, "season", name)).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            title = read_season(unpacked := Path(draft, "season"))[0].title
            return unpacked.rename(free_path(parent, safe_stem(title, "season"), ""))


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The season's files, by the names to give them. No name in the zip is used as a path."""
    named = {member.filename.replace("\\", "/"): member for member in archive.infolist()}
    roots = [name.removesuffix(FILE) for name in named if posixpath.basename(name) == FILE]
    found: dict[str, zipfile.ZipInfo] = {}
    for name, member in named.items() if roots else ():
        if not name.startswith(root := min(roots, key=len)):
            continue
        if _OTHER_FILES.fullmatch(name := name.removeprefix(root)):
            found[name] = member
        elif name.endswith(SUFFIX) and "/" not in name:
            stem = safe_stem(name.removesuffix(SUFFIX), "race")
            found[f"{stem}{f' {len(found)}' if stem + SUFFIX in found else ''}{SUFFIX}"] = member
    return found
