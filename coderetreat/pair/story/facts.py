"""What a retrospective can talk about. Facts only: nothing here is a score or advice."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from itertools import pairwise

from coderetreat.pair.story.record import Record, Run, TwistMark
from coderetreat.system.text import decode

MARKS = {"green": "+", "red": "x", "amber": "?"}
REVERTED = "<"
KEY = "+ green   x red   ? amber   < thrown away"


@dataclass(frozen=True)
class Span:
    first: int  # runs are numbered from 1
    last: int | None  # None if it had not ended


@dataclass(frozen=True)
class Change:
    file: str
    lines: list[str]  # of a unified diff, without its heading


def mark(run: Run) -> str:
    return REVERTED if run.reverted else MARKS[run.light]


def moment_of(twist: TwistMark) -> str:
    return f"after run {twist.run}" if twist.run else "before the first run"


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def longest_red(runs: list[Run]) -> tuple[Span, float] | None:
    """From a red run to the next green one. An amber run on the way does not end it."""
    spans, first = [], None
    for number, run in enumerate(runs, 1):
        if run.light == "red" and first is None:
            first = number
        elif run.light == "green" and first:
            spans.append((Span(first, number), run.time - runs[first - 1].time))
            first = None
    if first:
        spans.append((Span(first, None), runs[-1].time - runs[first - 1].time))
    return max(spans, key=lambda span: span[1], default=None)


def changes_on_green(runs: list[Run]) -> list[int]:
    """Runs that changed something between one green and the next, with no new test."""
    return [
        number
        for number, (before, run) in enumerate(pairwise(runs), 2)
        if before.light == run.light == "green" and before.files != run.files and not run.new_tests
    ]


def remarks(runs: list[Run]) -> list[tuple[str, Span]]:
    """Each with the run in which it came, and the one in which it had gone."""
    spans, standing = [], dict[str, int]()
    for number, run in enumerate(runs, 1):
        spans += [
            (each, Span(standing.pop(each), number)) for each in standing.keys() - run.remarks
        ]
        standing = dict.fromkeys(run.remarks, number) | standing
    spans += [(each, Span(first, None)) for each, first in standing.items()]
    return sorted(spans, key=lambda each: (each[1].first, each[0]))


def changes(record: Record, runs: list[Run], number: int) -> Iterator[Change]:
    before, after = runs[number - 2].files if number > 1 else {}, runs[number - 1].files
    for name in sorted(before.keys() | after.keys()):
        if before.get(name, "") != after.get(name, ""):
            old, new = (record.content(f[name]) if name in f else b"" for f in (before, after))
            if old is None or new is None:
                yield Change(name, ["(not kept: it is over 1 MB, or a link)"])
            else:
                lines = unified_diff(
                    decode(old).splitlines(), decode(new).splitlines(), lineterm=""
                )
                yield Change(name, list(lines)[2:])
