import subprocess

from PIL import Image

from tests.window.desktop import QUIET, stop, wait_for

PORTRAITS = "[len(entrant.portrait) > 0 for entrant in app.screen._setup.drivers]"


def test_a_pasted_list_and_pictures_outlast_a_kill(desktop, launch, tmp_path):
    program = launch(language="ru")
    program.click("new")
    program.click("driver.0.name")
    program.ask("pygame.scrap.put_text('Ада\\tБарсук\\nБо\\tКоршун')")
    program.key("ctrl+v")
    program.click("dialog.ok")
    for number, kind in enumerate(["jpeg", "bmp"]):
        Image.new("RGB", (300, 500), "red").save(picture := tmp_path / f"face.{kind}")
        command = ["xclip", "-quiet", "-selection", "clipboard", "-t", f"image/{kind}", picture]
        owner = subprocess.Popen(command, env=desktop.environment(), **QUIET)
        try:
            wait_for(lambda kind=kind: kind.encode() in desktop.clipboard("TARGETS"))
            program.click(f"driver.{number}.colour")
            program.click("portrait.paste")
            program.point("crop")
        finally:
            stop(owner)
        program.click("dialog.close")
    program.kill()
    again = launch(language="ru")
    again.click("roster.0")
    again.point("start")
    assert again.ask(PORTRAITS) == [True, True]
    assert again.sees("Коршун")
