"""The verdict on code that is unfinished, or that can be called only by a guess."""

import re
import sys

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
