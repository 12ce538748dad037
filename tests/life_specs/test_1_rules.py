"""What happens to one cell."""

from itertools import compress, product

import pytest
from pytest_parametrize_cases import Case, parametrize_cases

from coderetreat.life.cells import moved
from coderetreat.life.pictures import picture
from coderetreat.solutions.solution import neighbourhood
from life_specs.expecting import assert_becomes, assert_same

DEAD, LIVE = False, True
LIVES_ON = {(LIVE, 2), (LIVE, 3), (DEAD, 3)}


@parametrize_cases(
    Case("with fewer than two neighbours a cell dies", before="... .OO ...", after="... ... ..."),
    Case("with two neighbours it survives", before="O.. .O. ..O", after="... .O. ..."),
    Case("with three neighbours it survives", before="O.O .O. O..", after=".O. OO. ..."),
    Case("with more than three it dies", before="O.O .O. O.O", after=".O. O.O .O."),
    Case("with exactly three a dead cell is born", before="O.O ... O..", after="... .O. ..."),
)
def test_the_four_rules(life, before, after):
    assert_becomes(life, picture(before), picture(after))


def test_an_empty_world_stays_empty(life):
    assert_becomes(life, frozenset(), frozenset())


@pytest.mark.rule
@parametrize_cases(
    *(
        Case(f"a {name} cell with {neighbours} neighbours", state=state, neighbours=neighbours)
        for name, state in (("dead", DEAD), ("live", LIVE))
        for neighbours in range(9)
    )
)
def test_every_state_and_count(life, state, neighbours):
    assert_same(
        given=neighbourhood(state, neighbours),
        expected=neighbourhood((state, neighbours) in LIVES_ON, 0),
        got=neighbourhood(life.lives(state, neighbours), 0),
    )


@parametrize_cases(Case("round a dead cell", state=DEAD), Case("round a live cell", state=LIVE))
def test_only_the_number_of_neighbours_matters_not_where_they_are(life, state):
    """All 256 rings, sixteen to a world and too far apart to touch. Only the centres are judged."""
    places = sorted(neighbourhood(DEAD, 8))
    rings = [frozenset(compress(places, chosen)) for chosen in product((0, 1), repeat=8)]
    centres = list(product((1, 5, 9, 13), repeat=2))
    for first in range(0, len(rings), len(centres)):
        ring_at = dict(zip(centres, rings[first:], strict=False))
        squares = (moved(ring | neighbourhood(state, 0), *at) for at, ring in ring_at.items())
        given = frozenset().union(*squares)
        expected = frozenset(at for at, ring in ring_at.items() if (state, len(ring)) in LIVES_ON)
        assert_same(given, expected, got=life.after(given).intersection(centres))
