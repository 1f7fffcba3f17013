"""The GM's note in the real window, with real keys and the real clipboard."""

from tests.ui.race.gm import EIGHT, race_of


def test_a_note_of_several_lines_is_typed_cut_pasted_and_kept(launch):
    with race_of(EIGHT) as race:
        path = race.path
    program = launch(path)
    program.click("order.note")
    program.fill("dialog.text", "one two")
    for key in ("ctrl+shift+Left", "ctrl+x", "BackSpace", "Return"):
        program.key(key)
    program.click("dialog.text", button=3)
    program.click("text.ctrl+v")
    program.key("ctrl+Return")
    assert program.until("list(app.screen.race.notes.values())") == ["one\ntwo"]
