"""coderetreat play"""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click

from coderetreat.checking.remote import Remote
from coderetreat.cli import drawing, options
from coderetreat.cli.animation import animate
from coderetreat.cli.terminal import console, explain, say, say_json
from coderetreat.life.boards import Board, sized_board
from coderetreat.life.cells import Box
from coderetreat.life.files.writing import as_plaintext, as_rle
from coderetreat.playing import running
from coderetreat.playing.camera import Camera
from coderetreat.playing.frames import Frame
from coderetreat.playing.gif import filmed
from coderetreat.playing.opening import NAMES, opening, random_opening
from coderetreat.solutions.katas import ABSENT, Kata, kata_names
from coderetreat.solutions.solution import Solution
from coderetreat.system.errors import InputError
from coderetreat.system.files import replacing

DEFAULT_KATA, DEFAULT_PATTERN = "no_loops", "queen-bee"
PIPED_WINDOW = (100, 80)
SECONDS_A_GENERATION = 10  # for a pair's code


def _size(_: click.Context, __: click.Parameter, text: str | None) -> Board | None:
    if text is None:
        return None
    found = re.fullmatch("([0-9]{1,20})[xX×]([0-9]{1,20})", text.strip())
    if not found:
        raise click.BadParameter(f"{text!r} is not WIDTHxHEIGHT, such as 40x20.")
    return sized_board(int(found[1]), int(found[2]))


@click.command("play")
@click.argument("pattern", required=False)
@click.option("--kata", metavar="TARGET", help=f"A kata, or a pair's code. [{DEFAULT_KATA}]")
@click.option("--size", callback=_size, metavar="WxH", help="A board, with the pattern centred.")
@click.option("--edges", type=click.Choice(["dead", "wrap"]), help="The board's edges. [dead]")
@click.option("--generations", type=click.IntRange(min=0), metavar="N", help="Stop after N.")
@click.option("--forever", is_flag=True, help="Never stop.")
@click.option("--seed", type=int, metavar="N", help="Repeat a `random` start.")
@click.option("--density", type=options.Number(0, 1), metavar="P", help="Of `random`. [1/6]")
@click.option("--fps", type=options.Number(0.01), default=10, metavar="N", help="Speed. [10]")
@click.option("--output", type=Path, metavar="FILE", help="Write .rle, .cells or .gif instead.")
@options.as_json
def command(
    pattern: str | None,
    kata: str | None,
    size: Board | None,
    edges: str | None,
    generations: int | None,
    forever: bool,
    seed: int | None,
    density: float | None,
    fps: float,
    output: Path | None,
    as_json: bool,
) -> None:
    """Run a pattern.

    PATTERN is a built-in name, `random`, a file, or - for standard input. The run stops 20
    generations after the world first repeats. Space pauses, n steps and q quits.
    """
    is_animated = sys.stdout.isatty() and not (as_json or output or console().is_dumb_terminal)
    if forever and (generations is not None or output):
        raise InputError("--forever has no last generation, for --generations or --output.")
    if output:
        options.require_suffix(output, ".rle", ".cells", ".gif")
    pattern = pattern or (_offer() if is_animated and sys.stdin.isatty() else DEFAULT_PATTERN)
    if pattern in NAMES and Path(pattern).is_file():
        click.echo(f"Playing the built-in {pattern}. For the file, write ./{pattern}", err=True)
    if pattern == "random":
        start = random_opening(size, edges, density, seed)
    else:
        start = opening(pattern, size, edges)
    shows_every_frame = is_animated or (output is not None and output.suffix.lower() == ".gif")
    with _solution(kata) as life:
        if generations is not None and not shows_every_frame:
            frames = running.in_leaps(life, start, generations)
        elif generations is not None:
            frames = running.until(running.for_ever(life, start), generations)
        elif forever:
            frames = running.for_ever(life, start)
        else:
            frames = running.until_it_repeats(
                life, start, None if is_animated else running.PATIENCE
            )
        if is_animated:
            return animate(frames, console(), f"{start.name} on {kata or DEFAULT_KATA}", fps)
        last = _write(frames, output, fps) if output else _last(frames, ends_at_ctrl_c=forever)
    gave_up = generations is None and not forever and last.repeat is None
    return _report(last, output, gave_up=gave_up, as_json=as_json)


def _offer() -> str:
    explain("Patterns: " + ", ".join(NAMES))
    return str(click.prompt("Which one", default=DEFAULT_PATTERN)).strip()


def _solution(name: str | None) -> AbstractContextManager[Solution]:
    if name is None and not kata_names():
        raise InputError(f"Play your own code with --kata PATH. {ABSENT}")
    if name is None:
        return nullcontext(Kata(DEFAULT_KATA))
    target = options.target(name)
    return nullcontext(Kata(target.kata)) if target.kata else Remote(target, SECONDS_A_GENERATION)


def _last(frames: Iterator[Frame], *, ends_at_ctrl_c: bool = False) -> Frame:
    """Runs to the end, with progress on standard error."""
    on_terminal = sys.stderr.isatty()
    last, due, line = next(frames), time.monotonic() + 2, ""
    try:
        for last in frames:
            if time.monotonic() > due:
                due = time.monotonic() + (0.25 if on_terminal else 5)
                line = f"generation {last.generation}, population {len(last.world)}".ljust(
                    len(line)
                )
                click.echo(f"\r{line}" if on_terminal else line, nl=not on_terminal, err=True)
    except KeyboardInterrupt:
        if not ends_at_ctrl_c:
            raise
    if line and on_terminal:
        click.echo("\r" + " " * len(line) + "\r", nl=False, err=True)
    return last


def _write(frames: Iterator[Frame], output: Path, fps: float) -> Frame:
    with replacing(output) as stream:
        if output.suffix.lower() == ".gif":
            return _last(filmed(frames, stream, fps))
        last = _last(frames)
        is_rle = output.suffix.lower() == ".rle"
        stream.write(
            (as_rle(last.world, last.board) if is_rle else as_plaintext(last.world)).encode()
        )
        return last


def _report(last: Frame, output: Path | None, *, gave_up: bool, as_json: bool) -> None:
    ending = drawing.finding(last)
    if gave_up:
        ending = f"Gave up: no repeat within {running.PATIENCE:,} generations."
    if as_json:
        say_json(_as_data(last))
        if gave_up:
            click.echo(ending, err=True)
        return
    if output:
        say(f"Wrote {output}: generation {last.generation}, population {len(last.world)}")
    else:
        extent = last.board.box if last.board else Box.bounding(last.world)
        size = min(extent.width, PIPED_WINDOW[0]), min(extent.height, PIPED_WINDOW[1])
        window = Camera().aim(last.world, last.board, *size)
        say(drawing.status(last, window))
        say(drawing.marks(last, window).plain)
        say(drawing.legend(in_colour=False).plain)
    if ending:
        say(ending)


def _as_data(frame: Frame) -> dict[str, object]:
    repeat = frame.repeat
    return {
        "generation": frame.generation,
        "population": len(frame.world),
        "cells": sorted(frame.world),
        "repeat": repeat and {"from": repeat.start, "period": repeat.period, "shift": repeat.shift},
    }
