"""The GM's own words for the reader of posts."""

import tempfile
from pathlib import Path

from board.base.files import user_folder, write_whole, writing_to
from board.base.message import RefusedError
from board.race.content.toml_file import read_text, read_toml, refusal
from board.race.race import Race
from board.reading.grammar.vocabulary import Vocabulary, bundled_table, bundled_vocabulary
from board.reading.meanings import WordsToLearn


def own_vocabulary_path() -> Path:
    return user_folder() / "vocabulary.toml"


def own_vocabulary() -> str:
    """The file's text, or else a key for every sense, under some of the words that it has."""
    if (path := own_vocabulary_path()).is_file():
        return read_text(path)
    lines = []
    for sense, words in bundled_table().items():
        if isinstance(words, str):
            known = [word.strip() for word in words.split(",")]
            examples = dict.fromkeys([*known[:4], known[-1]])
            lines += [f"# {', '.join(examples)}", f'{sense} = ""', ""]
    return "\n".join([*lines, "[numbers]", '12 = ""', "", "[names]", "alike = []", ""])


def save_own_vocabulary(content: str) -> None:
    """Refuses a text that could not be loaded."""
    path, data = own_vocabulary_path(), content.encode(errors="replace")
    with writing_to(path), tempfile.TemporaryDirectory() as folder:
        (trial := Path(folder, path.name)).write_bytes(data)
        try:
            load_vocabulary(trial)
        except RefusedError as error:
            raise RefusedError(error.message.values["cause"]) from error  # type: ignore[arg-type]
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data)


def load_vocabulary(path: Path | None = None) -> Vocabulary:
    """The bundled words, and the GM's own."""
    path = path or own_vocabulary_path()
    if not path.is_file() or not read_text(path).strip():
        return bundled_vocabulary()
    table = read_toml(path)
    try:
        return Vocabulary(bundled_table(), table)
    except RefusedError as error:
        raise refusal(path, error.message) from error


def keep(lesson: WordsToLearn, race: Race) -> None:
    """Keeps what the GM has taught: a nickname with the race, a word in the GM's vocabulary."""
    import tomlkit

    if lesson.driver:
        race.set_nicknames(lesson.driver, [*race.nicknames.get(lesson.driver, ()), lesson.entry])
        return
    load_vocabulary()  # A file that cannot be read is refused with its cause, and left as it is.
    document = tomlkit.parse(own_vocabulary())
    old = document.get(lesson.sense, "")
    entries = [*old] if isinstance(old, list) else [old.rstrip(", \n")]
    document[lesson.sense] = ", ".join(filter(None, [*entries, lesson.entry]))
    save_own_vocabulary(tomlkit.dumps(document))
