"""The verdict on code that is unfinished, or that can be called only by a guess."""

import re
import sys
from pathlib import Path

import pytest

from coderetreat.adapters.calls import Calling, NothingFoundError
from coderetreat.check.verdict import Outcome, SpecCounts, Verdict, verdict_of
from coderetreat.diagnosis.progress import progress_of
from coderetreat.life.pictures import draw_mismatch
from coderetreat.life.solution import Abilities
from coderetreat.life.worlds import Board
from tool.helpers import changed, checked, run, run_json, write
from tool.loading import forgetting_their_modules, loaded  # noqa: F401
from tool.pairs import GRID, LIVE

TESTS = "\n-- test_life.py\nfrom life import *\ndef test_it(): "


# Underpopulation, survival, overpopulation and reproduction: + holds, x not yet, ? not written.
@pytest.mark.parametrize(
    ("source", "rules"),
    [
        ("def will_live(alive, neighbours): return False", "+x+x"),
        ("def will_live(alive, neighbours): return alive", "x+xx"),
        ("def will_live(neighbours, alive): return alive and neighbours >= 2", "++xx"),
        (f"def lives(a, b): return b == 3 or (a and b >= 2){TESTS}assert lives(True, 2)", "++x+"),
        (f"def lives(a, b): return a == 3 or (b and a >= 2){TESTS}assert lives(2, True)", "++x+"),
        (f"def morgen(cell, neighbours): return neighbours == 2{TESTS}morgen(True, 1)", "+x+x"),
        (f"def fate(cell, n): return {{('on', 1): 'off'}}[cell, n]{TESTS}fate('on', 1)", "xxxx"),
        ("def survives(neighbours): return neighbours > 1", "++x?"),
        ("def should_die(neighbours): return neighbours < 2", "++x?"),
        ("def should_die(alive, neighbours): return alive and neighbours < 2", "++x?"),
        ("def comes_to_life(alive, n): return not alive and n == 3", "???+"),
        ("def dies(is_dead, n): return not (n == 3 or (n == 2 and not is_dead))", "++++"),
        (f"def f(n, state): return n == 3 or (state and n > 1){TESTS}f(2, True)", "++x+"),
        ("def is_born(neighbours): return neighbours == 3", "???+"),
        ("def survives(n): return n > 1\ndef is_born(n): return n == 3", "++x+"),
        ("def fate(c, n):\n  if c == 'alive': return c if n in (2, 3) else 'dead'", "+++?"),
        (
            "class Dead: pass\nclass Live:\n  def next(self, n): return self if n > 1 else Dead()",
            "++x?",
        ),
        ("def tick(w): return {c for c in w if len(w) > 9}" + TESTS + "tick({(0, 2)})", "+x+x"),
    ],
)  # fmt: skip
def test_each_rule_holds_or_not_yet(source, rules):
    solution, calling = loaded(source)
    assert calling.is_sure
    marks = {True: "+", False: "x", None: "?"}
    assert "".join(map(marks.get, progress_of(solution).rules.values())) == rules


def test_under_an_unknown_name_true_may_mean_death():
    with pytest.raises(NothingFoundError):
        loaded(f"def muere(viva, n): return viva and n < 2{TESTS}muere(True, 1)")


def test_a_rule_in_another_function_is_not_said_to_be_missing():
    with pytest.raises(NothingFoundError):
        loaded(
            "def lonely(n): return n < 2\ndef crowded(n): return n > 3\ndef born(n): return n == 3"
        )


def test_a_half_written_rule_leads_with_the_four_rules():
    file = write("life.py", "def will_live(alive, n): return n == 3 or (alive and n >= 2)")
    text = run("check", file, status=1).stdout
    assert re.findall(r"(?m)^ +(\w+) +(holds|not yet) ", text) == [
        ("underpopulation", "holds"),
        ("survival", "holds"),
        ("overpopulation", "not yet"),
        ("reproduction", "holds"),
    ]
    assert "a live cell      . . O O + + + + +" in text
    assert not re.search(r"B3/|failed|kipped", text)
    assert "overpopulation not yet" in run("compare", file, status=1).stdout


def test_a_rule_for_the_living_gets_no_verdict():
    result = checked(write("life.py", "def survives(n): return n in (2, 3)"), status=1)
    assert (result["verdict"], list(result["rules"].values())) == ("error", [True] * 3 + [None])
    assert "no rule for a dead cell yet" in result["error"]


def test_a_crash_is_a_verdict_only_if_their_own_test_crashes_too():
    for name in ("tested", "untested"):
        write(
            f"{name}/life.py",
            "def tick(rows): return [[rows[len(rows)] > 2 for c in r] for r in rows]",
        )
    write("tested/test_life.py", "from life import tick\ndef test_it(): tick([[True]])")
    tested, untested = run_json("check", "tested", "untested", status=1)
    assert (tested["verdict"], untested["verdict"]) == ("failed", "error")
    assert "life.py:1: IndexError" in tested["error"]


def test_an_offered_adapter_uses_the_states_that_their_tests_use():
    _, calling = loaded(
        "def fate(alive, n): return n == 3 or (alive and n == 2)" + TESTS + "fate(True, 2)"
    )
    assert "bool(state)" in calling.adapter


def test_with_nothing_to_call_it_says_what_it_found():
    programs = {
        "script": ("for n in range(3): print(n)", "is a script"),
        "setter": (
            "class Board:\n  def update(self, rows): self.rows = rows",
            "tried: Board.update",
        ),
        "library": ("import no_such_library\n" + LIVE, "cannot import no_such_library"),
        "later": (changed(LIVE, "new = set()", "import no_such_one"), "the Python that has it"),
    }
    folders = [write(f"{name}/life.py", text).parent for name, (text, _) in programs.items()]
    results = run_json("check", *folders, status=1)
    for result, (_, words) in zip(results, programs.values(), strict=True):
        assert result["verdict"] == "error"
        assert words in result["error"]
        assert "not written" not in result["error"]


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_an_annotation_may_name_what_was_never_imported():
    source = changed(LIVE, "def next_generation(live)", "def tick(live: NotImported)")
    assert loaded(source)[1].is_sure


def test_shape_holds_the_entry_to_that_contract():
    assert loaded(GRID.replace("next_gen", "tick"), entry="life:tick")[1].abilities.has_edges
    assert loaded(entry="life:tick", shape="live")[1].given == "a set of (x, y)"


def test_a_guess_that_passes_every_spec_is_no_longer_one():
    guess = Calling("tick", "life.py", "", Abilities(), "", is_sure=False)
    assert (
        verdict_of(Outcome(calling=guess, tally=SpecCounts(2, 2)).with_any_guess_proved())
        is Verdict.PASSED
    )
    assert (
        verdict_of(Outcome(calling=guess, tally=SpecCounts(2, 1, 1, 1)).with_any_guess_proved())
        is Verdict.A_GUESS
    )


def test_a_wrong_cell_beyond_the_board_is_drawn():
    cell = frozenset({(0, 0)})
    assert "+O" in draw_mismatch(cell, cell, cell | {(-1, 0)}, Board(3, 3))


TICK = LIVE.replace("next_generation", "tick")
TESTED = "from life import *\ndef test_it():\n    {}\n"


def test_one_of_the_three_names_in_an_old_file_is_not_their_step():
    write("life_old.py", LIVE)
    write("life.py", changed(TICK, "return new", "return new & live"))
    result = checked(".", status=1)
    assert (result["entry"], result["verdict"]) == ("tick", "failed")


@pytest.mark.parametrize(("kept", "verdict"), [("", "error"), ("self.cells = ", "passed")])
def test_a_right_name_does_not_hide_the_step_that_their_tests_call(kept, verdict):
    world = "class World:\n    def __init__(self, cells): self.cells = set(cells)\n"
    write("life.py", f"{LIVE}\n{world}    def tick(self): {kept}next_generation(self.cells)")
    write("test_life.py", TESTED.format("w = World({(0, 0)}); w.tick(); assert not w.cells"))
    assert checked(".", status=int(verdict != "passed"))["verdict"] == verdict


@pytest.mark.parametrize("height", ["height", "height=None"])
def test_a_board_that_takes_a_width_and_a_height_must_take_an_oblong(height):
    board = f"class Board:\n    def __init__(self, width, {height}):\n"
    board += "        height = height or width\n"
    board += "        self.cells = [[0] * width for _ in range(height)]\n"
    board += "        self.cells[width - 1][height - 1] = 0\n"
    board += "    def tick(self): self.cells = [list(map(int, r)) for r in evolve(self.cells)]\n"
    write("life.py", GRID.replace("next_gen", "evolve") + board)
    assert checked(".", "--entry", "life:Board.tick", status=1)["verdict"] == "failed"


def test_code_stuck_in_a_long_spec_gets_no_verdict_and_its_loop_is_blamed():
    loop = "    while len(live) > 200: around(0, 0)\n    new = set()"
    source = changed(LIVE, "    new = set()", loop)
    line = source[: source.index("while len")].count("\n") + 1
    result = checked(write("life.py", source), "--timeout", 3, children=True, status=1)
    assert (result["verdict"], result["too_slow"]) == ("error", True)
    assert f"life.py:{line} running" in result["error"]


@pytest.mark.parametrize("name", ["next_generation", "tick"])
def test_a_cell_that_is_listed_twice_is_named(name):
    source = changed(LIVE, "return new", "return [*new, *new]").replace("next_generation", name)
    result = checked(write("life.py", source), status=1)
    assert (result["verdict"], result["diagnosis"]["id"]) == ("failed", "repeats-cells")


def test_code_for_the_plane_is_drawn_on_the_plane():
    source = changed(
        LIVE, "    new = set()", "    live = {c for c in live if min(c) >= 0}; new = set()"
    )
    said = run("check", write("life.py", source), status=1).stdout
    assert "a world with no edge near" in said
    assert "that wraps" not in said


def test_an_eq_that_expects_its_own_kind_does_no_harm():
    alive = "class Alive:\n    age = 0\n    def __eq__(self, other): return other.age == 0\n"
    alive += "    def next(self, neighbours): return Alive() if neighbours in (2, 3) else Dead()\n"
    dead = "class Dead:\n    def next(self, count): return Alive() if count == 3 else self"
    assert checked(write("life.py", alive + dead))["verdict"] == "passed"


def test_a_file_that_does_not_parse_is_neither_refereed_nor_measured():
    run("start", "no_conditionals", "--dir", "pair")
    write("pair/life.py", "def next_state(state, neighbours):\n    if state")
    assert "no remarks" not in run("check", "pair", status=1).stdout
    [row] = run_json("compare", "pair", "--output", "a.html", status=1)
    assert row["metrics"]["branches"] is None
    page = Path("a.html").read_text(encoding="utf-8")
    assert "No remarks" not in page
    assert "<dt>branches" not in page


def test_a_board_is_not_held_to_the_one_size_that_their_tests_use():
    board = "class Board:\n    def __init__(self, width, height, live):\n"
    board += "        self.cells = [[(x, y) in live for x in range(width)]\n"
    board += "                      for y in range(height)]\n"
    board += "    def tick(self):\n"
    board += "        flipped = [[self.cells[x][y] for x in range(len(row))]\n"
    board += "                   for y, row in enumerate(self.cells)]\n"
    board += "        self.cells = [list(row) for row in zip(*evolve(flipped))]\n"
    write("life.py", GRID.replace("next_gen", "evolve") + board)
    write("test_life.py", TESTED.format("Board(20, 20, {(1, 1)}).tick()"))
    assert checked(".", "--entry", "life:Board.tick", status=1)["verdict"] == "failed"
