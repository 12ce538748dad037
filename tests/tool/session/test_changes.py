import pytest
from hypothesis import given
from hypothesis import strategies as st

from coderetreat.session.changes import Change, change_between, tally
from coderetreat.sources.diffs import diffs, edits
from tool.helpers import changed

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
    assert change_between(PROGRAM, moved) == Change(7, 7, 7, 7, [], [], [], [], [], [])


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
    assert change_between(PROGRAM, PROGRAM | {"life.py": CODE + "def half("}) == Change(1, 0, 1, 0)
    assert change_between(PROGRAM, PROGRAM | {"life.py": None}) == Change(0, 0, 0, 0)
    assert change_between({"a.go": "x\n"}, {"a.go": "--y\n++z\n"}) == Change(2, 1, 2, 1)
    assert tally(Change(2, 1, 2, 1).tests) == "not known"


def test_a_broken_file_that_did_not_change_hides_nothing():
    before = PROGRAM | {"scratch.py": "def half("}
    assert change_between(before, before | {"new.py": "A = 1"}).definitions_added == ["A"]


def test_in_another_language_a_new_name_is_a_new_test_unless_one_has_gone():
    born, undead = "test('born', f);\n", "test('undead', f);\n"
    more = change_between({"a.test.js": born}, {"a.test.js": born + undead})
    assert more == Change(1, 0, 0, 0, tests_added=["undead"])
    assert tally(more.tests) == "1 added, others not known"
    assert change_between({"a.test.js": born}, {"a.test.js": undead}) == Change(1, 1, 0, 0)


@pytest.mark.parametrize(
    ("file", "before", "after", "code"),
    [
        ("life.py", "A = 1\n", '"""Why."""\n\n# so\nA = 1  # one\n', (0, 0)),
        ("life.py", 'A = "#a"\n', 'A = "#b"\n', (1, 1)),
        ("life.py", 'A = (\n"""\na\n"""\n)\n', 'A = (\n"""\nb\n"""\n)\n', (1, 1)),
        ("life.py", "A = 1\n", "A = 1\n@table(\n  1)\ndef test_a(n):\n    assert n\n", (0, 0)),
        (
            "life.py",
            "def test_a():\n    assert 1\n",
            "def test_a():\n    assert 2\ndef f(\n",
            (1, 0),
        ),
        ("life.js", "let a = 'x';\n", "/* so\n and so */\nlet a = 'y'; // why\n", (1, 1)),
        ("life.js", "f();\n", "f();\ntest('a', () => {\n  g(`\n  x`);\n});\n", (0, 0)),
        ("life.rb", "def a; end\n", "# so\n=begin\nx\n=end\ndef a; end\ndef b; end\n", (1, 0)),
        ("life.c", "int a;\n", "#include <stdio.h>\n#define N 3 // so\nint a;\n", (2, 0)),
        (
            "lib.rs",
            "fn a() {}\n",
            "/// So.\nfn a() {}\n#[cfg(test)]\nmod t {\n fn b() {}\n}\n",
            (0, 0),
        ),
        ("a.test.js", "test('a', f);\n", "function f() {}\ntest('a', f);\ntest('b', f);\n", (1, 0)),
        ("adapter.py", "", "from life import tick\ndef next_gen(grid):\n    return 1\n", (0, 0)),
        ("adapter.py", "", "def plug(grid):\n    return 1\n", (2, 0)),
    ],
)
def test_which_lines_are_code(file, before, after, code):
    change = change_between({file: before}, {file: after})
    assert (change.code_added, change.code_removed) == code


def test_neither_a_test_file_nor_an_adapter_is_charged():
    more = {"test_life.py": TESTS + "def helper(): pass\n", "adapter.py": "def step(w): pass\n"}
    assert change_between(PROGRAM, PROGRAM | more) == Change(1, 0, 0, 0, [], [], [], [], [], [])


def test_a_table_that_is_filled_in_row_by_row_is_one_definition():
    before = "ALIVE, DEAD = 1, 0\nRULES = {}\nRULES[ALIVE] = {2, 3}\nRULES[DEAD] = {3}\n"
    change = change_between({"life.py": before}, {"life.py": before.replace("3}", "4}")})
    assert names_in(change) == {"definitions_changed": ["RULES"]}


def test_hundreds_of_tests_may_be_renamed_and_edited_at_once():
    def tests(name, extra):
        test = "def test_{0}_{1}():\n    assert fate(cell, {1}, alive) == dead{2}\n"
        return {"test_life.py": "".join(test.format(name, n, extra) for n in range(300))}

    change = change_between(tests("old", ""), tests("new", " + 1"))
    assert (len(change.tests_changed), change.tests_added, change.tests_removed) == (300, [], [])


@given(*[st.lists(st.sampled_from(["", "a", "b", "c", "d", "e", "f"]), max_size=12)] * 2)
def test_the_edits_spell_out_both_versions(old, new):
    script = list(edits(old, new))
    assert [edit.old for edit in script if edit.sign != "+"] == list(range(len(old)))
    assert [edit.new for edit in script if edit.sign != "-"] == list(range(len(new)))
    assert all(old[edit.old] == new[edit.new] for edit in script if edit.sign == " ")


JAVA = """\
class Cell {
    int fate(int count)
    {
        if (count > 3) {
            return 3;
        }
    }
    int age() {
        return 3;
    }
}
"""


@pytest.mark.parametrize(
    ("file", "before", "headings"),
    [
        ("life.py", CODE.replace("== LIMIT", "== 3") + "    3\n", ["LIMIT", "Cell.fate", "tick"]),
        ("Cell.java", JAVA, ["int fate(int count)", "int age()"]),
    ],
)
def test_each_hunk_is_headed_by_the_definition_that_it_changes(file, before, headings):
    [diff] = diffs({file: before}, {file: before.replace("3", "4")})
    assert [line.split(" @@ ")[1] for line in diff.lines if line.startswith("@@")] == headings
