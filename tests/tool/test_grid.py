from pathlib import Path

import numpy
import pytest

from coderetreat import grid
from coderetreat.referee.constraints import BUILT_IN


def rows(picture):
    return [[mark == "O" for mark in row] for row in picture.split("/")]


def examples():
    _, *blocks = Path(__file__).with_name("grids.txt").read_text(encoding="utf-8").split("\n\n")
    for name, *lines in map(str.splitlines, blocks):
        yield name, ["/".join(picture) for picture in zip(*map(str.split, lines), strict=True)]


EXAMPLES = dict(examples())
SAMPLE = rows("....O/..OO./.O..O/..O.O/...O.")


@pytest.mark.parametrize("kata", BUILT_IN)
@pytest.mark.parametrize("name", EXAMPLES)
def test_worked_examples(kata, name):
    start, after_1, after_2, after_30 = map(rows, EXAMPLES[name])
    assert grid.next_gen(start, kata=kata) == after_1
    grids = grid.n_gens(start, 31, kata=kata)
    assert [grids[n] for n in (0, 1, 2, 30)] == [start, after_1, after_2, after_30]


def test_counting():
    places = [(0, 0), (0, 4), (2, 4), (3, 2), (2, 3)]
    assert [grid.count_neighbors(SAMPLE, r, c) for r, c in places] == [0, 1, 2, 2, 5]
    assert [grid.count_living(rows(each)) for each in ("O../O.O/..O", "OO")] == [4, 2]
    assert [grid.any_living(rows(each)) for each in ("O../O.O", ".../...")] == [True, False]


def test_on_grid():
    places = [(0, 0), (-1, -1), (2, 4), (3, 0), (0, -1)]
    assert [grid.on_grid([[0] * 5] * 3, *each) for each in places] == [
        True,
        False,
        True,
        False,
        False,
    ]
    assert not grid.on_grid([[0, 0, 0]], 1, 3)


def test_no_row_is_shared_and_the_original_is_untouched():
    given = [[1, 1], [1, 0]]
    grids = grid.n_gens(given)
    assert len(grids) == 20
    assert len({id(row) for each in [given, *grids] for row in each}) == 42
    assert given == [[1, 1], [1, 0]]


def test_empty_grids_and_arrays():
    assert grid.next_gen([]) == []
    assert grid.next_gen([[], []]) == [[], []]
    assert grid.next_gen(numpy.ones((1, 3), dtype=bool)) == [[False, True, False]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: grid.next_gen([[1], [1, 0]]), "ragged"),
        (lambda: grid.count_living([["O", "."]]), "string"),
        (lambda: grid.any_living(["O."]), "string"),
        (lambda: grid.next_gen([1, 0]), "not a list"),
        (lambda: grid.n_gens(SAMPLE, 0), "at least 1"),
        (lambda: grid.n_gens([], 1, kata="liveset"), "Did you mean live_set"),
        (lambda: grid.on_grid([[1], [1], [1, 0]], 0, 0), "ragged"),
        (lambda: grid.count_neighbors([[1], [1], []], 0, 0), "ragged"),
        (lambda: grid.count_neighbors([[1, "O"]], 0, 0), "row 0, column 1 is the string"),
        (lambda: grid.on_grid(["O."], 0, 0), "string"),
        (lambda: grid.count_neighbors(SAMPLE, -1, 0), "off the grid"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
