"""Running a pattern: its frames, when it repeats, which part to show, and a GIF of it."""

from collections import Counter
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from hashlib import blake2b
from itertools import product
from typing import BinaryIO

from coderetreat.life.patterns import Start
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import Board, Box, Cell, World, around, as_seen
from coderetreat.system.errors import InputError

GENERATIONS_AFTER_A_REPEAT = 20
MOST_GENERATIONS = 10_000  # how far to look for a repeat, when the run is not animated
LONGEST_LEAP = 256  # generations between reports of progress
STRIDE = 96  # generations between the worlds compared when looking ahead

PATCHES = 4  # to find the busiest place, the window is cut into this many patches each way
ROOMY = 0.75  # a world that needs no more of the window than this is kept wholly in view

GIF_PALETTE = bytes.fromhex("ffffff 1c64d8 1e9e4a d62f2f b030c0")  # in the order of Fate
GIF_PIXELS = 640
LARGEST_GIF_VIEW = (320, 240)


@dataclass(frozen=True)
class Repeat:
    start: int
    period: int
    shift: Cell


class RepeatDetector:
    """Keeps a 16-byte digest of each generation, never its cells."""

    def __init__(self, *, moved_copies_count: bool) -> None:
        self._moved_copies_count = moved_copies_count
        self._seen: dict[bytes, tuple[int, Cell]] = {}

    def see(self, generation: int, world: World) -> Repeat | None:
        cells = sorted(world)
        left, top = cells[0] if cells and self._moved_copies_count else (0, 0)
        shape = repr([(x - left, y - top) for x, y in cells])
        digest = blake2b(shape.encode(), digest_size=16).digest()
        start, (old_left, old_top) = self._seen.setdefault(digest, (generation, (left, top)))
        if start == generation:
            return None
        return Repeat(start, generation - start, (left - old_left, top - old_top))


class Fate(IntEnum):
    DEAD = 0
    BORN = 1
    SURVIVED_WITH_TWO = 2
    SURVIVED_WITH_THREE = 3
    SURVIVED_OTHERWISE = 4  # only in a game that is not Life


LEGEND = ("dead", "just born", "survived with 2", "survived with 3")
NOT_LIFE = "survived with another count"
SURVIVORS = {2: Fate.SURVIVED_WITH_TWO, 3: Fate.SURVIVED_WITH_THREE}


@dataclass(frozen=True)
class Frame:
    generation: int
    world: World
    board: Board | None
    previous: World = frozenset()  # so at generation 0, everything is just born
    repeat: Repeat | None = None

    @property
    def extent(self) -> Box:
        return self.board.box if self.board else Box.bounding(self.world)

    def fates(self, window: Box) -> list[list[Fate]]:
        rows = [[Fate.DEAD] * window.width for _ in window.rows]
        counted = as_seen(self.previous, self.board)
        for x, y in window.clip(self.world):
            rows[y - window.top][x - window.left] = self._fate_of_live((x, y), counted)
        return rows

    def _fate_of_live(self, cell: Cell, counted: World) -> Fate:
        if cell not in self.previous:
            return Fate.BORN
        neighbours = len(counted.intersection(around(cell)))
        return SURVIVORS.get(neighbours, Fate.SURVIVED_OTHERWISE)


def for_ever(life: Solution, start: Start) -> Iterator[Frame]:
    frame = Frame(0, start.world, start.board)
    yield frame
    for generation, world in enumerate(life.generations(start.world, start.board), 1):
        frame = Frame(generation, world, frame.board, frame.world)
        yield frame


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


class Camera:
    """Holds still while it can, because a moving view makes a still life look like a spaceship."""

    def __init__(self) -> None:
        self._window: Box | None = None

    def aim(self, world: World, board: Board | None, width: int, height: int) -> Box:
        if board:
            width, height = min(width, board.width), min(height, board.height)
        window = self._window
        if window is None or (window.width, window.height) != (width, height):
            window = busiest(world, width, height)
        elif (in_view := len(window.clip(world))) < len(world):
            box = Box.bounding(world)
            is_small = box.width <= ROOMY * width and box.height <= ROOMY * height
            if is_small or 2 * in_view < len(world):
                best = busiest(world, width, height)
                if is_small or len(best.clip(world)) > 2 * in_view:
                    window = best
        self._window = window.pushed_into(board.box) if board else window
        return self._window


def busiest(world: World, width: int, height: int) -> Box:
    """A window centred on the world if that fits, or else on its most crowded part."""
    box = Box.bounding(world)
    if box.width > width or box.height > height:
        box = Box.bounding(_most_crowded(world, width, height).clip(world))
    left, top = box.left - (width - box.width) // 2, box.top - (height - box.height) // 2
    return Box(left, top, width, height)


def _most_crowded(world: World, width: int, height: int) -> Box:
    """Of the windows that are made of whole patches, the one with the most live cells."""
    across, down = max(1, width // PATCHES), max(1, height // PATCHES)
    patches = Counter((x // across, y // down) for x, y in world)
    windows: Counter[tuple[int, int]] = Counter()
    for (column, row), cells in patches.items():
        for left, up in product(range(PATCHES), repeat=2):
            windows[column - left, row - up] += cells
    column, row = max(windows, key=lambda corner: (windows[corner], corner))
    return Box(column * across, row * down, PATCHES * across, PATCHES * down)


def saved_as_gif(frames: Iterator[Frame], stream: BinaryIO, fps: float) -> Iterator[Frame]:
    """Passes the frames on, and writes each one as it goes by."""
    try:
        from PIL import GifImagePlugin, Image
    except ImportError:
        raise InputError(
            'A GIF needs Pillow, the extra `gif`. In the checkout: pip install ".[gif]"'
        ) from None
    camera, size = Camera(), None
    milliseconds = min(max(20, round(1000 / fps)), 600_000)  # browsers slow down anything quicker
    for frame in frames:
        is_first = size is None
        size = size or _view_size(frame)
        window = camera.aim(frame.world, frame.board, *size)
        scale = max(2, GIF_PIXELS // max(size))
        image = Image.frombytes("P", size, b"".join(map(bytes, frame.fates(window))))
        image.putpalette(GIF_PALETTE)
        image = image.resize((size[0] * scale, size[1] * scale), Image.Resampling.NEAREST)
        if is_first:
            stream.writelines(GifImagePlugin.getheader(image, info={"loop": 0})[0])
        stream.writelines(GifImagePlugin.getdata(image, duration=milliseconds))
        yield frame
    stream.write(b";")


def _view_size(frame: Frame) -> tuple[int, int]:
    box = frame.board.box if frame.board else Box.bounding(frame.world).grown(18)
    return min(box.width, LARGEST_GIF_VIEW[0]), min(box.height, LARGEST_GIF_VIEW[1])
