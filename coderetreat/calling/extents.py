"""Measuring how large a world three functions can drive, and what happens at its edges."""

import ast
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sized
from itertools import permutations
from typing import Any

from coderetreat.calling.adapters import Driver
from coderetreat.calling.attempts import Failure, attempt
from coderetreat.calling.builders import SAMPLE
from coderetreat.life.abilities import Abilities, Extent
from coderetreat.life.boards import LONGEST_SIDE, Board
from coderetreat.life.cells import World, moved
from coderetreat.life.reference import next_world
from coderetreat.life.soups import seeded_soup

SQUARES, OBLONGS = (Board(6, 6), Board(9, 9)), (Board(7, 5), Board(5, 7))
ROUND_THE_ORIGIN = moved(seeded_soup(Board(8, 8), 1), -4, -4)
MOST_SIDES = 6


def their_sizes(nodes: Iterable[ast.AST], variables: dict[str, Any]) -> list[Board]:
    """Boards whose sides are numbers that this code mentions, by value or by name."""
    sides: list[int] = []
    for node in nodes:
        match node:
            case ast.Constant(value):
                sides += _sides_in(value)
            case ast.Name(name) | ast.Attribute(attr=name):
                sides += _sides_in(variables.get(name))
    sides = [side for side in dict.fromkeys(sides) if 3 <= side <= LONGEST_SIDE]
    sides = sorted(sides, key=lambda side: side == 3)[:MOST_SIDES]  # 3 is in the rules too
    plus_one = [side + 1 for side in sides if side > 3]  # they may name the last index
    squares = [Board(side, side) for side in sides + plus_one]
    return list(dict.fromkeys([*squares, *(Board(*pair) for pair in permutations(sides, 2))]))


def _sides_in(value: Any) -> Iterator[int]:
    if type(value) is int:
        yield value
    elif isinstance(value, tuple) and len(value) == 2:
        yield from (side for side in value if type(side) is int)
    elif isinstance(value, list) and value and isinstance(value[0], list):
        yield from (len(value[0]), len(value))
    elif isinstance(value, Sized):
        yield from getattr(value, "shape", ())


def measure(driver: Driver, sizes: list[Board], *, is_sized: bool = False) -> Abilities:
    if not is_sized and _needs_no_size(driver):
        if not _holds(driver, ROUND_THE_ORIGIN, None) and (capacity := _capacity(driver)):
            return one_board(driver, capacity)
        is_open = answer_of(driver, ROUND_THE_ORIGIN, None) == next_world(ROUND_THE_ORIGIN)
        board = None if is_open else _its_one_size(driver, sizes)
        return one_board(driver, board) if board else Abilities()
    if board := _its_one_size(driver, _size_of_every_answer(driver)):
        return one_board(driver, board)
    takes_squares = all(_holds_all_of(driver, board) for board in SQUARES)
    is_flexible = takes_squares and all(_is_life_on(driver, board) for board in SQUARES)
    if not is_flexible and (board := _its_one_size(driver, sizes)):
        return one_board(driver, board)
    if not takes_squares and (held := [each for each in sizes if _holds_all_of(driver, each)]):
        return one_board(driver, max(held, key=lambda each: each.width * each.height))
    takes_oblongs = all(_holds_all_of(driver, board) for board in OBLONGS)
    extent = Extent.ANY_BOARD if takes_oblongs or not takes_squares else Extent.SQUARE_BOARD
    return Abilities(extent, _wraps(driver, SQUARES[0]))


def _is_life_on(driver: Driver, board: Board, soups: int = 3) -> bool:
    """Exactly, with dead edges or else with wrapped ones."""
    edges = [Board(board.width, board.height, wraps) for wraps in (False, True)]
    for seed in range(soups):
        soup = seeded_soup(board, seed)
        answer = answer_of(driver, soup, board)
        if not (edges := [each for each in edges if answer == next_world(soup, each)]):
            return False
    return True


def _its_one_size(driver: Driver, sizes: list[Board]) -> Board | None:
    for board in sizes:
        is_tiny = board.width * board.height < 25  # where a wrong Life is often right by luck
        fits = _is_life_on(driver, board, soups=40 if is_tiny else 6)
        if fits and not (is_tiny and _has_births_beyond(driver, board)):
            return board
    return None


def _size_of_every_answer(driver: Driver) -> list[Board]:
    """A step may fill a new board of its own size, and so be right on smaller ones by luck."""

    def shape_after(board: Board) -> tuple[int, int]:
        rows = driver.step(driver.build(SAMPLE, board.width, board.height))
        return len(rows[0]), len(rows)

    small, large = (attempt(shape_after, board) for board in SQUARES)
    if isinstance(small, Failure) or small != large or min(small) < SQUARES[1].width:
        return []
    columns, rows = small
    return [Board(columns, rows), Board(rows, columns)]


def _has_births_beyond(driver: Driver, board: Board) -> bool:
    soup = seeded_soup(SQUARES[1], 0)
    born = (answer_of(driver, soup, SQUARES[1]) or soup) - soup
    return board.box.clip(born) != born


def one_board(driver: Driver, board: Board) -> Abilities:
    return Abilities(Extent.ONE_BOARD, _wraps(driver, board), (board.width, board.height))


def _wraps(driver: Driver, board: Board) -> bool:
    """Only if that explains most of what dead edges do not, so a bug at one edge is no design."""
    mistakes = {False: 0, True: 0}
    for seed in range(3):
        soup = seeded_soup(board, seed)
        answer = answer_of(driver, soup, board) or frozenset()
        for wraps in mistakes:
            mistakes[wraps] += len(
                answer ^ next_world(soup, Board(board.width, board.height, wraps))
            )
    return mistakes[True] < 0.4 * mistakes[False]


def _needs_no_size(driver: Driver) -> bool:
    if not _holds(driver, SAMPLE, None):
        return False
    without, within = (answer_of(driver, SAMPLE, board) for board in (None, SQUARES[0]))
    return without is not None or within is None


def _capacity(driver: Driver) -> Board | None:
    """The board inside a world that is given no size, but cannot hold every cell."""
    sides = range(LONGEST_SIDE + 1)
    width = bisect_left(sides, True, key=lambda x: not _holds(driver, frozenset({(x, 1)}), None))
    height = bisect_left(sides, True, key=lambda y: not _holds(driver, frozenset({(1, y)}), None))
    return Board(width, height) if min(width, height) >= 3 and max(width, height) in sides else None


def _holds_all_of(driver: Driver, board: Board) -> bool:
    return _holds(driver, SAMPLE | {(board.width - 1, board.height - 1)}, board)


def _holds(driver: Driver, world: World, board: Board | None) -> bool:
    return attempt(driver.round_trip, world, board) == world


def answer_of(driver: Driver, world: World, board: Board | None) -> World | None:
    answer = attempt(lambda: next(driver.run(world, board)))
    return None if isinstance(answer, Failure) else answer
