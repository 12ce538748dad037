"""Worlds as pictures: O is live, a dot is dead, and white space or / ends a row."""

from coderetreat.life.worlds import Board, Box, World, from_rows

WINDOW = (24, 16)  # three of these fit side by side in 80 columns


def picture(text: str) -> World:
    if strays := set("".join(_rows(text))) - set("O."):
        raise ValueError(f"a picture has O for live and . for dead, not {min(strays)!r}")
    return from_rows([mark == "O" for mark in row] for row in _rows(text))


def board_of(text: str, *, wraps: bool = False) -> Board:
    """The board that is exactly as large as the picture."""
    rows = _rows(text)
    return Board(max(map(len, rows)), len(rows), wraps)


def draw(world: World, box: Box) -> list[str]:
    return ["".join("O" if is_live else "." for is_live in row) for row in box.to_rows(world)]


def draw_mismatch(given: World, expected: World, got: World, board: Board | None = None) -> str:
    """Three pictures side by side, with the wrong cells marked in the last."""
    whole = Box.bounding(given | expected | got).grown(1)
    if board:  # a wrong cell may lie beyond its edge, and must still be seen
        whole = Box.bounding(got | {(0, 0), (board.width - 1, board.height - 1)})
    box = whole.window_on(min(expected ^ got, default=(whole.left, whole.top)), WINDOW)
    marks = {(False, False): ".", (True, True): "O", (False, True): "+", (True, False): "x"}
    judged = [
        "".join(marks[(x, y) in expected, (x, y) in got] for x in box.columns) for y in box.rows
    ]
    panels = (["given", *draw(given, box)], ["expected", *draw(expected, box)], ["got", *judged])
    width = max(box.width, len("expected"))
    lines = [
        "   ".join(part.ljust(width) for part in row).rstrip() for row in zip(*panels, strict=True)
    ]
    extent = "all" if board and box == whole else "part"
    beyond = " and what lies beyond its edge" if board and whole != board.box else ""
    caption = (
        f"Each picture is {extent} of {ground(board)}{beyond}, from x={box.left}, y={box.top}."
    )
    return "\n".join([*lines, "O live   + should be dead   x should be live", caption])


def ground(board: Board | None) -> str:
    """Words for where a world lies.

    No board means either the plane, or a board so large that its edges make no difference.
    """
    return f"a {board}" if board else "a world with no edge near"


def _rows(text: str) -> list[str]:
    return text.replace("/", " ").split()
