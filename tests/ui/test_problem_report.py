import zipfile
from importlib.metadata import distributions

import pygame
import pytest

from board.base.error_log import without_secrets
from board.race.race import Race
from board.rules.model.orders import Order
from tests.ui.race.gm import Gm, race_of

WINDOWS_LOG = r"""2026-03-01 10:00:00  Python 3.11.9, pygame-ce 2.5.8, Windows-10
Traceback (most recent call last):
  File "C:\Users\Иван\raceboard\board\race\race.py", line 7, in publish
    self._do("x")
    ^^^^^^^^^^^^^
  File "C:\Users\Иван\venv\Lib\site-packages\pydantic\main.py", line 8, in __init__
  File "C:\Users\Иван\main.py", line 9, in <module>
OSError: [Errno 13] Permission denied: 'C:\Users\Иван\a.race'
Таран
  File "Таран", line 1, in Таран

During handling of the above exception, another exception occurred:

  + Exception Group Traceback (most recent call last):
  |   File "board\ui\app.py", line 10, in run
  | ExceptionGroup: Таран (1 sub-exception)
  +-+---------------- 1 ----------------
    | Traceback (most recent call last):
    |   File "/home/Иван/lib/python3.11/queue.py", line 11, in get
    | AttributeError: 'NoneType' object has no attribute 'cell'
Traceback (most recent call last):
RuntimeError: Traceback (most recent call last):
  File "board/publish/film/export.py", line 12, in _write
KeyError: 'Таран'
"""


def test_only_times_places_and_types_are_kept_of_a_log():
    assert without_secrets(WINDOWS_LOG).splitlines() == [
        "2026-03-01 10:00:00",
        "Traceback (most recent call last):",
        '  File "board/race/race.py", line 7, in publish',
        '  File "pydantic/main.py", line 8, in __init__',
        '  File "main.py", line 9, in <module>',
        "OSError",
        "Exception Group Traceback (most recent call last):",
        '  File "board/ui/app.py", line 10, in run',
        "ExceptionGroup",
        "Traceback (most recent call last):",
        '  File "queue.py", line 11, in get',
        "AttributeError: 'NoneType' object has no attribute 'cell'",
        "Traceback (most recent call last):",
        "RuntimeError",
        '  File "board/publish/film/export.py", line 12, in _write',
        "KeyError",
    ]


def saved(d, tmp_path):
    assert not d.blemishes()
    d.click("dialog.save")
    d.fill("file.name", str(tmp_path / "problem"))
    d.key("enter")
    with zipfile.ZipFile(tmp_path / "problem.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("is_logged", [True, False])
def test_a_crash_that_quotes_every_secret_is_reported_with_none(
    drive, tmp_path, user_folder, is_logged
):
    g = Gm(drive(language="ru"))
    g.driver.faults_expected = True
    if not is_logged:
        (user_folder / "errors.log").mkdir()
    g.race.set_order("Ada", Order(say="Прочь"))
    g.race.set_note("Ada", "Жулик")
    secrets = g.race.secret, "Прочь", "Жулик", "Ada", str(tmp_path)

    def fail():
        Order.model_validate({"speed": g.race.secret, "\n".join(secrets): g.race.path})

    g.app.call_soon(fail)
    g.step()
    g.click("dialog.copy")
    g.click("dialog.report")
    g.type("Нажал кнопку")
    files = saved(g, tmp_path)
    assert list(files) == ["report.txt"]
    report = files["report.txt"].decode()
    version = next((found.version for found in distributions(name="raceboard")), "from source")
    assert report.startswith(f"Нажал кнопку\n\nRaceboard {version}\n")
    assert f"pygame-ce {pygame.ver}" in report
    for text in (report[report.index("Traceback") :], pygame.scrap.get_text()):
        assert "in fail" in text and "ValidationError" in text and 'File "/' not in text
        assert not [secret for secret in secrets if secret in text]


def test_the_open_race_is_added_on_request(drive, tmp_path):
    g = Gm(drive())
    g.race.set_note("Ada", "Cheats")
    g.press("menu", "menu.problem", "problem.race")
    assert g.sees("Give this file to no player")
    (tmp_path / "sent.race").write_bytes(saved(g, tmp_path)["race.race"])
    assert Race.open(tmp_path / "sent.race", read_only=True).notes == {"Ada": "Cheats"}
    assert not g.app.dialogs


def test_the_start_screen_can_add_a_race_that_does_not_open(drive, tmp_path):
    with race_of() as race:
        path = race.path
    path.write_bytes(b"broken")
    d = drive()
    d.app.go_home()
    d.step()
    d.click("problem")
    d.click("dialog.show")
    assert d.sees("No error has been logged.")
    d.click("dialog.close")
    d.click("problem.race")
    d.click(f"file.entry.{path.name}")
    d.click("dialog.ok")
    assert saved(d, tmp_path)["race.race"] == b"broken"
