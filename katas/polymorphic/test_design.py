"""The rules are tested from outside, so the tests hold still while the design changes."""

from katas.polymorphic import LiveCell, evolved, next_generation

HERE = (0, 0)
NEIGHBOURS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def will_live(alive, count):
    live = NEIGHBOURS[:count] + ([HERE] if alive else [])
    return HERE in next_generation(frozenset(live))


def test_a_lonely_cell_dies():
    assert not will_live(alive=True, count=1)


def test_a_live_cell_survives_with_two_or_three():
    assert will_live(alive=True, count=2)
    assert will_live(alive=True, count=3)


def test_a_crowded_cell_dies():
    assert not will_live(alive=True, count=4)


def test_a_dead_cell_is_born_with_three():
    assert will_live(alive=False, count=3)


def test_a_dead_cell_stays_dead_with_two_or_four():
    assert not will_live(alive=False, count=2)
    assert not will_live(alive=False, count=4)


def test_a_row_becomes_a_column():
    assert next_generation(frozenset({(0, 1), (1, 1), (2, 1)})) == {(1, 0), (1, 1), (1, 2)}


def test_a_new_kind_of_cell_can_join_in():
    class ImmortalCell(LiveCell):
        def fate(self, count):
            return self

    assert set(evolved({HERE: ImmortalCell(), (1, 0): LiveCell()})) == {HERE}
