"""Choosing the lines of a command's output that are worth a place on the screen."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from coderetreat.system.text import shortened

LINES_SHOWN = 16
LINES_READ = 2000  # enough to get past the library's part of an overflowed stack
NOISE = re.compile(
    r"""^\s*$ | \bnode:[\w/]+:\d+ | node_modules[/\\] | /rubygems | /gems/ | RUST_BACKTRACE
    | ^[#ℹ]\ (tests|suites|pass|fail|cancelled|skipped|todo)\ \d+$ | ^1\.\.\d+$
    | ^(\W*|ℹ\ )duration_ms | ^\s*(---|\.\.\.)$ | ^[=-]{70}$ | ^\[(INFO|ERROR)\][ -]*$
    | ^\s*(failureType|generatedMessage|code|operator|diff|type|name):\ ('|true)
    | ^\s*(at\ )?(org\.(junit|gradle|apache\.maven)\.|worker\.org\.|java\.base/|jdk\.)
    | ^\s*(at\ )?java\.lang\.reflect\.
    | ^(runtime[.:\ ]|testing\.|goroutine\ \d|created\ by\ ) | /src/(runtime|testing)/ | _testmain
    | ^[\w./*()]+\((\{?0x.*|\.\.\.)\)$""",
    re.VERBOSE,
)
FRAME = re.compile(r"\s.*\.[a-z]+:(line )?\d+")
ADDRESSES = re.compile(r" \+0x[0-9a-f]+( fp=.*)?$")
PLACE = re.compile(r'.*(\.\w+:|", line )\d+$')
LINES_ABOVE_A_SYNTAX_ERROR = 4


def beginning(lines: Sequence[str]) -> str:
    """The first line is not shortened, because it may be all that gives the cause."""
    kept = list(islice(worth_showing(lines), LINES_SHOWN))
    return "\n".join([*kept[:1], *map(shortened, kept[1:])])


def ending(lines: Sequence[str], most: int) -> str:
    kept = list(islice(worth_showing(reversed(lines)), most))
    return "\n".join(map(shortened, reversed(kept)))


def error_at(lines: Sequence[str], place: int) -> str:
    """Node and Python name the file a few lines above a syntax error."""
    above = range(max(0, place - LINES_ABOVE_A_SYNTAX_ERROR), place)
    start = next((start for start in above if PLACE.match(lines[start])), place)
    return beginning(lines[start:])


def worth_showing(lines: Iterable[str]) -> Iterator[str]:
    """Without the frames of libraries, or repeats of the pair's own."""
    frames = set()
    for line in (ADDRESSES.sub("", line) for line in islice(lines, LINES_READ)):
        if not (line in frames or NOISE.search(line)):
            yield line
            if FRAME.match(line):
                frames.add(line)
