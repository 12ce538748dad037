"""What happens at the edges. Each picture is the whole board.

A kata on the plane has no edges, so the harness makes them: it drops the cells that a step leaves
off the board and, if the board wraps, first copies each edge to just beyond the opposite one.
"""

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.worlds import Board, moved, seeded_soup
from life_specs.expecting import assert_becomes, assert_follows_the_rules, assert_story
from life_specs.shapes import BLINKER, GLIDER, UPRIGHT_BLINKER


@parametrize_cases(
    Case("the top-left corner fills in", story="""
        .O.      OO.
        OO.  ->  OO.
        ...      ...
    """),
    Case("the top-right corner fills in", story="""
        .O.      .OO
        .OO  ->  .OO
        ...      ...
    """),
    Case("the bottom-left corner fills in", story="""
        ...      ...
        OO.  ->  OO.
        .O.      OO.
    """),
    Case("the bottom-right corner fills in", story="""
        ...      ...
        .OO  ->  .OO
        .O.      .OO
    """),
    Case("the four corners do not touch", story="""
        O..O      ....
        ....  ->  ....
        ....      ....
        O..O      ....
    """),
    Case("a full board keeps its corners", story="""
        OOO      O.O
        OOO  ->  ...
        OOO      O.O
    """),
    Case("the top is far from the bottom", story="""
        OOO      .O.
        ...  ->  .O.
        ...      ...
        ...      ...
    """),
    Case("the bottom is far from the top", story="""
        ...      ...
        ...  ->  ...
        ...      .O.
        OOO      .O.
    """),
    Case("the left is far from the right", story="""
        O...      ....
        O...  ->  OO..
        O...      ....
    """),
    Case("the right is far from the left", story="""
        ...O      ....
        ...O  ->  ..OO
        ...O      ....
    """),
    Case("a row does not run on into the next", story="""
        ..OO      ....
        O...  ->  .O..
        O...      ....
    """),
    Case("a wide board", story="""
        ...OO  ->  ...OO
        ....O      ...OO
    """),
    Case("a tall board", story="""
        ..      ..
        ..      ..
        ..  ->  ..
        O.      OO
        OO      OO
    """),
    Case("one row", story="OOO.O  ->  .O..."),
    Case("one column", story="""
        O      .
        O      O
        O  ->  .
        .      .
        O      .
    """),
    Case("one live cell", story="O  ->  ."),
    Case("one dead cell", story=".  ->  ."),
)  # fmt: skip
def test_beyond_a_dead_edge_nothing_lives(life, story):
    assert_story(life, story, edges="dead")


@parametrize_cases(
    Case("the four corners are a block", story="""
        O..O      O..O
        ....  ->  ....
        ....      ....
        O..O      O..O
    """),
    Case("across the top", story="""
        .OOO.      ..O..
        .....  ->  ..O..
        .....      .....
        .....      ..O..
    """),
    Case("across the side", story="""
        ....      ....
        ...O      ....
        ...O  ->  O.OO
        ...O      ....
        ....      ....
    """),
    Case("on three by three every cell is a neighbour", story="""
        OO.      OOO
        ..O  ->  OOO
        ...      OOO
    """),
)  # fmt: skip
def test_a_wrapped_edge_touches_the_opposite_one(life, story):
    assert_story(life, story, edges="wrap")


@pytest.mark.parametrize("seed", range(6))
def test_a_soup_follows_the_rules_right_up_to_the_edges(life, seed):
    board = life.abilities.board_like(9, 7)
    assert_follows_the_rules(life, seeded_soup(board, seed), generations=3, board=board)


@parametrize_cases(Case("wide", shift=(256, 1)), Case("tall", shift=(1, 256)))
def test_the_far_end_of_a_long_board_is_alive(life, shift):
    right, down = shift
    assert_becomes(
        life,
        moved(BLINKER, right, down),
        moved(UPRIGHT_BLINKER, right, down),
        board=Board(right + 4, down + 4, life.abilities.wraps),
    )


@pytest.mark.long
def test_a_glider_goes_round_a_wrapped_board_and_comes_home(life):
    assert_becomes(life, GLIDER, GLIDER, generations=24, board=Board(6, 6, wraps=True))
