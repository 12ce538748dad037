"""Reading what a test runner printed, by the table in summaries.toml."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

Patterns = Sequence[str]


@dataclass(frozen=True)
class Dialect:
    """Regular expressions for what one test runner prints.

    Those that find counts use groups named passed, failed, skipped or total. A group's name may end
    in a number, as failed_2 does, so that two groups can add to the same count.
    """

    name: str
    summary: Patterns = ()  # its groups hold counts, which are added over all matches
    each_test: Patterns = ()  # a line for one test, counted if there is no whole summary
    file_as_test: Patterns = ()  # a file that the summary counts as if it were a test
    some_ran: Patterns = ()  # tests ran, though there may be no counts
    failure: Patterns = ()  # where the account of a failure begins, the best first
    next_test: Patterns = ()  # where that account ends, if not at another failure or the summary
    broken: Patterns = ()  # some tests could not be built or loaded
    no_test: Patterns = ()
    cut_short: Patterns = ()  # the tests began, and did not get to their end
    watching: Patterns = ()  # it is waiting for a save; matched against the command too
    to_stop_watching: str = ""
    to_get_counts: str = ""
    counting_command: Mapping[str, str] = field(default_factory=dict)

    def is_spoken_in(self, output: str) -> bool:
        """Whether the output seems to come from this runner."""
        signs = (self.summary, self.each_test, self.some_ran, self.broken, self.no_test)
        return any(first_match(each, output) for each in (*signs, self.cut_short))

    def counts(self, output: str) -> Counter[str] | None:
        """How many tests passed, failed and were skipped, or None if the output does not say."""
        if not first_match(self.summary, output) or first_match(self.cut_short, output):
            return Counter(kind for kind, _ in _groups(self.each_test, output)) or None
        counts = Counter[str]()
        for kind, number in _groups(self.summary, output):
            counts[kind] += int(number)
        if "total" in counts:
            counts["passed"] = counts["total"] - counts["failed"] - counts["skipped"]
        return counts - Counter(kind for kind, _ in set(_groups(self.file_as_test, output)))


def dialects() -> list[Dialect]:
    return [Dialect(name, **entry) for name, entry in _table()["runners"].items()]


def of_any_runner(key: str) -> Any:
    return _table()["any_runner"][key]


def first_match(patterns: Patterns, output: str, start: int = 0) -> re.Match[str] | None:
    """Tries the patterns in order, and returns the match of the first one that is found."""
    matches = (re.compile(each, re.MULTILINE).search(output, start) for each in patterns)
    return next(filter(None, matches), None)


def with_counts(command: str) -> str:
    """The command, with a flag if its runner would not otherwise say that tests were skipped."""
    for dialect in dialects():
        if change := dialect.counting_command:
            command = re.sub(rf"^((\w+=\S* +)*){change['typed']}\b", rf"\1{change['run']}", command)
    return command


def in_watch_mode(command: str, output: str) -> Dialect | None:
    text = f"{command}\n{output}"
    return next((each for each in dialects() if first_match(each.watching, text)), None)


def _groups(patterns: Patterns, output: str) -> Iterator[tuple[str, str]]:
    for pattern in patterns:
        for match in re.finditer(pattern, output, re.MULTILINE):
            groups = match.groupdict().items()
            yield from ((name.partition("_")[0], text) for name, text in groups if text)


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
