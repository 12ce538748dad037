"""What tox asks of a kata must be able to fail. Each test spoils a copy of the checkout."""

import shutil
import sys
from pathlib import Path

import pytest

from tool.helpers import COMMAND, ROOT, changed, environment, run, write

CHECKS = [sys.executable, "-m", "answer_checks"]
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
ZOMBIES = "katas/no_loops/twists/zombies.diff"


@pytest.fixture(autouse=True)
def in_a_copy(in_an_empty_folder):
    shutil.copytree(ROOT / "coderetreat", "coderetreat")  # with its bytecode, as no test edits it
    for folder in ("katas", "tests/life_specs", "tests/answer_checks"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", ".")


def output_of(*arguments, command=CHECKS, status=1):
    env = environment(PYTHONPATH=str(Path("tests").resolve()))
    done = run(*arguments, command=command, env=env, status=status)
    return done.stdout + done.stderr


def edit(path, old, new):
    write(path, changed(Path(path).read_text(encoding="utf-8"), old, new))


def keep_only_zombies(kata):
    """Every twist is checked in the same way, so one is enough."""
    for diff in Path("katas", kata, "twists").glob("*.diff"):
        if diff.stem != "zombies":
            diff.unlink()


def test_a_new_variant_needs_no_other_file_and_answers_to_the_alias():
    keep_only_zombies("live_set")
    shutil.copy("katas/no_loops/__init__.py", write("katas/live_set/variants/mine.py", ""))
    assert "katas.live_set.mine: no remarks" in output_of("live_set", status=0)
    said = output_of("referee", "no_grid.mine", command=COMMAND, status=0)
    assert said.startswith("no_grid.mine: no remarks")


def test_a_variant_that_breaks_its_constraint_fails():
    keep_only_zombies("no_loops")
    write("katas/no_loops/variants/mine.py", "def next_gen(grid):\n    while grid:\n        pass")
    assert "katas.no_loops.mine does not get past the referee" in output_of("no_loops")


def test_a_package_that_is_no_constraint_is_told_where_it_belongs():
    shutil.copytree("katas/live_set", "katas/mine")
    assert "belongs in katas/CONSTRAINT/variants/mine.py" in output_of("mine")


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
