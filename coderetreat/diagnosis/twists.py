"""Recognising code that differs from Life because it follows a twist, which is not a bug."""

from itertools import islice

from coderetreat.diagnosis.probes import probe_widely
from coderetreat.diagnosis.wording import Diagnosis, named
from coderetreat.life.rules import GAMES
from coderetreat.life.solution import CodeError, Solution
from coderetreat.life.worlds import Board, seeded_soup

FOLLOWS_A_TWIST = "follows-a-twist"
# A board that wraps is a fair way to write Life, so it is never taken for a sign of the twist.
ON_LIVE_CELLS = [name for name, game in GAMES.items() if not (game.new_world or game.wraps)]
SOUPS, DENSITY = 4, 0.4
GENERATIONS = 8  # zombies are exactly Life for the first two generations


def follows_a_twist(solution: Solution) -> Diagnosis | None:
    for twist in ON_LIVE_CELLS:
        if plays(solution, twist):
            return named_twist(twist)
    return None


def named_twist(twist: str) -> Diagnosis:
    return named(FOLLOWS_A_TWIST, twist=twist)


def plays(solution: Solution, twist: str) -> bool:
    """Whether the code follows the twist exactly.

    It is tried for several generations of a few soups, and one generation of many small worlds.
    """
    abilities, game = solution.abilities, GAMES[twist].play
    if GAMES[twist].wraps and not abilities.wraps:
        return False
    board = abilities.board_like(9, 9) if abilities.has_edges else None
    try:
        for seed in range(SOUPS):
            soup = seeded_soup(board or Board(7, 7), seed, DENSITY)
            runs = zip(solution.generations(soup, board), game(soup, board), strict=True)
            if any(got != expected for got, expected in islice(runs, GENERATIONS)):
                return False
    except CodeError:
        return False
    probes = probe_widely(solution)
    return all(probe.answered(next(game(probe.given, probe.board))) for probe in probes)
