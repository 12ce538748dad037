"""The run loop, and the ways in which it stops."""

from collections.abc import Generator, Iterator
from dataclasses import replace

from coderetreat.life.playing.frames import Frame
from coderetreat.life.playing.starts import Start
from coderetreat.life.repeats import RepeatDetector
from coderetreat.life.solution import Solution

GENERATIONS_AFTER_A_REPEAT = 20
MOST_GENERATIONS = 10_000  # how far to look for a repeat, when the run is not animated
LONGEST_LEAP = 256  # generations between reports of progress
STRIDE = 96  # generations between the worlds compared when looking ahead


def for_ever(life: Solution, start: Start) -> Iterator[Frame]:
    frame = Frame(0, start.world, start.board)
    yield frame
    for generation, world in enumerate(life.generations(start.world, start.board), 1):
        frame = Frame(generation, world, frame.board, frame.world)
        yield frame


def until(frames: Iterator[Frame], last: int) -> Iterator[Frame]:
    for frame in frames:
        yield frame
        if frame.generation >= last:
            return


def until_it_repeats(life: Solution, start: Start, limit: int | None) -> Iterator[Frame]:
    detector = RepeatDetector(moved_copies_count=start.board is None)
    repeat = None
    for frame in for_ever(life, start):
        repeat = repeat or detector.see(frame.generation, frame.world)
        yield replace(frame, repeat=repeat)
        end = repeat.start + repeat.period + GENERATIONS_AFTER_A_REPEAT if repeat else limit
        if frame.generation == end:
            return


def leaping_if_it_never_repeats(life: Solution, start: Start, limit: int) -> Iterator[Frame]:
    """Ends on the same frame as `until_it_repeats`, but may skip the frames in between.

    This saves time with a kata that can advance many generations in one call.
    """
    for frame in until_it_repeats(life, start, limit):
        yield frame
        if frame.generation == STRIDE < limit and not (frame.repeat or start.board):
            last = yield from _looking_ahead(life, start, limit)
            if last:
                yield last
                return


def _looking_ahead(
    life: Solution, start: Start, limit: int
) -> Generator[Frame, None, Frame | None]:
    """Returns the frame at the limit if the world cannot have repeated by then, or else None.

    It remembers one world in every STRIDE up to the limit, and then STRIDE worlds in a row from the
    limit on. If the pattern had begun to repeat by the limit, one of the later worlds would match
    an earlier one.
    """
    detector = RepeatDetector(moved_copies_count=True)
    for frame in in_leaps(life, start, limit, STRIDE):
        yield frame
        if detector.see(frame.generation, frame.world):
            return None
    beyond = zip(range(limit + 1, limit + STRIDE), life.generations(frame.world), strict=False)
    if any(detector.see(generation, world) for generation, world in beyond):
        return None
    return frame


def in_leaps(
    life: Solution, start: Start, last: int, longest: int = LONGEST_LEAP
) -> Iterator[Frame]:
    """Reaches the last generation in large steps, for when only that one is shown.

    The final step is one generation, because a cell's colour depends on the generation before.
    """
    frame = Frame(0, start.world, start.board)
    yield frame
    while frame.generation < last:
        leap = 1 if start.board else max(1, min(longest, last - 1 - frame.generation))
        world = life.after(frame.world, leap, frame.board)
        frame = Frame(frame.generation + leap, world, frame.board, frame.world)
        yield frame
