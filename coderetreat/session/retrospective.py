"""What a retrospective can talk about. Facts only: nothing here is a score or advice."""

from dataclasses import dataclass
from itertools import pairwise

from coderetreat.session.story import Record, Run, TwistMark
from coderetreat.sources.diffs import Diff, diffs

MARKS = {"green": "+", "red": "x", "amber": "?"}
REVERTED, TWIST = "<", "|"
KEY = "+ green   x red   ? amber   < thrown away"
TWIST_KEY = "   | the twist"  # not in KEY, because a twist must stay secret until it comes


@dataclass(frozen=True)
class Span:
    first: int  # runs are numbered from 1
    last: int | None  # None if it had not ended


def mark(run: Run) -> str:
    return REVERTED if run.reverted else MARKS[run.light]


def with_the_twist(strip: str, twist: TwistMark | None) -> str:
    return strip[: twist.run] + TWIST + strip[twist.run :] if twist else strip


def heading(runs: list[Run], number: int) -> str:
    run = runs[number - 1]
    fate = ", and thrown away" if run.reverted else ""
    return f"Run {number} of {len(runs)}, at {clock(run.time - runs[0].time)}: {run.light}{fate}"


def moment_of(twist: TwistMark) -> str:
    return f"after run {twist.run}" if twist.run else "before the first run"


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def longest_red(runs: list[Run]) -> tuple[Span, float] | None:
    """The longest stretch from a red run to the next green, and its length in seconds.

    An amber run on the way does not end it.
    """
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
    """Each of the referee's remarks, from the run where it appeared to the first without it."""
    spans, remaining = [], dict[str, int]()
    for number, run in enumerate(runs, 1):
        for remark in remaining.keys() - run.remarks:
            spans.append((remark, Span(remaining.pop(remark), number)))
        for remark in run.remarks:
            remaining.setdefault(remark, number)
    spans += [(remark, Span(first, None)) for remark, first in remaining.items()]
    return sorted(spans, key=_by_first_run)


def _by_first_run(entry: tuple[str, Span]) -> tuple[int, str]:
    remark, span = entry
    return span.first, remark


def changes(record: Record, runs: list[Run], number: int) -> list[Diff]:
    before = runs[number - 2].files if number > 1 else {}
    after = runs[number - 1].files
    old, new = dict(before.items() - after.items()), dict(after.items() - before.items())
    return diffs(record.texts(old), record.texts(new))
