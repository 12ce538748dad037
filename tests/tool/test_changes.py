import pytest

from coderetreat.catalogue.cards import TWIST, names_of_kind
from coderetreat.catalogue.kata import kata_names
from coderetreat.publishing.twist_costs import cost_to_kata
from coderetreat.sources.changes import Change, change_between, tally
from tool.helpers import ROOT, changed

CODE = """\
LIMIT = 3
class Cell:
    age = 0
    def fate(self, count):
        return count == LIMIT
def tick(live):
    return live
"""
TESTS = """\
import pytest
ROW = [1, 2, 3]
def world(): return set(ROW)
@pytest.fixture
def cell(): return Cell()
@pytest.mark.parametrize("count", [0, 1])
def test_lonely(cell, count):
    assert not cell.fate(count)
def test_a_row_stands_up():
    assert tick(world()) == {4, 5, 6}
class TestAge:
    def setup_method(self): self.old = 9
    def test_old(self): assert self.old
"""
PROGRAM = {"life.py": CODE, "test_life.py": TESTS}


def names_in(change):
    return {key: value for key, value in vars(change).items() if isinstance(value, list) and value}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("LIMIT = 3", "LIMIT = 2", {"definitions_changed": ["LIMIT"]}),
        ("count == LIMIT", "count > LIMIT", {"definitions_changed": ["Cell.fate"]}),
        ("age = 0", "age = 1", {"definitions_changed": ["Cell"]}),
        ("def tick", "@cache\ndef tick", {"definitions_changed": ["tick"]}),
        ("def tick", "def go", {"definitions_added": ["go"], "definitions_removed": ["tick"]}),
        ("    return live", '    """Why."""\n    return (live)  # as it is', {}),
        ("import pytest", "import pytest, os", {}),
        ("[0, 1]", "[0, 1, 4]", {"tests_changed": ["test_lonely"]}),
        ("return Cell()", "return Cell(1)", {"tests_changed": ["test_lonely"]}),
        ("[1, 2, 3]", "[1, 2]", {"tests_changed": ["test_a_row_stands_up"]}),
        ("old = 9", "old = 8", {"tests_changed": ["TestAge.test_old"]}),
        ("test_a_row_stands_up", "test_a_row_turns", {"tests_changed": ["test_a_row_turns"]}),
        (
            "test_a_row_stands_up():\n    assert tick(world()) == {4, 5, 6}",
            "test_undead():\n    assert Zombie().fate(0)",
            {"tests_added": ["test_undead"], "tests_removed": ["test_a_row_stands_up"]},
        ),
    ],
)
def test_what_an_edit_counts_as(old, new, expected):
    after = {name: text.replace(old, new) for name, text in PROGRAM.items()}
    change = change_between(PROGRAM, after)
    assert names_in(change) == expected
    assert change.added > 0
    assert None not in vars(change).values()


def test_a_move_is_only_lines_and_a_line_ending_is_nothing():
    moved = {"cells.py": CODE, "test_life.py": TESTS.replace("\n", "\r\n")}
    assert change_between(PROGRAM, moved) == Change(7, 7, [], [], [], [], [], [])


def test_one_name_in_two_files_is_two_tests():
    after = PROGRAM | {"test_more.py": "def test_lonely(): assert 1"}
    assert names_in(change_between(PROGRAM, after)) == {"tests_added": ["test_lonely"]}


@pytest.mark.parametrize("file", ["life.py", "test_life.py"])
def test_code_and_tests_may_share_a_file(file):
    before = CODE + "def test_tick(): assert tick(1)\n"
    after = changed(before, "return live", "return 1") + "def test_new(): assert 1\n"
    assert names_in(change_between({file: before}, {file: after})) == {
        "definitions_changed": ["tick"],
        "tests_added": ["test_new"],
    }


def test_what_cannot_be_known_is_none():
    assert change_between(PROGRAM, PROGRAM | {"life.py": CODE + "def half("}) == Change(1, 0)
    assert change_between(PROGRAM, PROGRAM | {"life.py": None}) == Change(0, 0)
    assert change_between({"a.go": "x\n"}, {"a.go": "--y\n++z\n"}) == Change(2, 1)
    assert tally(Change(2, 1).tests) == "not known"


def test_a_broken_file_that_did_not_change_hides_nothing():
    before = PROGRAM | {"scratch.py": "def half("}
    assert change_between(before, before | {"new.py": "A = 1"}).definitions_added == ["A"]


def test_in_another_language_a_new_name_is_a_new_test_unless_one_has_gone():
    born, undead = "test('born', f);\n", "test('undead', f);\n"
    more = change_between({"a.test.js": born}, {"a.test.js": born + undead})
    assert more == Change(1, 0, tests_added=["undead"])
    assert tally(more.tests) == "1 added, others not known"
    assert change_between({"a.test.js": born}, {"a.test.js": undead}) == Change(1, 1)


@pytest.mark.parametrize("twist", names_of_kind(TWIST))
def test_a_model_answers_lines_are_those_of_its_diff(twist):
    for kata in set(kata_names()) - {"whole_board"}:
        text = (ROOT / f"katas/{kata}/twists/{twist}.diff").read_text(encoding="utf-8")
        signs = [line[:1] for line in text.splitlines() if not line.startswith(("+++", "---"))]
        change = cost_to_kata(kata, twist).change
        assert (change.added, change.removed) == (signs.count("+"), signs.count("-")), kata
