"""With no branches, coverage says little. The tests are about the table, and are tables."""

from pytest_parametrize_cases import Case, parametrize_cases

from katas.no_conditionals import neighbour_counts, next_generation, next_state, rule_map

DEAD, LIVE = 0, 1
ROW = {(0, 1), (1, 1), (2, 1)}


@parametrize_cases(
    Case("underpopulation", state=LIVE, neighbours=1, fate=DEAD),
    Case("survival with two", state=LIVE, neighbours=2, fate=LIVE),
    Case("survival with three", state=LIVE, neighbours=3, fate=LIVE),
    Case("overpopulation", state=LIVE, neighbours=4, fate=DEAD),
    Case("no birth with two", state=DEAD, neighbours=2, fate=DEAD),
    Case("reproduction", state=DEAD, neighbours=3, fate=LIVE),
    Case("no birth with four", state=DEAD, neighbours=4, fate=DEAD),
)
def test_a_cell_meets_its_fate(state, neighbours, fate):
    assert next_state(state, neighbours) == fate


def test_every_count_from_none_to_eight_has_a_fate():
    assert [len(row) for row in rule_map] == [9, 9]


def test_nothing_else_lives():
    assert [row.count(DEAD) for row in rule_map] == [8, 7]


def test_neighbours_are_counted():
    counts = neighbour_counts(ROW)
    assert (counts[1, 0], counts[1, 1], counts[2, 1]) == (3, 2, 1)


def test_a_row_becomes_a_column():
    assert next_generation(ROW) == {(1, 0), (1, 1), (1, 2)}


def test_a_cell_with_no_neighbours_is_not_overlooked():
    assert ((0, 0), 0) in neighbour_counts({(0, 0)}).items()
