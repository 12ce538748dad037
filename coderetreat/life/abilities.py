"""What a solution can do. The specs, `check`, `compare` and `play` all ask this."""

from dataclasses import dataclass
from enum import StrEnum

from coderetreat.life.boards import Board


class Extent(StrEnum):
    """How much of the game the code covers: one cell, some kind of board, or the plane."""

    ONE_CELL = "one cell"
    PLANE = "the infinite plane"
    ANY_BOARD = "a board of any size"
    SQUARE_BOARD = "a square board of any size"
    ONE_BOARD = "one board"


@dataclass(frozen=True)
class Abilities:
    extent: Extent = Extent.PLANE
    wraps: bool = False  # whether the edges of the code's board wrap
    size: tuple[int, int] | None = None  # width and height, if the extent is ONE_BOARD

    def __str__(self) -> str:
        if not self.has_edges:
            return self.extent if self.has_world else "only the rule for one cell"
        where = "a board of {}x{} only".format(*self.size) if self.size else self.extent
        return f"{where}, with {'edges that wrap' if self.wraps else 'dead edges'}"

    @property
    def has_world(self) -> bool:
        return self.extent is not Extent.ONE_CELL

    @property
    def has_edges(self) -> bool:
        return self.extent not in (Extent.ONE_CELL, Extent.PLANE)

    def board_like(self, width: int, height: int) -> Board:
        """The board closest to this size that the code can play on."""
        if self.extent is Extent.SQUARE_BOARD:
            width = height = max(width, height)
        return Board(*(self.size or (width, height)), self.wraps)

    def why_not_on(self, board: Board) -> str | None:
        if not self.has_edges or board == self.board_like(board.width, board.height):
            return None
        if board.wraps != self.wraps:
            return "this grid wraps" if self.wraps else "this grid has dead edges (see --edges)"
        return self.too_small if self.size else "this board is always square"

    @property
    def too_small(self) -> str:
        return "this board is always {}x{}".format(*self.size or (0, 0))
