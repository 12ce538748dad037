"""The plane has no edge, no centre and no favourite direction."""

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.pictures import picture
from coderetreat.life.worlds import Box, moved
from life_specs.expecting import assert_becomes
from life_specs.shapes import BLINKER, R_PENTOMINO, UPRIGHT_BLINKER

pytestmark = pytest.mark.plane

R_PENTOMINO_A_STEP_LATER = picture("""
    OO.
    O..
    OOO
""")


def turned(world, quarter_turns):
    for _ in range(quarter_turns):
        world = frozenset((-y, x) for x, y in world)
    return world


def test_a_cell_is_born_at_negative_coordinates(life):
    assert_becomes(life, moved(BLINKER, 0, -1), moved(UPRIGHT_BLINKER, 0, -1))
    assert_becomes(life, moved(UPRIGHT_BLINKER, -1, 0), moved(BLINKER, -1, 0))


@parametrize_cases(
    Case("astride the origin", shift=(-1, -1)),
    Case("some way out", shift=(130, 200)),
    Case("far to the right", shift=(1100, 5)),
    Case("far to the left", shift=(-1100, 5)),
    Case("far down", shift=(5, 1100)),
    Case("far up", shift=(5, -1100)),
)
def test_moving_a_pattern_moves_its_future(life, shift):
    assert_becomes(life, moved(R_PENTOMINO, *shift), moved(R_PENTOMINO_A_STEP_LATER, *shift))


@parametrize_cases(
    Case("a quarter", turns=1), Case("half", turns=2), Case("three quarters", turns=3)
)
def test_turning_a_pattern_turns_its_future(life, turns):
    assert_becomes(life, turned(R_PENTOMINO, turns), turned(R_PENTOMINO_A_STEP_LATER, turns))


@parametrize_cases(Case("down", turns=0), Case("across", turns=3))
def test_a_distant_cell_is_never_mistaken_for_a_near_one(life, turns):
    """With a key such as x * 1000 + y, each of these lone cells would land beside the blinker."""
    distant = frozenset((0, stride) for stride in (100, 256, 1000, 1024, 2048, 4096, 10_000))
    assert_becomes(life, turned(BLINKER | distant, turns), turned(UPRIGHT_BLINKER, turns))


@pytest.mark.long
@pytest.mark.katas_only
def test_the_r_pentomino_settles_at_generation_1103(life):
    settled = life.after(R_PENTOMINO, 1103)
    box = Box.bounding(settled)
    assert len(settled) == 116
    assert (box.width, box.height) == (501, 525)


@pytest.mark.long
@pytest.mark.katas_only
def test_two_blinkers_a_billion_cells_apart_both_blink(life):
    far = 10**9
    before = BLINKER | moved(BLINKER, far, -far)
    assert_becomes(life, before, UPRIGHT_BLINKER | moved(UPRIGHT_BLINKER, far, -far))
