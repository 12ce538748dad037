"""The slides for the projector."""

from dataclasses import dataclass
from typing import Any

from coderetreat.catalogue.cards import cards
from coderetreat.life.pictures import board_of, picture
from coderetreat.life.rules import next_world
from coderetreat.life.worlds import Cell, World, around, moved
from coderetreat.publishing.plan import Plan, TimetableRow, cut_for_a_slide
from coderetreat.publishing.rendering import render

# A window on the endless world. The glider leaves it without touching the block or the blinker.
DEMONSTRATION = """
    ..............
    .O.O..........
    ..OO.....OOO..
    ..O...........
    ..............
    ..............
    ..............
    .OO...........
    .OO...........
"""
GENERATIONS = 40


@dataclass(frozen=True)
class Lesson:
    """One rule, shown at work on one cell of the demonstration."""

    rule: dict[str, Any]
    generation: int
    cell: Cell
    is_live: bool
    neighbours: int
    surroundings: World  # the cell and its neighbours, as a picture of three by three


def slides_page(plan: Plan, generator: str) -> str:
    rules, worlds = cards()["rules"], _demonstration()
    return render(
        "slides.html",
        plan=plan,
        generator=generator,
        rules=rules,
        cards=cards(),
        window=board_of(DEMONSTRATION),
        frames=[sorted(world) for world in worlds],
        lessons=[_lesson(rule, number, worlds[number]) for number, rule in enumerate(rules.rules)],
        cut_for_a_slide=cut_for_a_slide,
        breaks=_breaks_by_session(plan),
    )


def _demonstration() -> list[World]:
    """Worked out here, so that the slides hold no program for Life."""
    worlds = [picture(DEMONSTRATION)]
    while len(worlds) <= GENERATIONS + 1:
        worlds.append(next_world(worlds[-1]))
    return worlds


def _lesson(rule: dict[str, Any], generation: int, world: World) -> Lesson:
    """It marks a cell that stands as the middle one of the rule's own picture does."""
    case = _case_of((1, 1), picture(rule["before"]))
    neighbours = {neighbour for live in world for neighbour in around(live)}
    in_view = sorted(board_of(DEMONSTRATION).box.clip(neighbours))
    cell = next(place for place in in_view if _case_of(place, world) == case and min(place) > 0)
    x, y = cell
    surroundings = moved(world & {cell, *around(cell)}, 1 - x, 1 - y)
    return Lesson(rule, generation, cell, *case, surroundings)


def _case_of(cell: Cell, world: World) -> tuple[bool, int]:
    return cell in world, len(world.intersection(around(cell)))


def _breaks_by_session(plan: Plan) -> dict[int, TimetableRow]:
    """Each break, by the number of the session before it."""
    numbers = (number for number, planned in enumerate(plan.sessions, 1) if planned.break_after)
    return dict(zip(numbers, (row for row in plan.timetable if row.is_a_break), strict=True))
