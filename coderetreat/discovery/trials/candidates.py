"""One way to call one function of theirs, and how well its answers fit Life or their twist."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cache
from itertools import count

from coderetreat.adapters.attempts import Failure, attempt
from coderetreat.diagnosis.known_bugs import diagnose, plays
from coderetreat.diagnosis.probes import Probe, ask, probe_widely
from coderetreat.diagnosis.progress import progress_of
from coderetreat.discovery.reading.outline import Definition
from coderetreat.discovery.representations.extents import right_answers
from coderetreat.discovery.representations.states import Container
from coderetreat.life.rules import next_world
from coderetreat.life.solution import Abilities, Solution
from coderetreat.life.worlds import Board, World, moved, seeded_soup

BLANK_ADAPTER = """\
def build(live, width, height):
    raise NotImplementedError("return your world, with these (x, y) alive")


def step(world):
    raise NotImplementedError("call {}, and return your next world")


def read(world):
    raise NotImplementedError("return the (x, y) that are alive in it")
"""

SECONDS_TO_DIAGNOSE = 4
SMALL_BOARD = Board(6, 6)


class Fit(IntEnum):
    """How well its answers fit Life."""

    UNCALLED = 0  # no way to call it was found
    CRASHES = 1
    ANSWERS = 2  # but not as Life does, nor as any bug that we know
    KNOWN_BUG = 3  # which includes a rule that is only half written
    EXACT = 4


class Origin(IntEnum):
    """How a function came to be tried. The higher the value, the more plainly the pair chose it."""

    SEARCH = 0
    NAME = 1  # it has one of the three names
    FLAG = 2  # --entry
    ADAPTER = 3


@dataclass(frozen=True)
class Candidate:
    definition: Definition
    adapter: str  # the source of a module that calls it in this way
    given: str  # what it is called on, in words
    abilities: Abilities
    fit: Fit
    closeness: float = 0  # of its answers to Life's, from 0 to 1
    looks_like_life: bool = False  # so nearly right that it can hardly be anything else
    keeps_no_survivor: bool = False  # no live cell lives on, so it may be only the births
    may_be_a_growing_board: bool = False  # it is right, but has no room for negative coordinates
    follows_their_tests: bool = False  # they call it just so, and we can read what it answers
    is_by_contract: bool = False  # it is called as one of the three names promises
    origin: Origin = Origin.SEARCH
    plays: str | None = None  # set if it plays exactly coloured_cells or three_dimensions
    container: Container | None = None  # the plain data that it is given, if that is all


def uncalled(definition: Definition) -> Candidate:
    """For a function that reads like a step, in case no way to call it is found."""
    adapter = BLANK_ADAPTER.format(definition.title)
    return Candidate(definition, adapter, "", Abilities(), Fit.UNCALLED)


@cache
def lively_soup(board: Board, number: int = 0) -> World:
    """A soup that neither dies out nor stays the same, since wrong code often does one of those."""
    soups = (seeded_soup(board, seed) for seed in count(100 * number))
    return next(soup for soup in soups if next_world(soup, board) not in (soup, frozenset()))


def soup_for(board: Board, number: int = 0, *, is_sized: bool) -> World:
    """A lively soup. If their code is told no size, the soup keeps off row 0 and column 0."""
    soup = lively_soup(board, number)
    return soup if is_sized or board != SMALL_BOARD else moved(soup, 1, 1)


@cache
def right_on_any_edges(world: World, board: Board | None) -> list[World]:
    """The next generation, with each kind of edge that a design may have."""
    boards = [replace(board, wraps=wraps) for wraps in (False, True)] if board else []
    return [right for edges in (*boards, None) for right in right_answers(world, edges)]


def closeness_of(got: World, soup: World, board: Board) -> float:
    if got == soup:
        return 0
    overlap = max(
        len(got & right) / (len(got | right) or 1) for right in right_on_any_edges(soup, board)
    )
    return max(0.01, overlap) if got else 0.1  # a bug can kill a soup, and nonsense seldom does


def is_exact(solution: Solution, twist: str | None) -> bool:
    """Whether it is exactly right on a few worlds. The specs test it fully later."""
    if twist:
        return attempt(plays, solution, twist, seconds=SECONDS_TO_DIAGNOSE) is True
    abilities = solution.abilities
    board = abilities.board_like(6, 6) if abilities.has_edges else None
    for number in (1, 2, 3):
        soup = lively_soup(board or SMALL_BOARD, number)
        probe = attempt(ask, solution, soup if board else moved(soup, 1, 1), board)
        if isinstance(probe, Failure) or not probe.is_right:
            return False
    return True


def fit_of_a_wrong_step(solution: Solution) -> tuple[Fit, bool]:
    """Its fit, and whether that is near enough to Life to show that it is meant as the step."""
    found = attempt(_fit_of_a_wrong_step, solution, seconds=SECONDS_TO_DIAGNOSE)
    return (Fit.CRASHES, False) if isinstance(found, Failure) else found


def _fit_of_a_wrong_step(solution: Solution) -> tuple[Fit, bool]:
    probes = probe_widely(solution)
    does_something = any(map(_shows_it_was_understood, probes))
    diagnosis = diagnose(solution, probes) if does_something else None
    if diagnosis is None:
        return Fit.CRASHES if all(probe.error for probe in probes) else Fit.ANSWERS, False
    # A helper that finds the survivors, or every cell next to a live one, follows some rule too.
    return Fit.KNOWN_BUG, diagnosis.id != "wrong-rule" or progress_of(solution).is_nearly_life


def _shows_it_was_understood(probe: Probe) -> bool:
    """Any wrong way of calling can make everything die, everything live, or nothing change."""
    is_all_alive = probe.board is not None and probe.got == frozenset(probe.board.box)
    return bool(probe.got) and probe.got != probe.given and not is_all_alive
