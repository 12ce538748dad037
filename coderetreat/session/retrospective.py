"""What a retrospective can talk about. Facts only: nothing here is a score or advice."""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile

from coderetreat.session.story import Record, Run, TwistMark
from coderetreat.sources.diffs import Diff, diffs

STARTERS_FILE, STARTERS_TEST = "test_life.py", "test_replace_me"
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


def own_tests(run: Run) -> list[str]:
    """The tests that are new in this run, less the one that `start` wrote."""
    return [name for name in run.new_tests if name != STARTERS_TEST]


def _is_as_it_began(runs: list[Run], run: Run) -> bool:
    """Whether the starter's test is still the only one, as it is while a pair talks."""
    is_untouched = run.files.get(STARTERS_FILE) == runs[0].files.get(STARTERS_FILE)
    return runs[0].new_tests == [STARTERS_TEST] and is_untouched and not own_tests(run)


def longest_red(runs: list[Run]) -> tuple[Span, float] | None:
    """The longest stretch from a red run to the next green, and its length in seconds.

    An amber run on the way does not end it.
    """
    spans, first = [], None
    opening = len(list(takewhile(partial(_is_as_it_began, runs), runs)))
    for number, run in enumerate(runs[opening:], opening + 1):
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
    return sorted(spans, key=lambda entry: (entry[1].first, entry[0]))


def changes(record: Record, runs: list[Run], number: int) -> list[Diff]:
    before = runs[number - 2].files if number > 1 else {}
    after = runs[number - 1].files
    old, new = dict(before.items() - after.items()), dict(after.items() - before.items())
    return diffs(record.texts(old), record.texts(new))
