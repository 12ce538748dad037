"""Drawing a frame on a terminal, and animating a run with keys to pause, step and quit."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, zip_longest

from rich import box
from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from coderetreat.cli import terminal
from coderetreat.life.playing import LEGEND, NOT_LIFE, Camera, Fate, Frame
from coderetreat.life.worlds import Box
from coderetreat.system.text import counted, printable

MARKS = ".+o#!"  # in the order of Fate
COLOURS = ("default", "bright_blue", "green", "red", "magenta")

Fates = list[list[Fate]]  # row after row

ROWS_OF_TEXT = 6  # the status, the border, the legend, the keys, and the prompt afterwards
KEYS = "space pauses, n steps, q quits"
PAUSED = "Paused: space resumes, n steps, q quits"


def has_colour(console: Console) -> bool:
    is_unicode = console.encoding.startswith("utf") and not console.legacy_windows
    return is_unicode and console.color_system is not None and not console.no_color


def marks(rows: Fates, gap: str = "") -> Text:
    return Text("\n".join(gap.join(MARKS[fate] for fate in row) for row in rows))


def large_blocks(rows: Fates) -> Text:
    """Two characters a cell, which is about square."""
    return _joined([[("██" if fate else "  ", COLOURS[fate]) for fate in row] for row in rows])


def small_blocks(rows: Fates) -> Text:
    """Two cells a character, one above the other."""
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[Fate.DEAD] * len(rows[0]))
    return _joined([list(map(_half_blocks, upper, lower)) for upper, lower in pairs])


def legend(rows: Fates, *, in_colour: bool) -> Text:
    samples = ("[ ]", "██", "██", "██", "██") if in_colour else MARKS
    entries = [
        Text.assemble((samples[fate], COLOURS[fate] if in_colour else ""), " ", meaning)
        for fate, meaning in enumerate((*LEGEND, NOT_LIFE))
    ]
    lines = [Text("   ").join(entries[:-1])]
    if any(Fate.SURVIVED_OTHERWISE in row for row in rows):
        lines.append(entries[-1])  # on a line of its own, or it would pass 80 columns
    return Text("\n").join(lines)


def status(frame: Frame, window: Box) -> str:
    outside = len(frame.world) - len(window.clip(frame.world))
    hidden = f", {counted(outside, 'cell')} outside the window" if outside else ""
    return f"generation {frame.generation}, population {len(frame.world)}{hidden}"


def finding(frame: Frame) -> str:
    repeat = frame.repeat
    if repeat is None:
        return ""
    found = f"Repeats from generation {repeat.start} with period {repeat.period}"
    if repeat.shift != (0, 0):
        return f"{found}, moving {repeat.shift}: a spaceship."
    if not frame.world:
        return f"{found}: everything has died."
    return f"{found}: {'a still life' if repeat.period == 1 else 'an oscillator'}."


def _half_blocks(upper: Fate, lower: Fate) -> tuple[str, str]:
    if upper and lower:
        return "▀", f"{COLOURS[upper]} on {COLOURS[lower]}"
    if upper:
        return "▀", COLOURS[upper]
    if lower:
        return "▄", COLOURS[lower]
    return " ", COLOURS[Fate.DEAD]


def _joined(rows: list[list[tuple[str, str]]]) -> Text:
    return Text("\n").join(map(_line_of, rows))


def _line_of(pieces: list[tuple[str, str]]) -> Text:
    """One span for each run of a style, which is far less for the terminal to draw."""
    line = Text()
    for style, run in groupby(pieces, key=lambda piece: piece[1]):
        line.append("".join(text for text, _ in run), style)
    return line


class PlayScreen:
    def __init__(self, console: Console, title: str) -> None:
        self._console = console
        self._title = printable(title).replace("\n", " ")
        self._camera = Camera()
        self._is_large = True

    def draw(self, frame: Frame, footer: str) -> RenderableType:
        in_colour = has_colour(self._console)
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
            cells = marks(fates, gap=" " if self._is_large else "")
        elif self._is_large:
            cells = large_blocks(fates)
        else:
            cells = small_blocks(fates)
        return Group(
            _one_line(Text(f"{status(frame, window)}   {self._title}", "bold")),
            Panel(
                cells,
                box.SQUARE if in_colour else box.ASCII,
                expand=False,
                padding=0,
                border_style="dim",
            ),
            _one_line(legend(fates, in_colour=in_colour)),
            _one_line(Text(footer)),
        )


def animate(frames: Iterator[Frame], title: str, fps: float, *, is_paused: bool) -> None:
    """The last frame stays on the terminal afterwards."""
    console = terminal.console()
    screen, frame = PlayScreen(console, title), next(frames)
    live = Live(console=console, screen=True, auto_refresh=False)
    with suppress(KeyboardInterrupt, StopIteration), terminal.keyboard() as read_key, live:
        due = time.monotonic() + 1 / fps
        while True:
            footer = PAUSED if is_paused else KEYS
            live.update(screen.draw(frame, f"{footer}   {finding(frame)}"), refresh=True)
            key = read_key(0.5 if is_paused else min(0.5, max(0, due - time.monotonic()))).lower()
            if key == "q":
                break
            if key in (" ", "n"):
                is_paused = key == "n" or not is_paused
            if key == "n" or (not is_paused and time.monotonic() >= due):
                due = time.monotonic() + 1 / fps
                frame = next(frames)
    console.print(screen.draw(frame, finding(frame)))


def _one_line(text: Text) -> Text:
    text.no_wrap, text.overflow = True, "crop"
    return text
