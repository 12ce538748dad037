"""The plane has no edge, no centre and no favourite direction."""

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.cells import Box, moved
from life_specs.expecting import assert_becomes
from life_specs.shapes import (
    BLINKER,
    GLIDER,
    GLIDER_A_STEP_LATER,
    R_PENTOMINO,
    R_PENTOMINO_A_STEP_LATER,
    UPRIGHT_BLINKER,
)

pytestmark = pytest.mark.plane


def turned(world, quarter_turns):
    for _ in range(quarter_turns):
        world = frozenset((-y, x) for x, y in world)
    return world


def test_a_cell_is_born_at_negative_coordinates(life):
    assert_becomes(life, moved(BLINKER, 0, -1), moved(UPRIGHT_BLINKER, 0, -1))
    assert_becomes(life, moved(UPRIGHT_BLINKER, -1, 0), moved(BLINKER, -1, 0))


@parametrize_cases(
    Case("astride the origin", shift=(-1, -1)),
    Case("left of zero", shift=(-70, 5)),
    Case("above zero", shift=(5, -70)),
    Case("some way out", shift=(130, 200)),
)
def test_moving_a_pattern_moves_its_future(life, shift):
    assert_becomes(life, moved(R_PENTOMINO, *shift), moved(R_PENTOMINO_A_STEP_LATER, *shift))


@parametrize_cases(
    Case("a quarter", turns=1), Case("half", turns=2), Case("three quarters", turns=3)
)
def test_turning_a_pattern_turns_its_future(life, turns):
    assert_becomes(life, turned(R_PENTOMINO, turns), turned(R_PENTOMINO_A_STEP_LATER, turns))


@pytest.mark.long
@parametrize_cases(
    Case("0", generations=0, expected=GLIDER),
    Case("1", generations=1, expected=GLIDER_A_STEP_LATER),
    Case("16", generations=16, expected=moved(GLIDER, 4, 4)),
    Case("17", generations=17, expected=moved(GLIDER_A_STEP_LATER, 4, 4)),
)
def test_many_generations_at_once_across_multiples_of_64(life, generations, expected):
    for turns in range(4):
        for start in ((-3, -3), (61, 20), (20, 61), (61, 125)):
            before, after = (turned(moved(world, *start), turns) for world in (GLIDER, expected))
            assert_becomes(life, before, after, generations=generations)


@pytest.mark.long
def test_a_diagonal_burns_from_both_ends_at_one_cell_a_generation(life):
    """Nothing travels faster, so the farthest cell that could matter does."""
    for turns in range(4):
        before = turned(frozenset((n, n) for n in range(-16, 20)), turns)
        after = turned(frozenset((n, n) for n in range(0, 4)), turns)
        assert_becomes(life, before, after, generations=16)


@pytest.mark.long
def test_the_r_pentomino_settles_at_generation_1103(life):
    settled = life.after(R_PENTOMINO, 1103)
    box = Box.bounding(settled)
    assert len(settled) == 116
    assert (box.width, box.height) == (501, 525)


@pytest.mark.long
def test_two_blinkers_a_billion_cells_apart_both_blink(life):
    far = 10**9
    before = BLINKER | moved(BLINKER, far, -far)
    assert_becomes(life, before, UPRIGHT_BLINKER | moved(UPRIGHT_BLINKER, far, -far))
