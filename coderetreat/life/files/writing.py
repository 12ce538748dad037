"""Writing a world as RLE or as a plaintext picture."""

from collections.abc import Iterator

from coderetreat.life.boards import LONGEST_SIDE, Board
from coderetreat.life.cells import Box, World
from coderetreat.life.files.pattern import MOST_CELLS
from coderetreat.life.pictures import draw
from coderetreat.system.errors import InputError

LINE = 70
LARGEST_PICTURE = 4_000_000


def as_rle(world: World, board: Board | None) -> str:
    """Keeps the position and the board, so that playing the file carries on the run."""
    _refuse_unreadable(world)
    box = Box.bounding(world)
    left, top, suffix = box.left, box.top, ""
    if board:
        left, top = left - board.width // 2, top - board.height // 2
        suffix = f":{'T' if board.wraps else 'P'}{board.width},{board.height}"
    lines = [
        f"#CXRLE Pos={left},{top}",
        f"x = {box.width}, y = {box.height}, rule = B3/S23{suffix}",
        "",
    ]
    for item in _items(world, box):
        if lines[-1] and len(lines[-1]) + len(item) > LINE:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines) + "\n"


def as_plaintext(world: World) -> str:
    _refuse_unreadable(world)
    box = Box.bounding(world)
    if box.width * box.height > LARGEST_PICTURE or max(box.width, box.height) > LONGEST_SIDE:
        raise InputError(
            f"A picture of {box.width:,} by {box.height:,} cells is too large. Use RLE (.rle)."
        )
    return "\n".join(["!Written by coderetreat", *(draw(world, box) or ["."])]) + "\n"


def _refuse_unreadable(world: World) -> None:
    if len(world) > MOST_CELLS:
        raise InputError(
            f"With more than {MOST_CELLS:,} live cells, the file could not be read back."
        )


def _items(world: World, box: Box) -> Iterator[str]:
    x, y = box.left, box.top
    for row, columns in _runs(world):
        if row > y:
            yield _item(row - y, "$")
            x, y = box.left, row
        yield _item(columns[0] - x, "b") + _item(len(columns), "o")
        x = columns[-1] + 1
    yield "!"


def _runs(world: World) -> Iterator[tuple[int, list[int]]]:
    """The row and the columns of each unbroken run of live cells, in reading order."""
    row, columns = 0, list[int]()
    for y, x in sorted((y, x) for x, y in world):
        if columns and (x, y) != (columns[-1] + 1, row):
            yield row, columns
            columns = []
        row = y
        columns.append(x)
    if columns:
        yield row, columns


def _item(count: int, tag: str) -> str:
    if count == 0:
        return ""
    return tag if count == 1 else f"{count}{tag}"
