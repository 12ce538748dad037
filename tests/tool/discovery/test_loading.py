"""Loading programs that could easily be called in the wrong way."""

import pytest

from coderetreat.adapters import attempts
from tool.helpers import changed, checked, run, write
from tool.pairs import GRID, LIVE, RULE

TICK = LIVE.replace("next_generation", "tick")


def said_of(source, *arguments, status=1, **others):
    for name, text in {"life": source, **others}.items():
        write(f"pair/{name}.py", text)
    return run("check", "pair", *arguments, status=status).stdout


@pytest.mark.parametrize(
    "source",
    [
        changed(TICK, "    return new", "    while live: pass"),
        "#\n" * 10 + "def fate(alive, neighbours):\n    while neighbours == 2: pass",
    ],
    ids=["a step", "a rule"],
)
def test_code_that_never_ends_is_told_its_line(source, monkeypatch):
    monkeypatch.setitem(attempts.attempt.__kwdefaults__, "seconds", 0.3)
    said = said_of(source)
    assert "life.py:12: " in said
    assert "still running" in said
    assert "no way to call" not in said


def test_marks_with_an_edge_bug_are_not_called_on_numbers():
    marks = changed(GRID, "+= grid[r + dr][c + dc]", "+= grid[r + dr][c + dc] == '#'")
    marks = changed(marks, "0 <= r + dr < len(grid) and 0 <= c", "r + dr < len(grid) and c")
    marks = changed(
        marks,
        "n == 3 or (n == 2 and grid[r][c])",
        "'#' if n == 3 or (n == 2 and grid[r][c] == '#') else '.'",
    )
    assert "negative-index-wraps" in said_of(marks.replace("next_gen", "later"))


KEEPS_ITS_DEAD = (
    TICK
    + """
class Garden:
    def __init__(self, seeds): self.plots = dict.fromkeys(seeds, "plant")
    def plants(self): return {at for at, what in self.plots.items() if what == "plant"}
    def evolve(self):
        self.plots = dict.fromkeys(self.plots, "soil") | dict.fromkeys(tick(self.plants()), "plant")
"""
)


def test_after_a_twist_a_world_is_read_as_its_own_getter_reads_it():
    test = "from life import *\ndef test_it(): Garden({(1, 2)}).evolve()"
    said = said_of(KEEPS_ITS_DEAD, "--twist", "zombies", test_life=test)
    assert "In generation 3" in said
    assert "+" not in said.split("In generation 3")[1].split("O live")[0]


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("if __name__ == '__main__':\n    BIRTH = 3", "only when the file is run as a script"),
        ("def main():\n    global BIRTH\n    BIRTH = 3", "only a call to a function sets"),
    ],
)
def test_a_global_that_importing_does_not_set_gets_no_verdict(setting, cause):
    write("life.py", changed(LIVE, "n == 3", "n == BIRTH") + setting)
    result = checked("life.py", status=1)
    assert (result["verdict"], cause in result["error"]) == ("error", True)


def test_a_stub_in_one_file_does_not_make_the_world_in_another_unwritten():
    test = "from old import *\ndef test_it(): assert tick(set()) == set()"
    written = GRID.replace("next_gen", "later")
    said = said_of(written, old="def tick(live): return live", test_old=test)
    assert "Not checked: later in life.py" in said
    assert "unfinished" not in said


def test_a_script_beside_a_python_test_is_not_their_language():
    write("pair/test.sh", "#!/bin/sh\npython -m pytest --quiet\n")
    write("pair/test_it.py", "def test(): pass")
    assert "Bash" not in run("check", "pair", status=1).stdout


def test_an_error_about_our_own_argument_is_not_shown():
    source = """
    class Farm:
        def __init__(self, fields): self.fields = fields
        def advance(self, crops):
            for crop in crops: crop.ripe = crop.age == 3
    """
    said = said_of(source)
    assert "no way to call it was found" in said
    assert "Error: " not in said.partition("adapter.py")[0]


def test_a_world_that_steps_when_it_is_iterated_is_not_read_so():
    source = (
        TICK
        + """
class Film:
    def __init__(self, live): self.live = set(live)
    def __iter__(self): return self
    def __next__(self):
        self.live = tick(self.live)
        return self.live
"""
    )
    assert said_of(source, status=0).startswith("pair: passed")


def test_code_that_draws_random_numbers_gets_the_same_answer_each_time():
    source = "import random\n" + changed(
        LIVE, "if n == 3 or", "if random.random() < 0.02 or n == 3 or"
    )
    first = said_of(source)
    assert first.startswith("pair: failed")
    assert said_of(source) == first


def test_that_only_the_rule_was_checked_is_said_once():
    assert said_of(RULE, status=0).lower().count("only the rule was checked") == 1
