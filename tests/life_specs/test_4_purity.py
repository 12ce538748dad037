"""A generation depends on the world passed in, and leaves no trace."""

import pytest

from life_specs.expecting import assert_becomes
from life_specs.shapes import BLINKER, BLOCK, R_PENTOMINO, UPRIGHT_BLINKER


def test_the_world_passed_in_is_unchanged(life):
    changed = life.changes_its_input(R_PENTOMINO)
    if life.updates_its_grid:
        pytest.skip("this next_gen answers by updating the grid it is given")
    assert not changed, "the world passed in was altered"


def test_calls_do_not_affect_each_other(life):
    assert_becomes(life, BLINKER, UPRIGHT_BLINKER)
    assert_becomes(life, BLOCK, BLOCK)
    assert_becomes(life, frozenset(), frozenset())
    assert_becomes(life, BLINKER, UPRIGHT_BLINKER)
    assert_becomes(life, BLINKER, UPRIGHT_BLINKER)
