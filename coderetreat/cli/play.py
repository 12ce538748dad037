"""coderetreat play"""

import re
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click

from coderetreat.checking.remote import Remote
from coderetreat.cli import options
from coderetreat.cli.animation import animate
from coderetreat.cli.terminal import console, explain
from coderetreat.cli.unattended import report, run_to_the_end, write
from coderetreat.life.boards import Board, sized_board
from coderetreat.playing import running
from coderetreat.playing.opening import NAMES, opening, random_opening
from coderetreat.solutions.kata import ABSENT, Kata, kata_names
from coderetreat.solutions.solution import Solution
from coderetreat.system.errors import InputError

DEFAULT_KATA, DEFAULT_PATTERN = "no_loops", "queen-bee"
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
        last = (
            write(frames, output, fps) if output else run_to_the_end(frames, ends_at_ctrl_c=forever)
        )
    gave_up = generations is None and not forever and last.repeat is None
    return report(last, output, gave_up=gave_up, as_json=as_json)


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
