import re

import pytest

from coderetreat.catalogue.kata_diffs import steps_of
from tool.helpers import run, run_json


@pytest.mark.parametrize("kata", ["no_conditionals", "polymorphic", "immutable", "live_set"])
def test_retro_tells_the_steps_with_no_times(kata):
    steps, text = steps_of(kata), run("retro", kata).stdout
    assert "worked example" in text
    assert all(step.title in text for step in steps)
    assert not re.search(r"\d:\d\d", text)
    runs = run_json("retro", kata)["runs"]
    assert [(each["light"], each["seconds"]) for each in runs] == [(s.light, None) for s in steps]


def test_one_step_has_its_reason_and_its_diff():
    text = run("retro", "polymorphic", "--run", 2).stdout
    assert steps_of("polymorphic")[1].reason in text
    assert "-        ...\n+        world[position] = self" in text
    [first] = run_json("retro", "katas.polymorphic", "--run", 1)["runs"]
    assert (first["kind"], first["new_tests"]) == ("red", ["test_a_live_cell_settles"])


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
