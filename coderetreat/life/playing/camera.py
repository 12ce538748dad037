"""Choosing which part of the world to show."""

from collections import Counter
from itertools import product

from coderetreat.life.boards import Board
from coderetreat.life.cells import Box, World

PATCHES = 4  # to find the busiest place, the window is cut into this many patches each way
ROOMY = 0.75  # a world that needs no more of the window than this is kept wholly in view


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
