"""Showing a run on a terminal, with keys to pause, step and quit."""

import time
from collections.abc import Iterator
from contextlib import suppress

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from coderetreat.cli import drawing
from coderetreat.cli.keys import keyboard
from coderetreat.life.playing import Camera, Frame
from coderetreat.system.text import printable

ROWS_OF_TEXT = 6  # the status, the border, the legend, the keys, and the prompt afterwards
KEYS = "space pauses, n steps, q quits"
PAUSED = "Paused: space resumes, n steps, q quits"


class PlayScreen:
    def __init__(self, console: Console, title: str) -> None:
        self._console = console
        self._title = printable(title).replace("\n", " ")
        self._camera = Camera()
        self._is_large = True

    def draw(self, frame: Frame, footer: str) -> RenderableType:
        in_colour = drawing.has_colour(self._console)
        columns = max(2, self._console.width - 2)
        rows = max(1, self._console.height - ROWS_OF_TEXT)
        # Cells are drawn large until the pattern outgrows that, and then stay small.
        extent = frame.extent
        self._is_large &= extent.width <= columns // 2 and extent.height <= rows
        if self._is_large:
            size = columns // 2, rows
        elif in_colour:
            size = columns, rows * 2
        else:
            size = columns, rows
        window = self._camera.aim(frame.world, frame.board, *size)
        fates = frame.fates(window)
        if not in_colour:
            cells = drawing.marks(fates, gap=" " if self._is_large else "")
        elif self._is_large:
            cells = drawing.large_blocks(fates)
        else:
            cells = drawing.small_blocks(fates)
        return Group(
            _one_line(Text(f"{drawing.status(frame, window)}   {self._title}", "bold")),
            Panel(
                cells,
                box.SQUARE if in_colour else box.ASCII,
                expand=False,
                padding=0,
                border_style="dim",
            ),
            _one_line(drawing.legend(fates, in_colour=in_colour)),
            _one_line(Text(footer)),
        )


def animate(
    frames: Iterator[Frame], console: Console, title: str, fps: float, *, is_paused: bool
) -> None:
    """The last frame stays on the terminal afterwards."""
    screen, frame = PlayScreen(console, title), next(frames)
    live = Live(console=console, screen=True, auto_refresh=False)
    with suppress(KeyboardInterrupt, StopIteration), keyboard() as read_key, live:
        due = time.monotonic() + 1 / fps
        while True:
            footer = PAUSED if is_paused else KEYS
            live.update(screen.draw(frame, f"{footer}   {drawing.finding(frame)}"), refresh=True)
            key = read_key(0.5 if is_paused else min(0.5, max(0, due - time.monotonic()))).lower()
            if key == "q":
                break
            if key in (" ", "n"):
                is_paused = key == "n" or not is_paused
            if key == "n" or (not is_paused and time.monotonic() >= due):
                due = time.monotonic() + 1 / fps
                frame = next(frames)
    console.print(screen.draw(frame, drawing.finding(frame)))


def _one_line(text: Text) -> Text:
    text.no_wrap, text.overflow = True, "crop"
    return text
