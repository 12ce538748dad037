"""What happens to the well-known patterns."""

from itertools import islice

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.pictures import picture
from coderetreat.life.worlds import Box, moved
from life_specs.expecting import assert_becomes, assert_same, assert_story
from life_specs.shapes import BLOCK, GLIDER

BEEHIVE = picture("""
    .OO.
    O..O
    .OO.
""")
BOAT = picture("""
    OO.
    O.O
    .O.
""")
PENTADECATHLON = picture("""
    ..O....O..
    OO.OOOO.OO
    ..O....O..
""")
LIGHTWEIGHT_SPACESHIP = picture("""
    .O..O
    O....
    O...O
    OOOO.
""")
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
SHOT = picture("""
    O..
    .OO
    OO.
""")
FIRST_SHOT = moved(SHOT, 23, 9)
DIEHARD = picture("""
    ......O.
    OO......
    .O...OOO
""")


@parametrize_cases(
    Case("block", world=BLOCK),
    Case("beehive", world=BEEHIVE),
    Case("boat", world=BOAT),
)
def test_a_still_life_stays_as_it_is(life, world):
    assert_becomes(life, world, world)


@parametrize_cases(
    Case("blinker", story="""
        ...      .O.
        OOO  ->  .O.
        ...      .O.
    """),
    Case("blinker, back again", story="""
        .O.      ...
        .O.  ->  OOO
        .O.      ...
    """),
    Case("toad", story="""
        ....      ..O.
        .OOO  ->  O..O
        OOO.      O..O
        ....      .O..
    """),
    Case("toad, back again", story="""
        ..O.      ....
        O..O  ->  .OOO
        O..O      OOO.
        .O..      ....
    """),
    Case("beacon", story="""
        OO..      OO..
        OO..  ->  O...
        ..OO      ...O
        ..OO      ..OO
    """),
    Case("beacon, back again", story="""
        OO..      OO..
        O...  ->  OO..
        ...O      ..OO
        ..OO      ..OO
    """),
)  # fmt: skip
def test_an_oscillator_swings_between_two_phases(life, story):
    assert_story(life, story)


@parametrize_cases(
    Case("pulsar", world=PULSAR, period=3),
    Case("pentadecathlon", world=PENTADECATHLON, period=15),
)
def test_an_oscillator_returns_after_its_period_and_no_sooner(life, world, period):
    *phases, last = islice(life.generations(world), period)
    assert world not in phases, "it came back too soon"
    assert_same(world, world, last)


@parametrize_cases(
    Case("glider", world=GLIDER, shift=(1, 1)),
    Case("lightweight spaceship", world=LIGHTWEIGHT_SPACESHIP, shift=(-2, 0)),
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
