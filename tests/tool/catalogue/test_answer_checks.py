"""What tox asks of a kata must be able to fail. Each test spoils a copy of the checkout."""

import re
import shutil
import sys
from pathlib import Path

import pytest

from answer_checks.merging import MARKS, merged
from tool.helpers import COMMAND, edit, output_in_the_clone, write

CHECKS = [sys.executable, "-m", "answer_checks"]
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
REFEREE = [sys.executable, "-m", "answer_checks.refereeing"]
CARRY = [sys.executable, "-m", "answer_checks.carrying"]
ZOMBIES = "katas/no_loops/twists/zombies.diff"


pytestmark = pytest.mark.usefixtures("in_a_clone")


def output_of(*arguments, command=CHECKS, status=1):
    return output_in_the_clone(*arguments, command=command, status=status)


def keep_only_zombies(kata):
    """Every twist is checked in the same way, so one is enough."""
    for diff in Path("katas", kata, "twists").glob("*.diff"):
        if diff.stem != "zombies":
            diff.unlink()


def test_a_new_variant_needs_no_other_file_and_answers_to_the_alias():
    keep_only_zombies("live_set")
    shutil.copy("katas/no_loops/__init__.py", write("katas/live_set/variants/mine.py", ""))
    assert "katas.live_set.mine: no remarks" in output_of("live_set", command=REFEREE, status=0)
    said = output_of("referee", "no_grid.mine", command=COMMAND, status=0)
    assert said.startswith("no_grid.mine: no remarks")


def test_a_variant_that_breaks_its_constraint_fails():
    keep_only_zombies("no_loops")
    write("katas/no_loops/variants/mine.py", "def next_gen(grid):\n    while grid:\n        pass")
    assert "mine.py:2:5: loop" in output_of("no_loops", command=REFEREE)


def test_a_step_is_held_to_its_light():
    edit("katas/live_set/steps.md", "## 3. Red:", "## 3. Green:")
    assert "Step 3 of katas/live_set/steps.md should be green, but is red" in output_of("live_set")


def test_a_refactoring_may_not_touch_the_tests():
    edit("katas/live_set/steps.md", "## 3. Red:", "## 3. Refactor:")
    assert "Step 3 of katas/live_set/steps.md is a refactoring, but" in output_of("live_set")


def test_a_step_whose_tests_cannot_be_imported_is_not_red():
    edit("katas/live_set/steps.md", "+def next_generation(live", "+def next_generation((live")
    edit("katas/live_set/steps.md", " def next_generation(live", " def next_generation((live")
    assert "Step 1 of katas/live_set/steps.md should be red, but is broken" in output_of("live_set")


def test_the_last_step_must_be_the_kata():
    edit("katas/live_set/test_design.py", "With no grid", "Without a grid")
    assert "The last step of katas/live_set/steps.md is not the kata" in output_of("live_set")


def test_a_diff_that_no_longer_applies_fails_with_its_name():
    edit("katas/no_loops/__init__.py", "import Counter", "import Counter as Counter")
    assert ".diff no longer applies to __init__.py" in output_of("no_loops")


def test_a_twisted_kata_is_refereed():
    keep_only_zombies("no_loops")
    edit(ZOMBIES, "+    zombies = live & graves", "+    zombies = {cell for cell in live & graves}")
    assert "zombies does not get past the referee" in output_of("no_loops")


def test_a_twisted_katas_own_tests_are_run_and_the_checkout_is_untouched():
    edit(ZOMBIES, "+    assert ", "+    assert not ")
    before = {path: path.read_bytes() for path in Path("katas").rglob("*.py")}
    said = output_of("--kata", "no_loops", "--twist", "zombies", command=PYTEST)
    assert f"FAILED {ZOMBIES}::test_" in said
    assert {path: path.read_bytes() for path in Path("katas").rglob("*.py")} == before


def test_a_renamed_variable_is_carried_into_the_twists_and_the_steps():
    code = Path("katas/live_set/__init__.py")
    write(code, code.read_text(encoding="utf-8").replace("underpopulated", "lonely"))
    assert "run `tox -e carry`" in output_of("live_set")
    assert "twists/zombies.diff" in output_of("live_set", command=CARRY, status=0)
    zombies = Path("katas/live_set/twists/zombies.diff").read_text(encoding="utf-8")
    assert zombies.startswith("A cell has nowhere to keep a past")
    assert "graves | lonely | overpopulated" in zombies
    assert "Refactor: a later edit" in Path("katas/live_set/steps.md").read_text(encoding="utf-8")
    assert "Carried" not in output_of("live_set", command=CARRY, status=0)


def test_carrying_stops_at_a_conflict_and_goes_on_once_it_is_settled():
    keep_only_zombies("live_set")
    diff = Path("katas/live_set/twists/zombies.diff")
    before = diff.read_bytes()
    edit("katas/live_set/__init__.py", "survivors | newborn", "newborn.union(survivors)")
    assert "zombies.__init__.py.merge" in output_of("live_set", command=CARRY)
    assert diff.read_bytes() == before
    draft = diff.with_name("zombies.__init__.py.merge")
    write(draft, re.sub(r"(?s)<<<<.*====\n|>>>>[^\n]*\n", "", draft.read_text(encoding="utf-8")))
    output_of("live_set", command=CARRY, status=0)
    assert not draft.exists()
    assert "-    return frozenset(newborn.union(survivors))" in diff.read_text(encoding="utf-8")


def test_changes_to_neighbouring_lines_are_no_conflict():
    assert merged(list("abc"), list("Abc"), list("aBc")) == list("ABc")
    assert merged(list("abc"), list("axbc"), list("aBc")) == list("axBc")
    assert MARKS[0] in merged(list("abc"), list("aXc"), list("aBc"))
