"""What happens at the edges. Each picture is the whole board."""

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.boards import Board
from coderetreat.life.pictures import board_of, picture
from life_specs.expecting import assert_becomes
from life_specs.shapes import GLIDER


@pytest.mark.edges(wrap=False)
@parametrize_cases(
    Case("the top-left corner fills in", before=".O. OO. ...", after="OO. OO. ..."),
    Case("the top-right corner fills in", before=".O. .OO ...", after=".OO .OO ..."),
    Case("the bottom-left corner fills in", before="... OO. .O.", after="... OO. OO."),
    Case("the bottom-right corner fills in", before="... .OO .O.", after="... .OO .OO"),
    Case(
        "the four corners do not touch", before="O..O .... .... O..O", after=".... .... .... ...."
    ),
    Case("a full board keeps its corners", before="OOO OOO OOO", after="O.O ... O.O"),
    Case("the top is far from the bottom", before="OOO ... ... ...", after=".O. .O. ... ..."),
    Case("the bottom is far from the top", before="... ... ... OOO", after="... ... .O. .O."),
    Case("the left is far from the right", before="O... O... O...", after=".... OO.. ...."),
    Case("the right is far from the left", before="...O ...O ...O", after=".... ..OO ...."),
    Case("a row does not run on into the next", before="..OO O... O...", after=".... .O.. ...."),
    Case("a wide board", before="...OO ....O", after="...OO ...OO"),
    Case("a tall board", before=".. .. .. O. OO", after=".. .. .. OO OO"),
    Case("one row", before="OOO.O", after=".O..."),
    Case("one column", before="O O O . O", after=". O . . ."),
    Case("one live cell", before="O", after="."),
    Case("one dead cell", before=".", after="."),
)
def test_beyond_a_dead_edge_nothing_lives(life, before, after):
    assert_becomes(life, picture(before), picture(after), board=board_of(before))


@pytest.mark.edges(wrap=True)
@parametrize_cases(
    Case("the four corners are a block", before="O..O .... .... O..O", after="O..O .... .... O..O"),
    Case("across the top", before=".OOO. ..... ..... .....", after="..O.. ..O.. ..... ..O.."),
    Case("across the side", before=".... ...O ...O ...O ....", after=".... .... O.OO .... ...."),
    Case("on three by three every cell is a neighbour", before="OO. ..O ...", after="OOO OOO OOO"),
)
def test_a_wrapped_edge_touches_the_opposite_one(life, before, after):
    assert_becomes(life, picture(before), picture(after), board=board_of(before, wraps=True))


@pytest.mark.long
@pytest.mark.edges(wrap=True)
def test_a_glider_goes_round_a_wrapped_board_and_comes_home(life):
    assert_becomes(life, GLIDER, GLIDER, generations=24, board=Board(6, 6, wraps=True))
