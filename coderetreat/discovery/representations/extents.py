"""Measuring how large a world an adapter can hold, and what happens at its edges."""

import ast
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations
from typing import Any

from coderetreat.adapters.attempts import Failure, attempt
from coderetreat.adapters.solutions import Harness
from coderetreat.discovery.representations.builders import SAMPLE
from coderetreat.discovery.tracing.examples import sizes_in
from coderetreat.life.rules import hexagonal, next_world
from coderetreat.life.solution import Abilities, Extent
from coderetreat.life.worlds import LONGEST_SIDE, Board, World, moved, seeded_soup
from coderetreat.sources.syntax import last_name

SQUARES, OBLONGS = (Board(6, 6), Board(9, 9)), (Board(7, 5), Board(5, 7))
ROUND_THE_ORIGIN = moved(seeded_soup(Board(8, 8), 1), -4, -4)
MOST_SIDES = 6


def their_sizes(
    nodes: Iterable[ast.AST], variables: dict[str, Any], shown: Iterable[int] = ()
) -> list[Board]:
    """Boards whose sides are numbers that this code mentions, or that their tests have `shown`."""
    values = {name.rpartition(".")[2]: value for name, value in variables.items()}
    mentioned = (
        node.value if isinstance(node, ast.Constant) else values.get(last_name(node))
        for node in nodes
    )
    sides = [*(side for value in mentioned for side in sizes_in(value, depth=0)), *shown]
    sides = [side for side in dict.fromkeys(sides) if 3 <= side <= LONGEST_SIDE]
    sides = sorted(sides, key=lambda side: side == 3)[:MOST_SIDES]  # 3 is in the rules too
    squares = [Board(side, side) for side in sides]
    squares += [Board(side + 1, side + 1) for side in sides if side > 3]  # it may be a last index
    return list(dict.fromkeys([*squares, *(Board(*pair) for pair in permutations(sides, 2))]))


def right_answers(world: World, board: Board | None) -> list[World]:
    """The next generation on squares and on hexagons. The first step of zombies is Life's too."""
    return [next_world(world, board), next(hexagonal(world, board))]


def answer_of(harness: Harness, world: World, board: Board | None) -> World | None:
    answer = attempt(lambda: next(harness.run(world, board)))
    return None if isinstance(answer, Failure) else answer


def _steps(harness: Harness, board: Board, soups: int = 3) -> Iterator[tuple[World, World | None]]:
    """Soups on this board, each with its answer."""
    for seed in range(soups):
        soup = seeded_soup(board, seed)
        yield soup, answer_of(harness, soup, board)


def measure(harness: Harness, sizes: list[Board], adapter: str) -> Abilities:
    """Finds the world's extent and edges. `sizes` are tried in case the code has one fixed size."""
    if _needs_no_size(harness):
        return _measure_with_no_size(harness, sizes)
    if _grows_beyond(harness, SQUARES[0]):
        return Abilities()
    if board := _its_one_size(harness, _size_of_every_answer(harness)):
        return one_board(harness, board)
    takes_squares = all(_holds_all_of(harness, board) for board in SQUARES)
    is_flexible = takes_squares and all(_is_right_on(harness, board) for board in SQUARES)
    if not is_flexible and (board := _its_one_size(harness, sizes)):
        return one_board(harness, board)
    if not takes_squares:
        held = [size for size in sizes if _holds_all_of(harness, size)]
        if held:
            return one_board(harness, max(held, key=_area))
    if not any(_answers_on(harness, board) for board in SQUARES):
        # Code that is wrong at every size may still answer at only one.
        roomy = [size for size in sizes if min(size.width, size.height) > 4]
        answering = [size for size in roomy if _answers_on(harness, size)]
        if answering:
            return one_board(harness, min(answering, key=_area))
    takes_oblongs = all(_holds_all_of(harness, board) for board in OBLONGS)
    is_square = takes_squares and not (takes_oblongs or _passes_on_both_sides(adapter))
    extent = Extent.SQUARE_BOARD if is_square else Extent.ANY_BOARD
    return Abilities(extent, _wraps(harness, SQUARES[0]))


def one_board(harness: Harness, board: Board) -> Abilities:
    return Abilities(Extent.ONE_BOARD, _wraps(harness, board), (board.width, board.height))


def _passes_on_both_sides(adapter: str) -> bool:
    """Code that is handed a width and a height has promised to take an oblong."""
    for call in ast.walk(ast.parse(adapter)):
        if isinstance(call, ast.Call):
            given = [*call.args, *(keyword.value for keyword in call.keywords)]
            items = [item for value in given for item in getattr(value, "elts", [value])]
            if {"width", "height"} <= set(map(ast.unparse, items)):
                return "width == height" not in adapter
    return False


def _area(board: Board) -> int:
    return board.width * board.height


def ends_at_zero(harness: Harness, measured: Abilities) -> bool:
    """Whether a world with no size, and no other edge, has no room for negative coordinates."""
    has_no_size = not measured.has_edges and _needs_no_size(harness)
    return has_no_size and not _holds(harness, ROUND_THE_ORIGIN, None)


def _measure_with_no_size(harness: Harness, sizes: list[Board]) -> Abilities:
    if not _holds(harness, ROUND_THE_ORIGIN, None) and (capacity := _capacity(harness)):
        return one_board(harness, capacity)
    is_open = answer_of(harness, ROUND_THE_ORIGIN, None) in right_answers(ROUND_THE_ORIGIN, None)
    board = None if is_open else _its_one_size(harness, sizes)
    return one_board(harness, board) if board else Abilities()


def _is_right_on(harness: Harness, board: Board, soups: int = 3) -> bool:
    """Whether every answer is right with dead edges, or every answer is right with wrapped ones."""
    still_possible = [replace(board, wraps=wraps) for wraps in (False, True)]
    for soup, answer in _steps(harness, board, soups):
        still_possible = [kind for kind in still_possible if answer in right_answers(soup, kind)]
        if not still_possible:
            return False
    return True


def _answers_on(harness: Harness, board: Board) -> bool:
    return any(answer is not None for _, answer in _steps(harness, board))


def _grows_beyond(harness: Harness, board: Board) -> bool:
    """An infinite world may still be made from a size or a picture."""
    return all(answer in right_answers(soup, None) for soup, answer in _steps(harness, board))


def _its_one_size(harness: Harness, sizes: list[Board]) -> Board | None:
    for board in sizes:
        is_tiny = _area(board) < 25  # where a wrong Life is often right by luck
        fits = _is_right_on(harness, board, soups=40 if is_tiny else 6)
        if fits and not (is_tiny and _has_births_beyond(harness, board)):
            return board
    return None


def _size_of_every_answer(harness: Harness) -> list[Board]:
    """The size of the rows that the step returns, if that is the same whatever it is given.

    A step that always returns 20 by 20 can be right on a smaller board by luck.
    """

    def size_after(board: Board) -> tuple[int, int]:
        rows = harness.step(harness.build(SAMPLE, board.width, board.height))
        return len(rows[0]), len(rows)

    small, large = (attempt(size_after, board) for board in SQUARES)
    if isinstance(small, Failure) or small != large or min(small) < SQUARES[1].width:
        return []
    columns, rows = small
    return [Board(columns, rows), Board(rows, columns)]


def _has_births_beyond(harness: Harness, board: Board) -> bool:
    soup = seeded_soup(SQUARES[1], 0)
    born = (answer_of(harness, soup, SQUARES[1]) or soup) - soup
    return board.box.clip(born) != born


def _wraps(harness: Harness, board: Board) -> bool:
    """Whether wrapping explains its answers far better than dead edges do.

    A bug that wraps at only one edge must not pass for a board that is meant to wrap.
    """
    mistakes = {False: 0, True: 0}
    for soup, answer in _steps(harness, board):
        for wraps in mistakes:
            rights = right_answers(soup, replace(board, wraps=wraps))
            mistakes[wraps] += min(len(right ^ (answer or set())) for right in rights)
    return mistakes[True] < 0.4 * mistakes[False] or _has_no_seam(harness, board)


def _has_no_seam(harness: Harness, board: Board) -> bool:
    """Whether shifting a soup round the edges shifts the answer in the same way.

    That is true of any board that wraps, even if its rule is wrong.
    """

    def rolled(world: World) -> World:
        return frozenset(((x + 2) % board.width, (y + 1) % board.height) for x, y in world)

    steps = [(soup, answer or frozenset()) for soup, answer in _steps(harness, board, soups=6)]
    does_something = any(answer and answer != soup for soup, answer in steps)
    again = (answer_of(harness, rolled(soup), board) for soup, _ in steps)
    return does_something and [rolled(answer) for _, answer in steps] == list(again)


def _needs_no_size(harness: Harness) -> bool:
    if not _holds(harness, SAMPLE, None):
        return False
    without, within = (answer_of(harness, SAMPLE, board) for board in (None, SQUARES[0]))
    return without is not None or within is None


def _capacity(harness: Harness) -> Board | None:
    """The size of the board inside a world that takes no size, found by seeing which cells fit."""
    sides = range(LONGEST_SIDE + 1)
    width = bisect_left(sides, True, key=lambda x: not _holds(harness, frozenset({(x, 1)}), None))
    height = bisect_left(sides, True, key=lambda y: not _holds(harness, frozenset({(1, y)}), None))
    return Board(width, height) if min(width, height) >= 3 and max(width, height) in sides else None


def _holds_all_of(harness: Harness, board: Board) -> bool:
    return _holds(harness, SAMPLE | {(board.width - 1, board.height - 1)}, board)


def _holds(harness: Harness, world: World, board: Board | None) -> bool:
    return attempt(harness.round_trip, world, board) == world
