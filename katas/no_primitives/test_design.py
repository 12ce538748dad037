"""A bare number appears only inside a constructor, so each test says what its numbers mean."""

from pytest_parametrize_cases import Case, parametrize_cases

from katas.no_primitives import NeighbourCount, Position, State, World

LEFT, MIDDLE, RIGHT = Position(0, 1), Position(1, 1), Position(2, 1)
ABOVE, BELOW = Position(1, 0), Position(1, 2)


@parametrize_cases(
    Case("underpopulation", count=NeighbourCount(1), state=State.ALIVE, fate=State.DEAD),
    Case("survival with two", count=NeighbourCount(2), state=State.ALIVE, fate=State.ALIVE),
    Case("survival with three", count=NeighbourCount(3), state=State.ALIVE, fate=State.ALIVE),
    Case("overpopulation", count=NeighbourCount(4), state=State.ALIVE, fate=State.DEAD),
    Case("no birth with two", count=NeighbourCount(2), state=State.DEAD, fate=State.DEAD),
    Case("reproduction", count=NeighbourCount(3), state=State.DEAD, fate=State.ALIVE),
    Case("no birth with four", count=NeighbourCount(4), state=State.DEAD, fate=State.DEAD),
)
def test_a_count_knows_what_it_means(count, state, fate):
    assert count.fate_of(state) is fate


def test_a_position_is_not_a_pair_of_numbers():
    assert Position(1, 1) != (1, 1)


def test_a_position_knows_its_neighbours():
    assert MIDDLE in LEFT.neighbours()
    assert RIGHT not in LEFT.neighbours()


def test_a_world_knows_who_lives_where():
    assert World([LEFT]).state_at(LEFT) is State.ALIVE
    assert World([LEFT]).state_at(RIGHT) is State.DEAD


def test_a_neighbourhood_counts_in_its_own_type():
    assert MIDDLE.neighbours().count_in(World([LEFT, MIDDLE, RIGHT])) == NeighbourCount(2)


def test_worlds_with_the_same_living_are_equal():
    assert World([LEFT, RIGHT]) == World([RIGHT, LEFT]) != World([LEFT])


def test_a_world_evolves_into_a_world():
    assert World([LEFT, MIDDLE, RIGHT]).evolved() == World([ABOVE, MIDDLE, BELOW])
