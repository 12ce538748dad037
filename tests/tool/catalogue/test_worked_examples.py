import re
from itertools import takewhile

import pytest

from coderetreat.catalogue.kata_diffs import steps_of
from coderetreat.referee.constraints import BUILT_IN
from tool.helpers import run, run_json

every_example = pytest.mark.parametrize("kata", [kata for kata in BUILT_IN if steps_of(kata)])


@every_example
def test_retro_tells_the_steps_with_no_times(kata):
    steps, text = steps_of(kata), run("retro", kata).stdout
    assert "worked example" in text
    assert all(step.title in text for step in steps)
    assert not re.search(r"\d:\d\d", text)
    runs = run_json("retro", kata)["runs"]
    assert [(each["light"], each["seconds"]) for each in runs] == [(s.light, None) for s in steps]


@every_example
def test_the_first_step_does_not_know_the_finished_idea(kata):
    first, *_, last = (step.files["__init__.py"] for step in steps_of(kata))
    assert last.splitlines()[0] not in first


def test_polymorphic_works_with_a_flag_and_is_then_refactored_to_classes():
    steps = steps_of("polymorphic")
    start = [step.kind for step in steps].index("refactor")
    moves = list(takewhile(lambda step: step.kind == "refactor", steps[start:]))
    before, after = steps[start - 1].files["__init__.py"], moves[-1].files["__init__.py"]
    assert ("if alive:" in before, "class " in before) == (True, False)
    assert ("alive" in after, "class LiveCell" in after) == (False, True)
    assert len(moves) >= 5


def test_one_step_has_its_reason_and_its_diff():
    text = run("retro", "polymorphic", "--run", 2).stdout
    assert steps_of("polymorphic")[1].reason in text
    assert "-    ...\n+    return frozenset()" in text
    [first] = run_json("retro", "katas.polymorphic", "--run", 1)["runs"]
    assert (first["kind"], first["new_tests"]) == ("red", ["test_a_lonely_cell_dies"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("whole_board", "These have one: immutable, no_grid"),
        ("polymorphic.on_a_grid", "no worked example"),
        ("polymorphic --run 99", "no step 99"),
        ("polymorphic --run 1 --restore", "cannot be restored"),
        ("polymorfic", "Did you mean polymorphic"),
        (".", "not made by `start`"),
    ],
)
def test_what_cannot_be_shown_gets_its_cause(arguments, cause):
    assert cause in run("retro", *arguments.split(), status=2).stderr


def test_a_session_named_after_its_constraint_keeps_its_own_story():
    run("start", "immutable", "--dir", "immutable")
    assert run_json("retro", "immutable")["runs"] == []
    assert run_json("retro", "katas.immutable")["runs"]
