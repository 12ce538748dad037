"""A survivor keeps its colour. A newborn takes the colour of two or more of its three parents."""

from collections import Counter
from itertools import product

import pytest

from coderetreat.life.pictures import picture
from coderetreat.life.rules import coloured_cells
from coderetreat.life.worlds import Board, moved, seeded_soup
from life_specs.expecting import assert_plays

RED, BLUE = "red", "blue"


def painted(red, blue):
    return dict.fromkeys(red, RED) | dict.fromkeys(blue, BLUE)


def r_pentomino(x, y):
    return painted(moved(picture("... OO. ..."), x, y), moved(picture(".OO ... .O."), x, y))


def test_an_empty_world_stays_empty(life):
    assert life.step({}) == {}


@pytest.mark.parametrize(("own", "others"), [(RED, BLUE), (BLUE, RED)])
def test_a_survivor_keeps_its_colour_whatever_its_neighbours_are(life, own, others):
    block = {(1, 1): own, (2, 1): others, (1, 2): others, (2, 2): others}
    assert life.step(dict(block)) == block


@pytest.mark.parametrize("parents", list(product((RED, BLUE), repeat=3)), ids="-".join)
def test_a_newborn_takes_the_colour_of_most_of_its_parents(life, parents):
    world = dict(zip([(1, 1), (3, 1), (1, 3)], parents, strict=True))
    assert life.step(world) == {(2, 2): RED if parents.count(RED) >= 2 else BLUE}


def test_colours_are_handed_down_the_generations(life):
    assert Counter(life.after(r_pentomino(8, 8), 1).values()) == {RED: 3, BLUE: 3}
    assert Counter(life.after(r_pentomino(8, 8), 10).values()) == {RED: 7, BLUE: 4}


@pytest.mark.parametrize("seed", range(3))
def test_a_soup_follows_these_rules(life, seed):
    red, blue = (moved(seeded_soup(Board(6, 6), each, 0.25), 4, 4) for each in (seed, seed + 10))
    assert_plays(life, coloured_cells, painted(red, blue), generations=4)


@pytest.mark.katas_only
@pytest.mark.parametrize(
    "parents", [("green", "gold", "gold"), ("green", RED, "green")], ids="-".join
)
def test_a_model_answer_takes_any_colours(life, parents):
    corner = dict(zip([(1, 1), (2, 1), (1, 2)], parents, strict=True))
    assert life.step(dict(corner)) == corner | {(2, 2): parents[2]}


@pytest.mark.plane
def test_on_the_plane_one_colour_can_take_over(life):
    assert Counter(life.after(r_pentomino(-1, -1), 50).values()) == {RED: 64}
