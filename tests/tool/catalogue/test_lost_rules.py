"""A kata's own tests must notice the loss of any one of the four rules."""

from pathlib import Path

import pytest

from answer_checks.running import run_pytest, write_files
from coderetreat.catalogue.kata_diffs import python_files
from coderetreat.catalogue.katas import MODEL_ANSWERS
from coderetreat.diagnosis.progress import RULES
from tool.helpers import changed

FOUR = "exactly_three | (exactly_four & board)"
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
        (FOUR, f"{FOUR} | (board & ~fours)"),
        (FOUR, "exactly_three & ~board"),
        (FOUR, f"{FOUR} | (board & fours)"),
        (FOUR, f"({FOUR}) & board"),
    ],
}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("kata", MODEL_ANSWERS)
def test_its_own_tests_fail_without_the_rule(kata, rule):
    files = python_files(kata)
    files["__init__.py"] = changed(files["__init__.py"], *LOSSES[kata][list(RULES).index(rule)])
    write_files(Path("katas"), {"__init__.py": "", "../pytest.ini": ""})
    write_files(Path("katas", kata), files)
    status, output = run_pytest(Path("katas", kata), "-x", "--assert=plain", "--tb=native")
    assert (status, "AssertionError" in output) == (pytest.ExitCode.TESTS_FAILED, True)
