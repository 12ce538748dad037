"""Replaying a kata's steps.md: each step must show its light, and the last must be the kata."""

from difflib import unified_diff
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from answer_checks.running import CheckError, run_pytest, write_files
from coderetreat.catalogue.kata_diffs import python_files, steps_of

TESTS = "test_design.py"
# Tests that cannot even be collected show neither light.
LIGHTS = {pytest.ExitCode.OK: "green", pytest.ExitCode.TESTS_FAILED: "red"}


def replay_steps(kata):
    steps = steps_of(kata)
    if not steps:
        return
    for number, (before, step) in enumerate(pairwise(steps), 2):
        if step.kind == "refactor" and step.files[TESTS] != before.files[TESTS]:
            raise CheckError(
                f"Step {number} of katas/{kata}/steps.md is a refactoring, but changes the tests."
            )
    for number, step in enumerate(steps, 1):
        status, output = _run_tests(kata, step.files)
        light = LIGHTS.get(status, "broken")
        if light != step.light:
            raise CheckError(
                f"{output}\nStep {number} of katas/{kata}/steps.md should be {step.light}, "
                f"but is {light}."
            )
    if difference := _difference(steps[-1].files, python_files(kata)):
        raise CheckError(
            f"{difference}The last step of katas/{kata}/steps.md is not the kata. "
            "To add your edit as a step, run `tox -e carry`."
        )
    print(f"{kata}: {len(steps)} steps show their lights, and end in the kata")


def _run_tests(kata, files):
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_files(root, {"pytest.ini": ""})
        write_files(root / "katas", {"__init__.py": ""})
        write_files(root / "katas" / kata, files)
        return run_pytest(root / "katas" / kata, "--assert=plain", "--tb=line")


def _difference(last_step, today):
    return "".join(
        line
        for name in sorted(last_step | today)
        for line in unified_diff(
            last_step.get(name, "").splitlines(keepends=True),
            today.get(name, "").splitlines(keepends=True),
            f"{name} after the last step",
            f"{name} today",
        )
    )
