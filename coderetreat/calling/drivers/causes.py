"""Picking the cause out of what a compiler or a dying program printed."""

import os
import re
from itertools import filterfalse
from pathlib import Path
from urllib.parse import unquote

from coderetreat.system.commands import plain_text
from coderetreat.system.output_excerpt import worth_showing
from coderetreat.system.text import shortened

MOST_LINES = 5
TELLS_THE_CAUSE = re.compile(r"\.\w{1,5}(:\d+|\(\d+,)|(?i:error|exception|overflow|fatal|panic)")
# What our own drivers add to the usual noise, as they load and call the pair's code.
FROM_THE_DRIVER = re.compile(
    r"^\W*$|node:|(driver|loader)\.(mjs|rb)|LifeDriver\.(java|cs)\b|StartupHook|^Node\.js v"
    r"|^Require stack|^\s*(- |code: |requireStack|throw err|triggerUncaught|process(\.next|Tick)"
    r"|throw internalB|error,$|true /\*)|^\s+at (java|System)\.|^\s+from <internal"
    r"|CS0017|CS8804|^\d+ errors?$|^Note: |const err = new Error\(message\)|Please remove or make"
)


def cause_in(output: str, folder: Path) -> str:
    """A few lines, from the first that names an error or a place. Failing that, the last few."""
    theirs = (in_their_terms(line, folder) for line in plain_text(output).splitlines())
    lines = list(worth_showing(dict.fromkeys(filterfalse(FROM_THE_DRIVER.search, theirs))))
    telling = (number for number, line in enumerate(lines) if TELLS_THE_CAUSE.search(line))
    first = next(telling, max(0, len(lines) - MOST_LINES))
    return "\n".join(f"  {shortened(line, 200)}" for line in lines[first : first + MOST_LINES])


def in_their_terms(line: str, folder: Path) -> str:
    """With paths from their own folder, since the copy that ran means nothing to them."""
    line = re.sub(r" \[[^\[]*LifeDriver\.csproj\]$", "", line)
    line = re.sub(r"^\S*/rubygems/\S+:in \S+: ", "", line)  # Ruby blames its own `require` first
    for start in (f"{folder.as_uri()}/", f"{folder}{os.sep}", f"{folder.as_posix()}/"):
        line = line.replace(start, "").replace(unquote(start), "")
    return line
