"""A run that is not animated: its progress, its file and its last generation."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from coderetreat.cli import drawing
from coderetreat.cli.terminal import say, say_json
from coderetreat.life import playing
from coderetreat.life.pattern_formats import as_plaintext, as_rle
from coderetreat.life.playing import Camera, Frame, saved_as_gif
from coderetreat.system.files import replacing

PIPED_WINDOW = (100, 80)


def run_to_the_end(frames: Iterator[Frame], *, ends_at_ctrl_c: bool = False) -> Frame:
    """Runs to the end, with progress on standard error."""
    on_terminal = sys.stderr.isatty()
    last, due, line = next(frames), time.monotonic() + 2, ""
    try:
        for last in frames:
            if time.monotonic() > due:
                due = time.monotonic() + (0.25 if on_terminal else 5)
                progress = f"generation {last.generation}, population {len(last.world)}"
                line = progress.ljust(len(line))
                click.echo(f"\r{line}" if on_terminal else line, nl=not on_terminal, err=True)
    except KeyboardInterrupt:
        if not ends_at_ctrl_c:
            raise
    if line and on_terminal:
        click.echo("\r" + " " * len(line) + "\r", nl=False, err=True)
    return last


def write(frames: Iterator[Frame], output: Path, fps: float) -> Frame:
    with replacing(output) as stream:
        if output.suffix.lower() == ".gif":
            return run_to_the_end(saved_as_gif(frames, stream, fps))
        last = run_to_the_end(frames)
        if output.suffix.lower() == ".rle":
            stream.write(as_rle(last.world, last.board).encode())
        else:
            stream.write(as_plaintext(last.world).encode())
        return last


def report(last: Frame, output: Path | None, *, gave_up: bool, as_json: bool) -> None:
    ending = drawing.finding(last)
    if gave_up:
        ending = f"Gave up: no repeat within {playing.MOST_GENERATIONS:,} generations."
    if as_json:
        say_json(_as_data(last))
        if gave_up:
            click.echo(ending, err=True)
        return
    if output:
        say(f"Wrote {output}: generation {last.generation}, population {len(last.world)}")
    else:
        extent = last.extent
        size = min(extent.width, PIPED_WINDOW[0]), min(extent.height, PIPED_WINDOW[1])
        window = Camera().aim(last.world, last.board, *size)
        fates = last.fates(window)
        say(drawing.status(last, window))
        say(drawing.marks(fates).plain)
        say(drawing.legend(fates, in_colour=False).plain)
    if ending:
        say(ending)


def _as_data(frame: Frame) -> dict[str, object]:
    repeat = None
    if found := frame.repeat:
        repeat = {"from": found.start, "period": found.period, "shift": found.shift}
    return {
        "generation": frame.generation,
        "population": len(frame.world),
        "cells": sorted(frame.world),
        "repeat": repeat,
    }
