"""What happens to the well-known patterns."""

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.cells import Box, moved
from coderetreat.life.pictures import picture
from life_specs.expecting import assert_becomes, assert_same
from life_specs.shapes import BLOCK, GLIDER

PULSAR = picture("""
    ..OOO...OOO..
    .............
    O....O.O....O
    O....O.O....O
    O....O.O....O
    ..OOO...OOO..
    .............
    ..OOO...OOO..
    O....O.O....O
    O....O.O....O
    O....O.O....O
    .............
    ..OOO...OOO..
""")
GOSPER_GUN = picture("""
    ........................O...........
    ......................O.O...........
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO..............
    OO........O...O.OO....O.O...........
    ..........O.....O.......O...........
    ...........O...O....................
    ............OO......................
""")
FIRST_SHOT = moved(picture("O.. .OO OO."), 23, 9)
DIEHARD = picture("......O. OO...... .O...OOO")


@parametrize_cases(
    Case("block", world=BLOCK),
    Case("beehive", world=picture(".OO. O..O .OO.")),
    Case("boat", world=picture("OO. O.O .O.")),
)
def test_a_still_life_stays_as_it_is(life, world):
    assert_becomes(life, world, world)


@parametrize_cases(
    Case("blinker", one="... OOO ...", other=".O. .O. .O."),
    Case("toad", one=".... .OOO OOO. ....", other="..O. O..O O..O .O.."),
    Case("beacon", one="OO.. OO.. ..OO ..OO", other="OO.. O... ...O ..OO"),
)
def test_an_oscillator_swings_between_two_phases(life, one, other):
    assert_becomes(life, picture(one), picture(other))
    assert_becomes(life, picture(other), picture(one))


@parametrize_cases(
    Case("pulsar", world=PULSAR, period=3),
    Case("pentadecathlon", world=picture("..O....O.. OO.OOOO.OO ..O....O.."), period=15),
)
def test_an_oscillator_returns_after_its_period_and_no_sooner(life, world, period):
    now = world
    for generation in range(1, period):
        now = life.after(now)
        assert now != world, f"it was already back at generation {generation}"
    assert_same(world, world, life.after(now))


@parametrize_cases(
    Case("glider", world=GLIDER, shift=(1, 1)),
    Case("lightweight spaceship", world=picture(".O..O O.... O...O OOOO."), shift=(-2, 0)),
)
def test_a_spaceship_moves_in_four_generations(life, world, shift):
    assert_becomes(life, world, moved(world, *shift), generations=4)


@pytest.mark.long
def test_the_gosper_gun_fires_a_glider_every_thirty_generations(life):
    assert_becomes(life, GOSPER_GUN, GOSPER_GUN | FIRST_SHOT, generations=30)
    later = life.after(GOSPER_GUN | FIRST_SHOT, 90)
    assert_same(GOSPER_GUN, GOSPER_GUN, Box.bounding(GOSPER_GUN).clip(later))
    assert len(later - GOSPER_GUN) == 4 * len(GLIDER)


@pytest.mark.long
def test_diehard_vanishes_at_generation_130(life):
    last_gasp = life.after(DIEHARD, 129)
    assert len(last_gasp) == 2
    assert_becomes(life, last_gasp, frozenset())
