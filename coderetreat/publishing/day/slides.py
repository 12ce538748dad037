"""The slides for the projector."""

from coderetreat.catalogue.cards import cards
from coderetreat.life.boards import Board
from coderetreat.life.pictures import board_of, picture
from coderetreat.life.reference import next_world
from coderetreat.publishing.day.plan import Plan
from coderetreat.publishing.pages.rendering import render

DEMONSTRATION = """
    ..............
    ..O.......OO..
    ...O......OO..
    .OOO..........
    ..............
    ..............
    ..........OOO.
    ..............
    ..............
"""


def slides_page(plan: Plan, generator: str) -> str:
    board = board_of(DEMONSTRATION)
    return render(
        "slides.html",
        plan=plan,
        generator=generator,
        rules=cards()["rules"],
        simple_design=cards()["simple_design"],
        board=board,
        frames=_demonstration(board),
    )


def _demonstration(board: Board) -> list[list[tuple[int, int]]]:
    """Worked out here, so that the slides hold no program for Life."""
    worlds = [picture(DEMONSTRATION)]
    while len(worlds) <= 40:
        worlds.append(next_world(worlds[-1], board))
    return [sorted(world) for world in worlds]
