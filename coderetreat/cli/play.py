import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.catalogue.katas import ABSENT, is_a_model_answer, kata_names
from coderetreat.catalogue.targets import Target, kata_target
from coderetreat.check.build_dir import temporary_build_dir
from coderetreat.check.runner import Runner
from coderetreat.check.verdict import Stop
from coderetreat.cli import options, play_screen
from coderetreat.cli.play_screen import animate
from coderetreat.cli.terminal import console, explain, note, say, say_json
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.life import playing
from coderetreat.life.errors import CodeError
from coderetreat.life.pattern_formats import as_plaintext, as_rle
from coderetreat.life.patterns import NAMES, Start, pattern_start, random_start
from coderetreat.life.playing import Camera, Frame, saved_as_gif
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import Board, sized_board
from coderetreat.session.settings import has_settings
from coderetreat.system.errors import InputError
from coderetreat.system.files import replacing

DEFAULT_KATA, DEFAULT_PATTERN = "whole_board.adder", "queen-bee"
SECONDS_A_GENERATION = 10  # for a pair's code
SECONDS_BETWEEN_REPORTS = 3
PIPED_WINDOW = (100, 80)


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
@options.entry
@options.shape
@options.adapter
@click.option("--size", callback=_size, metavar="WxH", help="A board, with the pattern centred.")
@click.option("--edges", type=click.Choice(["dead", "wrap"]), help="The board's edges. [dead]")
@click.option("--generations", type=click.IntRange(min=0), metavar="N", help="Stop after N.")
@click.option("--forever", is_flag=True, help="Never stop.")
@click.option("--paused", is_flag=True, help="Begin paused, at generation 0.")
@click.option("--seed", type=int, metavar="N", help="Repeat a `random` start.")
@click.option("--density", type=options.Number(0, 1), metavar="P", help="Of `random`. [1/6]")
@click.option("--fps", type=options.Number(0.01), default=10, metavar="N", help="Speed. [10]")
@click.option("--output", type=Path, metavar="FILE", help="Write .rle, .cells or .gif instead.")
@options.as_json
@click.make_pass_decorator(Runner, ensure=True)
def command(
    runner: Runner,
    pattern: str | None,
    kata: str | None,
    entry: str | None,
    shape: str | None,
    adapter: str | None,
    size: Board | None,
    edges: str | None,
    generations: int | None,
    forever: bool,
    paused: bool,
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
        note(f"Playing the built-in {pattern}. For the file, write ./{pattern}")
    shows_every_frame = is_animated or (output is not None and output.suffix.lower() == ".gif")
    target = _target(kata, adapter)
    with _solution(target, CallOptions(entry, shape, adapter=adapter), edges, runner) as life:
        if size is None and life.abilities.size:
            size = life.abilities.board_like(0, 0)
        if pattern == "random":
            start = random_start(size, edges, density, seed)
        else:
            start = pattern_start(pattern, size, edges)
        if start.warning:
            note(f"Warning: {start.name}: {start.warning}.")
        if not isinstance(life, Kata):
            start = _on_their_board(start, life)
        may_leap = isinstance(life, Kata) and not shows_every_frame
        if generations is not None and may_leap:
            frames = playing.in_leaps(life, start, generations)
        elif generations is not None:
            frames = islice(playing.for_ever(life, start), min(generations + 1, sys.maxsize))
        elif forever:
            frames = playing.for_ever(life, start)
        elif may_leap:
            frames = playing.leaping_if_it_never_repeats(life, start, playing.MOST_GENERATIONS)
        else:
            limit = None if is_animated else playing.MOST_GENERATIONS
            frames = playing.until_it_repeats(life, start, limit)
        if is_animated:
            return animate(frames, f"{start.name} on {target.title}", fps, is_paused=paused)
        if output:
            last = write(frames, output, fps)
        else:
            last = run_to_the_end(frames, ends_at_ctrl_c=forever)
    gave_up = generations is None and not forever and last.repeat is None
    return report(last, output, gave_up=gave_up, as_json=as_json)


def _offer() -> str:
    explain("Patterns: " + ", ".join(NAMES))
    return str(click.prompt("Which one", default=DEFAULT_PATTERN)).strip()


def _target(kata: str | None, adapter: str | None) -> Target:
    if kata:
        return options.target(kata)
    if adapter:
        return options.target(".")
    if kata_names():
        if has_settings(Path()):
            note("This plays a model answer. To play your own code, add `--kata .`")
        return kata_target(DEFAULT_KATA)
    if has_settings(Path()):
        return options.target(".")
    raise InputError(f"Go into your session's folder, or name your code with --kata. {ABSENT}")


@contextmanager
def _solution(
    target: Target, calling: CallOptions, edges: str | None, runner: Runner
) -> Iterator[Solution]:
    if target.kata and is_a_model_answer(target.kata):
        yield Kata(target.kata)
        return
    with temporary_build_dir(note) as drivers:
        prepared = drivers.prepare(target, read_program(target).language, calling)
        if isinstance(prepared, Stop):
            raise CodeError("\n\n".join(filter(None, [prepared.message, prepared.adapter])))
        if prepared.driver:  # its edges cannot be measured, so they are as the pair says
            prepared = replace(prepared, edges=edges)
        with runner.solution(target, prepared, SECONDS_A_GENERATION) as life:
            guess = "" if life.calling.is_sure else " That is only a guess: `check` says more."
            for line in (f"{life.calling}{guess}", *life.calling.notes):
                note(line)
            yield life


def _on_their_board(start: Start, life: Solution) -> Start:
    """A grid has the edges that its code gives it."""
    abilities = life.abilities
    if start.board is None or not abilities.has_edges:
        return start
    board = replace(start.board, wraps=abilities.wraps)
    if abilities.why_not_on(board):
        raise InputError(f"This code runs on {abilities}, and not on a {start.board}.")
    if start.board.wraps and not board.wraps:
        note("A grid has the edges that its code gives it, whatever was asked for.")
    return replace(start, board=board)


def run_to_the_end(frames: Iterator[Frame], *, ends_at_ctrl_c: bool = False) -> Frame:
    """Runs to the end, with progress on standard error."""
    last, due = next(frames), time.monotonic() + SECONDS_BETWEEN_REPORTS
    try:
        for last in frames:
            if time.monotonic() > due:
                due = time.monotonic() + SECONDS_BETWEEN_REPORTS
                note(f"generation {last.generation}, population {len(last.world)}")
    except KeyboardInterrupt:
        if not ends_at_ctrl_c:
            raise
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
    ending = play_screen.finding(last)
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
        say(play_screen.status(last, window))
        say(play_screen.marks(fates).plain)
        say(play_screen.legend(fates, in_colour=False).plain)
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
