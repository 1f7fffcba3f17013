import pytest

from board.base.message import RefusedError
from board.race.content import designs
from board.race.content.house_rules import (
    BUNDLED_FILE,
    bundled_house,
    changed_house,
    load_house,
    save_house,
)
from board.rules.model.design import Design, Overrides


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "mine.toml").write_text(text, encoding=encoding)
        return tmp_path / "mine.toml"

    return write


def test_the_bundled_file_read_as_a_gms_own_changes_nothing():
    assert load_house(BUNDLED_FILE) == bundled_house()


def test_a_partial_file_changes_only_what_it_names(file):
    house = load_house(file("[Corner]\nFree-Speed = 7\n[modules.а]\nHP = 120 # броня", "utf-16"))
    armour = bundled_house().modules["A"].but(hp=120)
    assert house == bundled_house().but(
        corner=bundled_house().corner.but(free_speed=7),
        modules={**bundled_house().modules, "A": armour},
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "[corner]\nfre_speed = 1",
            "corner.fre_speed: there is no such key. Did you mean “free_speed”",
        ),
        ("free_speed = 1", "Did you mean “corner.free_speed”"),
        ("[checks]\ndie = 1", "checks.die: expected a whole number from 2 to 1000, but found 1"),
        ("[corner]\nper_speed = nan", "corner.per_speed: expected a number"),
        ("corner = 3", "corner: expected a table"),
        ("[modules.H]\nname = 'Heavy'", "modules.H.hp: this key is needed"),
        ("[modules.HH]\nhp = 1", "modules.HH: a module's letter is one character"),
        ("[modules.A]\nhp = 1\n[modules.'А']\nhp = 2", "this key is given twice"),
        ("format = 2", "format: expected 1"),
    ],
)
def test_a_wrong_house_rule_is_refused_by_its_key(file, text, words):
    with pytest.raises(RefusedError, match=r"mine\.toml: ") as refusal:
        load_house(file(text))
    assert words in str(refusal.value)


def test_saved_house_rules_keep_their_comments_and_read_back_the_same(tmp_path):
    gun = {"base": 1, "per_cell": 0.5, "range": 3, "damage": 4}
    modules = {
        "A": {"name": 'Plate  # "1"\n', "gun": gun},
        "F": {"boost": 0, "ram": 2},
        "Ж": {"name": "Spike", "hp": 5, "gun": gun},
    }
    house = changed_house(bundled_house(), {"corner": {"per_speed": 2.25}, "modules": modules})
    save_house(house, tmp_path / "h.toml")
    assert load_house(tmp_path / "h.toml") == house
    assert "per_speed = 2.25  # Book." in (tmp_path / "h.toml").read_text(encoding="utf-8")


def test_a_saved_design_is_listed_and_found_by_its_name():
    design = Design(name="../Жук", layout=("R.R", "<C>"), overrides=Overrides(max_speed=0))
    path = designs.save_design(design)
    (path.parent / "broken.toml").write_text('layout = ["AA"]')
    found, refusals = designs.user_designs()
    assert found == {designs.designs_folder() / "Жук.toml": design}
    assert "broken.toml: layout: A car needs exactly one cockpit" in str(refusals[0])
    assert designs.find_design("жук", bundled_house()) == design


def test_a_design_with_another_groups_module_loads_but_cannot_enter_these_rules(file):
    path = file('layout = ["HC"]')
    assert designs.load_design(path) == Design(name="mine", layout=("HC",))
    with pytest.raises(RefusedError, match="No module has the letter “H”"):
        designs.load_design(path, bundled_house())


def test_the_default_design_may_have_a_dot_in_its_name():
    design = Design(name="Mk. II", layout=("C",))
    designs.save_design(design)
    house = changed_house(bundled_house(), {"car": {"design": "Mk. II"}})
    assert designs.default_design(house) == design


@pytest.mark.parametrize("ending", ["", ".toml.toml"])
def test_the_default_design_is_a_name_and_never_a_path(file, ending):
    assert designs.default_design(bundled_house()) in designs.bundled_designs().values()
    path = str(file('layout = ["C"]')).replace("/", "\\")
    house = changed_house(bundled_house(), {"car": {"design": path + ending}})
    with pytest.raises(RefusedError, match=r"car\.design: no design is called"):
        designs.default_design(house)
