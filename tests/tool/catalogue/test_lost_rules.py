"""A kata's own tests must notice a lost rule, and any boundary that has moved by one."""

from pathlib import Path

import pytest

from answer_checks.running import run_pytest, write_files
from coderetreat.catalogue.kata_diffs import python_files
from coderetreat.catalogue.katas import MODEL_ANSWERS
from coderetreat.diagnosis.progress import RULES
from tool.helpers import changed

DEAD_ROW = "(0, 0, 0, 1, 0, 0, 0, 0, 0)"
LIVE_ROW = "(0, 0, 1, 1, 0, 0, 0, 0, 0)"


def comparisons(survival):
    return [("< 2", "< 0"), survival, ("> 3", "> 8"), ("== 3", "== 9")]


def two_or_three():
    counts = ("(0, 1, 2, 3)", "()", "range(2, 9)")
    return [*(("in (2, 3)", f"in {instead}") for instead in counts), ("== 3", "== 9")]


# The edit that loses each rule, in the order of RULES.
LOSSES = {
    "first_attempt": comparisons(("return True", "return False")),
    "immutable": two_or_three(),
    "live_set": comparisons(("survivors | newborn", "newborn")),
    "no_conditionals": [
        (LIVE_ROW, "(1, 1, 1, 1, 0, 0, 0, 0, 0)"),
        (LIVE_ROW, "(0, 0, 0, 0, 0, 0, 0, 0, 0)"),
        (LIVE_ROW, "(0, 0, 1, 1, 1, 1, 1, 1, 1)"),
        ("(0, 0, 0, 1, 0,", "(0, 0, 0, 0, 0,"),
    ],
    "no_loops": two_or_three(),
    "no_primitives": two_or_three(),
    "polymorphic": comparisons(("return self  # survival", "return DeadCell()")),
    "short_functions": comparisons(("survivors(live) | newborn(live)", "newborn(live)")),
    "tell_dont_ask": comparisons(("if survives or is_born", "if is_born")),
    "whole_board": [
        (" & ~underpopulated", ""),
        ("survivors | newborn", "newborn"),
        (" & ~overpopulated", ""),
        ("survivors | newborn", "survivors"),
    ],
}

# Each mistake, as the counts with which a cell then survives, and those with which it is born.
MOVED_BOUNDARIES = {
    "survives with one": ((1, 2, 3), (3,)),
    "dies with two": ((3,), (3,)),
    "dies with three": ((2,), (3,)),
    "survives with four": ((2, 3, 4), (3,)),
    "born with two": ((2, 3), (2, 3)),
    "not born with three": ((2, 3), ()),  # either boundary, moved inwards
    "born with four": ((2, 3), (3, 4)),
}


def with_rule(kata, survival, birth):
    """The kata's code, edited to play by these counts."""
    code = python_files(kata)["__init__.py"]
    if kata == "no_conditionals":
        code = changed(code, f"{DEAD_ROW},  # a dead", f"{table_row(birth)},  # a dead")
        return changed(code, f"{LIVE_ROW},  # a live", f"{table_row(survival)},  # a live")
    if kata == "whole_board":  # which has to learn to count to five
        code = changed(code, "four = 0", "four = five = 0")
        code = changed(code, "four |= ", "five |= four & copy; four |= ")
        rule = f"board & ({boards_with(survival)}) | ~board & ({boards_with(birth)})"
        return changed(code, "survivors | newborn", rule)
    if "in (2, 3)" in code:
        code = changed(code, "in (2, 3)", f"in {survival}")
    else:
        code = changed(changed(code, "< 2", f"< {min(survival)}"), "> 3", f"> {max(survival)}")
    return changed(code, "== 3", f"in {birth}")


def table_row(counts):
    return tuple(int(count in counts) for count in range(9))


def boards_with(counts):
    exactly = {1: "one & ~two", 2: "two & ~three", 3: "three & ~four", 4: "four & ~five"}
    return " | ".join(exactly[count] for count in counts) or "0"


def own_tests_on(kata, code):
    """Their exit status, and whether an assertion failed, which a broken edit would not cause."""
    write_files(Path("katas"), {"__init__.py": "", "../pytest.ini": ""})
    write_files(Path("katas", kata), python_files(kata) | {"__init__.py": code})
    status, output = run_pytest(Path("katas", kata), "-x", "--assert=plain", "--tb=native")
    return status, "AssertionError" in output


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("kata", MODEL_ANSWERS)
def test_its_own_tests_fail_without_the_rule(kata, rule):
    code = changed(python_files(kata)["__init__.py"], *LOSSES[kata][list(RULES).index(rule)])
    assert own_tests_on(kata, code) == (pytest.ExitCode.TESTS_FAILED, True)


@pytest.mark.parametrize("mistake", MOVED_BOUNDARIES)
@pytest.mark.parametrize("kata", MODEL_ANSWERS)
def test_its_own_tests_fail_when_a_boundary_moves(kata, mistake):
    code = with_rule(kata, *MOVED_BOUNDARIES[mistake])
    assert own_tests_on(kata, code) == (pytest.ExitCode.TESTS_FAILED, True)


@pytest.mark.parametrize("kata", MODEL_ANSWERS)
def test_the_same_edit_with_the_right_counts_passes(kata):
    assert own_tests_on(kata, with_rule(kata, (2, 3), (3,))) == (pytest.ExitCode.OK, False)
