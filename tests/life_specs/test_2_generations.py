"""A generation applies the rules to every cell at the same moment."""

from itertools import combinations

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.worlds import Board, around, moved, seeded_soup
from life_specs.expecting import assert_becomes, assert_follows_the_rules, assert_story


def test_an_empty_world_stays_empty(life):
    assert_becomes(life, frozenset(), frozenset())


@parametrize_cases(
    Case("two lonely cells die", story="""
        ...      ...
        .OO  ->  ...
        ...      ...
    """),
    Case("the middle of a diagonal survives", story="""
        O..      ...
        .O.  ->  .O.
        ..O      ...
    """),
    Case("a crowded middle dies", story="""
        O.O      .O.
        .O.  ->  O.O
        O.O      .O.
    """),
    Case("three cells die as their child is born", story="""
        O.O      ...
        ...  ->  .O.
        O..      ...
    """),
)  # fmt: skip
def test_one_generation(life, story):
    assert_story(life, story)


@pytest.mark.parametrize("neighbours", range(9))
def test_only_the_number_of_neighbours_matters_not_where_they_are(life, neighbours):
    rings = list(combinations(around((1, 1)), neighbours))
    while rings:  # eight at a time, each round a dead cell and a live one, too far apart to touch
        batch, rings = rings[:8], rings[8:]
        world = set()
        for place, ring in enumerate(batch):
            world |= moved(ring, 4 * place, 0) | moved([*ring, (1, 1)], 4 * place, 4)
        assert_follows_the_rules(life, frozenset(world))


@pytest.mark.parametrize("seed", range(3))
def test_each_generation_is_the_start_of_the_next(life, seed):
    assert_follows_the_rules(life, seeded_soup(Board(7, 6), seed), generations=4)


@pytest.mark.long
def test_a_world_of_hundreds_of_cells_follows_the_same_rules(life):
    left, right = (seeded_soup(Board(18, 18), seed) for seed in (1, 2))
    assert_follows_the_rules(life, left | moved(right, 18, 0), generations=5)
