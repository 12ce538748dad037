"""Reading the counts that a runner prints for people."""

import re
from collections import Counter
from pathlib import Path

from coderetreat.pair.watching.summaries import Dialect, Patterns, Printed
from coderetreat.pair.watching.tally import Tally
from coderetreat.sources.listing import PairFile
from coderetreat.system.commands import GAP

END_OF_A_SUITE = re.compile(r" +1\.\.\d+$")


def tally_printed(runner: Dialect, printed: Printed, folder: Path) -> Tally:
    not_tests = _not_tests(runner, printed)
    counts = _counts(runner, printed)
    if counts is not None:
        counts -= Counter(kind for kind, _ in not_tests)
    if failed := len(list(printed.matches(runner.failed_test))):
        counts = Counter(failed=failed) | (counts or Counter[str]())
    sign = None
    if any(kind == "failed" for kind, _ in not_tests):
        sign = "not_built"
    elif any(holds_node_tests(name, folder) for _, name in not_tests):
        sign = "silent_file"
    elif _names(runner.begins, printed) - _names(runner.ends, printed) and GAP not in printed.lines:
        sign = "cut_short"
    return Tally(counts, _first_failure(runner, printed), sign)


def holds_node_tests(name: str, folder: Path) -> bool:
    """Node counts a file that reports no test as one that passed, even if it exited half way."""
    return "node:test" in PairFile(folder / name, name).text()


def _counts(runner: Dialect, printed: Printed) -> Counter[str] | None:
    matches = list(printed.matches([*runner.summary, *runner.more_counts]))
    counts = Counter[str]()
    for _, match in matches:
        for name, text in match.groupdict("0").items():
            counts[name.partition("_")[0]] += int(text) if text.isdecimal() else 1
    if total := counts.pop("total", 0):
        counts["passed"] += max(0, total - counts["failed"] - counts["skipped"])
    return counts if matches else None


def _not_tests(runner: Dialect, printed: Printed) -> set[tuple[str, str]]:
    """The kind and name of each. A suite that is only named after a file is not one of them."""
    suites = {line.removeprefix("▶ ") for line in printed.lines if line.startswith("▶ ")}
    return {
        (kind, name)
        for place, match in printed.matches(runner.not_a_test)
        for kind, name in match.groupdict().items()
        if name not in suites and not END_OF_A_SUITE.match(printed.lines[place - 1])
    }


def _names(patterns: Patterns, printed: Printed) -> Counter[str]:
    return Counter(match.groupdict().get("name", "") for _, match in printed.matches(patterns))


def _first_failure(runner: Dialect, printed: Printed) -> list[str]:
    start = printed.place_of(runner.failure)
    if start is None:
        return []
    ends = printed.matches([*runner.failure, *runner.after_failure, *runner.summary])
    return printed.lines[start : min((end for end, _ in ends if end > start), default=None)]
