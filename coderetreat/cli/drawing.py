"""A frame as terminal text: colour blocks where the console has them, else ASCII marks."""

from itertools import groupby, zip_longest

from rich.console import Console
from rich.text import Text

from coderetreat.life.playing import LEGEND, NOT_LIFE, Fate, Frame
from coderetreat.life.worlds import Box
from coderetreat.system.text import counted

MARKS = ".+o#!"  # in the order of Fate
COLOURS = ("default", "bright_blue", "green", "red", "magenta")

Fates = list[list[Fate]]  # row after row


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
