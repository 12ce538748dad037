"""Applying a unified diff to a kata's files, in memory, wherever its context fits."""

import re
from pathlib import PurePosixPath

from coderetreat.system.errors import InputError

Files = dict[str, str]  # the text of each file, by a short name such as test_design.py
ONE_FILE = re.compile(r"^--- .+\n\+\+\+ (?P<path>\S+).*\n@@ (?:(?!--- |diff ).*\n)+", re.MULTILINE)
HUNK = re.compile(r"^@@ -(?P<line>\d+).*\n(?P<body>(?:(?!@@ ).*\n)*)", re.MULTILINE)


class StaleDiffError(InputError):
    """The code has been edited, and a diff of it no longer fits."""


def applied(diff: str, before: Files, where: str) -> Files:
    """`where` names the diff, for the message if it does not apply."""
    after = dict(before)
    for part in ONE_FILE.finditer(diff):
        name = PurePosixPath(part["path"]).name
        lines = after.get(name, "").splitlines()
        for hunk in reversed(list(HUNK.finditer(part[0]))):  # so that no hunk moves the next
            old, new = side_of(hunk["body"], "-"), side_of(hunk["body"], "+")
            start = _nearest_place(old, lines, int(hunk["line"]) - 1)
            if start is None:
                raise StaleDiffError(
                    f"{where} no longer applies to {name}: "
                    f"the lines that it expects near line {hunk['line']} are not in the file."
                )
            lines[start : start + len(old)] = new
        after[name] = "".join(f"{line}\n" for line in lines)
    if after == before:
        raise InputError(f"{where} holds no diff that changes a file.")
    return after


def side_of(hunk: str, sign: str) -> list[str]:
    # An editor may have trimmed the one space that marks a blank line of context.
    return [line[1:] for line in hunk.rstrip("\n").split("\n") if line[:1] in (sign, " ", "")]


def _nearest_place(wanted: list[str], lines: list[str], expected: int) -> int | None:
    starts = range(len(lines) + 1)
    places = [start for start in starts if lines[start : start + len(wanted)] == wanted]
    return min(places, key=lambda start: abs(start - expected), default=None)
